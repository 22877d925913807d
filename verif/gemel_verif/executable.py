"""Builds a design and its C++ harness into one program with Verilator."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gemel_base.cache import Snapshot, cached
from gemel_base.designs.module import Module
from gemel_base.tools import identity, run_tool

_CODE = Snapshot.of_code(Path(__file__))


@contextmanager
def verilated(
    module: Module, extra_files: Sequence[Path], folder: Path, flags: Sequence[str] = ()
) -> Iterator[Path]:
    """The program. `extra_files` are the harness, and any waivers."""

    def build(folder: Path) -> None:
        command = ["verilator", "--cc", "--exe", "--build", "-j", "0", "-O3", *flags]
        command += ["--top-module", module.top, "--Mdir", "objects", "-MAKEFLAGS", "OPT_FAST=-O1"]
        command += [f"-G{name}={value}" for name, value in module.overrides.items()]
        run_tool([*command, *extra_files, *module.sources.write(folder)], folder / "build.log")

    key = [module, flags, Snapshot.of(*extra_files), identity("verilator"), _CODE]
    with cached(folder, key, build) as entry:
        yield entry.folder / f"objects/V{module.top}"
