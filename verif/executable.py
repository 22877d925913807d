"""Builds a design and its C++ harness into one program with Verilator."""

import fcntl
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.command import UsageError, require_tool


def verilate(top: str, files: Sequence[Path], folder: Path, flags: Sequence[str] = ()) -> Path:
    """Verilator and make skip what is up to date. Processes that share a folder take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    command = [require_tool("verilator"), "--cc", "--exe", "--build", "-j", "0", "-O3"]
    command += ["--top-module", top, "--Mdir", str(folder), "-MAKEFLAGS", "OPT_FAST=-O1"]
    log = folder / "build.log"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with log.open("w") as output:
            built = subprocess.run([*command, *flags, *files], stdout=output, stderr=output)
    if built.returncode:
        raise UsageError(f"Verilator could not build {top}; see {log}")
    return folder / f"V{top}"
