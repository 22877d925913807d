"""A tracer of gemel_lsh_ring's datapath."""

from typing import Any

from cocotb.triggers import RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor

_LANES, _STEPS = 4, 26
_ROWS = slice(3, 11)  # cycles from the request
_FIRST_MSG_ADD = 9


async def follow(unit: Dut, clock: Any) -> None:
    rows, added = [b""], [b""]
    for _ in range(_FIRST_MSG_ADD + _LANES * (_STEPS - 1)):
        await RisingEdge(clock)
        rows.append(read_bytes(unit.block_i))
        added.append(read_bytes(unit.added5_q))
    block, added = b"".join(rows[_ROWS]), added[_FIRST_MSG_ADD::_LANES]
    trace = golden.lsh_trace(xor(added[0], block), block)
    for step, found in enumerate(added[1:]):
        expected = xor(trace.states[step], trace.messages[step + 1])
        compare(f"LSH step {step}, with the next MsgAdd", found, expected, 4)
