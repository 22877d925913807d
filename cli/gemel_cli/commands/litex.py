"""`make example-litex`: checks all that the example's firmware reports, or boots the user's."""

from functools import partial
from pathlib import Path
from typing import Any

from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_cli.settings import Settings
from gemel_fpga.litex_example import COLUMNS
from gemel_fpga.litex_example.checks import run
from gemel_fpga.litex_example.expected import TIMED, bare_cycles, expected_reports, timed_on
from gemel_fpga.litex_example.simulation import System, machine_of
from gemel_verif.firmware.program import Reports, cycles, differences, reports_in

# The bus that keeps up with the cores, LiteX's default one, and one with its AXI-Lite adapter.
SYSTEMS = (
    System("wishbone", 128, with_library=True),
    System("wishbone", 32),
    System("axi-lite", 64, dma=False),
)
QUICK_SYSTEMS = (System("wishbone", 128),)
# Checked, and left out of the table.
UNTIMED_SYSTEMS = (System("axi-lite", 64, parameters={"MASKED": 1, "KMAC": 1}),)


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


def _boot_figures(found: Reports) -> str:
    size = int.from_bytes(found["first image bytes"], "little")
    return (
        f"the ROM verified {size:,} bytes in {cycles(found, 'first verify'):,} cycles, decrypted "
        f"them in {cycles(found, 'first decrypt'):,}, and refused each changed image"
    )


def _boot(settings: Settings, files: list[Path]) -> int:
    """Fails unless `main` returns zero."""
    system = System("wishbone", 128, parameters=settings.parameters())
    settings.refuse_the_rest("with FIRMWARE")
    for path in files:
        if not path.is_file():
            raise UsageError(f"FIRMWARE: there is no file {path}")
    with machine_of(settings.workspace, system) as machine:
        firmware = machine.compile([path.resolve() for path in files], "-Wno-error")
        print(output := machine.run(firmware), end="")
    return int(reports_in(output).get("exit status") != bytes(4))


def example(settings: Settings) -> int:
    if files := settings.paths("FIRMWARE"):
        return _boot(settings, files)
    quick, runner = settings.switch("QUICK"), settings.runner()
    settings.refuse_the_rest("without FIRMWARE")
    systems, rows, checks = QUICK_SYSTEMS if quick else SYSTEMS + UNTIMED_SYSTEMS, [], 0
    print(
        f"Simulating {', '.join(map(str, systems))}; logs are in build/example-litex.", flush=True
    )
    for system, found in zip(systems, runner.map(partial(run, settings.workspace), systems)):
        expected = expected_reports(system)
        if wrong := differences(found, expected):
            print(*(f"{system}: {line}" for line in wrong), sep="\n")
            return 1
        if system.dma:
            print(f"{system}: {_boot_figures(found)}")
        if system not in UNTIMED_SYSTEMS:
            rows += [_row(system, found, algorithm) for algorithm in timed_on(system)]
        checks += len(expected)
    if not quick:
        write_report(settings.workspace, "litex", rows)
    print(
        format_table(list(COLUMNS), ([row[key] or "-" for key in COLUMNS.values()] for row in rows))
    )
    print(f"example-litex: {checks} checks passed on a simulated VexRiscv; figures are cycles")
    return 0
