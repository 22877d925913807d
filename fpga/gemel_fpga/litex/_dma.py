"""LiteX's Wishbone DMA, which moves whole words, made to move packets of bytes at any address."""

from typing import Any

from litex.gen import LiteXModule
from litex.soc.cores.dma import WishboneDMAReader, WishboneDMAWriter
from litex.soc.interconnect import stream, wishbone
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import Case, Cat, If, Mux, Signal, log2_int

from gemel_fpga.litex._faults import Watchdog, is_memory

# LiteX's name for leaving the bytes of a word in their order.
_UNSWAPPED = "big"
_FIFO_WORDS = 16


def _packet_stream(width: int) -> Any:
    return stream.Endpoint([("data", width), ("keep", width // 8)])


def _first_bytes(count: Any, lanes: int) -> Any:
    return Cat(count > lane for lane in range(lanes))


class Reader(LiteXModule):
    """Sends `length` bytes from `address` as a packet, reading the whole words that hold them."""

    def __init__(self, bus: Any, width: int, address: Any, length: Any) -> None:
        self.bus, self.source = bus, _packet_stream(width)
        self.start, self.stop, self.busy = Signal(), Signal(), Signal()

        fetches = wishbone.Interface.like(bus)
        self.words = words = WishboneDMAReader(fetches, _UNSWAPPED, fifo_depth=_FIFO_WORDS)
        self.narrower = stream.Converter(bus.data_width, width)
        self.comb += words.source.connect(self.narrower.sink)
        pieces, source = self.narrower.source, self.source
        lanes, word_bytes = width // 8, bus.data_width // 8
        offset = address[: log2_int(word_bytes)]

        # A bus cycle that has begun is seen through, even after a stop.
        running, words_left = Signal(), Signal(len(length) + 1)
        # Zeros then go the same way, so that no buffer keeps any of the input.
        zeros_left = Signal(max=_FIFO_WORDS + 1)
        self.comb += [
            words.sink.valid.eq((words_left != 0) | (zeros_left != 0)),
            If(words_left != 0, fetches.connect(bus)).Else(fetches.ack.eq(1)),
        ]
        self.sync += If(
            self.start,
            zeros_left.eq(_FIFO_WORDS),
            words.sink.address.eq(address[len(offset) :]),
            words_left.eq((length + offset + (word_bytes - 1)) >> len(offset)),
        ).Elif(
            words.sink.valid & words.sink.ready,
            words.sink.address.eq(words.sink.address + 1),
            If(words_left != 0, words_left.eq(Mux(running, words_left - 1, 0))).Else(
                zeros_left.eq(zeros_left - 1)
            ),
        )

        # Each beat is the last `carried` bytes of the previous piece, and then the next piece.
        previous, carried = Signal(width), Signal(max=lanes)
        pieces_to_skip, bytes_left = Signal(max=word_bytes // lanes + 1), Signal(len(length))
        rounded_offset = Signal(len(offset) + 1)  # Verilog would drop the carry of a bare sum
        skipping, needs_piece = pieces_to_skip != 0, bytes_left > carried
        both = Cat(previous, pieces.data)
        self.comb += [
            Case(carried, {n: source.data.eq(both[width - 8 * n :]) for n in range(lanes)}),
            rounded_offset.eq(offset + (lanes - 1)),
            source.keep.eq(_first_bytes(bytes_left, lanes)),
            source.last.eq(bytes_left <= lanes),
            source.valid.eq(running & ~skipping & (pieces.valid | ~needs_piece)),
            pieces.ready.eq(~running | skipping | (needs_piece & source.ready)),
            self.busy.eq(running | words.sink.valid | pieces.valid),
        ]
        self.sync += [
            If(
                pieces.valid & pieces.ready,
                previous.eq(pieces.data),
                If(skipping, pieces_to_skip.eq(pieces_to_skip - 1)),
            ),
            If(
                source.valid & source.ready,
                bytes_left.eq(bytes_left - lanes),
                running.eq(~source.last),
            ),
            If(
                self.start,
                running.eq(1),
                bytes_left.eq(length),
                carried.eq(-offset),
                pieces_to_skip.eq(rounded_offset[log2_int(lanes) :]),
            ),
            If(self.stop, running.eq(0)),
        ]


class Writer(LiteXModule):
    """Writes a packet's bytes from `address` on, and drops any after the first `length`."""

    def __init__(self, bus: Any, address: Any, length: Any) -> None:
        width, lanes = bus.data_width, bus.data_width // 8
        self.bus, self.sink = bus, _packet_stream(width)
        self.start, self.stop, self.busy = Signal(), Signal(), Signal()

        whole_words = wishbone.Interface.like(bus)
        self.words = words = WishboneDMAWriter(whole_words, _UNSWAPPED)
        sink, running, offset = self.sink, Signal(), Signal(max=lanes)

        # A beat is rotated into place, and written to this word and, if it straddles, to the next.
        word, room = Signal(bus.adr_width), Signal(len(length))
        here, beyond = Signal(lanes), Signal(lanes)
        self.comb += [
            whole_words.connect(bus, omit={"sel"}),
            bus.sel.eq(Mux(here != 0, here, beyond)),
            words.sink.address.eq(word + (here == 0)),
            words.sink.valid.eq(self.busy),
            self.busy.eq((here | beyond) != 0),
            sink.ready.eq(running & ~self.busy),
        ]
        kept, twice = sink.keep & _first_bytes(room, lanes), Cat(sink.data, sink.data)
        placed = {
            n: [Cat(here, beyond).eq(kept << n), words.sink.data.eq(twice[width - 8 * n :])]
            for n in range(lanes)
        }
        self.sync += [
            If(~self.busy, words.sink.data.eq(0)),
            If(words.sink.valid & words.sink.ready, here.eq(0), If(here == 0, beyond.eq(0))),
            If(
                sink.valid & sink.ready,
                Case(offset, placed),
                running.eq(~sink.last),
                word.eq(word + 1),
                room.eq(Mux(room > lanes, room - lanes, 0)),
            ),
            If(self.start, running.eq(1), Cat(offset, word).eq(address - lanes), room.eq(length)),
            If(self.stop, running.eq(0)),
        ]


class Dma(LiteXModule):
    """A reader and a writer behind one set of registers, which gemel_accel_litex.c drives."""

    def __init__(self, bus: Any, memory: Any, stream_width: int) -> None:
        """`bus` has the map of addresses, and `memory` takes the engine's accesses."""
        self._bus, address_width = bus, memory.address_width
        self.input = CSRStorage(address_width, description="The input's address.")
        self.input_length = CSRStorage(32, description="In bytes.")
        self.output = CSRStorage(address_width, description="The output's address.")
        self.output_length = CSRStorage(32, description="The most bytes.")
        self.in_memory = CSRStatus(description="Both buffers are where the engine may use them.")
        self.start = CSRStorage(description="Writing it starts both packets.")
        self.stop = CSRStorage(description="Writing it gives up both packets.")
        self.busy = CSRStatus(
            description="A packet is unfinished. After a bus error, until a stop."
        )

        self.reads = Watchdog(memory.data_width, address_width, memory.timeout)
        self.writes = Watchdog(stream_width, address_width, memory.timeout)
        self.reader = Reader(
            self.reads.port, stream_width, self.input.storage, self.input_length.storage
        )
        self.writer = Writer(self.writes.port, self.output.storage, self.output_length.storage)

        failed = Signal()
        self.sync += failed.eq(self.reads.fails | self.writes.fails | failed & ~self.stop.re)
        self.comb += self.busy.status.eq(self.reader.busy | self.writer.busy | failed)
        for engine in (self.reader, self.writer):
            self.comb += [
                engine.start.eq(self.start.re & ~engine.busy),
                engine.stop.eq(self.stop.re),
            ]

    def do_finalize(self) -> None:
        """Only now is the map complete."""
        self.sync += self.in_memory.status.eq(
            is_memory(self._bus, "r", self.input.storage, self.input_length.storage)
            & is_memory(self._bus, "w", self.output.storage, self.output_length.storage)
        )
