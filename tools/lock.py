"""`make locks`: writes the lock of each tool set whose pins have changed, and of the installers.

A lock names each file by its package and its hash, and never by an address, so any mirror serves.
"""

from __future__ import annotations

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import bootstrap
from bootstrap import LOCKS, TOOLSETS, pins, specs

INSTALLERS = ["pip==26.3.1", "py-rattler==0.30.0", "ruamel.yaml==0.19.1"]
_INSTALLERS_CPUS = ("x86_64", "aarch64")
_HEADER = "# Written by `make locks`."


def _conda_lines(packages: list[str]) -> list[str]:
    records = asyncio.run(bootstrap.solve(packages)) if packages else []
    return sorted(
        f"conda {r.name.source} =={r.version} {r.build}[sha256={r.sha256.hex()}]" for r in records
    )


def _files(python: Path, packages: list[str], *flags: str) -> list[tuple[str, str, str]]:
    """Of each file that pip would take: its kind, its requirement and its hash."""
    flags += ("--dry-run", "--ignore-installed", "--report=-")
    found = []
    for each in json.loads(bootstrap.pip_install(python, packages, *flags))["install"]:
        file, about = each["download_info"], each["metadata"]
        kind = "pip" if file["url"].endswith(".whl") else "source"
        digest = f"--hash=sha256:{file['archive_info']['hashes']['sha256']}"
        found.append((kind, f"{about['name'].lower()}=={about['version']}", digest))
    return sorted(found)


def _lock_the_installers(scratch: Path) -> None:
    hashes: dict[str, dict[str, None]] = {}
    for cpu in _INSTALLERS_CPUS:
        flags = [f"--platform={tag}_{cpu}" for tag in ("manylinux2014", "manylinux_2_28")]
        flags += ["--only-binary=:all:", f"--target={scratch / cpu}"]
        for _, requirement, digest in _files(Path(sys.executable), INSTALLERS, *flags):
            hashes.setdefault(requirement, {})[digest] = None
    lines = [" ".join([requirement, *digests]) for requirement, digests in hashes.items()]
    (LOCKS / "installers.pip").write_text("\n".join([_HEADER, *lines, ""]))


def _lock_the_sets(scratch: Path) -> None:
    locks = {path.stem: LOCKS / path.name for path in sorted(TOOLSETS.glob("*.txt"))}
    kept = [n for n, lock in locks.items() if lock.exists() and specs(lock, "for") == pins(n)]
    stale = {name: TOOLSETS / lock.name for name, lock in locks.items() if name not in kept}
    if not stale:
        return
    python = scratch / "python/bin/python"
    base = specs(TOOLSETS / "base.txt", "conda")
    pythons = [spec for spec in base if spec.startswith("python ")]
    asyncio.run(bootstrap.create_conda_prefix(python.parents[1], pythons))

    # All the sets share one Python, so they must agree on each package's version.
    held = [s for name in kept for kind in ("pip", "source") for s in specs(locks[name], kind)]
    wanted = [spec for file in stale.values() for spec in specs(file, "pip")]
    together = _files(python, wanted + sorted({spec.split()[0] for spec in held}))
    (agreed := scratch / "agreed.txt").write_text("\n".join(file[1] for file in together))
    for name, file in stale.items():
        print(f"Locking '{name}'", flush=True)
        lines = [
            _HEADER,
            *(f"for {pin}" for pin in pins(name)),
            *_conda_lines(specs(file, "conda")),
        ]
        if wanted := specs(file, "pip"):
            lines += map(" ".join, _files(python, wanted, f"--constraint={agreed}"))
        locks[name].write_text("\n".join([*lines, ""]))


def main() -> None:
    if not bootstrap.locks_fit_this_machine():
        raise ValueError("the locks are made on x86-64 Linux, with glibc 2.34 or later")
    with tempfile.TemporaryDirectory() as scratch:
        _lock_the_installers(Path(scratch))
        _lock_the_sets(Path(scratch))


if __name__ == "__main__":
    bootstrap.run_and_leave(main)
