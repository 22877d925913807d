"""`make bitstream`, `make program` and `make sim-board`, on the board that BOARD names."""

import subprocess
import sys
from dataclasses import asdict

from fpga.boards import Board, bitstream, board, simulator
from tools import variables
from tools.command import require_tool, run_main
from tools.reports import read_report, write_report


def make_bitstream(chosen: Board) -> str:
    built = bitstream.build(chosen)
    others = [row for row in read_report("boards") or [] if row["board"] != built.board]
    write_report("boards", sorted([*others, asdict(built)], key=lambda row: row["board"]))
    print(
        f"{built.path}: {built.logic_cells} of {built.logic_cells_available} logic cells; "
        f"timing met, {built.fmax_mhz} MHz against the board's {built.clock_mhz:g}",
        flush=True,
    )
    return built.path


def program(chosen: Board) -> int:
    flash = ["--write-flash"] * variables.switch("FLASH")
    loader = require_tool("openFPGALoader", "install it (on Debian: apt install openfpgaloader)")
    flags = ["--board", chosen.programmer, *flash]
    return subprocess.run([loader, *flags, make_bitstream(chosen)]).returncode


def main() -> int:
    chosen = board(variables.text("BOARD"))
    if sys.argv[1] == "program":
        return program(chosen)
    if sys.argv[1] == "simulate":
        return simulator.serve(chosen, variables.text("PORT"))
    make_bitstream(chosen)
    return 0


if __name__ == "__main__":
    run_main(main)
