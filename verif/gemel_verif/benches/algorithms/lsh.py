"""The checks of LSH's compression function."""

from gemel_verif.benches.checks import compare, read_bytes
from gemel_verif.benches.context import findings, stimulus
from gemel_verif.benches.stimuli import Pace
from gemel_verif.models.message import Message
from gemel_verif.models.simd import Simd

GATE_LEVEL = {
    # From KCMVP's LSH-256-224 ShortMsg file.
    Message("lsh-256-224", b"\x6c\x74"): "ba98e22d28a98def2a1d795c39d50758956433791dae8fbdccef4312",
    Message("lsh-256-256", bytes(range(141))): None,
}


def _written(old: bytes, new: bytes, strobes: int) -> bytes:
    return bytes(new[i] if strobes >> i & 1 else old[i] for i in range(len(old)))


async def check_primitive(pace: Pace, cycles: int) -> None:
    ports, rng = pace.ports, pace.rng
    w = len(ports.result) // 16
    simd, latency = Simd(f"lsh{8 * w}", rng), pace.latency
    findings.kernel = simd.kernel.name
    cv, block, busy_for = bytes(2 * w), bytes(4 * w), 0
    for _ in range(cycles * latency // 26):
        new_cv, new_block, valid = rng.randbytes(2 * w), rng.randbytes(4 * w), pace.request()
        cv_strb, block_strb = (
            rng.choice([0, 0, 2**size - 1, rng.getrandbits(size)]) for size in (2 * w, 4 * w)
        )
        await pace.edge(
            chain=new_cv,
            chain_strobes=cv_strb,
            block=new_block,
            block_strobes=block_strb,
            valid=valid,
        )
        pace.check_flags(busy_for)
        if busy_for == 0:
            compare("the chaining value", read_bytes(ports.result), cv, w // 8)
            cv = _written(cv, new_cv, cv_strb)
        busy_for = max(busy_for - 1, 0)
        if busy_for == 0:
            block = _written(block, new_block, block_strb)
            if valid:
                stimulus.update(chain=cv, block=block)
                cv, block, busy_for = simd.compress(cv, block), bytes(4 * w), latency
                findings.cases += 1
        if pace.clearing:
            cv, block, busy_for = bytes(2 * w), bytes(4 * w), 0
