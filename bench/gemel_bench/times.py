"""`make bench`: time every back end and kernel beside the peers, and compare them."""

import shlex
import subprocess
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from gemel import golden
from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_base.workspace import ROOT, Workspace
from gemel_bench import sweep
from gemel_bench.timings import MIB, SIZES, TOLERANCE, Timing, defaults_of, fastest, ratios

FOLDER = ROOT / "build/sw/bench"

# Source file, compiler variable and its default, library, Debian package.
PACKAGED_PEERS = [
    ("peer_openssl.c", "CC", "cc", "crypto", "libssl-dev"),
    ("peer_cryptopp.cpp", "CXX", "c++", "cryptopp", "libcrypto++-dev"),
]

# Gemel's job, the peers' job, and the sizes.
COMPARISONS = [
    ("lsh-256", "lsh-256", (64, 128, 256, MIB)),
    ("lsh-512", "lsh-512", (64, 128, 256, MIB)),
    ("lsh-256-many", "lsh-256", (4096,)),
    ("lsh-512-many", "lsh-512", (4096,)),
    ("sha3-256", "sha3-256", (64, MIB)),
    ("sha3-256-many", "sha3-256-many", (64, 4096)),
    ("shake128-output", "shake128-output", (MIB,)),
    ("kt128", "kt128", (16 * MIB,)),
    ("hight-ecb", "hight-ecb", (8, MIB)),
    ("hight-ctr", "hight-ctr", (MIB,)),
    ("hight-cbc-encrypt", "hight-cbc-encrypt", (4096,)),
    ("hight-ofb", "hight-ofb", (4096,)),
    ("hight-cmac", "hight-cmac", (4096,)),
]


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


def measure(peers: Sequence[Path], rounds: int, only: str) -> tuple[list[Timing], list[Timing]]:
    """The usual sizes, and the sweep."""
    command: list[str | Path] = [FOLDER / "gemel_time", str(rounds), only or ".", *peers]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        problem = done.stderr.strip().removeprefix("error: ")
        raise UsageError(problem or f"the benchmark died with status {done.returncode}")
    usual: list[Timing] = []
    swept: list[Timing] = []
    for line in done.stdout.splitlines():
        job, kind, name, size, cycles, gb_s, messages, in_sweep = line.split("\t")
        timing = Timing(
            job=job,
            kind=kind,
            name=name,
            bytes=int(size),
            cycles_per_byte=float(cycles),
            gb_s=float(gb_s),
            messages=int(messages),
        )
        (swept if int(in_sweep) else usual).append(timing)
    return usual, swept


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
    return ratios(timings, COMPARISONS)


def behind(timings: Sequence[Timing], tables: Container[str]) -> Iterator[str]:
    """A line for each job and size at which a kernel beats the default, unless it has tables."""
    eligible = [t for t in timings if t["name"] not in tables]
    for default in defaults_of(timings):
        job, size = default["job"], default["bytes"]
        best = fastest(eligible, job, size, "kernel")
        if best and (ratio := best["gb_s"] / default["gb_s"]) > TOLERANCE:
            yield f"{job} of {SIZES[size]}: the default is {ratio - 1:.0%} behind {best['name']}."


def report(workspace: Workspace, peers: Sequence[Path], rounds: int, only: str) -> None:
    timings, swept = measure(peers, rounds, only)
    if not timings and not swept:
        raise UsageError("ONLY matches no job, back end, kernel or peer")
    print("Cycles a byte (GB/s). A call by a kernel's name includes finding that name.\n")
    for job in dict.fromkeys(t["job"] for t in timings):
        print(job_table(job, timings), end="\n\n")
    print("The default beside the best peer, in cycles a byte:\n")
    print(format_table(*comparisons(timings)), end="\n\n")
    tables = {kernel.name for kernel in golden.kernels() if not kernel.constant_time}
    lines = list(behind(timings, tables))
    print("\n".join(lines) or "The default is within 5% of every kernel that was timed.")
    print("\nOdd sizes and small updates, beside the best peer:\n")
    print(format_table(*sweep.comparisons(swept)), end="\n\n")
    print("\n".join(sweep.cliffs(timings + swept)) or "The sweep found no cliff.")
    command = only and f"make bench ONLY={only}"
    write_report(workspace, "bench", timings, narrowed_by=command)
    write_report(workspace, "bench-sweep", swept, narrowed_by=command)
