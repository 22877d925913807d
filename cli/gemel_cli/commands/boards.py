"""Builds a board's bitstream, loads it, or simulates the board."""

import subprocess
from dataclasses import asdict

from gemel_base.errors import UsageError
from gemel_base.reports import reading_report, write_report
from gemel_base.tools import require_tool
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_fpga.boards import Board, board, simulator
from gemel_fpga.boards.bitstream import build


def _make_bitstream(settings: Settings, chosen: Board) -> str:
    workspace = settings.workspace
    provide(settings, "yosys")
    if chosen.note:
        print(f"Note: {chosen.note}", flush=True)
    built = build(workspace, chosen)
    with reading_report(workspace, "boards") as earlier:
        rows = {row["board"]: row for row in [*(earlier or []), asdict(built)]}
        write_report(workspace, "boards", [rows[name] for name in sorted(rows)])
    print(
        f"{built.path}: {built.logic_cells} of {built.logic_cells_available} logic cells; "
        f"timing met, {built.fmax_mhz} MHz against the board's {built.clock_mhz:g}",
        flush=True,
    )
    return built.path


def bitstream(settings: Settings) -> int:
    _make_bitstream(settings, board(settings.text("BOARD")))
    return 0


def program(settings: Settings) -> int:
    chosen = board(settings.text("BOARD"))
    flags = ["--board", chosen.programmer]
    if settings.switch("FLASH"):
        flags.append("--write-flash")
    elif chosen.loads_only_from_flash:
        raise UsageError(
            f"{chosen.name} can be programmed only through its flash, and what that holds "
            "would be lost; FLASH=1 allows it"
        )
    loader = require_tool("openFPGALoader", "install it (on Debian: apt install openfpgaloader)")
    return subprocess.run([loader, *flags, _make_bitstream(settings, chosen)]).returncode


def simulate(settings: Settings) -> int:
    provide(settings, "verilator")
    return simulator.serve(settings.workspace, board(settings.text("BOARD")), settings.text("PORT"))
