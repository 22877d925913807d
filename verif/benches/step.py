"""The combinational step or round: each one against the model's, and a chain against a kernel."""

from random import Random

from cocotb.triggers import Timer

from gemel import golden
from verif.benches.context import Dut, amount, bench_test, compare, findings, read_bytes
from verif.model import Simd, number, xor


async def _drive(dut: Dut, **ports: bytes | int) -> None:
    for name, value in ports.items():
        dut[name].value = number(value) if isinstance(value, bytes) else value
    await Timer(1, "ns")
    findings.cases += 1


def _operand(rng: Random, size: int) -> bytes:
    """Runs of zeros and ones make the long carries that uniform data never does."""
    return rng.choice([rng.randbytes(size), bytes(rng.choices(b"\0\xff\xff\x01", k=size))])


async def _lsh(dut: Dut, rng: Random) -> Simd:
    w = len(dut.state_i) // 16
    simd = Simd(f"lsh{8 * w}", rng)
    for _ in range(amount(10, 100)):
        cv, block = _operand(rng, 2 * w), _operand(rng, 4 * w)
        trace, state = golden.lsh_trace(cv, block), cv
        for step, expected in enumerate(trace.states):
            constants, message = golden.lsh_constants(w, step), trace.messages[step]
            await _drive(
                dut, state_i=state, message_i=message, constants_i=constants, odd_i=step % 2
            )
            state = read_bytes(dut.state_o)
            compare(f"LSH step {step}", state, expected, w // 8)
        compare("all the steps", xor(state, trace.messages[-1]), simd.compress(cv, block), w // 8)
    return simd


async def _keccak(dut: Dut, rng: Random) -> Simd:
    simd, zero = Simd("keccak1600", rng), bytes(200)
    for _ in range(amount(10, 100)):
        state = start = _operand(rng, 200)
        for index, expected in enumerate(golden.keccak_trace(start)):
            constant = golden.keccak_round(index, zero)[:8]
            await _drive(dut, state_i=state, constant_i=constant, enable_i=1)
            state = read_bytes(dut.state_o)
            compare(f"Keccak round {index}", state, expected.iota, 8, "lane")
        compare("all the rounds", state, simd.permute(start), 8, "lane")
        await _drive(dut, enable_i=0)
        compare("a disabled round", read_bytes(dut.state_o), zero, 8, "lane")
    return simd


async def _hight(dut: Dut, rng: Random) -> Simd:
    simd = Simd("hight", rng)
    for case in range(amount(10, 100)):
        key, block, decrypt = _operand(rng, 16), _operand(rng, 8), case % 2 == 1
        trace, subkeys = golden.hight_trace(key, block, decrypt=decrypt), golden.hight_subkeys(key)
        assert trace.result == simd.cipher(key, block, decrypt), "trace and kernel disagree"
        state = trace.whitened
        for position, expected in enumerate(trace.states):
            index = 31 - position if decrypt else position
            await _drive(
                dut, state_i=state, subkeys_i=subkeys.rounds[4 * index :][:4], decrypt_i=decrypt
            )
            state = read_bytes(dut.state_o)
            # The model's inverse round rotates first, and the RTL's last.
            result = read_bytes(dut.mixed_o) if decrypt or position == 31 else state
            compare(f"HIGHT round {index}", result, expected, 1, "byte")
    return simd


@bench_test
async def steps(dut: Dut, rng: Random) -> None:
    check = _lsh if hasattr(dut, "odd_i") else _hight if hasattr(dut, "subkeys_i") else _keccak
    findings.kernel = (await check(dut, rng)).kernel.name
