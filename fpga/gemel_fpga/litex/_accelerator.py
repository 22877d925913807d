"""The instance of gemel_accel, and all that LiteX sees of it."""

from collections.abc import Mapping
from typing import Any

from litex.gen import LiteXModule
from litex.soc.interconnect import axi, wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Constant, Instance, ResetSignal, Signal

from gemel_fpga.litex._dma import Dma
from gemel_fpga.litex._sources import add_sources, design_of, reads_systemverilog

REGISTER_BYTES = 0x1000


def _register_ports(port: Any) -> dict[str, Any]:
    signals = {
        "aw": {"valid": port.aw.valid, "ready": port.aw.ready, "addr": port.aw.addr[:12]},
        "ar": {"valid": port.ar.valid, "ready": port.ar.ready, "addr": port.ar.addr[:12]},
        "w": {name: getattr(port.w, name) for name in ("valid", "ready", "data", "strb")},
        "b": {name: getattr(port.b, name) for name in ("valid", "ready", "resp")},
        "r": {name: getattr(port.r, name) for name in ("valid", "ready", "data", "resp")},
    }
    return {f"s_axil_{c}{name}": signal for c in signals for name, signal in signals[c].items()}


def _stream_ports(prefix: str, endpoint: Any) -> dict[str, Any]:
    names = ("valid", "ready", "data", "keep", "last")
    return {f"{prefix}_t{name}": getattr(endpoint, name) for name in names}


class Accelerator(LiteXModule):
    def __init__(self, platform: Any, bus: Any, memory: Any, parameters: Mapping[str, int]) -> None:
        """`bus` and `memory` are LiteX's bus handlers. With no `memory`, there is no DMA."""
        self._platform = platform
        self._design = design_of(parameters, memory.data_width if memory else None)

        registers = axi.AXILiteInterface(data_width=32, address_width=bus.address_width)
        if bus.standard == "wishbone":
            # Narrowed on this side of the bridge, an access touches one word and not all of them.
            self.bus = wishbone.Interface(data_width=32, address_width=bus.address_width)
            self.bridge = axi.Wishbone2AXILite(self.bus, registers)
        else:
            self.bus = registers

        interrupt, writing = Signal(), Signal()
        ports = {"aclk": ClockSignal(), "aresetn": ~ResetSignal(), "irq_o": interrupt}
        ports |= _register_ports(registers)
        if memory:
            self.dma = Dma(bus, memory, self._design.parameters["STREAM_WIDTH"])
            ports |= _stream_ports("s_axis", self.dma.reader.source)
            ports |= _stream_ports("m_axis", self.dma.writer.sink)
            self.comb += writing.eq(self.dma.writer.busy)
        self.specials += self._instance(ports)

        # Held back while output is on its way, so that a job's interrupt finds it in memory.
        self.ev = EventManager()
        self.ev.status_bits = EventSourceLevel(description="STATUS and IRQ_ENABLE share a bit.")
        self.ev.finalize()
        self.comb += self.ev.status_bits.trigger.eq(interrupt & ~writing)

    def _instance(self, ports: Mapping[str, Any]) -> Any:
        """Inputs that are left out are tied low."""
        module, connections = self._design.module, {}
        for name, port in module.ports.items():
            if port.direction == "input":
                connections[f"i_{name}"] = ports.get(name, Constant(0, port.width))
            else:
                connections[f"o_{name}"] = ports.get(name, Signal(port.width))
        if reads_systemverilog(self._platform):
            connections |= {f"p_{n}": Constant(v, 32) for n, v in module.overrides.items()}
        return Instance(module.top, **connections)

    def do_finalize(self) -> None:
        add_sources(self._platform, self._design)
