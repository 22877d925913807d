"""The iterated modules: random requests, gaps and clears, against a model of every cycle."""

import contextlib
from collections import deque
from random import Random

from cocotb.triggers import RisingEdge

from gemel import golden
from verif.benches.context import (
    Dut,
    amount,
    bench_test,
    compare,
    findings,
    read_bytes,
    start_clock,
)
from verif.benches.tracers import Tracer
from verif.model import Simd, lsh_cycles, number, xor


def _written(old: bytes, new: bytes, strobes: int) -> bytes:
    return bytes(new[i] if strobes >> i & 1 else old[i] for i in range(len(old)))


class Pace:
    """Each stretch of cycles has its own rate of requests and of output stalls."""

    def __init__(self, dut: Dut, rng: Random, stretch: int, calm: bool) -> None:
        self.dut, self.rng, self.stretch, self.calm = dut, rng, stretch, calm
        self.cycle, self.demand, self.drain, self.clearing = 0, 1.0, 1.0, False

    async def edge(self, **ports: bytes | int) -> None:
        rng = self.rng
        self.clearing = not self.calm and rng.random() < 0.1 / self.stretch
        for name, value in {**ports, "clear_i": self.clearing}.items():
            self.dut[name].value = number(value) if isinstance(value, bytes) else value
        await RisingEdge(self.dut.clk_i)
        self.cycle += 1
        if self.cycle % self.stretch == 0 and not self.calm:
            self.demand, self.drain = rng.choice([1, 0.5, 0.02]), rng.choice([1, 0.5, 0.02])

    def request(self) -> bool:
        return self.rng.random() < self.demand

    def check_flags(self, busy_for: int) -> None:
        flags = int(self.dut.ready_o.value), int(self.dut.idle_o.value)
        assert flags == (busy_for <= 1, busy_for == 0), (
            f"(ready_o, idle_o) is {flags} with {busy_for} cycles to go"
        )


async def _lsh(dut: Dut, rng: Random, cycles: int, calm: bool) -> None:
    w = len(dut.cv_o) // 16
    simd, latency = Simd(f"lsh{8 * w}", rng), lsh_cycles(w, int(dut.MIX_UNITS.value))
    findings.kernel = simd.kernel.name
    pace, cv, block, busy_for = Pace(dut, rng, 3 * latency, calm), bytes(2 * w), bytes(4 * w), 0
    for _ in range(cycles * latency // 26):
        new_cv, new_block, valid = rng.randbytes(2 * w), rng.randbytes(4 * w), pace.request()
        cv_strb, block_strb = (
            rng.choice([0, 0, 2**size - 1, rng.getrandbits(size)]) for size in (2 * w, 4 * w)
        )
        await pace.edge(
            cv_i=new_cv,
            cv_strb_i=cv_strb,
            block_i=new_block,
            block_strb_i=block_strb,
            valid_i=valid,
        )
        pace.check_flags(busy_for)
        if busy_for == 0:
            compare("the chaining value", read_bytes(dut.cv_o), cv, w // 8)
            cv = _written(cv, new_cv, cv_strb)
        busy_for = max(busy_for - 1, 0)
        if busy_for == 0:
            block = _written(block, new_block, block_strb)
            if valid:
                cv, block, busy_for = simd.compress(cv, block), bytes(4 * w), latency
                findings.cases += 1
        if pace.clearing:
            cv, block, busy_for = bytes(2 * w), bytes(4 * w), 0


async def _keccak(dut: Dut, rng: Random, cycles: int, calm: bool) -> None:
    size, rounds = len(dut.state_o) // 8, int(dut.ROUNDS.value)
    # Only the widest permutation has SIMD kernels.
    model = Simd("keccak1600", rng) if size == 200 else None
    permutation = model.permute if model else golden.keccak_p
    findings.kernel = model.kernel.name if model else "reference (scalar)"
    latency = rounds // int(dut.ROUNDS_PER_CYCLE.value)
    pace, state, busy_for = Pace(dut, rng, 3 * latency, calm), bytes(size), 0
    for _ in range(cycles):
        block, valid = rng.randbytes(size), pace.request()
        absorb, permute = rng.random() < 0.7, rng.random() < 0.7
        await pace.edge(block_i=block, valid_i=valid, absorb_i=absorb, permute_i=permute)
        pace.check_flags(busy_for)
        if busy_for == 0:
            compare("the state", read_bytes(dut.state_o), state, size // 25, "lane")
        busy_for = max(busy_for - 1, 0)
        if busy_for == 0 and valid and absorb:
            state = xor(state, block)
        if busy_for == 0 and valid and permute:
            state, busy_for = permutation(state, rounds), latency
            findings.cases += 1
        if pace.clearing:
            state, busy_for = bytes(size), 0


async def _hight(dut: Dut, rng: Random, cycles: int, calm: bool) -> None:
    simd, pipelined = Simd("hight", rng), int(dut.PIPELINED.value)
    findings.kernel = simd.kernel.name
    pace, key, decrypt, waited = Pace(dut, rng, 100, calm), b"", False, 0
    inside: deque[tuple[bytes, int]] = deque()
    for _ in range(cycles):
        if pipelined or not inside:
            key, decrypt = rng.randbytes(16), rng.random() < 0.5
        block, tag = rng.randbytes(8), rng.getrandbits(len(dut.tag_i))
        valid, ready = pace.request(), rng.random() < pace.drain
        await pace.edge(
            key_i=key, decrypt_i=decrypt, block_i=block, tag_i=tag, valid_i=valid, ready_i=ready
        )
        assert dut.idle_o.value == (not inside), f"idle_o is wrong with {len(inside)} blocks inside"
        waited = waited + ready if inside and not dut.valid_o.value else 0
        assert waited < 36, "a result is late"
        if dut.valid_o.value:
            assert inside, "a result with no request"
            compare("the block", read_bytes(dut.block_o), inside[0][0], 1, "byte")
            assert dut.tag_o.value == inside[0][1], "the tag is another block's"
            if ready:
                inside.popleft()
                findings.cases += 1
        if valid and dut.ready_o.value:
            inside.append((simd.cipher(key, block, decrypt), tag))
        assert inside or dut.ready_o.value or not ready, "not ready though empty"
        if pace.clearing:
            inside.clear()


@bench_test
async def requests(dut: Dut, rng: Random) -> None:
    check = _lsh if hasattr(dut, "cv_o") else _hight if hasattr(dut, "key_i") else _keccak
    start_clock(dut.clk_i)

    async def clear() -> None:
        dut.clear_i.value, dut.valid_i.value = 1, 0
        await RisingEdge(dut.clk_i)

    await clear()
    try:
        await check(dut, rng, amount(1000, 8000), False)
    except AssertionError as failure:
        await clear()
        tracer = Tracer(dut, dut.clk_i)
        with contextlib.suppress(AssertionError):
            await check(dut, rng, 200, True)
        if tracer.fault:
            raise AssertionError(f"{failure}\nFirst fault: {tracer.fault}") from None
        raise
