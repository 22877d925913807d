"""The instance of gemel_subsystem or gemel_accel, and all that LiteX sees of it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from litex.gen import LiteXModule
from litex.soc.interconnect import axi, stream, wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Constant, Instance, ResetSignal, Signal

from gemel_fpga.litex._bridges import ReadBridge, WriteBridge
from gemel_fpga.litex._memory_map import driver_table
from gemel_fpga.litex._sources import add_sources, design_of, reads_systemverilog

REGISTER_BYTES = 0x1000


def _ports(prefix: str, port: Any, **channels: str) -> dict[str, Any]:
    return {
        f"{prefix}_{channel}{name}": getattr(getattr(port, channel), name)
        for channel, names in channels.items()
        for name in ("valid", "ready", *names.split())
    }


class Accelerator(LiteXModule):
    def __init__(self, soc: Any, memory: Any, parameters: Mapping[str, int]) -> None:
        """`memory` is the handler of the bus that the DMA uses. With None, there is no DMA."""
        self._platform, self._has_dma, bus = soc.platform, bool(memory), soc.bus
        # Not the SoC itself, which LiteX would take for a part of this module.
        self._add_constant, self._map = soc.add_constant, partial(driver_table, bus)
        self._design = design_of(parameters, memory)

        registers = axi.AXILiteInterface(data_width=32, address_width=bus.address_width)
        if bus.standard == "wishbone":
            # Narrowed on this side of the bridge, an access touches one word and not all of them.
            self.bus = wishbone.Interface(data_width=32, address_width=bus.address_width)
            self.bridge = axi.Wishbone2AXILite(self.bus, registers)
        else:
            self.bus = registers

        self.ev = EventManager()
        self.ev.status_bits = EventSourceLevel(description="STATUS and IRQ_ENABLE share a bit.")
        self.ev.finalize()

        ports = {
            "aclk": ClockSignal(),
            "aresetn": ~ResetSignal(),
            "irq_o": self.ev.status_bits.trigger,
        }
        ports |= _ports("s_axil", registers, aw="", w="data strb", b="resp", ar="", r="data resp")
        ports |= {"s_axil_awaddr": registers.aw.addr[:12], "s_axil_araddr": registers.ar.addr[:12]}
        if memory:
            ports |= self._add_dma(memory, bus) | self._add_secrets()
        self.specials += self._instance(ports)

    def _add_dma(self, memory: Any, bus: Any) -> dict[str, Any]:
        port = axi.AXIInterface(self._design.parameters["AXI_DATA_WIDTH"], memory.address_width)
        self.reads = ReadBridge(port, memory, bus)
        self.writes = WriteBridge(port, memory, bus)
        burst = "addr len"
        return _ports(
            "m_axi", port, aw=burst, w="data strb last", b="resp", ar=burst, r="data resp last"
        )

    def _add_secrets(self) -> dict[str, Any]:
        """For the SoC to drive. Left alone, there is no key on the port and no entropy."""
        self.key, self.key_mask, self.key_uses = Signal(384), Signal(384), Signal(5)
        self.key_valid = Signal(reset=1)
        self.entropy = stream.Endpoint([("data", 16)])
        return {
            **{
                f"{name}_i": getattr(self, name)
                for name in ("key", "key_mask", "key_uses", "key_valid")
            },
            "entropy_valid_i": self.entropy.valid,
            "entropy_ready_o": self.entropy.ready,
            "entropy_i": self.entropy.data,
        }

    def _instance(self, ports: Mapping[str, Any]) -> Any:
        """Inputs that are left out are tied low, which makes every access a secure one."""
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
        if self._has_dma:
            self._add_constant("GEMEL_MEMORIES", self._map())
