"""gemel_subsystem or gemel_accel in a LiteX SoC: see docs/litex.md."""

from typing import Any

from litex.soc.cores.cpu import CPUNone
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import wishbone

from gemel_base.workspace import ROOT
from gemel_fpga.litex._accelerator import REGISTER_BYTES, Accelerator

__all__ = ["DRIVER", "add_gemel"]

# The folder of the C driver. Firmware compiles its gemel_accel.c and gemel_accel_litex.c.
DRIVER = ROOT / "sw/driver"

_MAILBOX_BYTES = 128  # the longest digest, and the driver's note that it is in use

# The CPUs that see the engine's output without a coherent port. VexRiscv's data cache writes
# through, and its flush_cpu_dcache works. The others have no data cache.
_CPUS_THAT_SHARE_THE_BUS = (
    *("vexriscv", "cortex_m1", "cortex_m3", "cv32e40p", "cv32e41p", "eos_s3", "fazyrv", "femtorv"),
    *("firev", "gowin_emcu", "ibex", "kianv", "picorv32", "sentinel", "serv", "urv"),
)


def _require_support(soc: Any, dma: bool) -> None:
    if getattr(soc.cpu, "endianness", "little") != "little":
        raise ValueError("Gemel needs a little-endian CPU")
    if soc.bus.standard != "wishbone" and soc.bus.data_width > 64:
        raise ValueError("Gemel needs an AXI bus to be 32 or 64 bits wide; Wishbone may be wider")
    if not dma or hasattr(soc, "dma_bus") or isinstance(soc.cpu, CPUNone):
        return
    if soc.cpu.memory_buses:
        raise ValueError("this CPU has its own path to memory: enable its DMA port, or dma=False")
    if soc.cpu.name not in _CPUS_THAT_SHARE_THE_BUS:
        raise ValueError(
            f"the driver cannot keep {soc.cpu.name}'s data cache in step with the DMA engine: "
            "enable the CPU's DMA port if it has one, or set dma=False"
        )


def _add_mailbox(soc: Any) -> None:
    """Uncached RAM for a short output: copying it is quicker than flushing the CPU's cache."""
    port = wishbone.Interface(data_width=soc.bus.data_width, address_width=soc.bus.address_width)
    soc.add_module(name="gemel_mailbox", module=wishbone.SRAM(_MAILBOX_BYTES, bus=port))
    soc.bus.add_slave("gemel_mailbox", port, SoCRegion(size=_MAILBOX_BYTES, cached=False))


def add_gemel(soc: Any, *, origin: int | None = None, dma: bool = True, **parameters: int) -> None:
    """Add gemel_subsystem as `soc.gemel`, or with no DMA gemel_accel.

    The parameters are that module's, such as SHA3=0. `origin` is the address of its registers,
    which LiteX otherwise chooses.
    """
    _require_support(soc, dma)
    soc.check_if_exists("gemel")
    memory = getattr(soc, "dma_bus", soc.bus)
    gemel = Accelerator(soc, memory if dma else None, parameters)
    soc.add_module(name="gemel", module=gemel)
    region = SoCRegion(origin=origin, size=REGISTER_BYTES, cached=False)
    soc.bus.add_slave("gemel", gemel.bus, region)
    if dma:
        memory.add_master("gemel_reader", gemel.reads.bus)
        memory.add_master("gemel_writer", gemel.writes.bus)
    if dma and memory is soc.bus:
        _add_mailbox(soc)
    if soc.irq.enabled:
        soc.irq.add("gemel", use_loc_if_exists=True)
