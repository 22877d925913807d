"""Builds the firmware and the system, and runs one on the other."""

import struct
import subprocess
from pathlib import Path

import pythondata_cpu_picorv32

from gemel_dv.base.errors import UsageError
from gemel_dv.base.tools import require_tool, run_tool
from gemel_dv.base.workspace import ROOT, Workspace, private_folder
from gemel_dv.designs.elaboration import elaborate
from gemel_dv.designs.sources import gather
from gemel_verif.executable import verilated

HERE = Path(__file__).parent

_C_FOLDERS = [*(ROOT / "sw" / name for name in ("driver", "src", "ref", "simd/portable")), HERE]
_C_FLAGS = (
    "--target=riscv32-none-elf -march=rv32im -std=c11 -O2 -ffreestanding -nostdlib "
    "-Wall -Wextra -Wconversion -Werror -ffunction-sections -fdata-sections "
    "-fuse-ld=lld -Wl,--gc-sections,--oformat=binary"
)


def _compile(folder: Path) -> Path:
    files = [path for sources in _C_FOLDERS for path in sorted(sources.glob("*.c"))]
    includes = [f"-I{ROOT}/sw/{name}" for name in ("include", "src", "driver")]
    binary, image = folder / "firmware.bin", folder / "firmware.hex"
    require_tool("ld.lld")
    command = ["clang", *_C_FLAGS.split(), *includes, "-T", str(HERE / "link.ld")]
    run_tool([*command, *files, "-o", binary], folder / "clang.log")
    code = binary.read_bytes()
    words = struct.iter_unpack("<I", code + bytes(-len(code) % 4))
    image.write_text("".join(f"{word:08x}\n" for (word,) in words))
    return image


def run(workspace: Workspace) -> dict[str, bytes]:
    """What the firmware reported, by name."""
    cpu = Path(pythondata_cpu_picorv32.data_location) / "picorv32.v"
    soc = elaborate("gemel_soc", gather("gemel_soc", [cpu, HERE / "gemel_soc.sv"]), {})
    harness, home = [HERE / "waivers.vlt", HERE / "harness.cpp"], workspace.build / "firmware"
    with (
        private_folder(home / "image") as folder,
        verilated(soc, harness, home / "soc", ["-Wall", "--timescale", "1ns/1ps"]) as program,
    ):
        command = [str(program), f"+image={_compile(folder)}"]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UsageError(f"the simulation failed: {' '.join(done.stdout.splitlines()[-3:])}")
    lines = (line.partition("=") for line in done.stdout.splitlines())
    return {name: bytes.fromhex(value) for name, _, value in lines}
