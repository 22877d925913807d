"""Builds the firmware and the system, and runs one on the other."""

import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pythondata_cpu_picorv32

from tools import BUILD, ROOT
from tools.command import UsageError, require_tool
from tools.configs import sources
from verif.executable import verilate

HERE = Path(__file__).parent
FOLDER = BUILD / "firmware"

_C_FOLDERS = ("sw/driver", "sw/src", "sw/ref", "sw/simd/portable", "verif/firmware")
_C_FLAGS = (
    "--target=riscv32-none-elf -march=rv32im -std=c11 -O2 -ffreestanding -nostdlib "
    "-Wall -Wextra -Wconversion -Werror -ffunction-sections -fdata-sections "
    "-Isw/include -Isw/src -Isw/driver -fuse-ld=lld -Wl,--gc-sections,--oformat=binary"
)


def _compile() -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    files = [str(path) for folder in _C_FOLDERS for path in sorted((ROOT / folder).glob("*.c"))]
    binary, image = FOLDER / "firmware.bin", FOLDER / "firmware.hex"
    require_tool("ld.lld")
    command = [require_tool("clang"), *_C_FLAGS.split(), "-T", str(HERE / "link.ld"), *files]
    if subprocess.run([*command, "-o", binary], cwd=ROOT).returncode:
        raise UsageError("the firmware does not compile")
    code = binary.read_bytes()
    words = struct.iter_unpack("<I", code + bytes(-len(code) % 4))
    image.write_text("".join(f"{word:08x}\n" for (word,) in words))
    return image


def _verilate() -> Path:
    cpu = Path(pythondata_cpu_picorv32.data_location) / "picorv32.v"
    bench = [HERE / "gemel_soc.sv", HERE / "harness.cpp"]
    files = [HERE / "waivers.vlt", *sources("gemel_accel"), cpu, *bench]
    return verilate("gemel_soc", files, FOLDER / "soc", ["-Wall", "--timescale", "1ns/1ps"])


def run() -> dict[str, bytes]:
    """What the firmware reported, by name."""
    with ThreadPoolExecutor() as pool:
        image, soc = pool.submit(_compile), pool.submit(_verilate)
        command = [str(soc.result()), f"+image={image.result()}"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UsageError(f"the simulation failed: {' '.join(done.stdout.splitlines()[-3:])}")
    lines = (line.partition("=") for line in done.stdout.splitlines())
    return {name: bytes.fromhex(value) for name, _, value in lines}
