"""The subsystem between a CPU's bus and cocotbext-axi's memory."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge
from cocotbext.axi import AxiBus, AxiSlave, MemoryRegion

from gemel_verif.benches.context import design, findings, start_clock, stimulus
from gemel_verif.benches.registers import RegisterPort, bits
from gemel_verif.benches.subsystem.jobs import IV, KEY_BYTES, Job
from gemel_verif.models.message import number, xor

MEMORY_BYTES = 0x10000  # an access beyond them gets SLVERR
SOURCES, TARGETS = range(0, 0x8000, 0x1000), range(0x8000, MEMORY_BYTES, 0x1000)
ALL_USES = ("SIGN", "VERIFY", "ENCRYPT", "DECRYPT")
DONE, FAILED = bits("STATUS", "DONE"), bits("STATUS", "DONE", "ERROR")
_MAX_POLLS = 20_000

Piece = tuple[int, int]  # an address and a length


class System(RegisterPort):
    def __init__(self, dut: Any, rng: Random) -> None:
        super().__init__(dut)
        self.rng, self.built = rng, design().parameters
        self.memory = MemoryRegion(MEMORY_BYTES)
        self.memory[:] = rng.randbytes(MEMORY_BYTES)
        bus = AxiBus.from_prefix(dut, "m_axi")
        self.ram = AxiSlave(bus, dut.aclk, dut.aresetn, self.memory, reset_active_level=False)
        self.key, self.has_entropy = rng.randbytes(KEY_BYTES), True
        self.entropy_words = 0

    @classmethod
    async def started(cls, dut: Any, rng: Random, stalls: float = 0.3) -> "System":
        dut.aresetn.value = dut.entropy_valid_i.value = 0
        start_clock(dut.aclk)
        await ClockCycles(dut.aclk, 2)
        system = cls(dut, rng)
        reads, writes = system.ram.read_if, system.ram.write_if
        channels = [reads.ar_channel, reads.r_channel]
        channels += [writes.aw_channel, writes.w_channel, writes.b_channel]
        for channel in channels if stalls else ():
            channel.set_pause_generator(iter(lambda: rng.random() < stalls, None))
        await system.reset(*ALL_USES)
        cocotb.start_soon(system._give_entropy())
        return system

    async def reset(self, *uses: str, is_given_up: bool = False) -> None:
        """The port shows its key for one cycle, and then another with every use."""
        dut, mask = self.dut, self.rng.randbytes(KEY_BYTES)
        dut.aresetn.value = dut.key_valid_i.value = 0
        await ClockCycles(dut.aclk, 2)
        dut.aresetn.value = 1
        if is_given_up:
            await self.write("PORT_USES", 0)
        dut.key_valid_i.value = 1
        dut.key_i.value = number(xor(self.key, mask))
        dut.key_mask_i.value = number(mask)
        dut.key_uses_i.value = bits("PORT_USES", *uses)
        await RisingEdge(dut.aclk)
        dut.key_i.value, dut.key_uses_i.value = 0, bits("PORT_USES", *ALL_USES)

    async def _give_entropy(self) -> None:
        dut = self.dut
        while True:
            await FallingEdge(dut.aclk)
            gives = self.has_entropy and bool(dut.entropy_ready_o.value)
            dut.entropy_valid_i.value, dut.entropy_i.value = gives, self.rng.getrandbits(16)
            self.entropy_words += gives
            if not dut.entropy_ready_o.value:
                await RisingEdge(dut.entropy_ready_o)

    def key_words(self, key: bytes) -> list[tuple[str, bytes, int]]:
        """The writes that load it, in a random order."""
        mask = self.rng.randbytes(KEY_BYTES)
        shares = {"LOADED_KEY": xor(key, mask), "LOADED_MASK": mask}
        shares = shares if self.built["MASKED"] else {"LOADED_KEY": key}
        words = [
            (n, s[at : at + 4], at) for n, s in shares.items() for at in range(0, KEY_BYTES, 4)
        ]
        return self.rng.sample(words, len(words))

    async def load(self, key: bytes, uses: int) -> None:
        for word in self.key_words(key):
            assert await self.try_write(*word)
        await self.write("LOADED_USES", uses)

    async def wait_for(self, *flags: str) -> int:
        """Or for the end of the job."""
        for _ in range(_MAX_POLLS):
            if (status := await self.read("STATUS")) & bits("STATUS", "DONE", *flags):
                return status
            await ClockCycles(self.dut.aclk, 20)
        raise AssertionError(f"STATUS stays at {status:#x}, without any of {flags}")

    async def command(self, name: str) -> None:
        await self.write("COMMAND", bits("COMMAND", name))

    async def start(self, job: Job, by_dma: bool = True) -> None:
        stimulus["settings"] = f"CONFIG={job.config:#x} OUTPUT_BITS={job.output_bits}"
        await self.write("CONFIG", job.config | bits("CONFIG", *["STREAM"] * by_dma))
        await self.write("OUTPUT_BITS", job.output_bits)
        await self.write("IV", IV)
        await self.write("CUSTOM_BYTES", len(job.custom))
        if job.custom:
            await self.write("CUSTOM", job.custom + b"\xff" * (-len(job.custom) % 4))
        await self.command("START")
        # The job keeps the settings that it was started with.
        await self.write("CONFIG", self.rng.getrandbits(16))
        await self.write("OUTPUT_BITS", self.rng.getrandbits(32))
        await self.write("IV", self.rng.randbytes(8))

    async def give(self, register: str, piece: Piece) -> None:
        await self.write(register.partition("_")[0], piece[0])
        await self.write(register, piece[1])

    def scattered(self, length: int, pages: range, count: int) -> list[Piece]:
        """Pieces of any length and alignment, of which many cross into the next 4 KiB page."""
        cuts = [0, *sorted(self.rng.randint(0, length) for _ in range(count - 1)), length]
        ends = self.rng.sample(pages[1:], count)
        return [
            (end - self.rng.randint(0, b - a + 8), b - a)
            for end, (a, b) in zip(ends, pairwise(cuts))
        ]

    async def transfer(self, sources: Sequence[Piece], targets: Sequence[Piece]) -> int:
        sources, targets = list(sources), list(targets)
        while targets and not targets[-1][1]:  # the job would not wait for these
            targets.pop()
        while True:
            wanted = ["SOURCE_READY"] * bool(sources) + ["TARGET_READY"] * bool(targets)
            if (status := await self.wait_for(*wanted)) & DONE:
                return status
            if sources and status & bits("STATUS", "SOURCE_READY"):
                await self.give("SOURCE_BYTES" if sources[1:] else "SOURCE_LAST", sources.pop(0))
            elif targets and status & bits("STATUS", "TARGET_READY"):
                await self.give("TARGET_BYTES", targets.pop(0))

    async def by_dma(self, job: Job, data: bytes, answer: bytes, pieces: int = 1) -> int:
        """Gives STATUS. The memory must gain the answer, and change nowhere else."""
        stimulus["input"] = data
        sources = self.scattered(len(data), SOURCES, pieces)
        targets = self.scattered(len(answer), TARGETS, pieces)
        for address, length in sources:
            self.memory[address : address + length], data = data[:length], data[length:]
        expected = bytearray(self.memory[:])
        for address, length in targets:
            expected[address : address + length], answer = answer[:length], answer[length:]
        await self.start(job)
        status = await self.transfer(sources, targets)
        if (found := self.memory[:]) != expected:
            at = next(at for at in range(MEMORY_BYTES) if found[at] != expected[at])
            raise AssertionError(f"from {sources} to {targets}, the byte at {at} is wrong")
        findings.cases += 1
        return status

    async def by_register(self, job: Job, data: bytes, answer: bytes) -> int:
        """Gives STATUS. Nothing is read until the end, so a cipher gets one block at most."""
        stimulus["input"] = data
        await self.start(job, by_dma=False)
        await self.wait_for("IN_READY")
        await self.send(data)
        found = await self.receive(len(answer))
        assert found == answer + bytes(-len(answer) % 4), f"DATA_OUT gave {found.hex()}"
        findings.cases += 1
        return await self.wait_for()

    def message(self, job: Job, most: int = 300) -> bytes:
        if self.built["MASKED"] and job.use in ("ENCRYPT", "DECRYPT"):
            most = min(most, 24)  # a block takes over 500 cycles
        return self.rng.randbytes(self.rng.randint(0, most // job.block_bytes) * job.block_bytes)

    async def check(self, job: Job, key: bytes, pieces: int = 1) -> None:
        data = self.message(job)
        assert await self.by_dma(job, data, job.answer(key, data), pieces) == DONE

    async def check_by_register(self, job: Job, key: bytes, data: bytes) -> None:
        assert await self.by_register(job, data, job.answer(key, data)) == DONE

    async def check_refusal(self, job: Job) -> None:
        await self.start(job)
        assert await self.read("STATUS") == FAILED, "the job was not refused"
        findings.cases += 1
