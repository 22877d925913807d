"""`make bench-arm`: exact instruction counts from qemu's trace. These are counts, not time."""

import os
import re
import subprocess
from pathlib import Path
from typing import TypedDict

from gemel_bench.cross import AARCH64, ARM11, Cross
from gemel_dv.base.errors import UsageError
from gemel_dv.base.reports import format_table, write_report
from gemel_dv.base.tools import require_tool
from gemel_dv.base.workspace import Workspace


class Count(TypedDict):
    cpu: str
    job: str
    name: str
    instructions_per_byte: float
    instructions_per_block: float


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


def between_marks(command: list[str], program: Path) -> tuple[list[int], str]:
    """The instructions between each pair of calls to mark(), and the program's output."""
    usage = subprocess.run([command[0], "-h"], capture_output=True, text=True).stdout
    one_at_a_time = "-one-insn-per-tb" if "-one-insn-per-tb" in usage else "-singlestep"
    counts, instructions, inside, in_mark = [], 0, False, False
    with subprocess.Popen(
        [*command, one_at_a_time, "-d", "exec,nochain", program],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={"OPENSSL_armcap": "0"},  # SHA-2 without its own instructions, as Keccak has none
    ) as process:
        assert process.stdout and process.stderr
        for line in process.stderr:
            if not line.endswith(b"] mark\n"):
                instructions, in_mark = instructions + 1, False
            elif not in_mark:
                if inside:
                    counts.append(instructions)
                instructions, inside, in_mark = 0, not inside, True
        output = process.stdout.read().decode()
    if process.returncode:
        raise UsageError(f"{program} failed: run it under {' '.join(command)} to see why")
    return counts, output


def count(cross: Cross, cpu: str) -> list[Count]:
    fetch_openssl(cross)
    cross.build("gemel_count")
    counts, output = between_marks(cross.emulate(cpu), cross.folder / "bench/gemel_count")
    rows = []
    for line, short, long in zip(output.splitlines(), counts[::2], counts[1::2], strict=True):
        job, name, extra_bytes, block_bytes = line.split("\t")
        per_byte = (long - short) / int(extra_bytes)
        rows.append(
            Count(
                cpu=cpu,
                job=job,
                name=name,
                instructions_per_byte=round(per_byte, 2),
                instructions_per_block=round(per_byte * int(block_bytes), 1),
            )
        )
    return rows


def report(workspace: Workspace) -> None:
    rows = count(AARCH64, "max") + count(ARM11, "arm1176")
    print("Instructions executed under emulation, for long inputs: counts, not time.\n")
    header = ["qemu CPU", "job", "kernel or peer", "a byte", "a block"]
    print(format_table(header, [list(row.values()) for row in rows]))

    def per_block(cpu: str, name: str) -> float:
        matches = (row for row in rows if row["cpu"] == cpu and re.fullmatch(name, row["name"]))
        return next(matches)["instructions_per_block"]

    step = per_block("max", "lsh256_neon") / 26
    ratio = per_block("arm1176", ".*interleaved") / per_block("arm1176", "keccak1600_portable")
    print(f"\nNEON LSH-256: {step:.1f} instructions a step, with its schedule and block loads.")
    print(f"ARM11 Keccak-f[1600]: interleaving takes {ratio:.3f} of the 64-bit C's instructions.")
    write_report(workspace, "bench-arm", rows)
