"""Drives a stream core through cocotbext-axi, and checks the rules of its ports on every cycle."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from cocotb.triggers import FallingEdge, RisingEdge
from cocotb.types import LogicArray
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource

from verif.benches.context import Dut, findings, first_difference, start_clock
from verif.benches.transfers import Transfer
from verif.model import Core

# The chance of a stall on the input and on the output, and the longest that one choice lasts.
STALLS = {
    "none": (0.0, 0.0, 1),
    "input": (0.6, 0.0, 2),
    "output": (0.0, 0.7, 2),
    "both": (0.4, 0.4, 1),
    "bursts": (0.3, 0.6, 60),
}


class WrongAnswer(AssertionError):
    def __init__(self, transfer: Transfer, problem: str) -> None:
        super().__init__(f"{transfer}: {problem}")
        self.transfer = transfer


@dataclass(frozen=True)
class Interrupt:
    kind: str  # "abort" or "reset"
    cycle: int
    inspect: Callable[[], Awaitable[None]] | None = None  # runs in the cycle after


@dataclass
class Run:
    """What the ports have shown so far. Cycles count from the start of the run."""

    due: list[Transfer]  # the answers to expect, in order
    unconfigured: list[Transfer]
    answers: list[bytes] = field(default_factory=list)
    input_cycles: list[int] = field(default_factory=list)  # of each beat taken
    output_cycles: list[int] = field(default_factory=list)
    stalled_cycles: list[int] = field(default_factory=list)  # an output beat was not taken
    packets_begun: int = 0
    unanswered: int = 0  # configurations whose last output beat is yet to be offered
    input_open: bool = False
    answers_ended: int = 0  # counted when tlast is first offered
    beats_offered: int = 0  # of an answer that has not ended
    held: tuple[Any, ...] | None = None  # the beat that was offered and not taken
    interrupted: str = ""  # what the core was doing then


def _stalls(rng: Random, chance: float, longest: int) -> Iterator[bool]:
    while True:
        yield from [rng.random() < chance] * rng.randint(1, longest)


class StreamDriver:
    def __init__(self, dut: Dut, core: Core, rng: Random, *, four_state: bool, foreign: bool):
        self.dut, self.core, self.rng = dut, core, rng
        self.four_state, self.foreign = four_state, foreign
        # Cycles with no handshake that count as a hang.
        slowest = max(core.cycles_per_block(core.message(name, 0)) for name in core.algorithms)
        self.patience = 20_000 if foreign else 1500 + 4 * slowest
        self.setting_ports = [
            dut[name] for name in core.settings(core.message(core.algorithms[0], 0))
        ]

        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.ERROR)
        dut.aresetn.value, dut.abort_i.value, dut.cfg_valid_i.value = 0, 0, 0
        start_clock(dut.aclk)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.aclk)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.aclk)
        self._hold_drivers(True)

    def _hold_drivers(self, held: bool) -> None:
        for driver in (self.source, self.sink):
            driver.assert_reset(held)
            driver.clear()

    async def reset(self) -> None:
        """For one cycle only."""
        dut = self.dut
        self._hold_drivers(True)
        dut.aresetn.value, dut.abort_i.value, dut.cfg_valid_i.value = 0, 0, 0
        await RisingEdge(dut.aclk)
        dut.aresetn.value = 1
        self._hold_drivers(False)

    def _scramble(self, port: Any) -> None:
        width = len(port)
        port.value = LogicArray("X" * width) if self.four_state else self.rng.getrandbits(width)

    async def _scramble_unused_inputs(self) -> None:
        dut = self.dut
        await FallingEdge(dut.aclk)
        if not dut.s_axis_tvalid.value:
            for port in (dut.s_axis_tdata, dut.s_axis_tkeep, dut.s_axis_tlast, dut.s_axis_tuser):
                self._scramble(port)
        elif self.four_state:
            data, keep = str(dut.s_axis_tdata.value), str(dut.s_axis_tkeep.value)
            lanes = (data[8 * i :][:8] if kept == "1" else "X" * 8 for i, kept in enumerate(keep))
            dut.s_axis_tdata.value = LogicArray("".join(lanes))

    def _offer_configuration(self, transfer: Transfer | None) -> None:
        self.dut.cfg_valid_i.value = transfer is not None
        for port in self.setting_ports:
            if transfer:
                port.value = int(transfer.settings[port._name])
            else:
                self._scramble(port)

    def _watch_output(self, run: Run, cycle: int) -> bool:
        """Checks one cycle of the output port, and says whether a beat was taken."""
        dut = self.dut
        valid = bool(dut.m_axis_tvalid.value)
        if not self.foreign:
            idle = not (run.unanswered or run.input_open or run.beats_offered or valid)
            assert dut.idle_o.value == idle, f"idle_o is {int(not idle)} in cycle {cycle}"
        if not valid:
            assert run.held is None, f"m_axis_tvalid fell without a handshake in cycle {cycle}"
            return False
        beat = tuple(
            str(port.value)
            for port in (dut.m_axis_tdata, dut.m_axis_tkeep, dut.m_axis_tlast, dut.m_axis_tuser)
        )
        if run.held is not None:
            assert beat == run.held, f"the beat on offer changed in cycle {cycle}"
        else:
            assert run.answers_ended < len(run.due), f"an extra beat came out in cycle {cycle}"
            due = run.due[run.answers_ended]
            if not set("".join(beat)) <= {"0", "1"}:
                raise WrongAnswer(due, f"beat {run.beats_offered} has unknown bits")
            if run.beats_offered * self.core.lanes > len(due.expected):
                raise WrongAnswer(due, f"more than the {len(due.expected)} bytes expected")
            run.beats_offered += 1
            if beat[2] == "1":
                run.answers_ended, run.beats_offered = run.answers_ended + 1, 0
                run.unanswered -= due.fault != "an abort"
        taken = bool(dut.m_axis_tready.value)
        run.held = None if taken else beat
        (run.output_cycles if taken else run.stalled_cycles).append(cycle)
        return taken

    def _watch_input(self, run: Run, cycle: int) -> bool:
        dut = self.dut
        if not (dut.s_axis_tvalid.value and dut.s_axis_tready.value):
            return False
        run.input_cycles.append(cycle)
        run.packets_begun += not run.input_open
        run.input_open = not dut.s_axis_tlast.value
        return True

    def _check_answer(self, due: Transfer, frame: AxiStreamFrame, check_data: bool) -> bytes:
        lanes, length = self.core.lanes, sum(frame.tkeep)
        answer, rest = bytes(frame.tdata[:length]), frame.tdata[length:]
        if not all(frame.tkeep[:length]) or len(rest) > lanes:
            raise WrongAnswer(due, "m_axis_tkeep has a gap")
        if any(rest):
            raise WrongAnswer(due, "a byte that is not kept is not zero")
        if any(frame.tuser[:-lanes]) or (frame.tuser[-1] and len(rest) < lanes):
            raise WrongAnswer(due, "the error flag is on a beat with data")
        if bool(frame.tuser[-1]) != bool(due.fault):
            raise WrongAnswer(due, f"the error flag is {frame.tuser[-1]}")
        if check_data and (difference := first_difference(answer, due.expected, 1, "output byte")):
            raise WrongAnswer(due, difference)
        findings.cases += 1
        return answer

    def _interrupt(self, run: Run, transfers: list[Transfer], kind: str) -> None:
        """What an abort or reset on this edge leaves: packets that have not begun start afresh."""
        activities = {
            "holding a beat": run.held is not None,
            "sending": run.beats_offered > 0,
            "receiving": run.input_open,
            "computing": run.packets_begun > run.answers_ended,
            "between messages": True,
        }
        run.interrupted = next(name for name, busy in activities.items() if busy)
        run.unconfigured, run.unanswered = transfers[run.packets_begun :], 0
        answered = run.due[: run.answers_ended]
        if kind == "reset":
            run.answers_ended = len(run.answers)
            answered = answered[: run.answers_ended]
            run.input_open, run.beats_offered, run.held = False, 0, None
        elif run.beats_offered:
            cut = run.due[run.answers_ended]
            sent = cut.expected[: run.beats_offered * self.core.lanes]
            answered.append(replace(cut, expected=sent, fault="an abort"))
        run.due = answered + run.unconfigured

    async def run(
        self,
        transfers: list[Transfer],
        stalls: str = "none",
        *,
        stall_seed: int | None = None,
        interrupt: Interrupt | None = None,
        noisy: bool = False,
        linger: int = 2,
        check_data: bool = True,
    ) -> Run:
        """Send the transfers back to back, and check the answers.

        `noisy` drives garbage, or X, on all that the core must ignore. `linger` is how long the
        output is then watched for more.
        """
        dut, source, sink, edge = self.dut, self.source, self.sink, RisingEdge(self.dut.aclk)
        rng = Random(self.rng.random() if stall_seed is None else stall_seed)
        input_chance, output_chance, longest = STALLS[stalls]
        late_configuration, input_stalls, output_stalls = (
            _stalls(rng, chance, longest) for chance in (input_chance, input_chance, output_chance)
        )
        run = Run(due=list(transfers), unconfigured=list(transfers))
        for transfer in transfers:
            source.send_nowait(transfer.frame())

        cycle, quiet, configuring = 0, 0, False
        source.pause = sink.pause = False
        while True:
            if not configuring and run.unconfigured and not next(late_configuration):
                self._offer_configuration(run.unconfigured[0])
                configuring = True
            if stalls != "none":
                source.pause, sink.pause = next(input_stalls), next(output_stalls)
            kind = interrupt.kind if interrupt and interrupt.cycle == cycle else None
            if kind:
                dut.abort_i.value, dut.aresetn.value = kind == "abort", kind != "reset"
            if noisy:
                await self._scramble_unused_inputs()
                if not self.foreign and not dut.m_axis_tvalid.value:
                    ports = dut.m_axis_tdata, dut.m_axis_tkeep, dut.m_axis_tlast, dut.m_axis_tuser
                    assert all(port.value == 0 for port in ports), "the idle output is not zero"
            await edge

            moved = self._watch_output(run, cycle) | self._watch_input(run, cycle)
            if configuring and dut.cfg_ready_o.value:
                run.unconfigured.pop(0)
                run.unanswered += 1
                configuring, moved = False, True
                self._offer_configuration(None)
            if kind:
                await self._recover(run, transfers, kind, check_data)
                configuring = False
                if interrupt and interrupt.inspect:
                    await interrupt.inspect()
            self._collect(run, check_data)

            cycle, quiet = cycle + 1, 0 if moved or kind else quiet + 1
            finished = len(run.answers) == len(run.due) and not run.input_open
            if finished and quiet >= linger and not (interrupt and interrupt.cycle >= cycle):
                break
            if quiet > self.patience:
                waiting = run.due[len(run.answers)] if len(run.answers) < len(run.due) else "tlast"
                raise AssertionError(f"{waiting}: nothing has moved for {self.patience} cycles")
        findings.cycles += cycle
        return run

    def _collect(self, run: Run, check_data: bool) -> None:
        while not self.sink.empty():
            frame = self.sink.recv_nowait(compact=False)
            run.answers.append(self._check_answer(run.due[len(run.answers)], frame, check_data))

    async def _recover(self, run: Run, sent: list[Transfer], kind: str, check_data: bool) -> None:
        dut = self.dut
        dut.abort_i.value, dut.aresetn.value = 0, 1
        self._offer_configuration(None)
        if kind == "reset":
            # By the falling edge, the source and the sink have both seen the rising one.
            await FallingEdge(dut.aclk)
            self._collect(run, check_data)
            self._hold_drivers(True)
            self._hold_drivers(False)
        self._interrupt(run, sent, kind)
        if kind == "reset":
            for transfer in run.unconfigured:
                self.source.send_nowait(transfer.frame())
