"""`gemel dpi`: where the SystemVerilog package is, and what it is built with."""

from argparse import Namespace
from pathlib import Path

from .._library import library_path
from .output import say


def run(options: Namespace) -> int:
    packages = Path(__file__).resolve().parents[2]
    installed = packages / "gemel_data/sw"
    software = installed if installed.exists() else packages.parent
    paths = {
        "sources": [software / "dpi/gemel_dpi_pkg.sv", software / "dpi/gemel_dpi.c"],
        "include": [software / "include"],
        "library": [Path(library_path())],
    }
    for path in paths[options.what]:
        say(str(path.resolve(strict=True)))
    return 0
