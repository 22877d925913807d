"""Deals transfers to a core's lanes, and holds each lane to the rules of a stream core."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from cocotb.triggers import FallingEdge, RisingEdge

from gemel_verif.benches.checks import now_ns
from gemel_verif.benches.driver import Interrupt, Run, Stalls, StreamDriver
from gemel_verif.benches.interleaved.source import LaneSource


@dataclass(frozen=True)
class StuckLane:
    """A lane that gets only so many beats until all the others have been answered."""

    lane: int
    beats: int


class _Lanes:
    """One run, as each lane has seen it. They share the lists of cycles, as they do the ports."""

    def __init__(self, whole: Run, dealt: list[int], count: int) -> None:
        pairs = list(zip(whole.due, dealt))
        self.sent = [[transfer for transfer, n in pairs if n == lane] for lane in range(count)]
        self.runs = [
            replace(whole, due=list(own), unconfigured=list(own), answers=[]) for own in self.sent
        ]
        self.leaving: list[int] = []  # the lane of each answer that has begun and is not checked

    def finished(self, lane: int) -> bool:
        run = self.runs[lane]
        return len(run.answers) == len(run.due) and not run.input_open

    def busy(self) -> bool:
        """A packet may have been taken before its settings."""
        return any(
            run.busy() or run.packets_begun + len(run.unconfigured) > len(sent)
            for run, sent in zip(self.runs, self.sent)
        )


class LaneDriver(StreamDriver):
    source: LaneSource
    stuck: StuckLane | None = None
    answered: list[int]  # the lane of each answer of the last run

    def _connect_source(self) -> Any:
        self.at_once = len(self.ports.room)
        return LaneSource(self.ports, self.core)

    async def reset(self) -> None:
        await super().reset()
        self._first_lane, self._wiping = 0, self.ports.design.description.wipe_cycles

    def _deal(self, count: int, rng: Random | None) -> list[int]:
        """In turn, and from where the last run left off; with `rng`, any more go to any lane."""
        lanes = [(self._first_lane + i) % self.at_once for i in range(count + 1)]
        self._first_lane = lanes.pop()
        if rng:
            lanes[self.at_once :] = rng.choices(lanes[: self.at_once], k=len(lanes[self.at_once :]))
        return lanes

    def _configure(self, lanes: _Lanes, ready: int, rng: Random | None) -> int:
        """Offers one lane's settings to those that want them, or with `rng` to some of those."""
        wanted = {n: run.unconfigured[0] for n, run in enumerate(lanes.runs) if run.unconfigured}
        first = next((n for n in wanted if ready >> n & 1), min(wanted, default=None))
        chosen = None if first is None else wanted[first]
        self._offer_configuration(chosen)
        alike = [n for n, other in wanted.items() if chosen and other.settings == chosen.settings]
        offered = sum(1 << n for n in alike if n == first or not rng or rng.random() < 0.5)
        self.ports.settings_valid.value = offered
        return offered

    def _lanes_to_feed(self, lanes: _Lanes, room: int | None) -> list[int]:
        every = range(self.at_once)
        allowed = [lane for lane in every if room is None or room >> lane & 1]
        if (stuck := self.stuck) and stuck.lane in allowed:
            total = sum(len(transfer.user) for transfer in lanes.sent[stuck.lane])
            has_stopped = total - len(self.source.queues[stuck.lane]) >= stuck.beats
            if has_stopped and not all(lanes.finished(n) for n in every if n != stuck.lane):
                allowed.remove(stuck.lane)
        return allowed

    def _watch_answers(self, lanes: _Lanes, cycle: int) -> bool:
        ports = self.ports
        valid = bool(ports.output_valid.value)
        self._watch_idle(lanes.busy() or self._wiping > 0, cycle)
        begun = [n for n, run in enumerate(lanes.runs) if run.held or run.beats_offered]
        if not valid:
            return any(self._watch_output(lanes.runs[lane], cycle) for lane in begun)
        lane = int(ports.output_lane.value)
        assert begun in ([], [lane]), f"m_axis_tid changed inside a packet in cycle {cycle}"
        if not begun:
            lanes.leaving.append(lane)
            self.answered.append(lane)
        return self._watch_output(lanes.runs[lane], cycle)

    def _collect_answers(self, lanes: _Lanes, check_data: bool) -> None:
        while not self.sink.empty():
            run, frame = lanes.runs[lanes.leaving.pop(0)], self.sink.recv_nowait(compact=False)
            run.answers.append(self._check_answer(run, frame, check_data))

    async def _restart(self, lanes: _Lanes, kind: str, check_data: bool) -> None:
        self.ports[kind].value, self._wiping = 0, self.ports.design.description.wipe_cycles
        if kind == "reset":
            await FallingEdge(self.ports.clock)
            self._collect_answers(lanes, check_data)
            lanes.leaving.clear()
            self._hold_drivers(True)
            self._hold_drivers(False)
        for lane, run in enumerate(lanes.runs):
            self._interrupt(run, lanes.sent[lane], kind)
            if kind == "reset":
                self.source.send(lane, run.unconfigured)

    async def _run(
        self,
        run: Run,
        stalls: Stalls,
        interrupt: Interrupt | None,
        noisy: bool,
        linger: int,
        check_data: bool,
    ) -> None:
        ports, source, edge = self.ports, self.source, RisingEdge(self.ports.clock)
        dice = stalls.rng
        dealt = self._deal(len(run.due), dice)
        lanes = _Lanes(run, dealt, self.at_once)
        for lane, transfers in enumerate(lanes.sent):
            source.send(lane, transfers)
        # A source that heeds room_o must never find the port closed. Another may hold it up.
        heeds_room = bool(self.stuck or (dice and dice.random() < 0.5))
        inspect, self.answered = None, []

        cycle = quiet = room = ready = 0
        while True:
            offered = 0
            if next(stalls.settings):
                self._offer_configuration(None)
            else:
                offered = self._configure(lanes, ready, dice)
            if not source.on_offer:
                allowed = self._lanes_to_feed(lanes, room if heeds_room else None)
                source.offer(None if next(stalls.input) else source.next_lane(allowed, dice))
            is_stopped = bool(interrupt and cycle in interrupt.sink_stops)
            self.sink.pause = next(stalls.output) or is_stopped
            kind = interrupt.kind if interrupt and interrupt.cycle == cycle else None
            if kind:
                ports[kind].value = 1
            if inspect and not self._wiping:
                await inspect()
                inspect = None
            if noisy:
                await self._make_noise()
                if not source.on_offer:
                    self._scramble(ports.input_lane)
            await edge

            for each in lanes.runs if cycle == 0 else ():
                run.first_edge_ns = each.first_edge_ns = now_ns()
            if self.monitor:
                self.monitor.sample()
            moved = self._watch_answers(lanes, cycle)
            room, ready = int(ports.room.value), int(ports.settings_ready.value)
            self._wiping = max(self._wiping - 1, 0)
            if beat := source.on_offer:
                if self._watch_input(lanes.runs[beat.lane], cycle):
                    source.on_offer, moved = None, True
                    room &= ~(beat.ends_block << beat.lane)
                else:
                    assert interrupt or not heeds_room, f"the port is closed in cycle {cycle}"
            for lane, each in enumerate(lanes.runs):
                if (offered & ready) >> lane & 1:
                    each.unconfigured.pop(0)
                    each.unanswered, moved = each.unanswered + 1, True
            if kind and interrupt:
                await self._restart(lanes, kind, check_data)
                inspect = interrupt.inspect
            self._collect_answers(lanes, check_data)

            cycle, quiet = cycle + 1, 0 if moved or kind or is_stopped else quiet + 1
            waiting = [lane for lane in range(self.at_once) if not lanes.finished(lane)]
            pending = waiting or inspect or (interrupt and interrupt.cycle >= cycle)
            if not pending and quiet >= linger:
                break
            assert quiet <= self.patience, f"lanes {waiting}: nothing has moved for {quiet} cycles"
        self._offer_configuration(None)
        if not interrupt:
            answers = [iter(each.answers) for each in lanes.runs]
            run.answers = [next(answers[lane]) for lane in dealt]
