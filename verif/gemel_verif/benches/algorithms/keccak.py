"""The checks of Keccak's round and permutation."""

from random import Random

from gemel import golden
from gemel_verif.benches.checks import compare, read_bytes
from gemel_verif.benches.context import amount, findings, stimulus
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.stimuli import Pace, drive, operand
from gemel_verif.models.message import Message, xor
from gemel_verif.models.simd import Simd

GATE_LEVEL = {Message("sha3-256", bytes(range(141))): None}


async def check_step(ports: Ports, rng: Random) -> Simd:
    simd, zero = Simd("keccak1600", rng), bytes(200)
    for _ in range(amount(10, 100)):
        state = start = operand(rng, 200)
        for index, expected in enumerate(golden.keccak_trace(start)):
            constant = golden.keccak_round(index, zero)[:8]
            await drive(ports, state=state, constant=constant, enable=1)
            state = read_bytes(ports.result)
            compare(f"Keccak round {index}", state, expected.iota, 8, "lane")
        compare("all the rounds", state, simd.permute(start), 8, "lane")
        await drive(ports, enable=0)
        compare("a disabled round", read_bytes(ports.result), zero, 8, "lane")
    return simd


async def check_primitive(pace: Pace, cycles: int) -> None:
    ports, rng = pace.ports, pace.rng
    size, rounds = len(ports.result) // 8, ports.design.parameters["ROUNDS"]
    # Only the widest permutation has SIMD kernels.
    model = Simd("keccak1600", rng) if size == 200 else None
    permutation = model.permute if model else golden.keccak_p
    findings.kernel = model.kernel.name if model else "reference (scalar)"
    state, busy_for = bytes(size), 0
    for _ in range(cycles):
        block, valid = rng.randbytes(size), pace.request()
        absorb, permute = rng.random() < 0.7, rng.random() < 0.7
        await pace.edge(block=block, valid=valid, absorb=absorb, permute=permute)
        pace.check_flags(busy_for)
        if busy_for == 0:
            compare("the state", read_bytes(ports.result), state, size // 25, "lane")
        busy_for = max(busy_for - 1, 0)
        if busy_for == 0 and valid and absorb:
            state = xor(state, block)
        if busy_for == 0 and valid and permute:
            stimulus.update(state=state)
            state, busy_for = permutation(state, rounds), pace.latency
            findings.cases += 1
        if pace.clearing:
            state, busy_for = bytes(size), 0
