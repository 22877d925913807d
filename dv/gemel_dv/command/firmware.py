"""`make firmware`: checks all that the firmware reports, and prints what the hardware buys."""

from gemel_dv.base.reports import format_table, write_report
from gemel_dv.command.settings import Settings
from gemel_verif.firmware import simulation
from gemel_verif.firmware.expected import MESSAGE, TIMED, expected_reports


def firmware(settings: Settings) -> int:
    found, expected = simulation.run(settings.workspace), expected_reports()
    wrong = [name for name in expected if found.get(name) != expected[name]]
    for name in wrong:
        reported = found[name][:32].hex() if name in found else "nothing"
        print(f"firmware: {name}: expected {expected[name][:32].hex()}, got {reported}")
    if wrong:
        return 1

    def cycles(name: str, way: str) -> int:
        return int.from_bytes(found[f"{name} {way} cycles"], "little")

    rows = [
        (name, len(MESSAGE), cycles(name, "software"), cycles(name, "hardware")) for name in TIMED
    ]
    fields = ("algorithm", "bytes", "software_cycles", "accelerator_cycles")
    write_report(settings.workspace, "firmware", [dict(zip(fields, row)) for row in rows])
    header = ("algorithm", "bytes", "portable C, cycles", "accelerator, cycles", "speed-up")
    print(format_table(header, [(*row, f"{row[2] / row[3]:.0f}x") for row in rows]))
    print(f"firmware: {len(expected)} checks passed on a simulated PicoRV32")
    return 0
