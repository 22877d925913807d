"""Runs the FPGA tools: what `make synth` and `make bitstream` share."""

import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from fpga.families import Family
from tools import ROOT
from tools.command import UsageError, require_tool

_HEARTBEAT_SECONDS = 30


@dataclass(frozen=True)
class Routed:
    logic_cells: int
    logic_cells_available: int
    fmax_mhz: float  # of the slowest clock; zero if nextpnr timed none

    @staticmethod
    def read(report: Path, family: Family) -> "Routed":
        found = json.loads(report.read_text())
        cells = found["utilization"][family.logic_cell]
        fmax = min((clock["achieved"] for clock in found["fmax"].values()), default=0.0)
        return Routed(cells["used"], cells["available"], fmax)


def _lines(log: Path) -> list[str]:
    return [line.strip() for line in log.read_text(errors="replace").strip().split("\n")]


def _show_progress(tool: subprocess.Popen[bytes], log: Path) -> None:
    live, start = sys.stdout.isatty(), time.monotonic()
    while True:
        try:
            tool.wait(1 if live else _HEARTBEAT_SECONDS)
            break
        except subprocess.TimeoutExpired:
            line = f"  {time.monotonic() - start:4.0f} s  {_lines(log)[-1][:68]}"
            print(f"{line}\033[K" if live else line, end="\r" if live else "\n", flush=True)
    if live:
        print("\033[K", end="")


def run_tool(command: Sequence[str], log: Path, cwd: Path = ROOT, title: str = "") -> None:
    """With a title, show the end of the log for as long as the tool runs."""
    command = [require_tool(command[0]), *command[1:]]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=cwd, stdout=output, stderr=output) as tool,
    ):
        if title:
            print(f"{title} ({log.relative_to(ROOT)})", flush=True)
            _show_progress(tool, log)
    if tool.returncode:
        cause = next((line for line in _lines(log) if "error:" in line.lower()), _lines(log)[-1])
        raise UsageError(f"{Path(command[0]).name} failed: {cause} (see {log})")


def route(family: Family, flags: Sequence[str], folder: Path, title: str = "") -> Routed:
    """Place and route folder/netlist.json."""
    options = "--json netlist.json --report report.json --seed 1 --timing-allow-fail"
    # The WebAssembly tools see only the folder that they run in.
    run_tool([family.nextpnr, *options.split(), *flags], folder / "nextpnr.log", folder, title)
    return Routed.read(folder / "report.json", family)


def fingerprint(settings: object, files: Iterable[Path]) -> str:
    """Changes with the settings, the files, this flow or the pinned tools."""
    flow = [Path(__file__), Path(__file__).with_name("families.py")]
    toolsets = [ROOT / f"tools/toolsets/{name}.txt" for name in ("hdl", "pnr")]
    texts = [path.read_bytes() for path in (*files, *flow, *toolsets)]
    return hashlib.sha256(repr((settings, texts)).encode()).hexdigest()[:16]
