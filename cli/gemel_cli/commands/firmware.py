"""`make firmware`: checks all that the firmware reports, and prints what the hardware buys."""

from gemel_base.reports import format_table, write_report
from gemel_cli.settings import Settings
from gemel_verif.firmware import simulation
from gemel_verif.firmware.expected import MESSAGE, TIMED, expected_reports
from gemel_verif.firmware.program import cycles, differences


def firmware(settings: Settings) -> int:
    found, expected = simulation.run(settings.workspace), expected_reports()
    if wrong := differences(found, expected):
        print(*(f"firmware: {line}" for line in wrong), sep="\n")
        return 1
    rows = [
        (name, len(MESSAGE), cycles(found, f"{name} software"), cycles(found, f"{name} hardware"))
        for name in TIMED
    ]
    fields = ("algorithm", "bytes", "software_cycles", "accelerator_cycles")
    write_report(settings.workspace, "firmware", [dict(zip(fields, row)) for row in rows])
    header = ("algorithm", "bytes", "portable C, cycles", "accelerator, cycles", "speed-up")
    print(format_table(header, [(*row, f"{row[2] / row[3]:.0f}x") for row in rows]))
    print(f"firmware: {len(expected)} checks passed on a simulated PicoRV32")
    return 0
