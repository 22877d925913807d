"""The DMA engine alone, with its input looped back to its output, in Migen's simulator."""

from random import Random
from types import SimpleNamespace

import pytest
from litex.gen import LiteXModule
from litex.gen.sim import run_simulation
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import wishbone
from migen import Memory

from gemel_fpga.litex._dma import Dma

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:litex")
TEXT = Random(1).randbytes(128)
TIMEOUT = 20
REGIONS = {
    "rom": SoCRegion(0x0000, 0x100, mode="rx"),
    "sram": SoCRegion(0x0100, 0x0C0),
    "linker": SoCRegion(0x0200, 0x100, linker=True),
}


class Loop(LiteXModule):
    def __init__(self, fault=""):
        settings = {"data_width": 32, "address_width": 32, "timeout": TIMEOUT}
        bus = SimpleNamespace(regions=REGIONS, slaves=["rom", "sram"], **settings)
        self.dma = dma = Dma(bus, bus, 32)
        self.comb += dma.reader.source.connect(dma.writer.sink)
        words = [int.from_bytes(TEXT[at : at + 4], "little") for at in range(0, 128, 4)]
        self.rom, self.sram = wishbone.SRAM(0x100, init=words), wishbone.SRAM(0x100)
        for name, port, memory in (("read", dma.reads, self.rom), ("write", dma.writes, self.sram)):
            if fault == f"{name} error":
                self.comb += port.bus.err.eq(port.bus.stb)
            elif fault == f"{name} silence":
                self.submodules += wishbone.Timeout(port.bus, TIMEOUT)
            else:
                self.comb += port.bus.connect(memory.bus)

    def describe(self, source, target, length):
        dma = self.dma
        for register, value in zip(
            (dma.input, dma.output, dma.input_length, dma.output_length),
            (source, target, length, length),
        ):
            yield from register.write(value)
        yield from self.idle(2)

    def idle(self, cycles):
        for _ in range(cycles):
            yield


@pytest.mark.parametrize("stop_after", [None, 40])
def test_no_buffer_keeps_any_of_the_data(stop_after):
    loop = Loop()
    reader, writer = loop.dma.reader, loop.dma.writer
    (fifo,) = (m for m in reader.words.fifo.fifo._fragment.specials if isinstance(m, Memory))

    def bench():
        yield from loop.describe(3, 0x100, 100)
        yield from loop.dma.start.write(1)
        if stop_after:
            yield from loop.idle(stop_after)
            yield from loop.dma.stop.write(1)
        yield from loop.idle(150)
        assert not (yield loop.dma.busy.status)
        assert (yield loop.sram.mem[1]) == int.from_bytes(TEXT[7:11], "little")
        for held in (*(fifo[i] for i in range(fifo.depth)), reader.source.data, writer.bus.dat_w):
            assert (yield held) == 0

    run_simulation(loop, bench())


@pytest.mark.parametrize("fault", ["read error", "write error", "read silence", "write silence"])
def test_a_failed_transfer_never_looks_finished(fault):
    loop = Loop(fault)

    def bench():
        yield from loop.describe(0, 0x100, 8)
        yield from loop.dma.start.write(1)
        yield from loop.idle(5 * TIMEOUT)
        assert (yield loop.dma.busy.status) and not (yield loop.dma.writer.busy)
        yield from loop.dma.stop.write(1)
        yield from loop.idle(2)
        assert not (yield loop.dma.busy.status)

    run_simulation(loop, bench())


@pytest.mark.parametrize(
    ("source", "target", "length", "allowed"),
    [
        (0x0F0, 0x100, 0xC0, True),
        (0x999, 0x999, 0, True),
        (0x000, 0x101, 0xC0, False),
        (0x100, 0x0FF, 1, False),
        (0x200, 0x100, 1, False),
    ],
)
def test_a_buffer_lies_in_memory_that_allows_its_use(source, target, length, allowed):
    loop = Loop()

    def bench():
        yield from loop.describe(source, target, length)
        assert (yield loop.dma.in_memory.status) == allowed

    run_simulation(loop, bench())
