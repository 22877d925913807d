"""A tracer of gemel_lsh_compress's datapath."""

from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor


async def follow(unit: Dut, clock: Any) -> None:
    await RisingEdge(clock)
    units, size = int(unit.MIX_UNITS.value), len(unit.cv_o) // 128
    # Whether the register has had the next step's MsgAdd.
    adds_early = units == 16 or (units == 8 and unit.SPLIT_STEPS.value)

    def words() -> bytes:
        return read_bytes(unit.message_q)[: 16 * size]

    def state_before(step: int) -> bytes:
        in_turn = adds_early and units == 8 and step % 2
        held = read_bytes(unit.g_two_steps.odd_in if in_turn else unit.cv_o)
        return xor(held, words()) if adds_early else held

    trace = golden.lsh_trace(state_before(0), read_bytes(unit.message_q))
    steps, at_once = len(trace.states), max(1, units // 8)
    for step in range(0, steps, at_once):
        compare(f"LSH message expansion for step {step}", words(), trace.messages[step], size)
        await ClockCycles(clock, 8 * at_once // units)
        last = step + at_once - 1
        if units >= 8 and last == steps - 1:
            compare(f"LSH step {last}", read_bytes(unit.cv_o), trace.result, size)
        else:
            compare(f"LSH step {last}", state_before(last + 1), trace.states[last], size)
    if units < 8:
        await ClockCycles(clock, 8 // units)
        compare("LSH's final MsgAdd", read_bytes(unit.cv_o), trace.result, size)
