"""A VexRiscv system that boots on Gemel, as Verilog and C headers for `make example-litex`."""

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


VERIFY, ENCRYPT = 0b0010, 0b0100  # of PORT_USES; CTR counts as encrypting


def system(bus_standard: str, bus_data_width: int, fuses: bytes | None, **parameters: int) -> Any:
    """With no fuses it has the plain accelerator, no DMA and no ROM, and starts in main RAM."""
    platform = SimPlatform("SIM", PINS)
    soc = SoCCore(
        platform,
        clk_freq=50_000_000,
        cpu_type="vexriscv",
        bus_standard=bus_standard,
        bus_data_width=bus_data_width,
        cpu_reset_address=0 if fuses else 0x4000_0000,
        # The simulator reads the contents of each memory from a file.
        integrated_main_ram_size=0x4_0000,
        integrated_main_ram_init=[0],
        integrated_sram_size=0,
        uart_name="sim",
        timer_uptime=True,
    )
    soc.crg = CRG(platform.request("sys_clk"))
    soc.sim = SimFinish()
    add_gemel(soc, dma=bool(fuses), **parameters)
    if fuses:
        soc.add_rom("rom", 0, 0x4000, contents=[0])
        soc.add_rom("flash", 0x1000_0000, 0x4_0000, contents=[0])
        gemel = soc.gemel
        soc.comb += [
            gemel.key.eq(int.from_bytes(fuses, "little")),
            gemel.key_uses.eq(VERIFY | ENCRYPT),
        ]
        # A real system needs a true random source here, if it is masked.
        soc.comb += gemel.entropy.valid.eq(1)
        soc.sync += gemel.entropy.data.eq(gemel.entropy.data * 5 + 1)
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
    parser.add_argument("--fuses", type=bytes.fromhex, help="the hardware key: 48 bytes, in hex")
    parser.add_argument("-G", action="append", default=[], metavar="NAME=VALUE", help="a parameter")
    given = parser.parse_args()
    chosen = {name: int(value, 0) for name, value in (each.split("=") for each in given.G)}
    write(system(given.bus_standard, given.bus_data_width, given.fuses, **chosen))
