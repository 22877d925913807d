"""The area of one design in gate equivalents, for the standard cells of a Liberty file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gemel_base.cache import cached
from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.workspace import Workspace
from gemel_base.yosys import yosys
from gemel_fpga import flow

OSU_CELLS = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")

# `amap` maps for area alone, and gives a twentieth less than ABC's usual script.
_MAP = (
    "synth -flatten -noabc; dfflibmap -liberty cells.lib; "
    "abc -liberty cells.lib -script +strash;dch;amap,-m; opt_clean; "
    "tee -q -o cells.json stat -liberty cells.lib -json"
)
_NAND = "module nand2 (input a, b, output y); assign y = ~(a & b); endmodule\n"


@dataclass(frozen=True)
class Gates:
    gates: int  # the area, in two-input NANDs
    in_flip_flops: int


def read_liberty(path: Path) -> str:
    if path == OSU_CELLS and not path.exists():
        raise UsageError("install Debian's qflow-tech-osu018, or name a Liberty file of your own")
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _areas(read: str, folder: Path) -> tuple[float, float]:
    """Of all the cells, and of those that hold state."""
    yosys(f"{read}; {_MAP}", folder)
    found = json.loads((folder / "cells.json").read_text())["design"]
    if unmapped := [kind for kind in found["num_cells_by_type"] if kind.startswith("$")]:
        raise UsageError(f"the Liberty file has no cell that Yosys can use for {unmapped[0]}")
    return found.get("area", 0), found.get("sequential_area", 0)


def _count(design: Design, liberty: str, folder: Path) -> Gates:
    (folder / "cells.lib").write_text(liberty)
    (folder / "nand2.v").write_text(_NAND)
    nand, _ = _areas("read_verilog nand2.v", folder)
    if not nand:
        raise UsageError("the Liberty file gives its cells no area")
    return Gates(*(round(area / nand) for area in _areas(design.module.read_slang(folder), folder)))


def count_gates(workspace: Workspace, design: Design, liberty: str) -> Gates:
    folder = workspace.build / "synth" / f"{design.name}.asic"
    key = flow.cache_key(None, design.module, liberty)

    def measure(folder: Path) -> dict[str, Any]:
        return asdict(_count(design, liberty, folder))

    with cached(folder, key, measure) as entry:
        return Gates(**entry.value)
