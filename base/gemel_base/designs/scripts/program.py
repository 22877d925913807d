"""What a script leaves behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gemel_base.designs.wiring import Bits

IDLE = "wait"


class Branch(NamedTuple):
    role: str
    wanted: Bits
    if_so: "Next"
    if_not: "Next"


# A place, a choice between places, or the words for a fault of the design's.
Next = int | Branch | str


@dataclass(frozen=True)
class Move:
    """One clock cycle. In its values, a bit above 1 is that bit of (0, 1, *operands)."""

    name: str
    place: int
    next: Next
    values: Mapping[str, Bits]
    gate: str = ""  # `then` is driven too if this output is high
    then: Mapping[str, Bits] = field(default_factory=dict)
    is_pause: bool = False  # the host could do more
    awaits: str = ""  # the output that keeps the host waiting, until it is at `until` or beyond
    until: int = 0


class Part(NamedTuple):
    """Of the answer, from its bit `first` on."""

    role: str
    places: Bits
    first: int


@dataclass(frozen=True)
class Program:
    places: Sequence[Sequence[Move]]  # a place's last move is its most eager
    parts: Mapping[int, Sequence[Part]]  # by the place, on leaving which they are read


def redirected(target: Next, place: int, new: Next) -> Next:
    if isinstance(target, Branch):
        if_so, if_not = (redirected(each, place, new) for each in (target.if_so, target.if_not))
        return target._replace(if_so=if_so, if_not=if_not)
    return new if target == place else target
