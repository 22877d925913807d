"""Drives a stream core through cocotbext-axi, and checks the rules of its ports on every cycle."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import zip_longest
from random import Random
from typing import Any

from cocotb.triggers import FallingEdge, First, RisingEdge, Timer
from cocotb.types import LogicArray
from cocotbext.axi import AxiStreamFrame, AxiStreamSink, AxiStreamSource

from gemel_verif.benches.checks import CLOCK_NS, Failure, first_difference, now_ns
from gemel_verif.benches.context import findings, start_clock, stimulus
from gemel_verif.benches.monitor import Monitor
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.transfers import Transfer
from gemel_verif.models.core import Core
from gemel_verif.models.message import Message, StreamError
from gemel_verif.models.timing import Timing, timing_of

# The chance of a stall on the input and on the output, and the longest that one choice lasts.
STALLS = {
    "none": (0.0, 0.0, 1),
    "input": (0.6, 0.0, 2),
    "output": (0.0, 0.7, 2),
    "both": (0.4, 0.4, 1),
    "bursts": (0.3, 0.6, 60),
}
# A core that takes more cycles a block than this is watched by its edges while it computes.
_SLOW_CYCLES = 256


class WrongAnswer(Failure):
    def __init__(self, transfer: Transfer, problem: str, time_ns: float | None = None) -> None:
        super().__init__(f"{transfer}: {problem}", transfer.stimulus(), time_ns)
        self.transfer = transfer


@dataclass(frozen=True)
class Interrupt:
    kind: str  # "abort", "reset" or "stop"
    cycle: int
    inspect: Callable[[], Awaitable[None]] | None = None  # runs in the cycle after the wipe
    sink_stops: range = range(0)  # cycles around it in which the sink takes nothing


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
    cut_answer: bool = False  # an abort or a stop came in the middle of an answer
    first_edge_ns: float = 0

    def time_of_difference(self, answer: bytes, expected: bytes, beats: int, lanes: int) -> float:
        """When the first wrong beat was taken. The answer is that of the latest `beats` beats."""
        pairs = enumerate(zip_longest(answer, expected))
        good_beats = min(next(i for i, (a, b) in pairs if a != b) // lanes, beats - 1)
        return self.first_edge_ns + CLOCK_NS * self.output_cycles[good_beats - beats]

    def busy(self) -> bool:
        return bool(self.unanswered or self.input_open or self.beats_offered)

    def current(self) -> Transfer | None:
        """The first whose answer has not been checked, or else the last."""
        return next(iter(self.due[len(self.answers) :] or self.due[-1:]), None)


def _stall_pattern(rng: Random, chance: float, longest: int) -> Iterator[bool]:
    while True:
        yield from [rng.random() < chance] * rng.randint(1, longest)


class Stalls:
    """For each port, whether its driver pauses in the next cycle."""

    def __init__(self, kind: str, rng: Random) -> None:
        on_input, on_output, longest = STALLS[kind]
        self.rng = None if kind == "none" else rng  # with no stalls, nothing is left to chance
        self.settings, self.input, self.output, self.random = (
            _stall_pattern(rng, chance, longest)
            for chance in (on_input, on_input, on_output, on_input / 4)
        )


class StreamDriver:
    at_once = 1  # the messages that the core works on together

    def __init__(
        self, ports: Ports, core: Core, rng: Random, monitor: Monitor | None, four_state: bool
    ) -> None:
        self.ports, self.core, self.rng, self.monitor = ports, core, rng, monitor
        self.four_state = four_state
        self.public_noise = rng  # for the settings that are no secret, while none is on offer
        # A user's core has its own timing, its own idle output and its own insides.
        self.foreign = not ports.design.description.is_gemels
        self.timing: Callable[[Message], Timing] | None = None
        self.patience = 20_000  # cycles with no handshake that count as a hang
        self._is_slow = False
        empty = [core.message(name, 0) for name in core.algorithms]
        if not self.foreign:
            self.timing = timing = partial(timing_of, ports.design, core)
            cycles = max(timing(message).block for message in empty)
            self.patience = 1500 + 4 * cycles
            self._is_slow = cycles > _SLOW_CYCLES and not core.masked  # which needs a word a cycle
        settings = core.settings(core.message(core.algorithms[0], 0))
        self.setting_ports = {role: ports[role] for role in settings}

        logging.getLogger(f"cocotb.{ports.dut._name}").setLevel(logging.ERROR)
        ports.reset.value, ports.abort.value, ports.settings_valid.value = 1, 0, 0
        if core.stops:
            self._offer_configuration(None)
        if core.masked:
            self._offer_random(False)
        start_clock(ports.clock)
        self.source = self._connect_source()
        self.sink = AxiStreamSink(ports.bus("output_stream"), ports.clock)
        self._hold_drivers(True)

    def _connect_source(self) -> Any:
        return AxiStreamSource(self.ports.bus("input_stream"), self.ports.clock)

    def _hold_drivers(self, held: bool) -> None:
        for driver in (self.source, self.sink):
            driver.assert_reset(held)
            driver.clear()

    async def reset(self) -> None:
        """For one cycle only."""
        ports = self.ports
        self._hold_drivers(True)
        ports.reset.value, ports.abort.value, ports.settings_valid.value = 1, 0, 0
        await RisingEdge(ports.clock)
        ports.reset.value = 0
        if self.monitor:
            self.monitor.forget()
        self._hold_drivers(False)

    def _scramble(self, port: Any, is_public: bool = False) -> None:
        width, rng = len(port), self.public_noise if is_public else self.rng
        port.value = LogicArray("X" * width) if self.four_state else rng.getrandbits(width)

    async def _scramble_unused_inputs(self) -> None:
        ports = self.ports
        await FallingEdge(ports.clock)
        if not ports.input_valid.value:
            for port in (ports.input_data, ports.input_keep, ports.input_last, ports.input_user):
                self._scramble(port)
        elif self.four_state:
            data, keep = str(ports.input_data.value), str(ports.input_keep.value)
            lanes = (data[8 * i :][:8] if kept == "1" else "X" * 8 for i, kept in enumerate(keep))
            ports.input_data.value = LogicArray("".join(lanes))

    async def _make_noise(self) -> None:
        await self._scramble_unused_inputs()
        if not self.foreign and not self.ports.output_valid.value:
            assert set("".join(self._output_beat())) == {"0"}, "the idle output is not zero"

    def _offer_configuration(self, transfer: Transfer | None) -> None:
        self.ports.settings_valid.value = transfer is not None
        for role, port in self.setting_ports.items():
            if transfer:
                port.value = int(transfer.settings[role])
            else:
                self._scramble(port, role not in self.ports.design.description.secret)
        if self.core.stops:
            noise = "XXX" if self.four_state else f"{self.public_noise.getrandbits(3):03b}"
            self._mode = f"{transfer.settings['mode']:03b}" if transfer else noise
            self._drive("stop", 0)

    def _drive(self, kind: str, level: int) -> None:
        if kind == "stop":
            self.ports.mode.value = LogicArray(f"{level}{self._mode}")
        else:
            self.ports[kind].value = level

    def _offer_random(self, valid: bool) -> None:
        """A source may change or withdraw a word that has not been taken."""
        self.ports.random_valid.value = valid
        if valid:
            self.ports.random.value = self.rng.getrandbits(len(self.ports.random))
        else:
            self._scramble(self.ports.random)

    def _output_beat(self) -> tuple[str, ...]:
        ports = self.ports
        signals = ports.output_data, ports.output_keep, ports.output_last, ports.output_user
        return tuple(str(signal.value) for signal in signals)

    def _watch_idle(self, busy: bool, cycle: int) -> None:
        if not self.foreign:
            idle = not (busy or self.ports.output_valid.value)
            assert self.ports.idle.value == idle, f"idle_o is {int(not idle)} in cycle {cycle}"

    def _watch_output(self, run: Run, cycle: int) -> bool:
        """Checks one cycle of the output port, and says whether a beat was taken."""
        ports = self.ports
        if not ports.output_valid.value:
            assert run.held is None, f"m_axis_tvalid fell without a handshake in cycle {cycle}"
            return False
        beat = self._output_beat()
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
                run.unanswered -= due.fault is not StreamError.ABORT
        taken = bool(ports.output_ready.value)
        run.held = None if taken else beat
        (run.output_cycles if taken else run.stalled_cycles).append(cycle)
        return taken

    def _watch_input(self, run: Run, cycle: int) -> bool:
        ports = self.ports
        if not (ports.input_valid.value and ports.input_ready.value):
            return False
        run.input_cycles.append(cycle)
        run.packets_begun += not run.input_open
        run.input_open = not ports.input_last.value
        return True

    def _check_answer(self, run: Run, frame: AxiStreamFrame, check_data: bool) -> bytes:
        due = run.due[len(run.answers)]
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
            time = run.time_of_difference(answer, due.expected, len(frame.tdata) // lanes, lanes)
            raise WrongAnswer(due, difference, time)
        findings.cases += 1
        return answer

    def _interrupt(self, run: Run, transfers: list[Transfer], kind: str) -> None:
        """What an abort or reset on this edge leaves: packets that have not begun start afresh."""
        run.unconfigured, run.unanswered = transfers[run.packets_begun :], 0
        answered = run.due[: run.answers_ended]
        if kind == "reset":
            run.answers_ended = len(run.answers)
            answered = answered[: run.answers_ended]
            run.input_open, run.beats_offered, run.held = False, 0, None
        elif run.beats_offered:
            cut = run.due[run.answers_ended]
            sent = cut.expected[: run.beats_offered * self.core.lanes]
            answered.append(replace(cut, expected=sent, fault=StreamError.ABORT))
            run.cut_answer = True
        run.due = answered + run.unconfigured

    def _stop(self, run: Run) -> None:
        """Only an extendable output that has begun is cut, and the next message goes on."""
        self._drive("stop", 0)
        if run.beats_offered:
            cut = run.due[run.answers_ended]
            if self.core.is_extendable(cut.message.algorithm) and not cut.message.save:
                sent = cut.expected[: run.beats_offered * self.core.lanes]
                run.due[run.answers_ended], run.cut_answer = replace(cut, expected=sent), True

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
        run = Run(due=list(transfers), unconfigured=list(transfers))
        rng = Random(self.rng.random() if stall_seed is None else stall_seed)
        try:
            await self._run(run, Stalls(stalls, rng), interrupt, noisy, linger, check_data)
        finally:
            # For a failure in this run, or in what the scenario then checks of it.
            if current := run.current():
                stimulus.clear()
                stimulus.update(current.stimulus(), stalls=stalls)
        return run

    async def _run(
        self,
        run: Run,
        stalls: Stalls,
        interrupt: Interrupt | None,
        noisy: bool,
        linger: int,
        check_data: bool,
    ) -> None:
        ports, source, sink, transfers = self.ports, self.source, self.sink, list(run.due)
        edge = RisingEdge(ports.clock)
        for transfer in transfers:
            source.send_nowait(transfer.frame())

        cycle, quiet, configuring = 0, 0, False
        last_cycle = interrupt.cycle + ports.design.description.wipe_cycles if interrupt else -1
        source.pause = sink.pause = False
        while True:
            if not configuring and run.unconfigured and not next(stalls.settings):
                self._offer_configuration(run.unconfigured[0])
                configuring = True
            is_stopped = bool(interrupt and cycle in interrupt.sink_stops)
            if stalls.rng or interrupt:
                source.pause, sink.pause = next(stalls.input), next(stalls.output) or is_stopped
            if self.core.masked:
                self._offer_random(not next(stalls.random))
            kind = interrupt.kind if interrupt and interrupt.cycle == cycle else None
            if kind:
                self._drive(kind, 1)
            if noisy:
                await self._make_noise()
            await edge

            if cycle == 0:
                run.first_edge_ns = now_ns()
            if self.monitor:
                self.monitor.sample()
            self._watch_idle(run.busy(), cycle)
            moved = self._watch_output(run, cycle) | self._watch_input(run, cycle)
            if configuring and ports.settings_ready.value:
                run.unconfigured.pop(0)
                run.unanswered += 1
                configuring, moved = False, True
                self._offer_configuration(None)
            if kind == "stop":
                self._stop(run)
            elif kind:
                await self._recover(run, transfers, kind, check_data)
                configuring = False
            if interrupt and interrupt.inspect and cycle == last_cycle:
                await interrupt.inspect()
            self._collect(run, check_data)

            cycle, quiet = cycle + 1, 0 if moved or kind or is_stopped else quiet + 1
            finished = len(run.answers) == len(run.due) and not run.input_open
            if finished and quiet >= linger and cycle > last_cycle:
                break
            if quiet > self.patience:
                waiting = run.due[len(run.answers)] if len(run.answers) < len(run.due) else "tlast"
                raise AssertionError(f"{waiting}: nothing has moved for {self.patience} cycles")
            if self._is_slow and quiet > 8 and not (noisy or finished):
                events = (interrupt.cycle, last_cycle) if interrupt else ()
                until = min([cycle + self.patience, *(when for when in events if when >= cycle)])
                skipped = await self._skip_while_busy(until - cycle)
                cycle, quiet = cycle + skipped, quiet + skipped

    async def _skip_while_busy(self, most_cycles: int) -> int:
        """Lets cycles pass in which no handshake is possible, and says how many."""
        ports, start = self.ports, now_ns()
        offers = ports.settings_ready, ports.input_ready, ports.output_valid
        if not any(port.value for port in offers):
            changes = (port.value_change for port in (*offers, ports.idle))
            await First(*changes, Timer(most_cycles * CLOCK_NS + CLOCK_NS // 2, "ns"))
        return round(now_ns() - start) // CLOCK_NS

    def _collect(self, run: Run, check_data: bool) -> None:
        while not self.sink.empty():
            frame = self.sink.recv_nowait(compact=False)
            run.answers.append(self._check_answer(run, frame, check_data))

    async def _recover(self, run: Run, sent: list[Transfer], kind: str, check_data: bool) -> None:
        ports = self.ports
        ports[kind].value = 0
        self._offer_configuration(None)
        if kind == "reset":
            # By the falling edge, the source and the sink have both seen the rising one.
            await FallingEdge(ports.clock)
            self._collect(run, check_data)
            self._hold_drivers(True)
            self._hold_drivers(False)
        self._interrupt(run, sent, kind)
        if kind == "reset":
            for transfer in run.unconfigured:
                self.source.send_nowait(transfer.frame())
