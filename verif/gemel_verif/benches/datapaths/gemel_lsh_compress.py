"""A tracer of gemel_lsh_compress's datapath."""

from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor


async def follow(unit: Dut, clock: Any) -> None:
    await RisingEdge(clock)
    units, size = int(unit.MIX_UNITS.value), len(unit.cv_o) // 128

    def words() -> bytes:
        return read_bytes(unit.message_q)[: 16 * size]

    def state(is_last: bool = False) -> bytes:
        """With a whole step a cycle, the register has had the next step's MsgAdd."""
        held = read_bytes(unit.cv_o)
        return held if units < 8 or is_last else xor(held, words())

    trace = golden.lsh_trace(state(), read_bytes(unit.message_q))
    steps, at_once = len(trace.states), max(1, units // 8)
    for step in range(0, steps, at_once):
        compare(f"LSH message expansion for step {step}", words(), trace.messages[step], size)
        await ClockCycles(clock, 8 * at_once // units)
        done = step + at_once - 1
        is_last = units >= 8 and done == steps - 1
        wanted = trace.result if is_last else trace.states[done]
        compare(f"LSH step {done}", state(is_last), wanted, size)
    if units < 8:
        await ClockCycles(clock, 8 // units)
        compare("LSH's final MsgAdd", state(), trace.result, size)
