"""The lines that `gemel-dv prove` has for software."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from shutil import which
from typing import Any

from gemel_base.cache import cached
from gemel_base.designs.design import Design
from gemel_base.jobs import Runner
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.described.code import claims
from gemel_formal.proof import Proof
from gemel_formal.runner import Result, attempt

_WORST_FIRST = ("REFUTED", "NOT PROVED", "proved")


def prepare(settings: Settings, design: Design) -> list[str]:
    """Provides the tools, and says in sentences what the proof covers."""
    provide(settings, "yosys", "clang")
    if design.description.software.target == "aarch64" and not which("aarch64-linux-gnu-gcc"):
        provide(settings, "aarch64-conda-linux-gnu-gcc")
    return list(claims.stimulus_of(design))


def _part(design: Design, folder: Path, part: str) -> list[Result]:
    """One run gives several lines, so they are one job."""

    def run(work: Path) -> list[dict[str, Any]]:
        lines = claims.lines(design, part).items()
        return [asdict(attempt(Proof(design.name, c, design.top, line), work)) for c, line in lines]

    with cached(
        folder / part.replace(" ", "-"), (), run, keep=lambda _: False, fresh=True
    ) as entry:
        return [Result(**fields) for fields in entry.value]


def _merged(parts: Sequence[str], results: Sequence[Result]) -> Result:
    """A line passes only if it does in every part."""

    def rank(pair: tuple[str, Result]) -> tuple[int, bool]:
        return _WORST_FIRST.index(pair[1].result), not pair[1].bounds.startswith("only")

    part, worst = min(zip(parts, results), key=rank)
    detail = f"{part}: {worst.detail}" if part != parts[0] and worst.detail else worst.detail
    return replace(worst, detail=detail, seconds=round(sum(r.seconds for r in results), 1))


def results(settings: Settings, runner: Runner, design: Design) -> Iterator[Result]:
    parts, folder = claims.parts_of(design), settings.workspace.build / "formal" / design.name
    for line in zip(*runner.map(partial(_part, design, folder), parts), strict=True):
        yield _merged(parts, line)
