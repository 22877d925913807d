"""How a proof ends."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Proved(NamedTuple):
    """For a proof that learns only as it runs how much it covers."""

    method: str
    bounds: str
    is_complete: bool = False


class Refuted(Exception):
    """The property is false, and the trace shows why."""

    def __init__(self, reason: str, trace: Path, notes: Iterable[str] = ()) -> None:
        self.reason, self.trace, self.notes = reason, trace, list(notes)

    def __str__(self) -> str:
        return "\n    ".join([f"{self.reason}; trace: {self.trace}", *self.notes])


class Counterexample(Refuted):
    """A refutation that has every node's value, and says where the two sides first part."""

    def __init__(self, reason: str, trace: Path, values: list[int], where: str) -> None:
        super().__init__(reason + where, trace)
        self.values, self.where = values, where


class NotProved(Exception):
    """A time-out, a tool's failure, or something of which the engine has no exact model."""
