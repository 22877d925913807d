"""Generates one of the example's systems, and boots firmware on it under Verilator."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import litex

from gemel_base.designs.module import Module, Overrides
from gemel_base.designs.sources import as_options, gather
from gemel_base.tools import run_tool
from gemel_base.workspace import ROOT, Workspace, private_folder
from gemel_fpga.litex import DRIVER
from gemel_fpga.litex_example.sealing import FUSES, sealed
from gemel_verif.executable import verilated
from gemel_verif.firmware.program import compile_firmware, memory_file, output_of

HERE, EXAMPLE = Path(__file__).parent, ROOT / "examples/litex"

_RAM = range(0x4000_0000, 0x4004_0000)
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
    parameters: Overrides = field(default_factory=dict)

    @property
    def has_hmac(self) -> bool:
        return self.dma and bool(self.parameters.get("HMAC", not self.parameters.get("MASKED")))

    def __str__(self) -> str:
        return f"{self.standard}-{self.width}" + "-masked" * bool(self.parameters.get("MASKED"))


def _generate(system: System, folder: Path) -> Module:
    command = [sys.executable, str(EXAMPLE / "soc.py"), system.standard, str(system.width)]
    command += [f"-G{setting}" for setting in as_options(system.parameters)]
    run_tool([*command, *(["--fuses", FUSES.hex()] if system.dma else [])], folder / "litex.log")
    # The build is kept by its sources, which must hold neither the date nor the firmware.
    top = folder / "sim.v"
    top.write_text(re.sub(r"^//.*\n", "", top.read_text(), flags=re.MULTILINE))
    for contents in ("main_ram", "rom", "flash"):
        (folder / f"sim_{contents}.init").unlink(missing_ok=True)
    files = [*map(Path, (folder / "sources.txt").read_text().splitlines()), top]
    checker = "subsystem_checker.sv" if system.dma else "accel_checker.sv"
    return Module("sim", gather("sim", [*files, HERE / checker, HERE / "core_checkers.sv"]))


@dataclass(frozen=True)
class Machine:
    system: System
    program: Path
    folder: Path

    def compile(self, files: Sequence[Path], *flags: str, origin: int = _RAM.start) -> bytes:
        own = [EXAMPLE / "system.c", DRIVER / "gemel_subsystem.c", DRIVER / "gemel_accel_litex.c"]
        headers = (f"-isystem{path}" for path in (self.folder, *_HEADERS))
        linking = f"-Wl,--wrap=main,--defsym=stack_top={_RAM.stop}"
        options = [*headers, "-Dasm=__asm__", linking, *flags]
        return compile_firmware([*files, *own], self.folder, origin, options)

    def fill(self, memory: str, contents: bytes) -> None:
        text = memory_file(contents, self.system.width // 8)
        (self.folder / f"sim_{memory}.init").write_text(text)

    def boot(self, flash: bytes) -> str:
        """All that the ROM and the firmware print."""
        self.fill("flash", flash)
        return output_of([self.program], self.folder)

    def run(self, firmware: bytes) -> str:
        if self.system.dma:
            return self.boot(sealed(firmware, self.system.has_hmac))
        self.fill("main_ram", firmware)
        return output_of([self.program], self.folder)


@contextmanager
def machine_of(workspace: Workspace, system: System) -> Iterator[Machine]:
    home = workspace.build / "example-litex" / str(system)
    with (
        private_folder(home / "soc") as folder,
        verilated(
            _generate(system, folder), [HERE / "harness.cpp"], home / "model", _VERILATOR
        ) as program,
    ):
        machine = Machine(system, program, folder)
        if system.dma:
            machine.fill("rom", machine.compile([EXAMPLE / "rom.c"], origin=0))
            machine.fill("main_ram", b"")
        yield machine
