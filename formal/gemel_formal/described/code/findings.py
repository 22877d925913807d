"""What the runs behind a proof of the result find on their way, for the lines that follow it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from gemel_formal.engine.verdicts import NotProved, Proved, Refuted

CONSTANT_TIME, ALIGNED = "runs in constant time", "makes no misaligned access"
_STEMS = {CONSTANT_TIME: "leak", ALIGNED: "misaligned"}

Line = Callable[[Path], Proved]
# Given a file's stem, writes a program that replays the run.
Replay = Callable[[str], Path]


def refutation(
    folder: Path, stem: str, reason: str, replay: Replay, notes: Iterable[str] = ()
) -> Refuted:
    trace, notes = folder / f"{stem}.txt", list(notes)
    trace.write_text("\n".join([reason, *notes, ""]))
    return Refuted(reason, trace, [*notes, f"replay: {replay(stem)}"])


@dataclass
class Findings:
    found: dict[str, Refuted] = field(default_factory=dict)
    covered: Proved | None = None  # once every run has reached its end

    def add(self, claim: str, folder: Path, reason: str, replay: Replay) -> None:
        if claim not in self.found:
            self.found[claim] = refutation(folder, _STEMS[claim], reason, replay)

    def _verdict(self, claim: str, _: Path) -> Proved:
        if claim in self.found:
            raise self.found[claim]
        if not self.covered:
            raise NotProved("the runs of the first line ended early")
        return self.covered._replace(method="the same runs")

    def lines(self) -> dict[str, Line]:
        return {claim: partial(self._verdict, claim) for claim in _STEMS}
