"""The checks of Keccak's permutation."""

from gemel_verif.benches.checks import compare, read_bytes
from gemel_verif.benches.context import findings, stimulus
from gemel_verif.benches.stimuli import Pace
from gemel_verif.models.message import Message, xor
from gemel_verif.models.simd import Simd

GATE_LEVEL = {Message("sha3-256", bytes(range(141))): None}


async def check_primitive(pace: Pace, cycles: int) -> None:
    ports, rng = pace.ports, pace.rng
    size, rounds = len(ports.result) // 8, ports.design.parameters["ROUNDS"]
    simd = Simd(f"keccak{8 * size}", rng)
    findings.kernel = simd.name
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
            state, busy_for = simd.permute(state, rounds), pace.latency
            findings.cases += 1
        if pace.clearing:
            state, busy_for = bytes(size), 0
