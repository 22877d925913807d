"""What the report shows of each file in build/reports."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gemel_bench import arm_tables
from gemel_bench.times import MIB, SIZES, comparisons
from gemel_dv.base.reports import reading_report
from gemel_dv.base.workspace import Workspace
from gemel_dv.report import plots
from gemel_dv.report.peers import PEER_CORES
from gemel_dv.report.plots import Rows
from gemel_formal.mutation.tally import tally
from gemel_fpga import litex_example
from gemel_verif.mutation import GOAL


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    folded: str = ""  # a long table starts closed, behind this caption
    failed: Sequence[int] = ()

    def cells(self) -> list[list[str]]:
        def text(cell: object) -> str:
            return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)

        return [[text(cell) for cell in row] for row in self.rows]


Builder = Callable[[Any], Table]
_HEADLINE_JOBS = {
    "lsh-256": MIB,
    "lsh-512": MIB,
    "sha3-256": MIB,
    "kt128": 16 * MIB,
    "hight-ctr": MIB,
}
_HEADLINE_CORES = ("lsh-256", "lsh-256-interleaved", "lsh-512", "sha3-256", "hight-pipelined")
_FORMATS = {"mbit_s_per_lut": ".2f", "cycles_per_block": "g"}


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    command: str
    method: str
    tables: Mapping[str, Builder]
    plot: Callable[[Rows], str] | None = None
    is_check: bool = False  # and not only a measurement

    def view(self, workspace: Workspace) -> "View":
        with reading_report(workspace, f"{self.name}.origin") as origin:
            where = "{machine}; commit {commit}; {date}".format_map(origin) if origin else "unknown"
        with reading_report(workspace, self.name) as results:
            if results is None:
                return View(self, was_run=False)
            tables = {name: build(results) for name, build in self.tables.items()}
            return View(self, True, where, tables, self.plot(results) if self.plot else "")


@dataclass(frozen=True)
class View:
    """A section, filled in from the results on disk."""

    section: Section
    was_run: bool
    origin: str = ""
    tables: Mapping[str, Table] = field(default_factory=dict)
    plot: str = ""

    @property
    def outcome(self) -> str:
        tables = self.tables.values()
        if not any(table.rows for table in tables):
            return "not run"
        if any(table.failed for table in tables):
            return "failed"
        return "passed" if self.section.is_check else "measured"


def _columns(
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


def _speeds(keep: Callable[[Any], bool], folded: str) -> Builder:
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


def _headline_speeds(timings: Rows) -> Table:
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


def _is_headline(timing: Any) -> bool:
    """Every back end for the main jobs; for the others, the default and AVX2."""
    if timing["kind"] != "backend":
        return bool(timing["kind"] == "peer")
    if timing["name"] == "avx512":  # wherever it runs, it is the default
        return False
    return (
        timing["job"] in ("lsh-256", "lsh-512", "sha3-256", "hight-ecb")
        or timing["name"] in plots.OUR_BACKENDS
    )


def _small_build(costs: Rows) -> Table:
    cpus = dict.fromkeys(row["cpu"] for row in costs)
    lines: dict[tuple[str, str], list[int]] = {}
    for row in costs:
        figures = [row["code_bytes"], row["stack_bytes"], round(row["instructions_per_byte"])]
        lines.setdefault((row["call"], row["variant"]), []).extend(figures)
    header = [f"{cpu} {figure}" for cpu in cpus for figure in ("code", "stack", "instructions")]
    return Table(["call", "variant", *header], [[*key, *line] for key, line in lines.items()])


def _proof_counts(results: Rows) -> Table:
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


def _coverage(kinds: Mapping[str, Any]) -> Table:
    rows = [
        [kind, c["hit"], c["total"], _percent(c["hit"], c["total"])] for kind, c in kinds.items()
    ]
    short = [i for i, (kind, hit, total, _) in enumerate(rows) if kind != "toggle" and hit < total]
    return Table(["coverage", "hit", "of", "share"], rows, failed=short)


def _mutation(faults: Rows) -> Table:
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


def _proof_mutation(faults: Rows) -> Table:
    header, rows = tally(faults)
    return Table(header, rows, failed=[i for i, row in enumerate(rows) if row[-1]])


def _firmware(results: Rows) -> Table:
    rows = []
    for row in results:
        software, hardware = row["software_cycles"], row["accelerator_cycles"]
        rows.append([row["algorithm"], software, hardware, f"{software / hardware:.0f}x"])
    return Table(["algorithm", "portable C", "accelerator", "speed-up"], rows)


def _cores_on(family: str) -> Callable[[Any], bool]:
    return lambda row: row["family"] == family and bool(row["block_bits"])


_SIMULATIONS = _columns(
    {
        "configuration": "config",
        "simulator": "simulator",
        "golden kernel": "kernel",
        "cases": "cases",
        "cycles a block": "cycles_per_block",
        "result": "result",
    },
    failed=lambda row: bool(row["failures"]),
)
_AREA = {"configuration": "config", "LUT": "lut", "FF": "ff"}
_RATE = {"MHz": "fmax_mhz", "cycles a block": "cycles_per_block", "Mbit/s": "mbit_s"}
_YIELD = {"Mbit/s a LUT": "mbit_s_per_lut"}
_PEERS = _columns({"core": "config", "LUT": "lut"} | _RATE | _YIELD, "Other open cores")

SECTIONS = [
    Section(
        "bench",
        "Software speed",
        "make bench",
        "Timed through the public C API, beside the peers. Ratios are times as fast.",
        {
            "headline-speed": _headline_speeds,
            "speed-ratios": lambda timings: Table(*comparisons(timings)),
            "speed": _speeds(_is_headline, "Cycles a byte: back ends and peers"),
            "speed-kernels": _speeds(lambda t: t["kind"] == "kernel", "Cycles a byte: each kernel"),
        },
        plots.speed,
    ),
    Section(
        "bench-python",
        "Python and the command",
        "make bench-python",
        "Microseconds. The commands' times leave out their start-up.",
        {
            "speed-python": _columns(
                {
                    "call": "call",
                    "µs": "microseconds",
                    "yardstick": "yardstick",
                    "its µs": "yardstick_microseconds",
                    "times as long": "ratio",
                }
            )
        },
    ),
    Section(
        "synth",
        "Throughput and area",
        "make synth",
        "Clock rates are nextpnr's estimates and cycles are simulated. Nothing has run on an FPGA.",
        {
            "headline-cores": _columns(
                {"configuration": "config", "LUT": "lut", "Mbit/s": "mbit_s"},
                "The README's figures",
                lambda row: row["family"] == "ecp5" and row["config"] in _HEADLINE_CORES,
            ),
            "synth-ecp5": _columns(_AREA | _RATE | _YIELD, keep=_cores_on("ecp5")),
            "synth-peers": lambda _: _PEERS(PEER_CORES),
            "synth-ice40": _columns(_AREA | _RATE, "iCE40", _cores_on("ice40")),
            "synth-xc7": _columns(_AREA, "Xilinx 7-series, area only", _cores_on("xc7")),
            "synth-systems": _columns(
                {
                    "configuration": "config",
                    "family": "family",
                    "LUT": "lut",
                    "FF": "ff",
                    "MHz": "fmax_mhz",
                },
                "The accelerator",
                lambda row: not row["block_bits"],
            ),
        },
        plots.area,
    ),
    Section(
        "gates",
        "Gate counts",
        "make synth FAMILY=asic",
        "The area of standard cells in two-input NANDs, before layout and with no clock target.",
        {
            "synth-asic": _columns(
                {
                    "configuration": "config",
                    "cells": "cells",
                    "gates": "gates",
                    "in flip-flops": "in_flip_flops",
                }
            )
        },
    ),
    Section(
        "formal",
        "Proofs",
        "make formal",
        "docs/proofs.md gives each family's assumptions.",
        {
            "proofs": _proof_counts,
            "proofs-all": _columns(
                {key: key for key in ("property", "target", "method", "seconds", "result")},
                "Every proof",
                failed=lambda row: not row["passed"],
            ),
        },
        is_check=True,
    ),
    Section(
        "prove-netlists",
        "Netlists",
        "make prove-netlists",
        "What synthesis and export make of each stream core, against its RTL.",
        {
            "prove-netlists": _columns(
                {key: key for key in ("target", "property", "seconds", "result")},
                failed=lambda row: not row["passed"],
            )
        },
        is_check=True,
    ),
    Section(
        "mutate-proofs",
        "Faults against the proofs",
        "make mutate-proofs",
        "Faults planted in the RTL and the C, with no simulation to help.",
        {
            "mutate-proofs": _proof_mutation,
            "mutate-proofs-all": _columns(
                {key: key for key in ("subject", "fault", "status")},
                "Every fault",
                failed=lambda fault: fault["status"] == "survived",
            ),
        },
        is_check=True,
    ),
    Section(
        "cosim",
        "Cosimulation",
        "make",
        "The main cores against SIMD kernels.",
        {"cosim": _SIMULATIONS},
        is_check=True,
    ),
    Section(
        "regress",
        "Regression",
        "make regress",
        "The configurations of its last run.",
        {"regress": _SIMULATIONS},
        is_check=True,
    ),
    Section(
        "coverage",
        "Coverage",
        "make regress",
        "Merged over all configurations.",
        {"coverage": _coverage},
        is_check=True,
    ),
    Section(
        "mutate",
        "Mutation",
        "make mutate",
        "Faults planted in the netlist, against the stream bench.",
        {
            "mutation": _mutation,
            "mutation-uncaught": _columns(
                {"configuration": "config", "fault": "fault", "status": "status"},
                "The faults that were not caught",
                keep=lambda fault: fault["status"] != "caught",
                failed=lambda fault: fault["status"] == "survived",
            ),
        },
        is_check=True,
    ),
    Section(
        "leakage",
        "Leakage",
        "make leakage",
        "A fixed key against random ones, on simulated switching. No device was measured.",
        {
            "leakage": _columns(
                {
                    "configuration": "config",
                    "masks": "masks",
                    "traces": "traces",
                    "cycles": "cycles",
                    "largest t": "largest_t",
                    "threshold": "threshold",
                    "verdict": "verdict",
                },
                failed=lambda row: not row["passed"],
            )
        },
        plots.leakage,
        is_check=True,
    ),
    Section(
        "bench-arm",
        "ARM, counted and modelled",
        "make bench-arm",
        "Instructions executed under qemu, and llvm-mca's cycles for them. Neither is time.",
        {
            "arm-cycles": lambda figures: Table(*arm_tables.cycles_table(figures)),
            "arm-ratios": lambda figures: Table(*arm_tables.comparisons(figures)),
            "arm": lambda figures: Table(
                *arm_tables.instructions_table(figures), "Instructions a byte"
            ),
        },
    ),
    Section(
        "bench-small",
        "The small build",
        "make bench-small",
        "Bytes of code and of stack, and instructions a byte under qemu: counts, not time.",
        {"small": _small_build},
    ),
    Section(
        "cuda",
        "GPU kernels",
        "make cuda",
        "Counted in the compiler's output, not run on a GPU.",
        {
            "cuda-ecb": _columns(
                {
                    "target": "architecture",
                    "kernel": "kernel",
                    "registers": "registers",
                    "instructions a block": "instructions_per_block",
                },
                keep=lambda row: row["mode"] == "ECB encrypt",
            ),
            "cuda": _columns(
                {
                    "target": "architecture",
                    "kernel": "kernel",
                    "mode": "mode",
                    "registers": "registers",
                    "bytes spilled": "spilled_bytes",
                    "instructions a block": "instructions_per_block",
                },
                "Every kernel",
                failed=lambda row: bool(row["spilled_bytes"]),
            ),
        },
    ),
    Section(
        "firmware",
        "Accelerator",
        "make firmware",
        "Cycles for one message on a simulated PicoRV32.",
        {"firmware": _firmware},
    ),
    Section(
        "litex",
        "The accelerator in LiteX",
        "make example-litex",
        "Cycles for one call of the driver on a simulated VexRiscv.",
        {"litex": _columns(litex_example.COLUMNS)},
    ),
    Section(
        "boards",
        "Bitstreams",
        "make bitstream BOARD=...",
        "nextpnr's figures. No bitstream has run on a board.",
        {
            "boards": _columns(
                {
                    "board": "board",
                    "logic cells": "logic_cells",
                    "of": "logic_cells_available",
                    "clock, MHz": "clock_mhz",
                    "reaches, MHz": "fmax_mhz",
                }
            )
        },
    ),
]
