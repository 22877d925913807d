"""What a proof is, and the two ways in which it can fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path


class Refuted(Exception):
    """The property is false, and the trace shows why."""

    def __init__(self, reason: str, trace: Path) -> None:
        super().__init__(f"{reason}; trace: {trace}")
        self.trace = trace


class NotProved(Exception):
    """A time-out, a tool's failure, or something of which the engine has no exact model."""


class Tier(IntEnum):
    QUICK = 0  # make test
    DEFAULT = 1  # make formal
    ALL = 2  # make formal ALL=1


@dataclass(frozen=True)
class Proof:
    family: str
    property: str
    target: str
    # Works in the given empty folder. Returns its method, or raises Refuted or NotProved.
    run: Callable[[Path], str]
    # The files or folders on which a cached result depends.
    inputs: Sequence[Path] = ()
    tier: Tier = Tier.DEFAULT
    # The target holds a planted bug: only a refutation passes.
    planted: bool = False
