"""Fetch one tool set: `bootstrap.py TOOLS_DIR NAME [--programs-only]`.

A set is a file in toolsets/ with `conda SPEC` and `pip SPEC` lines, and its lock in locks/ has the
hash of every file that those need. Make runs this script from a small venv that holds the
installers, so it keeps to what old system Pythons accept. gemel-dv has its Python packages from
pip, and asks only for the programs.
"""

from __future__ import annotations

import asyncio
import fcntl
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import rattler
from mirrors import conda_forge

TOOLSETS, LOCKS = (Path(__file__).parent / folder for folder in ("toolsets", "locks"))
LOCKED_GLIBC = (2, 34)


def specs(file: Path, kind: str) -> list[str]:
    lines = (line.partition(" ") for line in file.read_text().splitlines())
    return [spec for first, _, spec in lines if first == kind]


def pins(name: str) -> list[str]:
    file = TOOLSETS / f"{name}.txt"
    return [f"{kind} {spec}" for kind in ("conda", "pip") for spec in specs(file, kind)]


def locks_fit_this_machine() -> bool:
    library, version = platform.libc_ver()
    is_glibc = (sys.platform, platform.machine(), library) == ("linux", "x86_64", "glibc")
    return is_glibc and tuple(map(int, version.split("."))) >= LOCKED_GLIBC


def package_list(name: str) -> Path:
    lock = LOCKS / f"{name}.txt"
    if not lock.exists() or specs(lock, "for") != pins(name):
        raise ValueError(f"the lock of '{name}' is not for its pins; `make locks` renews it")
    return lock if locks_fit_this_machine() else TOOLSETS / lock.name


async def solve(packages: list[str]) -> Any:
    virtual_packages = rattler.VirtualPackage.detect()
    return await rattler.solve([conda_forge()], packages, virtual_packages=virtual_packages)


async def create_conda_prefix(prefix: Path, packages: list[str]) -> None:
    # The record is written last, so a prefix without one was interrupted and is rebuilt.
    record = prefix / "gemel-packages.txt"
    if record.exists() and record.read_text().splitlines() == packages:
        return
    if not locks_fit_this_machine():
        print("  no lock fits this machine, so the tools are chosen by version alone", flush=True)
    solution = await solve(packages)
    if prefix.name == "base":
        # A new Python loses the packages that the other sets put into the old one.
        for stamp in prefix.parent.glob("*.locked"):
            stamp.unlink()
    shutil.rmtree(prefix, ignore_errors=True)
    print(f"  downloading {len(solution)} conda-forge packages into {prefix}", flush=True)
    await rattler.install(solution, target_prefix=prefix, show_progress=sys.stderr.isatty())
    record.write_text("\n".join(packages))


def pip_install(python: Path, packages: list[str], *flags: str) -> bytes:
    """By pip itself, so that every setting of the user's for an index, a proxy or a key holds."""
    command = [sys.executable, "-m", "pip", "--python", str(python), "install", "--quiet", *flags]
    command += ["--no-user", "--no-warn-script-location", "--disable-pip-version-check"]
    overrides = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
    # With these, pip would take a package of the user's for one of the tools' own.
    overrides |= {"PYTHONPATH": "", "PYTHONNOUSERSITE": "1"}
    with tempfile.TemporaryDirectory() as folder:
        (requirements := Path(folder, "requirements.txt")).write_text("\n".join(packages))
        command += ["--requirement", str(requirements)]
        done = subprocess.run(command, env=os.environ | overrides, stdout=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError("pip says why above")
    return done.stdout


def main(tools: Path, name: str, programs_only: bool) -> None:
    tools.mkdir(parents=True, exist_ok=True)
    packages, stamp = package_list(name), tools / f"{name}.locked"
    lock = (LOCKS / packages.name).read_bytes()
    # Checkouts that share the folder take turns, and the second finds the work done.
    with (tools / ".lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if programs_only:
            asyncio.run(create_conda_prefix(tools / name, specs(packages, "conda")))
            return
        if stamp.exists() and stamp.read_bytes() == lock:
            return
        stamp.unlink(missing_ok=True)
        print(f"Fetching the '{name}' tools into {tools}", flush=True)
        if conda := specs(packages, "conda"):
            asyncio.run(create_conda_prefix(tools / name, conda))
        # A package that comes as source is built by the set's own locked wheels.
        for kind, flags in (("pip", []), ("source", ["--no-build-isolation"])):
            if wanted := specs(packages, kind):
                print(f"  installing {len(wanted)} Python packages", flush=True)
                pip_install(tools / "base/bin/python", wanted, *flags)
        stamp.write_bytes(lock)


def run_and_leave(work: Callable[[], None]) -> NoReturn:
    """Skips Python's shutdown, which rattler's threads outlive and sometimes crash."""
    problem = ""
    try:
        work()
    except KeyboardInterrupt:
        problem = "Set-up interrupted; run make again to resume."
    except Exception as error:
        problem = f"Set-up failed; run make again to resume: {' '.join(str(error).split())}"
    if problem:
        print(problem, file=sys.stderr, flush=True)
    os._exit(1 if problem else 0)


if __name__ == "__main__":
    run_and_leave(lambda: main(Path(sys.argv[1]), sys.argv[2], "--programs-only" in sys.argv))
