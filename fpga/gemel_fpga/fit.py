"""The area and clock rate of one configuration on one device."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gemel_base.cache import cached
from gemel_base.designs.causes import naming_the_cause
from gemel_base.designs.design import Design
from gemel_base.designs.wiring import Wire
from gemel_base.errors import UsageError
from gemel_base.workspace import Workspace
from gemel_base.yosys import SYNTHESIZE, yosys
from gemel_fpga import flow
from gemel_fpga.families import FAMILIES


@dataclass(frozen=True)
class Device:
    name: str
    synthesize: str
    family: str = ""  # none where there is no place and route
    nextpnr_flags: str = ""


# The default placer packs a larger design too tightly for the router.
_MOST_LUTS_FOR_THE_DEFAULT_PLACER = 10_000
_ECP5 = "--85k --speed 6 --package CABGA381"
DEVICES = {
    "ecp5": Device("LFE5U-85F-6", SYNTHESIZE["ecp5"], "ecp5", _ECP5),
    # For a design that is too dense to route in reasonable time.
    "ecp5-placed": Device(
        "LFE5U-85F-6, not routed", SYNTHESIZE["ecp5"], "ecp5", f"{_ECP5} --no-route"
    ),
    "ice40": Device("iCE40HX8K", SYNTHESIZE["ice40"], "ice40", "--hx8k --package ct256"),
    "xc7": Device("7-series", SYNTHESIZE["xc7"]),
}


@dataclass(frozen=True)
class Fit:
    lut: int
    ff: int
    fmax_mhz: float | None  # None where there is no place and route


Tell = Callable[[Fit], None]


def _harness(design: Design) -> str:
    """A top with three pins, so that no logic is optimised away and every path is timed."""
    ports, clocks = design.module.ports, [wire.port for wire in design.roles.get("clock", ())]
    if {port.direction for port in ports.values()} != {"input", "output"}:
        raise UsageError(f"{design.top} must have inputs and outputs, and no inout")
    connections, ties = [], dict(design.ties)
    width = {"input": 0, "output": 0}
    for name, port in ports.items():
        if name in clocks:
            connections.append(f".{name}(clk)")
            continue
        if (value := ties.get(Wire(name, 0, port.width))) is not None:
            connections.append(f".{name}({port.width}'d{value})")
            continue
        direction, bits = port.direction, port.width
        connections.append(f".{name}({direction}s[{width[direction]} +: {bits}])")
        width[direction] += bits
    lines = [
        "module harness (input clk, input serial, output folded);",
        f"  reg [{width['input'] - 1}:0] inputs;",
        f"  wire [{width['output'] - 1}:0] outputs;",
        "  always @(posedge clk) inputs <= {inputs, serial};",
        f"  {design.top} core ({', '.join(connections)});",
    ]
    level, bits = "outputs", width["output"]
    while bits > 1:
        groups = [f"^{level}[{min(low + 3, bits - 1)}:{low}]" for low in range(0, bits, 4)]
        level, bits = f"fold{len(groups)}", len(groups)
        lines.append(f"  reg [{bits - 1}:0] {level};")
        lines.append(f"  always @(posedge clk) {level} <= {{{', '.join(reversed(groups))}}};")
    return "\n".join([*lines, f"  assign folded = {level};", "endmodule", ""])


def _synthesize(design: Design, device: Device, folder: Path) -> Counter[str]:
    """Write folder/netlist.json, and count its cells by type."""
    (folder / "harness.v").write_text(_harness(design))
    script = (
        f"{design.module.read_slang(folder)}; read_verilog harness.v; "
        f"{device.synthesize} -top harness; "
        "tee -q -o cells.json stat -json; write_json netlist.json"
    )
    with naming_the_cause(design.module):
        yosys(script, folder)
    return Counter(json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"])


def _fit(design: Design, family: str, folder: Path, routes: bool, tell: Tell | None) -> Fit:
    device = DEVICES[family]
    cells = _synthesize(design, device, folder)

    def count(*prefixes: str) -> int:
        return sum(number for kind, number in cells.items() if kind.startswith(prefixes))

    flip_flops = count("TRELLIS_FF", "SB_DFF", "FD")
    if not device.family:
        return Fit(count("LUT", "INV", "SRL"), flip_flops, None)
    flags = [*device.nextpnr_flags.split(), "--freq", "100"]
    packed = flow.route(FAMILIES[device.family], [*flags, "--pack-only"], folder)
    area = Fit(packed.logic_cells, flip_flops, None)
    if not routes:
        return area
    if tell:
        tell(area)
    if device.family == "ecp5" and area.lut > _MOST_LUTS_FOR_THE_DEFAULT_PLACER:
        flags += ["--placer", "static"]
    routed = flow.route(FAMILIES[device.family], flags, folder)
    return Fit(routed.logic_cells, flip_flops, round(routed.fmax_mhz, 1))


def fit(
    workspace: Workspace, design: Design, family: str, routes: bool = True, tell: Tell | None = None
) -> Fit:
    """`tell` gets the area as soon as that is known, which is long before the clock rate."""
    folder = workspace.build / "synth" / f"{design.name}.{family}{'' if routes else '.area'}"
    key = flow.cache_key(
        FAMILIES.get(DEVICES[family].family), design.module, _harness(design), family
    )

    def measure(folder: Path) -> dict[str, Any]:
        return asdict(_fit(design, family, folder, routes, tell))

    with cached(folder, key, measure) as entry:
        return Fit(**entry.value)
