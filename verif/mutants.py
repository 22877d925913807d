"""Plants faults in a configuration with Yosys's `mutate`, and proves the harmless ones so."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.command import require_tool
from tools.configs import Config
from verif.export import WRITE_VERILOG, elaborated, yosys
from verif.simulator import Design

SELECT_BITS = 16
PROOF_SECONDS = 120


@dataclass(frozen=True)
class Fault:
    number: int  # from 1; 0 selects the design as it is
    command: str

    def _option(self, name: str) -> str:
        found = re.findall(rf"-{name} (\S+)", self.command)
        return found[0] if found else ""

    @property
    def source(self) -> str:
        return self._option("src").split(".sv:")[0] + ".sv" if self._option("src") else "unknown"

    def __str__(self) -> str:
        effect = {
            "inv": "inverted",
            "const0": "stuck at 0",
            "const1": "stuck at 1",
            "cnot0": f"inverted while bit {self._option('ctrlbit')} is 0",
            "cnot1": f"inverted while bit {self._option('ctrlbit')} is 1",
        }[self._option("mode")]
        wire = f" ({self._option('wire')}[{self._option('wirebit')}])" * bool(self._option("wire"))
        place = self._option("src").split("-")[0] or self._option("cell")
        return (
            f"{place}: bit {self._option('portbit')} of port {self._option('port')}{wire} {effect}"
        )


def choose(row: Config, count: int, seed: int, folder: Path) -> list[Fault]:
    """Yosys spreads its sample over source lines and wires, so control gets its share."""
    yosys(
        f"{elaborated(row)}; rename -enumerate; write_rtlil {folder}/original.il; "
        f"write_json {folder}/original.json; "
        f"mutate -list {2 * count} -seed {seed % 2**31} -o {folder}/faults.ys"
    )
    # A fault on a clock pin is a race in simulation, and not a fault of the RTL.
    commands = (folder / "faults.ys").read_text().splitlines()
    commands = [command for command in commands if "-port CLK" not in command][:count]
    return [Fault(number, command) for number, command in enumerate(commands, 1)]


def plant(row: Config, faults: list[Fault], folder: Path) -> Design:
    """One netlist with all the faults, and an extra input that switches one of them on."""
    mutations = "\n".join(
        f"{fault.command} -ctrl fault_select {SELECT_BITS} {fault.number}" for fault in faults
    )
    yosys(f"read_rtlil {folder}/original.il\n{mutations}\n{WRITE_VERILOG} {folder}/mutants.v")
    return Design(f"mutants-{row.name}", row.module, [folder / "mutants.v"])


def _miter(row: Config, folder: Path) -> str:
    """Both designs on the same inputs, with a reset in the first cycle."""
    ports = json.loads((folder / "original.json").read_text())["modules"][row.module]["ports"]
    widths = {name: len(port["bits"]) for name, port in ports.items()}
    inputs = [name for name, port in ports.items() if port["direction"] == "input"]
    outputs = [name for name in ports if name not in inputs]
    declarations = [f"input [{widths[name] - 1}:0] {name}" for name in inputs]
    lines = [
        f"module miter ({', '.join(declarations)}, output differ);",
        "reg started = 0; always @(posedge aclk) started <= 1;",
    ]
    for side in ("gold", "gate"):
        lines += [f"wire [{widths[name] - 1}:0] {side}_{name};" for name in outputs]
        pins = [f".{name}({name}{' & started' * (name == 'aresetn')})" for name in inputs]
        pins += [f".{name}({side}_{name})" for name in outputs]
        lines.append(f"{side} u_{side} ({', '.join(pins)});")
    differences = " || ".join(f"gold_{name} != gate_{name}" for name in outputs)
    return "\n".join([*lines, f"assign differ = started && ({differences});", "endmodule\n"])


def is_equivalent(row: Config, fault: Fault, folder: Path) -> bool:
    """Whether ABC proves that no sequence of inputs, legal or not, shows the fault at the ports."""
    stem = folder / f"fault-{fault.number}"
    stem.with_suffix(".v").write_text(_miter(row, folder))
    yosys(
        f"read_rtlil {folder}/original.il; copy {row.module} gold\n{fault.command}\n"
        f"rename {row.module} gate; read_verilog {stem}.v; hierarchy -top miter; proc; flatten; "
        "dffunmap; techmap; setundef -zero -undriven -init; aigmap; opt_clean; "
        f"write_aiger {stem}.aig"
    )
    command = [require_tool("yosys-abc"), "-c", f"read {stem.name}.aig; dprove -b -r"]
    try:
        result = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, timeout=PROOF_SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    stem.with_suffix(".log").write_text(result.stdout)
    return "Networks are equivalent" in result.stdout
