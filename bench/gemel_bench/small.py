"""`make bench-small`: what each call of the small build costs three microcontrollers."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT, Workspace
from gemel_bench.traces import between_marks

_DEBIAN = "on Debian, install the packages in .ci/packages.txt"


class Cost(TypedDict):
    cpu: str
    call: str
    variant: str
    code_bytes: int
    stack_bytes: int
    instructions_per_byte: float


@dataclass(frozen=True)
class Cpu:
    name: str
    toolchain: str
    compiler: str
    emulator: str


CPUS = [
    Cpu("M0", "cortex-m0", "arm-none-eabi-gcc", "qemu-arm"),
    Cpu("M4", "cortex-m4", "arm-none-eabi-gcc", "qemu-arm"),
    Cpu("RV32", "rv32imc", "clang", "qemu-riscv32"),
]


def build(workspace: Workspace, cpu: Cpu) -> Path:
    """Gives the folder of the programs that sw/tests/c/bare describes."""
    require_tool(cpu.compiler, _DEBIAN)
    folder = workspace.build / f"sw-{cpu.toolchain}"
    toolchain = ROOT / f"sw/cmake/toolchains/{cpu.toolchain}.cmake"
    options = [f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", "-DGEMEL_SMALL=ON", "-DGEMEL_DEVELOPER=ON"]
    if subprocess.run([ROOT / "sw/cmake/build.sh", folder, "gemel_footprint", *options]).returncode:
        raise UsageError(f"the build for {cpu.toolchain} failed")
    return folder / "tests/c/bare"


def flash_bytes(image: Path) -> int:
    listing = subprocess.check_output([require_tool("size", "install binutils"), image], text=True)
    text, data = listing.splitlines()[1].split()[:2]
    return int(text) + int(data)


def measure(workspace: Workspace, cpu: Cpu) -> Iterator[Cost]:
    folder = build(workspace, cpu)
    traces, output = between_marks(
        [require_tool(cpu.emulator, _DEBIAN)], folder / "gemel_footprint"
    )
    for line, short, long in zip(output.splitlines(), traces[::2], traces[1::2], strict=True):
        call, variant, stack_bytes, extra_bytes = line.split("\t")
        yield Cost(
            cpu=cpu.name,
            call=call,
            variant=variant,
            code_bytes=flash_bytes(folder / f"only_{call}"),
            stack_bytes=int(stack_bytes),
            instructions_per_byte=round((len(long) - len(short)) / int(extra_bytes), 1),
        )


def report(workspace: Workspace) -> None:
    rows = [cost for cpu in CPUS for cost in measure(workspace, cpu)]
    print("Instructions are counted under emulation, for long inputs: counts, not time.\n")
    header = ["CPU", "call", "variant", "code", "stack", "instructions a byte"]
    print(format_table(header, [list(row.values()) for row in rows]))
    write_report(workspace, "bench-small", rows)
