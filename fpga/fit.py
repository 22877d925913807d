"""The area and clock rate of one configuration on one device."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fpga import flow
from fpga.families import FAMILIES
from tools import BUILD, ROOT
from tools.command import UsageError
from tools.configs import Config

CLOCKS = ("aclk", "clk_i", "clk", "clock")


@dataclass(frozen=True)
class Device:
    name: str
    synthesize: str
    nextpnr_flags: str = ""  # none where there is no place and route


DEVICES = {
    "ecp5": Device(
        "LFE5U-85F-6", FAMILIES["ecp5"].synthesize, "--85k --speed 6 --package CABGA381"
    ),
    "ice40": Device("iCE40HX8K", FAMILIES["ice40"].synthesize, "--hx8k --package ct256"),
    "xc7": Device("7-series", "synth_xilinx -flatten -noiopad -noclkbuf -nowidelut -family xc7"),
}


@dataclass(frozen=True)
class Fit:
    lut: int
    ff: int
    fmax_mhz: float | None  # None where there is no place and route


def _harness(row: Config, ports: dict[str, Any]) -> str:
    """A top with three pins, so that no logic is optimised away and every path is timed."""
    if not any(name.lower() in CLOCKS for name in ports):
        raise UsageError(f"{row.module} needs a clock port named one of {', '.join(CLOCKS)}")
    if {port["direction"] for port in ports.values()} != {"input", "output"}:
        raise UsageError(f"{row.module} must have inputs and outputs, and no inout")
    connections = []
    width = {"input": 0, "output": 0}
    for name, port in ports.items():
        if name.lower() in CLOCKS:
            connections.append(f".{name}(clk)")
            continue
        direction, bits = port["direction"], len(port["bits"])
        connections.append(f".{name}({direction}s[{width[direction]} +: {bits}])")
        width[direction] += bits
    lines = [
        "module harness (input clk, input serial, output folded);",
        f"  reg [{width['input'] - 1}:0] inputs;",
        f"  wire [{width['output'] - 1}:0] outputs;",
        "  always @(posedge clk) inputs <= {inputs, serial};",
        f"  {row.module} core ({', '.join(connections)});",
    ]
    level, bits = "outputs", width["output"]
    while bits > 1:
        groups = [f"^{level}[{min(low + 3, bits - 1)}:{low}]" for low in range(0, bits, 4)]
        level, bits = f"fold{len(groups)}", len(groups)
        lines.append(f"  reg [{bits - 1}:0] {level};")
        lines.append(f"  always @(posedge clk) {level} <= {{{', '.join(reversed(groups))}}};")
    return "\n".join([*lines, f"  assign folded = {level};", "endmodule", ""])


def _synthesize(row: Config, device: Device, folder: Path) -> Counter[str]:
    """Write folder/netlist.json, and count its cells by type."""
    here = folder.relative_to(ROOT)
    script = f"{row.read_slang()}; blackbox {row.module}; write_json {here}/ports.json"
    flow.run_tool(["yosys", "-p", script], folder / "yosys.log")
    ports = json.loads((folder / "ports.json").read_text())["modules"][row.module]["ports"]
    (folder / "harness.v").write_text(_harness(row, ports))
    script = (
        f"{row.read_slang()}; read_verilog {here}/harness.v; {device.synthesize} -top harness; "
        f"tee -q -o {here}/cells.json stat -json; write_json {here}/netlist.json"
    )
    flow.run_tool(["yosys", "-p", script], folder / "yosys.log")
    return Counter(json.loads((folder / "cells.json").read_text())["design"]["num_cells_by_type"])


def _fit(row: Config, family: str, folder: Path) -> Fit:
    device = DEVICES[family]
    cells = _synthesize(row, device, folder)

    def count(*prefixes: str) -> int:
        return sum(number for kind, number in cells.items() if kind.startswith(prefixes))

    flip_flops = count("TRELLIS_FF", "SB_DFF", "FD")
    if not device.nextpnr_flags:
        return Fit(count("LUT", "INV", "SRL"), flip_flops, None)
    routed = flow.route(FAMILIES[family], [*device.nextpnr_flags.split(), "--freq", "100"], folder)
    return Fit(routed.logic_cells, flip_flops, round(routed.fmax_mhz, 1))


def fit(row: Config, family: str) -> Fit:
    """A result is kept until the sources, the flow or the tools change."""
    folder = BUILD / "synth" / f"{row.name}.{family}"
    folder.mkdir(parents=True, exist_ok=True)
    kept = folder / f"fit-{flow.fingerprint(row.read_slang(), [*row.sources, Path(__file__)])}.json"
    if not kept.exists():
        kept.write_text(json.dumps(asdict(_fit(row, family, folder))))
    return Fit(**json.loads(kept.read_text()))
