"""What `make bench` measures, and how its default compares with the peers."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

MIB = 1 << 20
SIZES = {
    8: "8 B",
    64: "64 B",
    128: "128 B",
    256: "256 B",
    4096: "4 KiB",
    MIB: "1 MiB",
    16 * MIB: "16 MiB",
}
TOLERANCE = 1.05  # of a default behind a kernel, a peer or a loop


class Timing(TypedDict):
    job: str
    kind: str
    name: str
    bytes: int
    cycles_per_byte: float
    gb_s: float
    messages: int  # in a call


def defaults_of(timings: Iterable[Timing]) -> list[Timing]:
    return [t for t in timings if (t["kind"], t["name"]) == ("backend", "default")]


def fastest(timings: Iterable[Timing], job: str, size: int, kind: str) -> Timing | None:
    cell = (t for t in timings if (t["job"], t["bytes"], t["kind"]) == (job, size, kind))
    return max(cell, key=lambda t: t["gb_s"], default=None)


def ratios(
    timings: Sequence[Timing], wanted: Iterable[tuple[str, str, Sequence[int]]]
) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of a table. `wanted` has Gemel's job, the peers' job, and sizes."""
    defaults = defaults_of(timings)
    rows = []
    for job, peer_job, sizes in wanted:
        for size in sizes:
            ours = fastest(defaults, job, size, "backend")
            peer = fastest(timings, peer_job, size, "peer")
            if ours and peer:
                figures = [f"{t['cycles_per_byte']:.2f}" for t in (ours, peer)]
                ratio = f"{ours['gb_s'] / peer['gb_s']:.2f}"
                rows.append([job, SIZES.get(size, f"{size:,} B"), *figures, peer["name"], ratio])
    header = ["job", "size", "Gemel", "best peer", "which is", "times as fast"]
    return header, rows
