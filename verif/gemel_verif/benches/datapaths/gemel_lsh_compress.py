"""A tracer of gemel_lsh_compress's datapath."""

from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes


async def follow(unit: Dut, clock: Any) -> None:
    await RisingEdge(clock)
    trace = golden.lsh_trace(read_bytes(unit.cv_o), read_bytes(unit.message_q))
    size, phases = len(unit.cv_o) // 128, 8 // int(unit.MIX_UNITS.value)
    for step, state in enumerate(trace.states):
        message = read_bytes(unit.message_q)[: 16 * size]
        compare(f"LSH message expansion for step {step}", message, trace.messages[step], size)
        await ClockCycles(clock, phases)
        if phases == 1 and step == len(trace.states) - 1:
            state = trace.result
        compare(f"LSH step {step}", read_bytes(unit.cv_o), state, size)
    if phases > 1:
        await ClockCycles(clock, phases)
        compare("LSH's final MsgAdd", read_bytes(unit.cv_o), trace.result, size)
