"""The faults that LiteX's DMA passes over: an address that leads nowhere, and a failed access."""

from typing import Any

from litex.gen import LiteXModule
from litex.gen.genlib.misc import WaitTimer
from litex.soc.interconnect import wishbone
from migen import Constant, Signal

_REGISTERS = ("csr", "gemel")


def _spans(bus: Any, access: str) -> list[range]:
    """Neighbours are joined. Main RAM is no slave of the bus if the CPU has its own path to it."""
    names = {*bus.slaves, "main_ram"}.intersection(bus.regions).difference(_REGISTERS)
    spans: list[range] = []
    for region in sorted((bus.regions[name] for name in names), key=lambda each: each.origin):
        if access in region.mode:
            start = (
                spans.pop().start if spans and spans[-1].stop == region.origin else region.origin
            )
            spans.append(range(start, region.origin + region.size))
    return spans


def is_memory(bus: Any, access: str, address: Any, length: Any) -> Any:
    """Whether the bus's map allows that access, "r" or "w", to every byte of a buffer."""
    allowed = length == 0
    for span in _spans(bus, access):
        # Verilog adds at the width of the widest operand, and must not drop the carry.
        end = Constant(span.stop, len(address) + 1)
        allowed = allowed | (address >= span.start) & (address + length <= end)
    return allowed


class Watchdog(LiteXModule):
    """Passes a master's accesses from `port` to `bus`, and ends and reports one that fails."""

    def __init__(self, width: int, address_width: int, timeout: float | None) -> None:
        self.port = wishbone.Interface(data_width=width, address_width=address_width)
        self.bus = bus = wishbone.Interface.like(self.port)
        self.fails = Signal()

        is_late = 0
        if timeout is not None:
            # When LiteX's own timer runs out, no sooner, it acknowledges as if all were well.
            self.timer = WaitTimer(timeout)
            self.comb += self.timer.wait.eq(bus.cyc & bus.stb & ~self.port.ack)
            is_late = self.timer.done
        self.comb += [
            self.port.connect(bus, omit={"ack"}),
            self.port.ack.eq(bus.ack | bus.err),
            self.fails.eq(bus.cyc & bus.stb & (bus.err | is_late)),
        ]
