"""Generates one of the example's systems, and runs its firmware on it under Verilator."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import litex

from gemel_base.designs.module import Module
from gemel_base.designs.sources import gather
from gemel_base.errors import UsageError
from gemel_base.tools import run_tool
from gemel_base.workspace import ROOT, Workspace, private_folder
from gemel_verif.executable import verilated
from gemel_verif.firmware.program import LIBRARY, Reports, compile_firmware, memory_file, reports_of

HERE, EXAMPLE = Path(__file__).parent, ROOT / "examples/litex"

_RAM_ORIGIN, _RAM_FILE = 0x4000_0000, "sim_main_ram.init"
_HEADERS = [
    Path(litex.__file__).parent / "soc" / p for p in ("software/include", "cores/cpu/vexriscv")
]
# LiteX's and VexRiscv's Verilog is not ours to lint.
_VERILATOR = ["--assert", "--no-timing", "-Wno-fatal", "-Wno-lint", "--timescale", "1ns/1ps"]


@dataclass(frozen=True)
class System:
    standard: str
    width: int
    dma: bool = True
    with_library: bool = False  # it also times the portable C, which takes millions of cycles

    def __str__(self) -> str:
        return f"{self.standard}-{self.width}"


def _generate(system: System, folder: Path) -> Module:
    command = [sys.executable, str(EXAMPLE / "soc.py"), system.standard, str(system.width)]
    run_tool([*command, *([] if system.dma else ["--no-dma"])], folder / "litex.log")
    # The build is kept by its sources, which must hold neither the date nor the firmware.
    top = folder / "sim.v"
    top.write_text(re.sub(r"^//.*\n", "", top.read_text(), flags=re.MULTILINE))
    (folder / _RAM_FILE).unlink()
    files = [*map(Path, (folder / "sources.txt").read_text().splitlines()), top]
    return Module("sim", gather("sim", [*files, HERE / "checkers.sv"]))


def _run(program: Path, system: System, folder: Path, files: Sequence[Path]) -> Reports:
    flags = [f"-isystem{path}" for path in (folder, *_HEADERS)]
    flags += ["-Dasm=__asm__", *(["-DWITH_LIBRARY"] if system.with_library else [])]
    image = compile_firmware([*files, EXAMPLE / "system.c"], folder, _RAM_ORIGIN, flags)
    (folder / _RAM_FILE).write_text(memory_file(image, system.width // 8))
    return reports_of([program], folder)


def _require_live_checkers(program: Path, system: System, folder: Path) -> None:
    try:
        _run(program, system, folder, [HERE / "mistake.c"])
    except UsageError as error:
        if "a DATA register was used with no job" not in str(error):
            raise
    else:
        raise UsageError(f"the checkers of {system} missed a planted mistake")


def run(workspace: Workspace, system: System) -> Reports:
    home = workspace.build / "example-litex" / str(system)
    files = [EXAMPLE / "main.c", ROOT / "sw/driver/gemel_accel_litex.c"]
    with (
        private_folder(home / "soc") as folder,
        verilated(
            _generate(system, folder), [HERE / "harness.cpp"], home / "model", _VERILATOR
        ) as program,
    ):
        _require_live_checkers(program, system, folder)
        return _run(program, system, folder, [*files, *(LIBRARY if system.with_library else ())])
