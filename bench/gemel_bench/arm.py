"""`make bench-arm`: instructions counted under qemu, and cycles from a model. Neither is time."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT, Workspace
from gemel_bench import model
from gemel_bench.arm_tables import Figure, behind, comparisons, cycles_table, instructions_table
from gemel_bench.cross import AARCH64, ARM11, Cross
from gemel_bench.traces import Trace, between_marks

# Keccak's own instructions are newer than SHA-256's, so SHA-2 runs both without and with them.
WITHOUT_SHA2 = {"OPENSSL_armcap": "0"}
REFERENCE_JOBS = ("lsh-256", "lsh-512", "sha3-256", "keccak-800", "keccak-400")
# They are slow to model, and far behind on any 64-bit core.
NOT_MODELLED = r"ref|keccak[48]00.*|.*interleaved|hight_b.*slice\d+|hight_table"


class Entry(NamedTuple):
    number: int
    job: str
    kind: str
    name: str
    extra_bytes: int


@dataclass(frozen=True)
class Run:
    entry: Entry
    program: Path
    short: Trace
    long: Trace


def fetch_openssl(cross: Cross) -> None:
    """Unpack Debian's static OpenSSL for the target. Its own package lists need no root."""
    unpacked, state = cross.folder / "openssl", cross.folder / "apt"
    if unpacked.exists():
        return
    (state / "lists/partial").mkdir(parents=True, exist_ok=True)
    settings = {
        "APT::Architecture": cross.debian_architecture,
        "APT::Architectures": cross.debian_architecture,
        "Dir::State::lists": state / "lists",
        "Dir::State::status": os.devnull,
        "Dir::Cache": state,
    }
    apt = [require_tool("apt-get", "the SHA-2 peer is fetched from Debian or Ubuntu"), "-qq"]
    apt += [f"-o{name}={value}" for name, value in settings.items()]
    for action in (["update"], ["download", "libssl-dev"]):
        done = subprocess.run([*apt, *action], cwd=state, capture_output=True, text=True)
        if done.returncode:
            raise UsageError(f"cannot fetch OpenSSL: {done.stderr.strip().splitlines()[-1]}")
    subprocess.run(["dpkg-deb", "-x", next(state.glob("*.deb")), state / "unpacked"], check=True)
    (state / "unpacked").rename(unpacked)


def _entries(emulator: list[str], program: Path) -> list[Entry]:
    done = subprocess.run([*emulator, program], capture_output=True, text=True, env={})
    if done.returncode:
        raise UsageError(done.stderr.strip().removeprefix("error: ") or f"{program} failed")
    lines = (line.split("\t") for line in done.stdout.splitlines())
    return [
        Entry(number, job, kind, name, int(extra))
        for number, (job, kind, name, extra) in enumerate(lines)
    ]


def _runs(
    emulator: list[str], program: Path, entries: Sequence[Entry], environment: dict[str, str]
) -> Iterator[Run]:
    if entries:
        numbers = [str(entry.number) for entry in entries]
        traces, _ = between_marks(emulator, program, numbers, environment)
        for entry, short, long in zip(entries, traces[::2], traces[1::2], strict=True):
            yield Run(entry, program, short, long)


def _link_peer(peer: Path) -> Path:
    program, bench = AARCH64.folder / f"bench/count_{peer.stem}", ROOT / "bench"
    command: list[str | Path] = [f"{AARCH64.triple}-gcc", "-O2", "-static", "-o", program]
    command += [f"-I{ROOT}/sw/include", bench / "count.c", bench / "jobs.c", peer]
    if subprocess.run([*command, AARCH64.folder / "libgemel.a"]).returncode:
        raise UsageError(f"{peer} does not link; it must be an AArch64 object or archive")
    return program


def _all_runs(cross: Cross, cpu: str, peers: Sequence[Path], only: re.Pattern[str]) -> list[Run]:
    fetch_openssl(cross)
    cross.build("gemel_count")
    emulator, program = cross.emulate(cpu), cross.folder / "bench/gemel_count"

    def wanted(program: Path, *kinds: str) -> list[Entry]:
        return [
            entry
            for entry in _entries(emulator, program)
            if entry.kind in kinds and only.search(f"{entry.job} {entry.name}")
        ]

    entries = [
        entry
        for entry in wanted(program, "backend", "kernel", "peer")
        if entry.kind != "backend" or (entry.name == "ref" and entry.job in REFERENCE_JOBS)
    ]
    runs = list(_runs(emulator, program, entries, WITHOUT_SHA2))
    if cross is AARCH64:
        for run in _runs(emulator, program, [e for e in entries if e.kind == "peer"], {}):
            name = f"{run.entry.name}, SHA-2 instructions"
            runs.append(replace(run, entry=run.entry._replace(name=name)))
    for linked in map(_link_peer, peers):
        runs += _runs(emulator, linked, wanted(linked, "peer"), {})
    return runs


def _figure(run: Run, cpu: str, unit: str, extra: int, default: bool = False) -> Figure:
    entry = run.entry
    return Figure(
        cpu=cpu,
        unit=unit,
        job=entry.job,
        kind=entry.kind,
        name=entry.name,
        per_byte=round(extra / entry.extra_bytes, 3),
        default=default,
    )


def _counted(runs: Sequence[Run], cpu: str) -> list[Figure]:
    return [_figure(run, cpu, "instructions", len(run.long) - len(run.short)) for run in runs]


def _is_modelled(entry: Entry) -> bool:
    one_block = entry.job == "hight-ecb" and entry.name in ("hight_neon", "hight_portable")
    return not one_block and not re.fullmatch(NOT_MODELLED, entry.name)


def _modelled(runs: Sequence[Run]) -> Iterator[Figure]:
    runs = [run for run in runs if _is_modelled(run.entry)]
    listings = {program: model.disassemble(program) for program in {run.program for run in runs}}
    sources = [
        [model.source_of(trace, listings[run.program]) for trace in (run.short, run.long)]
        for run in runs
    ]
    for core in model.CORES:
        # The library itself says what it would choose on this core.
        entries = _entries(AARCH64.emulate(core.qemu_cpu), AARCH64.folder / "bench/gemel_count")
        defaults = {(entry.job, entry.name) for entry in entries if entry.kind == "default"}
        chosen = [each for each in zip(runs, sources) if model.can_model(core, each[1][1])]
        totals = model.cycles(core, [source for _, pair in chosen for source in pair])
        for (run, _), short, long in zip(chosen, totals[::2], totals[1::2], strict=True):
            default = (run.entry.job, run.entry.name) in defaults
            yield _figure(run, core.name, "cycles", long - short, default)


def report(workspace: Workspace, peers: Sequence[Path], only: str) -> None:
    try:
        pattern = re.compile(only, re.IGNORECASE)
    except re.error:
        raise UsageError("ONLY: not a regular expression") from None
    runs = _all_runs(AARCH64, model.WITH_SHA3, peers, pattern)
    if not runs:
        raise UsageError("ONLY matches no job, kernel or peer")
    figures = _counted(runs, "AArch64") + _counted(
        _all_runs(ARM11, "arm1176", [], pattern), "ARM11"
    )
    figures += _modelled(runs)
    for title, table in [
        ("Instructions a byte, executed under emulation", instructions_table),
        ("Modelled cycles a byte; a star marks the core's default", cycles_table),
        ("How many times as fast, in the model", comparisons),
    ]:
        print(f"{title}:\n\n{format_table(*table(figures))}\n")
    print("\n".join(behind(figures)) or "No default is more than 5% behind another kernel.")
    write_report(
        workspace, "bench-arm", figures, narrowed_by=only and f"make bench-arm ONLY={only}"
    )
