"""Finds the programs that `gemel-dv` runs: in GEMEL_TOOLS, on PATH, or else fetched."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT
from gemel_cli.settings import Settings, user_cache

# Each program's tool set, its flag for its version, and the oldest version that will do.
_PROGRAMS = {
    "verilator": ("base", "--version", (5, 36)),
    "yosys": ("hdl", "-V", (0, 69)),
    "iverilog": ("hdl", "-V", (12, 0)),
    "clang": ("clang", "--version", (19, 0)),
    "aarch64-conda-linux-gnu-gcc": ("aarch64", "--version", (14, 0)),
}

# A newer clang writes IR that the prover has not been taught.
_TOO_NEW = {"clang": 23}


def _usable(program: str) -> bool:
    _, flag, oldest = _PROGRAMS[program]
    if not shutil.which(program):
        return False
    said = subprocess.run([program, flag], capture_output=True, text=True).stdout
    version = re.search(r"(\d+)\.(\d+)", said)
    if not version or (int(version[1]), int(version[2])) < oldest:
        return False
    return program not in _TOO_NEW or int(version[1]) < _TOO_NEW[program]


def _put_first(folder: Path) -> None:
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def provide(settings: Settings, *programs: str) -> None:
    """Under make, the target's prerequisites have done this already."""
    if settings.by_make:
        return
    own = settings.text("GEMEL_TOOLS")
    tools = Path(own).absolute() if own else user_cache() / "tools"
    for program in programs:
        name = _PROGRAMS[program][0]
        prefix = tools / name
        if own and (tools / f"{name}.locked").exists():  # a checkout's
            _put_first(prefix / "bin")
        elif (own and prefix.exists()) or not _usable(program):
            fetch = [sys.executable, f"{ROOT}/tools/bootstrap.py", str(tools), name]
            if subprocess.run([*fetch, "--programs-only"]).returncode:
                raise UsageError(f"{program} could not be fetched into {tools}")
            _put_first(prefix / "bin")
    # This Python's own scripts, such as nextpnr's, and not those of one that was fetched.
    _put_first(Path(sys.executable).parent)
    os.environ["PATH"] += f"{os.pathsep}{ROOT / 'tools/bin'}"
