"""The timing of gemel_hight_masked_cipher, and a tracer of what its shares combine to."""

from collections.abc import Mapping
from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor

_PASS_CYCLES = 16


def cycles(parameters: Mapping[str, int]) -> int:
    return 34 * _PASS_CYCLES


async def follow(unit: Dut, clock: Any) -> None:
    """Assumes that random bits are always on offer."""
    key = xor(read_bytes(unit.key_i), read_bytes(unit.key_mask_i))
    decrypt = bool(unit.decrypt_i.value)
    trace = golden.hight_trace(key, read_bytes(unit.block_i), decrypt=decrypt)
    passes = {"HIGHT's first whitening": trace.whitened}
    for position, state in enumerate(trace.states):
        # The model's inverse round rotates first, and the RTL's last.
        turned = state[1:] + state[:1] if decrypt and position < 31 else state
        passes[f"HIGHT round {31 - position if decrypt else position}"] = turned
    await RisingEdge(clock)
    for where, expected in (passes | {"HIGHT's final whitening": trace.result}).items():
        await ClockCycles(clock, _PASS_CYCLES)
        state = xor(read_bytes(unit.block_o), read_bytes(unit.block_mask_o))
        compare(where, state, expected, 1, "byte")
