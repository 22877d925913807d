"""What every SymbiYosys harness is built from: its macros, and the checkers of rtl/checkers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from gemel_base.designs.module import Sources
from gemel_base.workspace import ROOT

FOLDER = ROOT / "rtl/checkers"
_HERE = Path(__file__).parent


def by_name(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in paths}


def checker_files() -> dict[str, bytes]:
    """In compile order, with the simulators' gemel_rule swapped for the proofs'."""
    paths = sorted(FOLDER.glob("*.sv"), key=lambda path: ("_pkg." not in path.name, path))
    return by_name([*paths, _HERE / "gemel_rule.sv"])


def with_files(sources: Sources, kept: Iterable[str], added: Mapping[str, bytes]) -> Sources:
    """Some of a design's files, and then a proof's own. All lie in one folder, with the macros."""
    files = by_name([_HERE / "checks.svh"])
    files |= {Path(name).name: sources.files[name] for name in kept} | dict(added)
    return replace(sources, files=files, order=tuple(n for n in files if n.endswith(".sv")))
