"""The subsystem's AXI4 bursts as Wishbone cycles.

LiteX's own bridge goes through AXI-Lite a word at a time, and answers OKAY to every error.
"""

from functools import partial
from typing import Any

from litex.gen import LiteXModule
from litex.gen.genlib.misc import WaitTimer
from litex.soc.interconnect import axi, wishbone
from migen import Cat, Constant, If, Mux, Signal, log2_int

from gemel_fpga.litex._memory_map import is_memory


class _Bridge(LiteXModule):
    """Takes one burst at a time from `request`, with no cycle between two."""

    def __init__(self, request: Any, access: str, width: int, memory: Any, addresses: Any) -> None:
        """`memory` and `addresses` are the bus handlers that take the cycles and have the map."""
        self._request, self._is_memory = request, partial(is_memory, addresses, access)
        self._lane_bits = log2_int(width // 8)
        self.bus = bus = wishbone.Interface(data_width=width, address_width=memory.address_width)
        self.moves, self.fails, self.is_last, self._is_mapped = (Signal() for _ in range(4))
        busy, is_allowed, words_left = Signal(), Signal(), Signal(len(request.len))

        is_late = 0
        if memory.timeout is not None:
            # When LiteX's own timer runs out, no sooner, it acknowledges as if all were well.
            self.timer = WaitTimer(memory.timeout)
            self.comb += self.timer.wait.eq(bus.stb & ~self.moves)
            is_late = self.timer.done
        self.comb += [
            bus.cyc.eq(busy & is_allowed),
            bus.stb.eq(bus.cyc),
            self.moves.eq(busy & (~is_allowed | bus.ack | bus.err)),
            self.fails.eq(busy & (~is_allowed | bus.err | is_late)),
            self.is_last.eq(words_left == 0),
            request.ready.eq(~busy | self.moves & self.is_last),
        ]
        self.sync += [
            If(self.moves, bus.adr.eq(bus.adr + 1), words_left.eq(words_left - 1)),
            If(
                request.ready,
                busy.eq(request.valid),
                is_allowed.eq(self._is_mapped),
                bus.adr.eq(request.addr[self._lane_bits :]),
                words_left.eq(request.len),
            ),
        ]

    def do_finalize(self) -> None:
        """Only now is the map complete."""
        length = Cat(Constant(1, self._lane_bits), self._request.len)
        self.comb += self._is_mapped.eq(self._is_memory(self._request.addr, length))


class ReadBridge(_Bridge):
    def __init__(self, port: Any, memory: Any, addresses: Any) -> None:
        super().__init__(port.ar, "r", port.data_width, memory, addresses)
        self.comb += self.bus.sel.eq(2 ** len(self.bus.sel) - 1)
        # The subsystem takes each word as it comes.
        self.sync += [
            port.r.valid.eq(self.moves),
            port.r.last.eq(self.is_last),
            port.r.data.eq(Mux(self.moves & ~self.fails, self.bus.dat_r, 0)),
            port.r.resp.eq(Mux(self.fails, axi.RESP_SLVERR, axi.RESP_OKAY)),
        ]


class WriteBridge(_Bridge):
    def __init__(self, port: Any, memory: Any, addresses: Any) -> None:
        super().__init__(port.aw, "w", port.data_width, memory, addresses)
        # The subsystem offers a burst's words with no gap, and takes each response as it comes.
        self.comb += [
            self.bus.we.eq(1),
            self.bus.dat_w.eq(port.w.data),
            self.bus.sel.eq(port.w.strb),
            port.w.ready.eq(self.moves),
        ]
        self.sync += [
            port.b.valid.eq(self.moves & self.is_last),
            If(port.b.valid, port.b.resp.eq(axi.RESP_OKAY)),
            If(self.fails, port.b.resp.eq(axi.RESP_SLVERR)),
        ]
