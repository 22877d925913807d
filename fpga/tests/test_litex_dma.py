"""The bridges from the subsystem's bursts to Wishbone, in Migen's simulator."""

import struct
from types import SimpleNamespace

import pytest
from litex.gen import LiteXModule
from litex.gen.sim import run_simulation
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import axi, wishbone

from gemel_fpga.litex._bridges import ReadBridge, WriteBridge
from gemel_fpga.litex._memory_map import driver_table

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:litex")
TIMEOUT = 20
OKAY, SLVERR = axi.RESP_OKAY, axi.RESP_SLVERR
BUS = SimpleNamespace(
    regions={
        "rom": SoCRegion(0x0000, 0x100, mode="rx"),
        "sram": SoCRegion(0x0100, 0x0C0),
        "linker": SoCRegion(0x0200, 0x100, linker=True),
    },
    slaves=["rom", "sram"],
    address_width=32,
    timeout=TIMEOUT,
)


class Bridged(LiteXModule):
    def __init__(self, bridge, fault=""):
        self.port = axi.AXIInterface(32, 32)
        self.bridge = bridge(self.port, BUS, BUS)
        self.memory = wishbone.SRAM(0x400, init=range(0x100))
        bus = self.bridge.bus
        if fault == "error":  # of the first word alone
            self.comb += [
                bus.connect(self.memory.bus, omit={"err"}),
                bus.err.eq(bus.ack & (bus.adr == 0x40)),
            ]
        elif fault == "silence":
            self.submodules += wishbone.Timeout(bus, TIMEOUT)
        else:
            self.comb += bus.connect(self.memory.bus)

    def burst(self, request, address, response):
        """Two words. Gives each response, and what it holds."""
        found = []
        yield [request.valid.eq(1), request.addr.eq(address), request.len.eq(1)]
        yield [self.port.w.data.eq(0xAABBCCDD), self.port.w.strb.eq(0b0110)]
        yield
        yield request.valid.eq(0)
        for _ in range(3 * TIMEOUT):
            yield
            if (yield response.valid):
                found.append(((yield response.resp), (yield self.port.r.data)))
        return found


@pytest.mark.parametrize(
    ("address", "fault", "expected"),
    [
        (0x0FC, "", [(OKAY, 0x3F), (OKAY, 0x40)]),
        (0x1BC, "", [(SLVERR, 0)] * 2),
        (0x200, "", [(SLVERR, 0)] * 2),
        (0x100, "error", [(SLVERR, 0), (OKAY, 0x41)]),
        (0x100, "silence", [(SLVERR, 0)] * 2),
    ],
)
def test_a_read_fails_unless_memory_gave_it(address, fault, expected):
    system = Bridged(ReadBridge, fault)

    def bench():
        assert (yield from system.burst(system.port.ar, address, system.port.r)) == expected
        assert (yield system.port.r.data) == 0

    run_simulation(system, bench())


@pytest.mark.parametrize(
    ("address", "fault", "response", "second_word"),
    [
        (0x1B8, "", OKAY, 0x00BBCC6F),
        (0x0FC, "", SLVERR, 0x40),
        (0x100, "error", SLVERR, 0x00BBCC41),
        (0x100, "silence", SLVERR, 0x41),
    ],
)
def test_a_write_fails_unless_memory_took_all_of_it(address, fault, response, second_word):
    system = Bridged(WriteBridge, fault)

    def bench():
        assert (yield from system.burst(system.port.aw, address, system.port.b)) == [(response, 0)]
        assert (yield system.memory.mem[address // 4 + 1]) == second_word
        assert (yield system.port.b.resp) == OKAY

    run_simulation(system, bench())


def test_the_driver_gets_the_same_map():
    table = bytes.fromhex(driver_table(BUS).replace("\\x", ""))
    assert list(struct.iter_unpack("<3Q", table)) == [(0, 0x1BF, 0), (0x100, 0x1BF, 1)]
