"""The two ways in which a proof can fail."""

from pathlib import Path


class Refuted(Exception):
    """The property is false, and the trace shows why."""

    def __init__(self, reason: str, trace: Path) -> None:
        super().__init__(f"{reason}; trace: {trace}")
        self.trace = trace


class NotProved(Exception):
    """A time-out, a tool's failure, or something of which the engine has no exact model."""
