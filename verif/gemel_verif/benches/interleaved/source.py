"""A source that mixes the beats of several packets on one port, which cocotbext-axi's cannot."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from gemel_base.designs.wiring import integer
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.transfers import Transfer
from gemel_verif.models.core import Core
from gemel_verif.models.message import blocks, number


class Beat(NamedTuple):
    lane: int
    data: int
    keep: int
    last: bool
    user: int
    ends_block: bool  # or the packet


def _beats(core: Core, transfer: Transfer, lane: int) -> Iterator[Beat]:
    size, in_block = core.lanes, core.block_bytes(transfer.message.algorithm) // core.lanes
    for i, (data, user) in enumerate(zip(blocks(transfer.data, size), transfer.user)):
        keep = integer(transfer.keep[i * size :][:size])
        last = i + 1 == len(transfer.user)
        yield Beat(lane, number(data), keep, last, user, last or (i + 1) % in_block == 0)


class LaneSource:
    def __init__(self, ports: Ports, core: Core) -> None:
        self._ports, self._core = ports, core
        self.queues: list[deque[Beat]] = [deque() for _ in range(len(ports.room))]
        self.on_offer: Beat | None = None
        self._previous: Beat | None = None

    def assert_reset(self, held: bool) -> None:
        self._ports.input_valid.value = 0
        self.on_offer = self._previous = None

    def clear(self) -> None:
        for queue in self.queues:
            queue.clear()

    def send(self, lane: int, transfers: Iterable[Transfer]) -> None:
        for transfer in transfers:
            self.queues[lane] += _beats(self._core, transfer, lane)

    def next_lane(self, allowed: Iterable[int], rng: Random | None) -> int | None:
        """A block of each lane in turn. With `rng`, it may also change lanes at any beat."""
        lanes, previous = [lane for lane in allowed if self.queues[lane]], self._previous
        if not (lanes and previous):
            return min(lanes, default=None)
        if rng and rng.random() < 0.3:
            return rng.choice(lanes)
        first = previous.lane + previous.ends_block
        return min(lanes, key=lambda lane: (lane - first) % len(self.queues))

    def offer(self, lane: int | None) -> None:
        """Call it only while nothing is on offer."""
        ports = self._ports
        ports.input_valid.value = lane is not None
        if lane is not None:
            self.on_offer = self._previous = beat = self.queues[lane].popleft()
            ports.input_lane.value, ports.input_data.value = beat.lane, beat.data
            ports.input_keep.value, ports.input_user.value = beat.keep, beat.user
            ports.input_last.value = beat.last
