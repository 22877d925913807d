"""Yosys, nextpnr and the packer on one board."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from fpga import flow
from fpga.boards import OPTIONAL_PINS, TOP, Board
from fpga.families import FAMILIES
from tools import ROOT
from tools.command import UsageError


@dataclass(frozen=True)
class Bitstream:
    board: str
    path: str  # from the repository's root
    logic_cells: int
    logic_cells_available: int
    clock_mhz: float
    fmax_mhz: float


def require_timing(board: Board, routed: flow.Routed) -> None:
    if routed.fmax_mhz < board.clock_mhz:
        reached = f"{routed.fmax_mhz:.1f} MHz, and {board.name} runs at {board.clock_mhz:g}"
        raise UsageError(f"timing is not met: {reached}")


def _build(board: Board) -> Bitstream:
    family, folder = FAMILIES[board.family], board.folder
    pins = ((port, *place.partition(" ")[::2]) for port, place in board.pins.items())
    (folder / family.pin_file).write_text("".join(family.constrain(*pin) for pin in pins))

    script = [
        board.config().read_slang(),
        *(f"delete -port {TOP}/{port}" for port in OPTIONAL_PINS if port not in board.pins),
        f"{family.synthesize} -top {TOP} -json {folder.relative_to(ROOT)}/netlist.json",
    ]
    flow.run_tool(["yosys", "-p", "; ".join(script)], folder / "yosys.log", title="[1/3] Synthesis")

    flags = [*family.nextpnr_files.split(), "--freq", str(board.clock_mhz), *board.device]
    routed = flow.route(family, flags, folder, "[2/3] Place and route")
    require_timing(board, routed)

    pack = [*family.pack.split(), *board.packer]
    flow.run_tool(pack, folder / "pack.log", folder, "[3/3] Packing")
    return Bitstream(
        board.name,
        str((folder / family.bitstream).relative_to(ROOT)),
        routed.logic_cells,
        routed.logic_cells_available,
        board.clock_mhz,
        round(routed.fmax_mhz, 1),
    )


def build(board: Board) -> Bitstream:
    """A bitstream is kept until the board, the sources, the flow or the tools change."""
    fingerprint = flow.fingerprint(board, [*board.config().sources, Path(__file__)])
    record = board.folder / f"built-{fingerprint}.json"
    bitstream = board.folder / FAMILIES[board.family].bitstream

    if not (record.exists() and bitstream.exists()):
        board.folder.mkdir(parents=True, exist_ok=True)
        # So that a failed build cannot leave an older bitstream looking current.
        for stale in (bitstream, *board.folder.glob("built-*.json")):
            stale.unlink(missing_ok=True)
        record.write_text(json.dumps(asdict(_build(board))))
    return Bitstream(**json.loads(record.read_text()))
