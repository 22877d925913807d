"""A VexRiscv system with Gemel's accelerator, as Verilog and C headers for `make example-litex`."""

import argparse
from pathlib import Path
from typing import Any

from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.build.sim.platform import SimFinish
from litex.soc.integration import export
from litex.soc.integration.soc_core import SoCCore

from gemel_fpga.litex import add_gemel

CHANNEL = {"valid": 1, "ready": 1, "data": 8}
CONSOLE = [
    Subsignal(f"{end}_{n}", Pins(w)) for end in ("source", "sink") for n, w in CHANNEL.items()
]
PINS = [("sys_clk", 0, Pins(1)), ("serial", 0, *CONSOLE)]


def system(bus_standard: str, bus_data_width: int, dma: bool) -> Any:
    platform = SimPlatform("SIM", PINS)
    soc = SoCCore(
        platform,
        clk_freq=50_000_000,
        cpu_type="vexriscv",
        bus_standard=bus_standard,
        bus_data_width=bus_data_width,
        # The firmware runs from main RAM, whose contents the simulator reads from a file.
        cpu_reset_address=0x4000_0000,
        integrated_main_ram_size=0x4_0000,
        integrated_main_ram_init=[0],
        integrated_sram_size=0,
        uart_name="sim",
        timer_uptime=True,
    )
    soc.crg = CRG(platform.request("sys_clk"))
    soc.sim = SimFinish()
    add_gemel(soc, dma=dma)
    return soc


def write(soc: Any) -> None:
    """Into the working folder."""
    soc.finalize()
    soc.platform.get_verilog(soc, name="sim").write("sim.v")
    Path("sources.txt").write_text("".join(f"{path}\n" for path, *_ in soc.platform.sources))
    headers = {
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants, csr_base=soc.mem_map["csr"]),
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
    }
    Path("generated").mkdir(exist_ok=True)
    for name, text in headers.items():
        Path("generated", name).write_text(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bus_standard", choices=("wishbone", "axi-lite", "axi"))
    parser.add_argument("bus_data_width", type=int)
    parser.add_argument("--no-dma", action="store_true")
    given = parser.parse_args()
    write(system(given.bus_standard, given.bus_data_width, not given.no_dma))
