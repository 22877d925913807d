"""Yosys, nextpnr and the packer on one board."""

from dataclasses import asdict, dataclass
from pathlib import Path

from gemel_base.cache import cached
from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.tools import run_tool
from gemel_base.workspace import Workspace, write_whole
from gemel_base.yosys import yosys
from gemel_fpga import flow
from gemel_fpga.boards import OPTIONAL_PINS, TOP, Board
from gemel_fpga.families import FAMILIES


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


def _build(board: Board, design: Design, folder: Path) -> flow.Routed:
    family = FAMILIES[board.family]
    pins = ((port, *place.partition(" ")[::2]) for port, place in board.pins.items())
    (folder / family.pin_file).write_text("".join(family.constrain(*pin) for pin in pins))

    script = [
        design.module.read_slang(folder),
        *(f"delete -port {TOP}/{port}" for port in OPTIONAL_PINS if port not in board.pins),
        f"{family.synthesize} -top {TOP} -json netlist.json",
    ]
    yosys("; ".join(script), folder, title="[1/3] Synthesis")

    flags = [*family.nextpnr_files.split(), "--freq", str(board.clock_mhz), *board.device]
    routed = flow.route(family, flags, folder, "[2/3] Place and route")
    require_timing(board, routed)

    pack = [*family.pack.split(), *board.packer]
    run_tool(pack, folder / "pack.log", title="[3/3] Packing")
    return routed


def build(workspace: Workspace, board: Board) -> Bitstream:
    family, home = FAMILIES[board.family], board.folder(workspace)
    path = home / family.bitstream
    # So that a failed build cannot leave an older bitstream looking current.
    path.unlink(missing_ok=True)
    design = board.design()
    key = flow.cache_key(family, board, design.module)
    with cached(home / "work", key, lambda folder: asdict(_build(board, design, folder))) as entry:
        write_whole(path, (entry.folder / family.bitstream).read_bytes())
    routed = flow.Routed(**entry.value)
    return Bitstream(
        board.name,
        str(path.relative_to(workspace.build.parent)),
        routed.logic_cells,
        routed.logic_cells_available,
        board.clock_mhz,
        round(routed.fmax_mhz, 1),
    )
