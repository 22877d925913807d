"""The bindable checkers of rtl/checkers, as a proof reads them."""

from pathlib import Path

from gemel_base.workspace import ROOT

FOLDER = ROOT / "rtl/checkers"


def checker_files() -> dict[str, bytes]:
    """In compile order, with the simulators' gemel_rule swapped for the proofs'."""
    paths = sorted(FOLDER.glob("*.sv"), key=lambda path: ("_pkg." not in path.name, path))
    paths.append(Path(__file__).parent / "gemel_rule.sv")
    return {path.name: path.read_bytes() for path in paths}
