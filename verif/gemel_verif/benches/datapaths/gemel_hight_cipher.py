"""The timing of gemel_hight_cipher, and a tracer of its datapath."""

from collections.abc import Mapping
from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes


def cycles(parameters: Mapping[str, int]) -> int:
    """At most, not counting cycles in which the output is stalled."""
    return 35


async def follow(unit: Dut, clock: Any) -> None:
    """Assumes that the output is not stalled."""
    key, decrypt = read_bytes(unit.key_i), bool(unit.decrypt_i.value)
    trace = golden.hight_trace(key, read_bytes(unit.block_i), decrypt=decrypt)
    subkeys, pipelined = golden.hight_subkeys(key).rounds, int(unit.PIPELINED.value)
    await RisingEdge(clock)
    while not pipelined and not unit.g_iterative.u_iterative.running_q.value:
        await RisingEdge(clock)
    for position, state in enumerate(trace.states):
        index = 31 - position if decrypt else position
        if pipelined:
            round_unit = unit.g_pipelined.u_pipeline.g_stage[position].g_round.u_round
        else:
            round_unit = unit.g_iterative.u_iterative.u_round
        if position == 0:
            compare(
                "HIGHT's first whitening", read_bytes(round_unit.state_i), trace.whitened, 1, "byte"
            )
        wanted = subkeys[4 * index :][:4]
        compare(
            f"HIGHT's subkeys for round {index}",
            read_bytes(round_unit.subkeys_i),
            wanted,
            1,
            "byte",
        )
        # The model's inverse round rotates first, and the RTL's last.
        result = round_unit.mixed_o if decrypt or position == 31 else round_unit.state_o
        compare(f"HIGHT round {index}", read_bytes(result), state, 1, "byte")
        await RisingEdge(clock)
    await ClockCycles(clock, pipelined)
    compare("HIGHT's final whitening", read_bytes(unit.block_o), trace.result, 1, "byte")
