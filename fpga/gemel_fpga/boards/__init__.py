"""The boards: one small description each, in fpga/boards/."""

from dataclasses import dataclass, field
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.loading import gemel_description, load
from gemel_base.errors import UsageError
from gemel_base.toml import check_table, read_toml
from gemel_base.workspace import ROOT, Workspace
from gemel_fpga.families import FAMILIES

FOLDER = ROOT / "fpga/boards"
TOP = "gemel_board"
REQUIRED_PINS = ("clk_i", "rx_i", "tx_o", "led_pass_o")
OPTIONAL_PINS = ("led_fail_o", "high_o")

_MAX_BAUD_ERROR = 0.02
# openFPGALoader reaches these boards through a bootloader, as it does those named *_dfu.
_BOOTLOADED = ("orangeCrab",)
_REQUIRED_KEYS = {
    "family": str,
    "device": list[str],
    "programmer": str,
    "clock_hz": int,
    "pins": dict[str, str],
}
_KEYS = _REQUIRED_KEYS | {
    "parameters": dict[str, int],
    "packer": list[str],
    "baud": int,
    "note": str,
}


@dataclass(frozen=True)
class Board:
    name: str
    family: str
    device: list[str]  # nextpnr's flags
    programmer: str  # openFPGALoader's name for the board
    clock_hz: int
    pins: dict[str, str]  # a port of gemel_board: its pin, and optionally an I/O standard
    parameters: dict[str, int] = field(default_factory=dict)
    packer: list[str] = field(default_factory=list)  # the packer's flags
    baud: int = 1_000_000
    note: str = ""  # what its user must know

    def folder(self, workspace: Workspace) -> Path:
        return workspace.build / "boards" / self.name

    @property
    def loads_only_from_flash(self) -> bool:
        """An iCE40 has no JTAG, so openFPGALoader writes its flash even when not asked to."""
        has_bootloader = self.programmer in _BOOTLOADED or self.programmer.endswith("_dfu")
        return self.family == "ice40" or has_bootloader

    @property
    def clock_mhz(self) -> float:
        return self.clock_hz / 1e6

    @property
    def cycles_per_bit(self) -> int:
        return round(self.clock_hz / self.baud)

    def design(self, cycles_per_bit: int | None = None) -> Design:
        timing = {"CYCLES_PER_BIT": cycles_per_bit or self.cycles_per_bit}
        return load(self.name, gemel_description(TOP, self.parameters | timing))


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def _problem(board: Board) -> str | None:
    if board.family not in FAMILIES:
        return f"family must be one of {', '.join(FAMILIES)}"
    if not set(REQUIRED_PINS) <= set(board.pins) <= {*REQUIRED_PINS, *OPTIONAL_PINS}:
        return f"pins needs {', '.join(REQUIRED_PINS)}, and may have {', '.join(OPTIONAL_PINS)}"
    if board.clock_hz <= 0 or board.baud <= 0:
        return "clock_hz and baud must be above zero"
    if "CYCLES_PER_BIT" in board.parameters:
        return "CYCLES_PER_BIT follows from clock_hz and baud; set those"
    error = abs(board.cycles_per_bit * board.baud / board.clock_hz - 1)
    if board.cycles_per_bit < 4 or error > _MAX_BAUD_ERROR:
        return f"clock_hz must be 4 or more times {board.baud} baud, to within 2%; set baud"
    return None


def read(path: Path) -> Board:
    board = Board(path.stem, **check_table(read_toml(path), str(path), _KEYS, _REQUIRED_KEYS))
    if problem := _problem(board):
        raise UsageError(f"{path}: {problem}")
    return board


def board(name: str) -> Board:
    """By a name that the user may have typed."""
    for known in names():
        if known.lower().replace("-", "") == "".join(filter(str.isalnum, name.lower())):
            return read(FOLDER / f"{known}.toml")
    problem = f"unknown board {name!r}" if name else "BOARD is not set"
    raise UsageError(f"{problem}; choose from {', '.join(names())}")
