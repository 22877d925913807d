"""Follow an iterated module cycle by cycle, and fail at the first step that leaves the model."""

from typing import Any

import cocotb
from cocotb.triggers import ClockCycles, RisingEdge

from gemel import golden
from verif.benches.context import Dut, compare, read_bytes


async def _follow_lsh(unit: Dut, clock: Any) -> None:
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


async def _follow_keccak(unit: Dut, clock: Any) -> None:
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


async def _follow_hight(unit: Dut, clock: Any) -> None:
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


class Tracer:
    """Follows every request that `unit` takes from now on. `fault` is the first that it finds."""

    def __init__(self, unit: Dut, clock: Any) -> None:
        self.fault: str | None = None
        self._unit, self._clock = unit, clock
        cocotb.start_soon(self._watch())

    async def _watch(self) -> None:
        while True:
            await RisingEdge(self._clock)
            if self._unit.valid_i.value == 1 and self._unit.ready_o.value == 1:
                cocotb.start_soon(self._follow())

    async def _follow(self) -> None:
        followers = {"cv_o": _follow_lsh, "state_o": _follow_keccak, "block_o": _follow_hight}
        follow = next(follow for port, follow in followers.items() if hasattr(self._unit, port))
        try:
            await follow(self._unit, self._clock)
        except AssertionError as fault:
            self.fault = self.fault or str(fault)
