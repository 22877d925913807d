"""What the report shows of each file in build/reports."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gemel_bench import arm_tables, cuda_times, sweep
from gemel_bench.times import comparisons
from gemel_cli.report import plots, tables
from gemel_cli.report.peers import PEER_CORES
from gemel_cli.report.tables import columns, only, with_xc7
from gemel_cli.report.view import Section, Table
from gemel_fpga import litex_example

_HEADLINE_CORES = ("lsh-256", "lsh-256-interleaved", "lsh-512", "sha3-256", "hight-ctr-fast")


def _cores_on(family: str) -> Callable[[Any], bool]:
    return lambda row: row["family"] == family and bool(row["block_bits"])


def _omitting(*words: str) -> Callable[[Sequence[object]], bool]:
    return lambda row: not any(word in str(cell) for word in words for cell in row)


def _arm_ratios(figures: Any) -> Table:
    return Table(*arm_tables.comparisons(figures))


def _gpu_table(name: str, figures: Any) -> Table:
    return Table(*cuda_times.table(name, figures))


_GPU_KERNELS = {name: name for name in ("kernel", "mode", "registers", "instructions")}
_SIMULATIONS = columns(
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
_GATES = {"configuration": "config", "gates": "gates", "in flip-flops": "in_flip_flops"}
_IN_THE_MANUAL = "The manual's figures"
_PEERS = columns({"core": "config", "LUT": "lut"} | _RATE | _YIELD, "Other open cores")

SECTIONS = [
    Section(
        "bench",
        "Software speed",
        "make bench",
        "Timed through the public C API, beside the peers. Ratios are times as fast.",
        {
            "headline-speed": tables.headline_speeds,
            "speed-ratios": lambda timings: Table(*comparisons(timings)),
            "speed": tables.speeds(tables.is_headline, "Cycles a byte: back ends and peers"),
            "speed-kernels": tables.speeds(
                lambda t: t["kind"] == "kernel", "Cycles a byte: each kernel"
            ),
        },
        plots.speed,
    ),
    Section(
        "bench-sweep",
        "Odd sizes and small updates",
        "make bench",
        "Cycles a byte. A job that ends in by-N takes its message in updates of N bytes.",
        {"speed-sweep": lambda timings: Table(*sweep.comparisons(timings))},
    ),
    Section(
        "bench-python",
        "Python and the command",
        "make bench-python",
        "Microseconds. The commands' times leave out their start-up.",
        {
            "speed-python": columns(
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
            "headline-cores": columns(
                {"configuration": "config", "LUT": "lut", "Mbit/s": "mbit_s"},
                _IN_THE_MANUAL,
                lambda row: row["family"] == "ecp5" and row["config"] in _HEADLINE_CORES,
            ),
            "synth-ecp5": with_xc7(columns(_AREA | _RATE | _YIELD, keep=_cores_on("ecp5"))),
            "synth-placed": with_xc7(
                columns(_AREA | _RATE, "Placed, not routed", _cores_on("ecp5-placed"))
            ),
            "synth-peers": lambda _: _PEERS(PEER_CORES),
            "synth-ice40": columns(_AREA | _RATE, "iCE40", _cores_on("ice40")),
            "synth-xc7": columns(_AREA, "Xilinx 7-series, area only", _cores_on("xc7")),
            "synth-systems": columns(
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
            "gates": columns(_GATES | {"cells": "cells"}),
            "synth-asic": columns(_GATES, _IN_THE_MANUAL),
        },
    ),
    Section(
        "formal",
        "Proofs",
        "make formal",
        "docs/proofs.md gives each family's assumptions.",
        {
            "proofs": tables.proof_counts,
            "proofs-all": columns(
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
            "prove-netlists": columns(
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
            "mutate-proofs": tables.proof_mutation,
            "mutate-proofs-all": columns(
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
        {"coverage": tables.coverage},
        is_check=True,
    ),
    Section(
        "mutate",
        "Mutation",
        "make mutate",
        "Faults planted in the netlist, against the stream bench.",
        {
            "mutation": tables.mutation,
            "mutation-total": only(tables.mutation, lambda row: row[0] == "all", _IN_THE_MANUAL),
            "mutation-uncaught": columns(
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
            "leakage": columns(
                {
                    "configuration": "config",
                    "masks": "masks",
                    "traces": "traces",
                    "cycles": "cycles",
                    "largest t": "largest_t",
                    "t between blocks": "between_blocks",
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
            "arm-all-ratios": _arm_ratios,
            "arm-ratios": only(
                _arm_ratios, _omitting("against general", "against SHA-"), _IN_THE_MANUAL
            ),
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
        {
            "small-all": tables.small_build,
            "small": only(tables.small_build, _omitting("CBC", "CFB"), _IN_THE_MANUAL),
        },
    ),
    Section(
        "bench-cuda",
        "GPU speed",
        "make bench-cuda",
        "The best of several calls. Each result was compared with the CPU's.",
        {f"cuda-{name}": partial(_gpu_table, name) for name in cuda_times.TABLES},
    ),
    Section(
        "cuda",
        "GPU kernels",
        "make cuda",
        "Counted in the compiler's output, not timed.",
        {
            "cuda-kernels": columns(
                _GPU_KERNELS,
                keep=lambda row: row["architecture"] == "sm_90" and row["mode"] in ("CTR", "hash"),
            ),
            "cuda": columns(
                {"target": "architecture", **_GPU_KERNELS, "bytes spilled": "spilled_bytes"},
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
        {"firmware": tables.firmware},
    ),
    Section(
        "litex",
        "The accelerator in LiteX",
        "make example-litex",
        "Cycles for one call of the driver on a simulated VexRiscv.",
        {"litex": columns(litex_example.COLUMNS)},
    ),
    Section(
        "boards",
        "Bitstreams",
        "make bitstream BOARD=...",
        "nextpnr's figures. No bitstream has run on a board.",
        {
            "boards": columns(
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
