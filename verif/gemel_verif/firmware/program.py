"""Compiles firmware with the driver, and reads what it reports."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.tools import require_tool, run_tool
from gemel_base.workspace import ROOT

HERE = Path(__file__).parent

Reports = Mapping[str, bytes]

# The portable library's sources.
LIBRARY = [
    path for name in ("src", "ref", "simd/portable") for path in sorted(ROOT.glob(f"sw/{name}/*.c"))
]
_FLAGS = (
    "--target=riscv32-none-elf -march=rv32im -std=c11 -O2 -ffreestanding -nostdlib "
    "-Wall -Wextra -Wconversion -Werror -ffunction-sections -fdata-sections "
    "-fuse-ld=lld -Wl,--gc-sections,--oformat=binary"
)


def compile_firmware(
    files: Sequence[Path], folder: Path, ram_origin: int = 0, flags: Sequence[str] = ()
) -> bytes:
    """What the RAM must hold at the start."""
    shared = [ROOT / "sw/driver/gemel_accel.c", HERE / "runtime.c"]
    includes = [f"-I{HERE}", *(f"-I{ROOT}/sw/{name}" for name in ("include", "src", "driver"))]
    layout = [f"-Wl,--defsym=ram_origin={ram_origin}", "-T", str(HERE / "link.ld")]
    require_tool("ld.lld")
    command = ["clang", *_FLAGS.split(), *flags, *includes, *layout]
    run_tool([*command, *files, *shared, "-o", "firmware.bin"], folder / "clang.log")
    return (folder / "firmware.bin").read_bytes()


def memory_file(image: bytes, word_bytes: int) -> str:
    """For $readmemh."""
    words = (image[at : at + word_bytes] for at in range(0, len(image), word_bytes))
    return "".join(f"{word[::-1].hex()}\n" for word in words)


def output_of(command: Sequence[str | Path], folder: Path) -> str:
    """Run a simulation, and give what its firmware printed."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UsageError(f"the simulation failed: {' '.join(done.stdout.splitlines()[-3:])}")
    return done.stdout


def reports_in(output: str) -> Reports:
    lines = re.findall(r"^(.*)=((?:[0-9a-f]{2})*)$", output, re.MULTILINE)
    return {name: bytes.fromhex(value) for name, value in lines}


def differences(found: Reports, expected: Reports) -> list[str]:
    return [
        f"{name}: expected {value[:32].hex()}, got "
        + (found[name][:32].hex() if name in found else "nothing")
        for name, value in expected.items()
        if found.get(name) != value
    ]


def cycles(found: Reports, name: str) -> int:
    return int.from_bytes(found[f"{name} cycles"], "little")
