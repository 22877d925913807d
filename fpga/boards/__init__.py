"""The boards: one small description each, in this folder."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from fpga.families import FAMILIES
from tools import BUILD
from tools.command import UsageError
from tools.configs import Config

FOLDER = Path(__file__).parent
TOP = "gemel_board"
REQUIRED_PINS = ("clk_i", "rx_i", "tx_o", "led_pass_o")
OPTIONAL_PINS = ("led_fail_o", "high_o")

_MAX_BAUD_ERROR = 0.02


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

    @property
    def folder(self) -> Path:
        return BUILD / "boards" / self.name

    @property
    def clock_mhz(self) -> float:
        return self.clock_hz / 1e6

    @property
    def cycles_per_bit(self) -> int:
        return round(self.clock_hz / self.baud)

    def config(self, cycles_per_bit: int | None = None) -> Config:
        timing = {"CYCLES_PER_BIT": cycles_per_bit or self.cycles_per_bit}
        return Config(self.name, TOP, self.parameters | timing)


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def _problem(board: Board) -> str | None:
    if board.family not in FAMILIES:
        return f"family must be one of {', '.join(FAMILIES)}"
    if not set(REQUIRED_PINS) <= set(board.pins) <= {*REQUIRED_PINS, *OPTIONAL_PINS}:
        return f"pins needs {', '.join(REQUIRED_PINS)}, and may have {', '.join(OPTIONAL_PINS)}"
    error = abs(board.cycles_per_bit * board.baud / board.clock_hz - 1)
    if board.cycles_per_bit < 4 or error > _MAX_BAUD_ERROR:
        return f"clock_hz must be 4 or more times {board.baud} baud, to within 2%; set baud"
    return None


def read(path: Path) -> Board:
    try:
        board = Board(path.stem, **tomllib.loads(path.read_text(encoding="utf-8-sig")))
        problem = _problem(board)
    except (tomllib.TOMLDecodeError, TypeError, ZeroDivisionError) as error:
        problem = str(error).removeprefix("Board.__init__() ")
    if problem:
        raise UsageError(f"{path}: {problem}")
    return board


def board(name: str) -> Board:
    """By a name that the user may have typed."""
    for known in names():
        if known.lower().replace("-", "") == "".join(filter(str.isalnum, name.lower())):
            return read(FOLDER / f"{known}.toml")
    problem = f"unknown board {name!r}" if name else "BOARD is not set"
    raise UsageError(f"{problem}; choose from {', '.join(names())}")
