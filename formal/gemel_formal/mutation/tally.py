"""Counts a run's outcomes, for the terminal and for the report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

STATUSES = ("refuted", "not proved", "equivalent", "survived")


def tally(outcomes: Sequence[Mapping[str, Any]]) -> tuple[list[str], list[list[object]]]:
    """A table's header and rows."""
    rows = []
    for area in (*dict.fromkeys(outcome["area"] for outcome in outcomes), "all"):
        own = [outcome for outcome in outcomes if area in (outcome["area"], "all")]
        counts = Counter(outcome["status"] for outcome in own)
        rare = sum(outcome["fires"] != "always" for outcome in own)
        rows.append([area, len(own), rare, *(counts[status] for status in STATUSES)])
    return ["area", "faults", "rare", *STATUSES], rows
