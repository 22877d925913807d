"""Makes the report's tables from the results of each target."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from gemel_bench.timings import MIB, SIZES
from gemel_cli.report import plots
from gemel_cli.report.plots import Rows
from gemel_cli.report.view import Builder, Table
from gemel_formal.mutation.tally import tally
from gemel_verif.mutation import GOAL

_HEADLINE_JOBS = {
    "lsh-256": MIB,
    "lsh-512": MIB,
    "sha3-256": MIB,
    "kt128": 16 * MIB,
    "hight-ctr": MIB,
}
_FORMATS = {"mbit_s_per_lut": ".2f", "cycles_per_block": ",g"}


def columns(
    columns: Mapping[str, str],
    folded: str = "",
    keep: Callable[[Any], bool] = lambda _: True,
    failed: Callable[[Any], bool] = lambda _: False,
) -> Builder:
    """One line a result. `columns` maps each heading to its key."""

    def cell(row: Any, key: str) -> object:
        return format(row[key], _FORMATS[key]) if key in _FORMATS and row[key] else row[key]

    def build(results: Rows) -> Table:
        rows = [row for row in results if keep(row)]
        cells = [[cell(row, key) for key in columns.values()] for row in rows]
        return Table(list(columns), cells, folded, [i for i, row in enumerate(rows) if failed(row)])

    return build


def with_xc7(build: Builder) -> Builder:
    """Adds each core's area on the 7-series to a table whose first column names the core."""

    def extended(results: Rows) -> Table:
        table = build(results)
        luts = {row["config"]: row["lut"] for row in results if row["family"] == "xc7"}
        rows = [[*row, luts.get(row[0])] for row in table.rows]
        return replace(table, header=[*table.header, "7-series LUT"], rows=rows)

    return extended


def only(build: Builder, keep: Callable[[Sequence[object]], bool], folded: str) -> Builder:
    """The few rows of a long table that the manual shows."""

    def shortened(results: Rows) -> Table:
        table = build(results)
        return Table(table.header, list(filter(keep, table.rows)), folded)

    return shortened


def speeds(keep: Callable[[Any], bool], folded: str) -> Builder:
    def build(timings: Rows) -> Table:
        lines: dict[tuple[str, str], dict[int, Any]] = {}
        for t in filter(keep, plots.best_builds(timings)):
            lines.setdefault((t["job"], t["name"]), {})[t["bytes"]] = t
        sizes = sorted({size for line in lines.values() for size in line if 64 <= size <= MIB})
        rows = [
            [*key]
            + [f"{line[size]['cycles_per_byte']:.2f}" if size in line else "" for size in sizes]
            + [f"{line[max(line)]['gb_s']:.2f}"]
            for key, line in lines.items()
        ]
        return Table(["job", "by", *(SIZES[size] for size in sizes), "GB/s, longest"], rows, folded)

    return build


def headline_speeds(timings: Rows) -> Table:
    best = plots.best_builds(timings)
    ours = {(t["job"], t["bytes"]): t["gb_s"] for t in best if t["name"] == "default"}
    rows = []
    for job, size in _HEADLINE_JOBS.items():
        peers = [t for t in best if (t["kind"], t["job"], t["bytes"]) == ("peer", job, size)]
        if peers and (rate := ours.get((job, size))):
            peer, many = max(peers, key=lambda t: t["gb_s"]), ours.get((f"{job}-many", 4096))
            ratio = f"{rate / peer['gb_s']:.2f}"
            rows.append([job, f"{rate:.2g}", peer["name"], ratio, many and f"{many:.2g}"])
    header = ["one long message, GB/s", "best peer", "times as fast", "many 4 KiB messages, GB/s"]
    return Table(["algorithm", *header], rows)


def is_headline(timing: Any) -> bool:
    """Every back end for the main jobs; for the others, the default and AVX2."""
    if timing["kind"] != "backend":
        return bool(timing["kind"] == "peer")
    if timing["name"] == "avx512":  # wherever it runs, it is the default
        return False
    return (
        timing["job"] in ("lsh-256", "lsh-512", "sha3-256", "hight-ecb")
        or timing["name"] in plots.OUR_BACKENDS
    )


def small_build(costs: Rows) -> Table:
    cpus = dict.fromkeys(row["cpu"] for row in costs)
    lines: dict[tuple[str, str], list[int]] = {}
    for row in costs:
        figures = [row["code_bytes"], row["stack_bytes"], round(row["instructions_per_byte"])]
        lines.setdefault((row["call"], row["variant"]), []).extend(figures)
    header = [f"{cpu} {figure}" for cpu in cpus for figure in ("code", "stack", "instructions")]
    return Table(["call", "variant", *header], [[*key, *line] for key, line in lines.items()])


def proof_counts(results: Rows) -> Table:
    rows = []
    for family in dict.fromkeys(result["family"] for result in results):
        own = [result for result in results if result["family"] == family]
        counts = Counter(result["result"] for result in own)
        failed = sum(not result["passed"] for result in own)
        seconds = round(sum(result["seconds"] for result in own))
        rows.append([family, counts["proved"], counts["rejected"], failed, seconds])
    header = ["family", "proved", "planted bugs rejected", "failed", "seconds"]
    return Table(header, rows, failed=[i for i, row in enumerate(rows) if row[3]])


def _percent(part: int, whole: int) -> str:
    """Rounded down, so that only all is 100%."""
    return f"{1000 * part // whole / 10}%" if whole else "-"


def coverage(kinds: Mapping[str, Any]) -> Table:
    rows = [
        [kind, c["hit"], c["total"], _percent(c["hit"], c["total"])] for kind, c in kinds.items()
    ]
    short = [i for i, (kind, hit, total, _) in enumerate(rows) if kind != "toggle" and hit < total]
    return Table(["coverage", "hit", "of", "share"], rows, failed=short)


def mutation(faults: Rows) -> Table:
    rows: list[list[Any]] = []
    for name in (*dict.fromkeys(fault["config"] for fault in faults), "all"):
        counts = Counter(fault["status"] for fault in faults if name in (fault["config"], "all"))
        statuses = [counts[status] for status in ("caught", "equivalent", "survived")]
        rows.append([name, counts.total(), *statuses, _percent(counts["caught"], counts.total())])
    header = ["configuration", "faults", "caught", "equivalent", "survived", "caught"]
    failed = [
        i
        for i, (name, planted, caught, _, survived, _) in enumerate(rows)
        if survived or (name == "all" and caught < GOAL * planted)
    ]
    return Table(header, rows, failed=failed)


def proof_mutation(faults: Rows) -> Table:
    header, rows = tally(faults)
    return Table(header, rows, failed=[i for i, row in enumerate(rows) if row[-1]])


def firmware(results: Rows) -> Table:
    rows = []
    for row in results:
        software, hardware = row["software_cycles"], row["accelerator_cycles"]
        rows.append([row["algorithm"], software, hardware, f"{software / hardware:.0f}x"])
    return Table(["algorithm", "portable C", "accelerator", "speed-up"], rows)
