"""The timing of gemel_keccak_masked, and a tracer of what its shares combine to."""

from collections.abc import Mapping
from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor


def cycles(parameters: Mapping[str, int]) -> int:
    return 3 * (10 + 2 * (parameters["STATE_WIDTH"] // 25).bit_length())


async def follow(unit: Dut, clock: Any) -> None:
    """Assumes that random bits are always on offer. A block may be absorbed into the last round."""

    def state() -> bytes:
        return xor(read_bytes(unit.state_o), read_bytes(unit.state_mask_o))

    await RisingEdge(clock)
    for index, expected in enumerate(golden.keccak_trace(state())[:-1]):
        await ClockCycles(clock, 3)
        compare(f"Keccak round {index}", state(), expected.iota, len(expected.iota) // 25, "lane")
