"""The timing of gemel_hight_cipher, and a tracer of its datapath."""

from collections.abc import Mapping
from typing import Any

from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from gemel_verif.benches.checks import Dut, compare, read_bytes
from gemel_verif.models.message import xor
from gemel_verif.models.timing import hight_block_cycles


def cycles(parameters: Mapping[str, int]) -> int:
    """At most, not counting cycles in which the output is stalled."""
    return hight_block_cycles(parameters) + 3


def _compare(what: str, signal: Any, wanted: bytes) -> None:
    compare(what, read_bytes(signal), wanted, 1, "byte")


def _mixed(rounds: Any) -> bytes:
    mixed = read_bytes(rounds.mixed_o)
    return xor(mixed, read_bytes(rounds.sums_o)) if hasattr(rounds, "sums_o") else mixed


async def follow(unit: Dut, clock: Any) -> None:
    """Assumes that the output is not stalled."""
    key, decrypt = read_bytes(unit.key_i), bool(unit.decrypt_i.value)
    trace = golden.hight_trace(key, read_bytes(unit.block_i), decrypt=decrypt)
    subkeys, pipelined = golden.hight_subkeys(key).rounds, int(unit.PIPELINED.value)
    at_once = int(unit.ROUNDS_PER_CYCLE.value)

    def rounds_from(position: int) -> Any:
        if pipelined:
            return unit.g_pipelined.u_pipeline.g_stage[position].g_round.u_round
        loops = unit.g_iterative.u_iterative.g_loop
        if unit.SHARED_ROUND.value:
            return loops[0].g_shared.u_round
        return loops[int(decrypt)].g_one_way.u_rounds

    await RisingEdge(clock)
    while not pipelined and not unit.g_iterative.u_iterative.running_q.value:
        await RisingEdge(clock)
    _compare("HIGHT's first whitening", rounds_from(0).state_i, trace.whitened)
    for first in range(0, 32, at_once):
        rounds, last = rounds_from(first), first + at_once - 1
        for place, position in enumerate(range(first, last + 1)):
            index = 31 - position if decrypt else position
            found, wanted = read_bytes(rounds.subkeys_i)[4 * place :], subkeys[4 * index :]
            compare(f"HIGHT's subkeys for round {index}", found[:4], wanted[:4], 1, "byte")
        # The model's inverse round rotates first, and the RTL's last.
        result = _mixed(rounds) if decrypt or last == 31 else read_bytes(rounds.state_o)
        compare(f"HIGHT round {index}", result, trace.states[last], 1, "byte")
        await RisingEdge(clock)
    await ClockCycles(clock, pipelined)
    _compare("HIGHT's final whitening", unit.block_o, trace.result)
