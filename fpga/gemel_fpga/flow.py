"""Place and route: what `make synth` and `make bitstream` share."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gemel_base.cache import Snapshot
from gemel_base.tools import identity, run_tool
from gemel_fpga.families import Family

_CODE = Snapshot.of_code(Path(__file__).parent)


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


def route(family: Family, flags: Sequence[str], folder: Path, title: str = "") -> Routed:
    """Place and route folder/netlist.json."""
    options = "--json netlist.json --report report.json --seed 1 --timing-allow-fail"
    # The WebAssembly tools see only the folder that they run in.
    run_tool([family.nextpnr, *options.split(), *flags], log := folder / "nextpnr.log", title=title)
    routed = Routed.read(folder / "report.json", family)
    if "--no-route" not in flags:
        return routed
    # The estimate after placement is in the log alone.
    rates = re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", log.read_text())
    return replace(routed, fmax_mhz=min(map(float, rates), default=0.0))


def cache_key(family: Family | None, *inputs: object) -> list[object]:
    """It changes with the inputs, this flow and the tools."""
    routing = (family.nextpnr, family.pack.split()[0]) if family else ()
    return [*inputs, identity("yosys", "yosys-abc", *routing), _CODE]
