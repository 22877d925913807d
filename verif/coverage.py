"""Merges the functional bins of every bench, and Verilator's line and toggle coverage."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tools import ROOT
from verif.simulator import Outcome

# Functions whose lines Verilator counts, though no simulation can reach them.
WAIVERS = {
    "widest_transfer": "sizes the SHA-3 buffers during elaboration",
    "strength_bits": "is only called with constants, and is folded during elaboration",
}


def _waiver(point: str) -> str | None:
    file, line = point.split(":")[:2]
    before = "\n".join((ROOT / file).read_text().splitlines()[: int(line)])
    inside = re.search(r"\bfunction\b[^(]*?(\w+)\(", before.rpartition("endfunction")[2])
    return f"{inside[1]} {WAIVERS[inside[1]]}" if inside and inside[1] in WAIVERS else None


def code_points(files: Iterable[Path]) -> dict[str, Counter[str]]:
    """Counts by kind, "line" or "toggle", and by place in the source, whatever the instance."""
    points: dict[str, Counter[str]] = {"line": Counter(), "toggle": Counter()}
    for file in files:
        for line in file.read_text().splitlines():
            if line.startswith("C '"):
                key, count = line[3:].rsplit("' ", 1)
                fields = dict(item.split("\x02") for item in key.split("\x01") if item)
                source = (ROOT / fields["f"]).relative_to(ROOT)
                kind = "toggle" if fields["t"] == "toggle" else "line"
                points[kind][f"{source}:{fields['l']}:{fields['n']} {fields['o']}"] += int(count)
    return points


def _summary(counts: Mapping[str, int]) -> dict[str, Any]:
    missed = sorted(name for name, count in counts.items() if not count)
    return {"total": len(counts), "hit": len(counts) - len(missed), "missed": missed}


def merge(outcomes: Mapping[str, Outcome]) -> dict[str, dict[str, Any]]:
    """Each configuration must fill its own bins; a line may be reached by any of them."""
    bins = {
        f"{name}: {bin_name}": count
        for name, outcome in outcomes.items()
        for bin_name, count in outcome.findings.bins.items()
    }
    points = code_points(outcome.folder / "coverage.dat" for outcome in outcomes.values())
    unreached = (point for point, count in points["line"].items() if not count)
    waived = {point: reason for point in unreached if (reason := _waiver(point))}
    lines = {point: count for point, count in points["line"].items() if point not in waived}
    return {
        "bins": _summary(bins),
        "line": _summary(lines) | {"waived": waived},
        "toggle": _summary(points["toggle"]),
    }
