"""gemel_accel from the bus: registers, DMA streams, aborts, and accesses in any order."""

import random
from typing import Any
from unittest.mock import patch

import cocotb
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiResp, AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

import gemel
from gemel import hight
from gemel_base.designs.registers import ACCELERATOR, read_registers
from gemel_verif.benches.checks import CLOCK_NS, now_ns
from gemel_verif.benches.context import start_clock
from gemel_verif.benches.registers import RegisterPort, bits

MAP = read_registers(ACCELERATOR)
KEY, IV = bytes(range(16)), bytes(range(16, 24))

accel_test = cocotb.test(timeout_time=2, timeout_unit="ms")


class Accel(RegisterPort):
    def __init__(self, dut: Any) -> None:
        super().__init__(dut)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *self.clocking)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *self.clocking)

    async def start(self, *flags: str, **choices: str) -> None:
        await self.write("CONFIG", bits("CONFIG", *flags, **choices))
        await self.write("OUTPUT_BITS", 256)
        await self.write("COMMAND", bits("COMMAND", "START"))

    async def expect_status(self, *flags: str) -> None:
        await ClockCycles(self.dut.aclk, 8)
        assert await self.read("STATUS") == bits("STATUS", *flags)

    async def check_a_hash(self, length: int = 5, unused_bits: int = 0) -> None:
        message, model = random.randbytes(length), gemel.new("lsh-256")
        model.update_bits(message, 8 * length - unused_bits)
        await self.start(CORE="LSH256")
        await self.send(message, unused_bits)
        assert await self.receive(32) == model.digest()
        await self.expect_status("DONE")


async def start(dut: Any) -> Accel:
    dut.aresetn.value = 0
    start_clock(dut.aclk)
    await ClockCycles(dut.aclk, 3)
    accel = Accel(dut)
    dut.aresetn.value = 1
    await RisingEdge(dut.aclk)
    return accel


@accel_test
async def the_map(dut: Any) -> None:
    accel = await start(dut)
    assert await accel.try_read("ID") == b"GEML"
    present = bits("CAPABILITIES", "LSH256", "HIGHT", "SAVE_STATE", "STREAMS")
    wide = bits("CAPABILITIES", "WIDE_STREAMS") if len(dut.s_axis_tdata) == 64 else 0
    assert await accel.read("CAPABILITIES") == present | wide | 0b111 << 24
    assert await accel.read("COMMAND") == 0  # it is read along with CAPABILITIES on a wide bus
    for name, register in MAP.items():
        if not name.startswith(("DATA", "COMMAND")):
            assert (await accel.try_read(name) is not None) == ("read" in register["access"]), name
            assert await accel.try_write(name, 0) == ("write" in register["access"]), name
    assert (await accel.bus.read(0x100, 4)).resp == AxiResp.SLVERR

    await accel.write("OUTPUT_BITS", 0x11223344)
    await accel.bus.write(MAP["OUTPUT_BITS"]["offset"] + 2, b"\xaa")
    assert await accel.read("OUTPUT_BITS") == 0x11AA3344


@accel_test
async def hashes(dut: Any) -> None:
    accel = await start(dut)
    ends = (0, 0), (1, 7), (4, 0), (4, 1), (8, 2), (127, 0), (128, 0), (131, 3)
    for length, unused_bits in ends:
        await accel.check_a_hash(length, unused_bits)


@accel_test
async def dma_and_its_interrupt(dut: Any) -> None:
    accel, text = await start(dut), random.randbytes(29)
    accel.sink.set_pause_generator(iter(lambda: random.random() < 0.5, None))
    await accel.write("KEY", KEY + IV)
    await accel.write("IRQ_ENABLE", bits("STATUS", "DONE"))
    await accel.source.send(text)
    await accel.start("STREAM", CORE="HIGHT", MODE="CTR")
    assert not dut.irq_o.value
    await RisingEdge(dut.irq_o)
    assert accel.sink.recv_nowait().tdata == hight.new(KEY, hight.MODE_CTR, IV).encrypt(text)
    assert await accel.read("PROGRESS") == bits("PROGRESS", "INPUT", "OUTPUT")
    await accel.write("PROGRESS", bits("PROGRESS", "INPUT"))
    assert await accel.read("PROGRESS") == bits("PROGRESS", "OUTPUT")
    await accel.write("STATUS", bits("STATUS", "DONE"))
    await accel.expect_status()
    assert not dut.irq_o.value


@accel_test
async def an_abort_closes_the_packets_and_wipes_the_key(dut: Any) -> None:
    accel = await start(dut)
    await accel.write("KEY", KEY)
    await accel.start("STREAM", CORE="HIGHT", MODE="ECB")
    await accel.source.send(bytes(400))
    await RisingEdge(dut.m_axis_tvalid)
    await accel.write("COMMAND", bits("COMMAND", "ABORT"))
    cut: AxiStreamFrame = await accel.sink.recv(compact=False)
    assert cut.tuser[-1] and len(cut.tdata) < 400
    await accel.source.wait()
    await accel.expect_status("DONE", "ERROR")

    await accel.start(CORE="HIGHT", MODE="ECB")
    await accel.send(bytes(8))
    assert await accel.receive(8) == hight.new(bytes(16), hight.MODE_ECB).encrypt(bytes(8))


@accel_test
async def a_used_key_is_replaced_whole(dut: Any) -> None:
    accel, other = await start(dut), random.randbytes(16)

    async def check_the_key(key: bytes) -> None:
        await accel.start(CORE="HIGHT", MODE="ECB")
        await accel.send(bytes(8))
        assert await accel.receive(8) == hight.new(key, hight.MODE_ECB).encrypt(bytes(8))
        await accel.expect_status("DONE")

    await accel.write("KEY", KEY)
    await check_the_key(KEY)
    await accel.write("IV", IV)
    await check_the_key(KEY)
    *first, last = random.sample(range(16), 16)
    for at in first * 2:
        await accel.bus.write(MAP["KEY"]["offset"] + at, other[at : at + 1])
        await accel.start(CORE="HIGHT", MODE="ECB")
        await accel.expect_status("DONE", "ERROR")
    await accel.check_a_hash()
    await accel.bus.write(MAP["KEY"]["offset"] + last, other[last : last + 1])
    await check_the_key(other)


@accel_test
async def mistakes_void_the_job(dut: Any) -> None:
    accel = await start(dut)
    mistakes = (
        lambda: accel.try_write("DATA_IN", b"ab"),
        lambda: accel.try_write("COMMAND", bits("COMMAND", "START")),
        lambda: accel.try_read("DATA_OUT"),  # which can only time out
    )
    for mistake in mistakes:
        await accel.start(CORE="LSH256")
        await accel.write("DATA_IN", 1)
        assert not await mistake()
        assert not await accel.try_write("DATA_LAST", 0)
        await accel.expect_status("DONE", "ERROR")

    await accel.start(CORE="SHA3")
    await accel.expect_status("DONE", "ERROR")
    await accel.start("SAVE", CORE="HIGHT")
    await accel.send(bytes(8))
    await ClockCycles(dut.aclk, 100)
    await accel.expect_status("DONE", "ERROR")
    await accel.check_a_hash()


@accel_test
async def the_extra_accesses_of_a_wider_bus(dut: Any) -> None:
    """Each write also goes to the other word of its pair with no strobes, and each read to both."""
    accel = await start(dut)
    write, read = accel.write, accel.read

    async def write_pair(register: str, value: int | bytes) -> None:
        await write(register, value)
        # No bytes, from within a word, make one write with no strobes.
        assert (await accel.bus.write((MAP[register]["offset"] ^ 4) + 1, b"")).resp == AxiResp.OKAY

    async def read_pair(register: str) -> int:
        assert (await accel.bus.read(MAP[register]["offset"] ^ 4, 4)).resp == AxiResp.OKAY
        return await read(register)

    with patch.multiple(accel, write=write_pair, read=read_pair):
        for register in ("ID", "CAPABILITIES", "IRQ_ENABLE", "PROGRESS", "CONFIG", "LAST_BITS"):
            await accel.read(register)
        await accel.check_a_hash(13)


@accel_test
async def a_write_waits_for_the_core(dut: Any) -> None:
    accel, message = await start(dut), random.randbytes(300)
    await accel.start(CORE="LSH256")
    waits = []
    for at in range(0, len(message), 4):
        began = now_ns()
        await accel.write("DATA_IN", message[at : at + 4])
        waits.append((now_ns() - began) // CLOCK_NS)
    assert max(waits) > 200  # the small LSH takes no input while it compresses
    await accel.send(b"")
    assert await accel.receive(32) == gemel.new("lsh-256", message).digest()


@accel_test
async def a_write_that_can_never_be_taken_voids_the_job(dut: Any) -> None:
    accel = await start(dut)
    await accel.start(CORE="HIGHT", MODE="ECB")
    for _ in range(16):  # nothing is read, so the cipher fills up
        began = now_ns()
        if not await accel.try_write("DATA_IN", 1):
            break
    assert 1024 <= (now_ns() - began) // CLOCK_NS <= 1030
    await accel.expect_status("DONE", "ERROR")
    await accel.check_a_hash()


@accel_test
async def any_order_of_accesses(dut: Any) -> None:
    accel = await start(dut)
    for channel in (accel.bus.write_if.aw_channel, accel.bus.write_if.b_channel):
        channel.set_pause_generator(iter(lambda: random.random() < 0.3, None))
    values = (0, 1, 1, 2, 3, 32, 256, 0x803, 0xFFFFFFFF)
    for _ in range(3):
        for _ in range(50):
            reading = cocotb.start_soon(accel.try_read(random.choice(list(MAP))))
            await accel.try_write(random.choice(list(MAP)), random.choice(values))
            await reading
        await accel.write("COMMAND", bits("COMMAND", "RESET"))
        await accel.check_a_hash()
