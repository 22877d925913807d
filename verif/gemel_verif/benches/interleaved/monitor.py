"""Functional coverage of a core with lanes: each lane's traffic, and how the lanes meet."""

from types import SimpleNamespace
from typing import Any

from gemel_verif.benches.monitor import PortMonitor
from gemel_verif.benches.ports import Ports
from gemel_verif.models.core import Core

MIXED, NO_ROOM, NO_SETTINGS, OVERTAKES = _MEETINGS = (
    "packets mix on the input",
    "a beat waits for room",
    "a beat waits for its settings",
    "an answer overtakes an earlier message's",
)
_PAYLOAD = ("input_keep", "input_last", "input_user")
_PER_LANE = ("settings_valid", "settings_ready", "input_valid", "input_ready", "output_valid")


class _Lane:
    """The ports as an ordinary core would have them, if it had only this lane's traffic."""

    def __init__(self, ports: Ports, core: Core, bins: dict[str, int]) -> None:
        self.shown = {role: SimpleNamespace(value=0) for role in (*_PAYLOAD, *_PER_LANE)}
        view = object.__new__(Ports)
        vars(view).update(vars(ports) | self.shown)
        self.monitor = PortMonitor(view, core, bins)
        self.beat: dict[str, Any] | None = None  # taken by the port, and not yet by the lane

    def sample(self, **values: Any) -> None:
        for role, value in (values | (self.beat or {})).items():
            self.shown[role].value = value
        self.monitor.sample()


class LaneMonitor:
    def __init__(self, ports: Ports, core: Core, bins: dict[str, int]) -> None:
        self._ports, self.bins = ports, bins
        self._lanes = [_Lane(ports, core, bins) for _ in range(len(ports.room))]
        for count in range(1, len(self._lanes) + 1):
            bins.setdefault(f"{count} lanes at work", 0)
            bins.setdefault(f"an answer in lane {count - 1}", 0)
        for name in _MEETINGS:
            bins.setdefault(name, 0)
        self.forget()

    def forget(self) -> None:
        for lane in self._lanes:
            lane.monitor.forget()
        self._open: set[int] = set()
        self._drop_work()

    def _drop_work(self) -> None:
        self._unanswered: list[int] = []  # the lanes of the packets that have ended, in order
        self._cut = set(self._open)  # these will get no answer
        for lane in self._lanes:
            lane.beat = None

    def _sample_input(self, room: int, unconfigured: int) -> None:
        ports = self._ports
        lane = int(ports.input_lane.value)
        self._lanes[lane].beat = {role: ports[role].value for role in _PAYLOAD}
        self.bins[MIXED] += bool(self._open - {lane})
        if not room >> lane & 1:
            self.bins[NO_SETTINGS if unconfigured >> lane & 1 else NO_ROOM] += 1
        if ports.input_last.value:
            if lane not in self._cut:
                self._unanswered.append(lane)
            self._open.discard(lane)
            self._cut.discard(lane)
        else:
            self._open.add(lane)

    def _sample_answer(self, lane: int) -> None:
        self.bins[f"an answer in lane {lane}"] += 1
        self.bins[f"{len(self._open - self._cut | set(self._unanswered))} lanes at work"] += 1
        self.bins[OVERTAKES] += self._unanswered[0] != lane
        self._unanswered.remove(lane)

    def sample(self) -> None:
        ports = self._ports
        room, ready = int(ports.room.value), int(ports.settings_ready.value)
        if ports.input_valid.value and ports.input_ready.value:
            self._sample_input(room, ready)
        leaving = int(ports.output_lane.value) if ports.output_valid.value else None
        if leaving in self._unanswered and ports.output_ready.value and ports.output_last.value:
            self._sample_answer(leaving)
        arriving = int(ports.input_lane.value) if ports.input_valid.value else None
        for number, lane in enumerate(self._lanes):
            takes = bool(lane.beat and room >> number & 1)
            lane.sample(
                settings_valid=int(ports.settings_valid.value) >> number & 1,
                settings_ready=ready >> number & 1,
                input_valid=bool(lane.beat) or arriving == number,
                input_ready=takes,
                output_valid=leaving == number,
            )
            if takes:
                lane.beat = None
        if ports.reset.value:
            self.forget()
        elif ports.abort.value:
            self._drop_work()
