"""The timing of gemel_keccak_permute, and a tracer of its datapath."""

from collections.abc import Mapping
from typing import Any

from cocotb.triggers import RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes


def cycles(parameters: Mapping[str, int]) -> int:
    return parameters["ROUNDS"] // parameters["ROUNDS_PER_CYCLE"]


async def follow(unit: Dut, clock: Any) -> None:
    if not unit.permute_i.value:
        return
    await RisingEdge(clock)
    start, per_cycle = read_bytes(unit.state_o), int(unit.ROUNDS_PER_CYCLE.value)
    rounds = golden.keccak_trace(start, int(unit.ROUNDS.value))
    for index in range(per_cycle - 1, len(rounds), per_cycle):
        last = unit.g_round[per_cycle - 1].u_round
        where = f"Keccak round {index}" if per_cycle == 1 else f"Keccak rounds {index - 1}-{index}"
        compare(where, read_bytes(last.state_o), rounds[index].iota, len(start) // 25, "lane")
        await RisingEdge(clock)
