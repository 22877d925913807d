"""Functional coverage, sampled at a stream core's ports.

The monitor is told nothing of the stimulus. It puts each message together from the handshakes that
it sees, and ticks a bin only once the answer has come out.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Protocol

from gemel_verif.benches.ports import Ports
from gemel_verif.models.core import Core, HashCore, Settings
from gemel_verif.models.message import Message, StreamError

EMPTY, INSIDE, SHORT, WHOLE, PAST = PLACES = (
    "empty",
    "inside a block",
    "a byte short of a block",
    "whole blocks",
    "a byte past a block",
)
STALL_KINDS = ("none", "input", "output", "both", "bursts")
ACTIVITIES = ("holding a beat", "sending", "receiving", "computing", "between messages")
_BURST_CYCLES = 16


def length_bins(core: Core) -> Iterator[tuple[str, str, str, str]]:
    """Each one's name, algorithm, place of the message's end, and kind of stalls."""
    for algorithm, stalls in product(core.algorithms, STALL_KINDS):
        for place in (EMPTY, WHOLE) if core.whole_blocks_only(algorithm) else PLACES:
            yield f"{algorithm}, {place}, stalls: {stalls}", algorithm, place, stalls


def _all_bins(core: Core) -> Iterator[str]:
    yield from (name for name, *_ in length_bins(core))
    faults = [
        StreamError.ILLEGAL_MODE,
        StreamError.SHORT_BEAT,
        StreamError.EARLY_USER,
        StreamError.USER_ON_EMPTY_BEAT,
    ]
    if core.lanes > 1:
        faults.append(StreamError.GAP)
    yield from (f"error: {fault.value}" for fault in faults + core.content_faults())
    yield from (f"{kind} while {what}" for kind, what in product(("abort", "reset"), ACTIVITIES))
    if isinstance(core, HashCore):
        yield from (f"{bits} unused bits" for bits in range(8))
    if core.saves:
        for way, blocks in product(("save", "restore", "both"), range(3)):
            yield f"{way} with {blocks} blocks"


def _place(length: int, block: int) -> str:
    if length == 0:
        return EMPTY
    if length > block and length % block == 1:
        return PAST
    return {0: WHOLE, block - 1: SHORT}.get(length % block, INSIDE)


@dataclass
class _Stalls:
    current: int = 0
    longest: int = 0

    def count(self, stalled: bool) -> None:
        self.current = self.current + 1 if stalled else 0
        self.longest = max(self.longest, self.current)


@dataclass
class _Seen:
    """One message, from its settings to the end of both its packets."""

    settings: Settings
    beats: int = 0
    bits: int = 0
    fault: StreamError | None = None  # the first in its beats
    flagged: bool = False
    input_stalls: _Stalls = field(default_factory=_Stalls)
    output_stalls: _Stalls = field(default_factory=_Stalls)
    packets_ended: int = 0

    def stall_kind(self) -> str:
        on_input, on_output = self.input_stalls.longest, self.output_stalls.longest
        if max(on_input, on_output) >= _BURST_CYCLES:
            return "bursts"
        if on_input:
            return "both" if on_output else "input"
        return "output" if on_output else "none"


class Monitor(Protocol):
    bins: dict[str, int]

    def forget(self) -> None: ...

    def sample(self) -> None: ...


class PortMonitor:
    def __init__(self, ports: Ports, core: Core, bins: dict[str, int]) -> None:
        self._ports, self._core, self.bins = ports, core, bins
        self._setting_roles = list(core.settings(Message(core.algorithms[0], b"")))
        for name in _all_bins(core):
            bins.setdefault(name, 0)
        self.forget()

    def forget(self) -> None:
        """As after a reset."""
        # The messages that each side has yet to finish. None is a packet that an abort cut off.
        self._arriving: deque[_Seen | None] = deque()
        self._leaving: deque[_Seen | None] = deque()
        self._input_open = self._output_open = False

    def sample(self) -> None:
        """Call it on each rising edge of the clock."""
        ports = self._ports
        self._sample_input()
        holding = self._sample_output()
        if ports.settings_valid.value and ports.settings_ready.value:
            seen = _Seen({role: int(ports[role].value) for role in self._setting_roles})
            self._arriving.append(seen)
            self._leaving.append(seen)
        if ports.reset.value:
            self._hit(f"reset while {self._activity(holding)}")
            self.forget()
        elif ports.abort.value:
            self._hit(f"abort while {self._activity(holding)}")
            self._arriving = deque([None] if self._input_open else [])
            self._leaving = deque([None] if self._output_open else [])

    def _activity(self, holding: bool) -> str:
        computing = any(seen and seen.beats for seen in self._leaving)
        busy = (holding, self._output_open, self._input_open, computing, True)
        return ACTIVITIES[busy.index(True)]

    def _sample_input(self) -> None:
        if not self._arriving:
            return
        ports, seen = self._ports, self._arriving[0]
        valid = bool(ports.input_valid.value)
        if seen:
            seen.input_stalls.count(not valid)
        if not (valid and ports.input_ready.value):
            return
        last = bool(ports.input_last.value)
        self._input_open = not last
        if seen:
            keep, user = int(ports.input_keep.value), int(ports.input_user.value)
            seen.beats += 1
            seen.bits += 8 * keep.bit_count() - user
            seen.fault = seen.fault or self._beat_fault(keep, user, last)
        if last:
            self._packet_ended(self._arriving.popleft())

    def _beat_fault(self, keep: int, user: int, last: bool) -> StreamError | None:
        if last:
            if keep & keep + 1:
                return StreamError.GAP
            return StreamError.USER_ON_EMPTY_BEAT if user and not keep else None
        if keep.bit_count() < self._core.lanes:
            return StreamError.SHORT_BEAT
        return StreamError.EARLY_USER if user else None

    def _sample_output(self) -> bool:
        """Whether a beat is on offer and is not taken."""
        ports = self._ports
        if not (self._leaving and ports.output_valid.value):
            return False
        seen, taken = self._leaving[0], bool(ports.output_ready.value)
        self._output_open = not (taken and ports.output_last.value)
        if seen:
            seen.output_stalls.count(not taken)
        if not self._output_open:
            if seen:
                seen.flagged = bool(ports.output_user.value)
            self._packet_ended(self._leaving.popleft())
        return not taken

    def _packet_ended(self, seen: _Seen | None) -> None:
        if seen:
            seen.packets_ended += 1
            if seen.packets_ended == 2:
                for name in self._bins_of(seen):
                    self._hit(name)

    def _bins_of(self, seen: _Seen) -> Iterator[str]:
        core, settings = self._core, seen.settings
        algorithm = core.algorithm_of(settings)
        fault: StreamError | None = StreamError.ILLEGAL_MODE
        if algorithm:
            fault = seen.fault or core.content_fault(algorithm, settings, seen.bits)
        if fault and seen.flagged:
            yield f"error: {fault.value}"
        if fault or seen.flagged or not algorithm:
            return
        block, length = core.block_bytes(algorithm), -(-seen.bits // 8)
        if settings.get("restore"):
            way = "both" if settings["save"] else "restore"
            yield f"{way} with {(length - core.state_bytes) / block:g} blocks"
        elif settings.get("save"):
            yield f"save with {length // block} blocks"
        else:
            yield f"{-seen.bits % 8} unused bits"
            yield f"{algorithm}, {_place(length, block)}, stalls: {seen.stall_kind()}"

    def _hit(self, name: str) -> None:
        if name in self.bins:
            self.bins[name] += 1
