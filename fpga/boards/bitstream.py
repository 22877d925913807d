"""Yosys, nextpnr and the packer on one board."""

import hashlib
import json
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from fpga.boards import OPTIONAL_PINS, TOP, Board
from fpga.boards.families import FAMILIES
from tools import ROOT
from tools.command import UsageError, require_tool

_HEARTBEAT_SECONDS = 30


@dataclass(frozen=True)
class Bitstream:
    board: str
    path: str  # from the repository's root
    logic_cells: int
    logic_cells_available: int
    clock_mhz: float
    fmax_mhz: float


def _last_line(log: Path, prefix: str = "") -> str:
    lines = [line.strip() for line in log.read_text(errors="replace").splitlines()]
    return next((line for line in reversed(lines) if line and line.startswith(prefix)), "")


def _stage(title: str, command: list[str], log: Path, cwd: Path) -> None:
    """Runs one tool, and shows the end of its log for as long as it takes."""
    print(f"{title} ({log.relative_to(ROOT)})", flush=True)
    live, start = sys.stdout.isatty(), time.monotonic()
    command = [require_tool(command[0]), *command[1:]]
    with log.open("w") as output:
        tool = subprocess.Popen(command, cwd=cwd, stdout=output, stderr=output)
    with tool:
        while True:
            try:
                tool.wait(1 if live else _HEARTBEAT_SECONDS)
                break
            except subprocess.TimeoutExpired:
                line = f"  {time.monotonic() - start:4.0f} s  {_last_line(log)[:68]}"
                print(f"{line}\033[K" if live else line, end="\r" if live else "\n", flush=True)
    if live:
        print("\033[K", end="")
    if tool.returncode:
        cause = _last_line(log, "ERROR") or _last_line(log)
        raise UsageError(f"{Path(command[0]).name} failed: {cause} (see {log})")


def timing(board: Board, report: Path) -> float:
    """The routed design's highest clock rate in MHz, which must reach the board's."""
    clocks = json.loads(report.read_text())["fmax"].values()
    fmax: float = min((clock["achieved"] for clock in clocks), default=0.0)
    if fmax * 1e6 < board.clock_hz:
        needed = board.clock_hz / 1e6
        raise UsageError(f"timing is not met: {fmax:.1f} MHz, and {board.name} runs at {needed:g}")
    return fmax


def _build(board: Board) -> Bitstream:
    family, folder = FAMILIES[board.family], board.folder
    pins = ((port, *place.partition(" ")[::2]) for port, place in board.pins.items())
    (folder / family.pin_file).write_text("".join(family.constrain(*pin) for pin in pins))

    script = [
        board.config().read_slang(),
        *(f"delete -port {TOP}/{port}" for port in OPTIONAL_PINS if port not in board.pins),
        f"{family.synthesize} -top {TOP} -json {folder.relative_to(ROOT)}/netlist.json",
    ]
    _stage("[1/3] Synthesis", ["yosys", "-p", "; ".join(script)], folder / "yosys.log", ROOT)

    # The WebAssembly tools see only the folder that they run in.
    options = "--json netlist.json --report report.json --seed 1 --timing-allow-fail --freq"
    nextpnr = [*f"{family.place_and_route} {options} {board.clock_hz / 1e6}".split(), *board.device]
    _stage("[2/3] Place and route", nextpnr, folder / "nextpnr.log", folder)
    fmax = timing(board, folder / "report.json")

    _stage("[3/3] Packing", [*family.pack.split(), *board.packer], folder / "pack.log", folder)
    cells = json.loads((folder / "report.json").read_text())["utilization"][family.logic_cell]
    path = str((folder / family.bitstream).relative_to(ROOT))
    return Bitstream(
        board.name, path, cells["used"], cells["available"], board.clock_hz / 1e6, round(fmax, 1)
    )


def build(board: Board) -> Bitstream:
    """A bitstream is kept until the board, the sources, this flow or the tools change."""
    flow = [Path(__file__), Path(__file__).with_name("families.py")]
    toolsets = [ROOT / f"tools/toolsets/{name}.txt" for name in ("hdl", "pnr")]
    texts = [path.read_text() for path in (*board.config().sources, *flow, *toolsets)]
    fingerprint = hashlib.sha256(repr((board, texts)).encode()).hexdigest()
    record = board.folder / f"built-{fingerprint[:16]}.json"
    bitstream = board.folder / FAMILIES[board.family].bitstream

    if not (record.exists() and bitstream.exists()):
        board.folder.mkdir(parents=True, exist_ok=True)
        # So that a failed build cannot leave an older bitstream looking current.
        for stale in (bitstream, *board.folder.glob("built-*.json")):
            stale.unlink(missing_ok=True)
        record.write_text(json.dumps(asdict(_build(board))))
    return Bitstream(**json.loads(record.read_text()))
