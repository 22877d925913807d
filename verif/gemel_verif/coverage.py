"""Merges the functional bins of every bench, and Verilator's line and toggle coverage."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gemel_base.designs.design import Design

# Counts by kind, "line" or "toggle", and by place in the source, whatever the instance.
Points = Mapping[str, Counter[str]]

# Functions whose lines Verilator counts, though no simulation can reach them.
WAIVERS = {
    "widest_transfer": "sizes the SHA-3 buffers during elaboration",
    "strength_bits": "is only called with constants, and is folded during elaboration",
}


def read_points(file: Path, sources: Path) -> Points:
    points: dict[str, Counter[str]] = {"line": Counter(), "toggle": Counter()}
    for line in file.read_text().splitlines():
        if line.startswith("C '"):
            key, count = line[3:].rsplit("' ", 1)
            fields = dict(item.split("\x02") for item in key.split("\x01") if item)
            source = fields["f"].removeprefix(f"{sources}/")
            kind = "toggle" if fields["t"] == "toggle" else "line"
            points[kind][f"{source}:{fields['l']}:{fields['n']} {fields['o']}"] += int(count)
    return points


def _waiver(point: str, files: Mapping[str, bytes]) -> str | None:
    file, line = point.split(":")[:2]
    before = "\n".join(files[file].decode().splitlines()[: int(line)])
    inside = re.search(r"\bfunction\b[^(]*?(\w+)\(", before.rpartition("endfunction")[2])
    return f"{inside[1]} {WAIVERS[inside[1]]}" if inside and inside[1] in WAIVERS else None


def _summary(counts: Mapping[str, int]) -> dict[str, Any]:
    missed = sorted(name for name, count in counts.items() if not count)
    return {"total": len(counts), "hit": len(counts) - len(missed), "missed": missed}


def merge(runs: Iterable[tuple[Design, Mapping[str, int], Points]]) -> dict[str, dict[str, Any]]:
    """Each design must fill its own bins, over all seeds; a line may be reached by any of them."""
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in ("bins", "line", "toggle")}
    files: dict[str, bytes] = {}
    for design, bins, points in runs:
        files |= design.module.sources.files
        totals["bins"].update({f"{design.name}: {name}": count for name, count in bins.items()})
        for kind, counts in points.items():
            totals[kind].update(counts)
    unreached = (point for point, count in totals["line"].items() if not count)
    waived = {point: reason for point in unreached if (reason := _waiver(point, files))}
    lines = {point: count for point, count in totals["line"].items() if point not in waived}
    return {
        "bins": _summary(totals["bins"]),
        "line": _summary(lines) | {"waived": waived},
        "toggle": _summary(totals["toggle"]),
    }
