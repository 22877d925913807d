"""Fetch one pinned tool set: `bootstrap.py TOOLS_DIR NAME [--programs-only]`.

A set is a file in tools/toolsets/ with `conda SPEC` and `pip SPEC` lines. Make runs this script
from a small venv that holds uv and py-rattler, so it keeps to what old system Pythons accept.
gemel-dv has its Python packages from pip, and asks only for the programs.
"""

from __future__ import annotations

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import rattler

TOOLSETS = Path(__file__).parent / "toolsets"


def specs(name: str, installer: str) -> list[str]:
    lines = (line.partition(" ") for line in (TOOLSETS / f"{name}.txt").read_text().splitlines())
    return [spec for kind, _, spec in lines if kind == installer]


async def create_conda_prefix(prefix: Path, packages: list[str]) -> None:
    # The record is written last, so a prefix without one was interrupted and is rebuilt.
    record = prefix / "gemel-specs.txt"
    if record.exists() and record.read_text().splitlines() == packages:
        return
    if prefix.name == "base":
        # A new Python loses the packages that the other sets put into the old one.
        for stamp in prefix.parent.glob("*.ready"):
            stamp.unlink()
    shutil.rmtree(prefix, ignore_errors=True)
    solution = await rattler.solve(
        ["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect()
    )
    print(f"  downloading {len(solution)} conda-forge packages into {prefix}", flush=True)
    await rattler.install(solution, target_prefix=prefix, show_progress=sys.stderr.isatty())
    record.write_text("\n".join(packages))


def install_python_packages(python: Path, packages: list[str]) -> None:
    print(f"  installing {' '.join(packages)}", flush=True)
    quiet = [] if sys.stderr.isatty() else ["--quiet"]
    uv = [sys.executable, "-m", "uv", "pip", "install", "--link-mode=copy", *quiet]
    # Every job starts a Python of its own, which may not be allowed to keep what it compiles.
    uv.append("--compile-bytecode")
    subprocess.run([*uv, "--python", str(python), *packages], check=True)


def main(tools: Path, name: str, programs_only: bool) -> None:
    tools.mkdir(parents=True, exist_ok=True)
    pins, stamp = (TOOLSETS / f"{name}.txt").read_bytes(), tools / f"{name}.ready"
    # Checkouts that share the folder take turns, and the second finds the work done.
    with (tools / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if programs_only:
            asyncio.run(create_conda_prefix(tools / name, specs(name, "conda")))
            return
        if stamp.exists() and stamp.read_bytes() == pins:
            return
        stamp.unlink(missing_ok=True)
        print(f"Fetching the '{name}' tools into {tools}", flush=True)
        if conda := specs(name, "conda"):
            asyncio.run(create_conda_prefix(tools / name, conda))
        if pip := specs(name, "pip"):
            install_python_packages(tools / "base/bin/python", pip)
        stamp.write_bytes(pins)


def leave(problem: str = "") -> NoReturn:
    """Skips Python's shutdown, which rattler's threads outlive and sometimes crash."""
    if problem:
        print(problem, file=sys.stderr, flush=True)
    os._exit(1 if problem else 0)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2], "--programs-only" in sys.argv)
    except KeyboardInterrupt:
        leave("Set-up interrupted; run make again to resume.")
    except Exception as error:
        leave(f"Set-up failed; run make again to resume: {' '.join(str(error).split())}")
    leave()
