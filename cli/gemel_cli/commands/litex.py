"""`make example-litex`: checks all that the firmware reports, and prints its cycles."""

from functools import partial
from typing import Any

from gemel_base.reports import format_table, write_report
from gemel_cli.settings import Settings
from gemel_fpga.litex_example import COLUMNS
from gemel_fpga.litex_example.expected import TIMED, bare_cycles, expected_reports
from gemel_fpga.litex_example.simulation import System, run
from gemel_verif.firmware.program import Reports, cycles, differences

# The bus that keeps up with the cores, LiteX's default one, and one with its AXI-Lite adapter.
SYSTEMS = (
    System("wishbone", 128, with_library=True),
    System("wishbone", 32),
    System("axi-lite", 64, dma=False),
)
QUICK_SYSTEMS = (System("wishbone", 128),)


def _row(system: System, found: Reports, algorithm: str) -> dict[str, Any]:
    runs = {"software": system.with_library, "registers": True}
    runs |= dict.fromkeys(("cold", "warm"), system.dma)
    timed = {run: cycles(found, f"{algorithm} {run}") if runs[run] else None for run in runs}
    bare = bare_cycles(algorithm)
    return {
        "bus": str(system),
        "algorithm": algorithm,
        "bytes": TIMED[algorithm][0],
        **timed,
        "bare": bare,
        "share": timed["warm"] and f"{100 * bare // timed['warm']}%",
    }


def example(settings: Settings) -> int:
    quick, runner = settings.switch("QUICK"), settings.runner()
    systems, rows, checks = QUICK_SYSTEMS if quick else SYSTEMS, [], 0
    print(
        f"Simulating {', '.join(map(str, systems))}; logs are in build/example-litex.", flush=True
    )
    for system, found in zip(systems, runner.map(partial(run, settings.workspace), systems)):
        expected = expected_reports(system.dma, system.with_library)
        if wrong := differences(found, expected):
            print(*(f"{system}: {line}" for line in wrong), sep="\n")
            return 1
        rows += [_row(system, found, algorithm) for algorithm in TIMED]
        checks += len(expected)
    if not quick:
        write_report(settings.workspace, "litex", rows)
    print(
        format_table(list(COLUMNS), ([row[key] or "-" for key in COLUMNS.values()] for row in rows))
    )
    print(f"example-litex: {checks} checks passed on a simulated VexRiscv; figures are cycles")
    return 0
