"""`make bench`: time every back end and kernel beside the peers, and compare them."""

import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypedDict

from gemel_dv.base.errors import UsageError
from gemel_dv.base.reports import format_table, write_report
from gemel_dv.base.workspace import ROOT, Workspace

FOLDER = ROOT / "build/sw/bench"
MIB = 1 << 20
SIZES = {8: "8 B", 64: "64 B", 128: "128 B", 256: "256 B", 4096: "4 KiB", MIB: "1 MiB"}

# Source file, compiler variable and its default, library, Debian package.
PACKAGED_PEERS = [
    ("peer_openssl.c", "CC", "cc", "crypto", "libssl-dev"),
    ("peer_cryptopp.cpp", "CXX", "c++", "cryptopp", "libcrypto++-dev"),
]

# Gemel's job and size, the peers' job, and a pattern for the peers' names.
COMPARISONS = [
    ("lsh-256", MIB, "lsh-256", ""),
    ("lsh-512", MIB, "lsh-512", ""),
    ("lsh-256", 64, "lsh-256", ""),
    ("lsh-256-many", 4096, "lsh-256", ""),
    ("lsh-512-many", 4096, "lsh-512", ""),
    ("hight-ecb", MIB, "hight-ecb", ""),
    ("hight-ctr", MIB, "hight-ctr", ""),
    ("hight-ecb", 8, "hight-ecb", ""),
    ("sha3-256", MIB, "sha3-256", "OpenSSL"),
    ("sha3-256-many", 4096, "sha3-256", "OpenSSL"),
    ("sha3-256", MIB, "sha3-256", ""),
    ("sha3-256", 64, "sha3-256", ""),
    ("sha3-256-many", 4096, "sha3-256-many", ""),
    ("sha3-256-many", 64, "sha3-256-many", ""),
]


class Timing(TypedDict):
    job: str
    kind: str
    name: str
    bytes: int
    cycles_per_byte: float
    gb_s: float


def packaged_peers(compilers: Mapping[str, str], required: bool) -> list[Path]:
    libraries = []
    for source, variable, compiler, library, package in PACKAGED_PEERS:
        output = (FOLDER / source).with_suffix(".so")
        command = [*shlex.split(compilers[variable] or compiler), "-O2", "-shared", "-fPIC"]
        command += [str(ROOT / "bench" / source), f"-l{library}", "-o", str(output)]
        try:
            subprocess.run(
                [*command, "-Wall", "-Wextra", "-Werror"], check=True, capture_output=True
            )
            libraries.append(output)
        except (OSError, subprocess.CalledProcessError):
            problem = f"{source} does not build; on Debian it needs {package} and {compiler}"
            if required:
                raise UsageError(problem) from None
            print(f"Skipped: {problem}.")
    return libraries


def measure(peers: Sequence[Path], rounds: int, only: str) -> list[Timing]:
    command: list[str | Path] = [FOLDER / "gemel_time", str(rounds), only or ".", *peers]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        problem = done.stderr.strip().removeprefix("error: ")
        raise UsageError(problem or f"the benchmark died with status {done.returncode}")
    fields = (line.split("\t") for line in done.stdout.splitlines())
    return [
        Timing(
            job=job, kind=kind, name=name, bytes=int(size), cycles_per_byte=float(c), gb_s=float(g)
        )
        for job, kind, name, size, c, g in fields
    ]


def job_table(job: str, timings: Sequence[Timing]) -> str:
    rows: dict[str, dict[int, str]] = {}
    for t in timings:
        if t["job"] == job:
            cell = f"{t['cycles_per_byte']:6.2f} ({t['gb_s']:.2f})"
            rows.setdefault(f"{t['kind']} {t['name']}", {})[t["bytes"]] = cell
    sizes = [size for size in SIZES if any(size in row for row in rows.values())]
    lines = [[name, *(row.get(size, "") for size in sizes)] for name, row in rows.items()]
    return format_table([job, *(SIZES[size] for size in sizes)], lines)


def comparisons(timings: Sequence[Timing]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of the table of ratios."""

    def fastest(job: str, size: int, kind: str, pattern: str) -> Timing | None:
        cell = [t for t in timings if (t["job"], t["bytes"], t["kind"]) == (job, size, kind)]
        named = [t for t in cell if re.match(pattern, t["name"])]
        return max(named, key=lambda t: t["gb_s"], default=None)

    backends = [
        name for name in ("default", "avx2", "neon") if any(t["name"] == name for t in timings)
    ]
    rows = []
    for job, size, peer_job, pattern in COMPARISONS:
        if peer := fastest(peer_job, size, "peer", pattern):
            ours = [fastest(job, size, "backend", f"{name}$") for name in backends]
            ratios = [f"{t['gb_s'] / peer['gb_s']:.2f}" if t else "" for t in ours]
            rows.append([job, SIZES[size], peer["name"], *ratios])
    # With no faster peer given, "the best" and "OpenSSL" are the same line.
    unique = [row for i, row in enumerate(rows) if row not in rows[:i]]
    return ["job", "size", "best peer", *backends], unique


def report(workspace: Workspace, peers: Sequence[Path], rounds: int, only: str) -> None:
    timings = measure(peers, rounds, only)
    if not timings:
        raise UsageError("ONLY matches no job, back end, kernel or peer")
    print("Cycles a byte (GB/s). A call by a kernel's name includes finding that name.\n")
    for job in dict.fromkeys(t["job"] for t in timings):
        print(job_table(job, timings), end="\n\n")
    print("How many times as fast as the best peer:\n")
    print(format_table(*comparisons(timings)))
    write_report(workspace, "bench", timings, narrowed=bool(only))
