"""Plants faults in a design with Yosys's `mutate`."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gemel_base.designs.design import Design
from gemel_base.yosys import WRITE_VERILOG, yosys

SELECT_BITS = 16


@dataclass(frozen=True)
class Mutant:
    number: int  # from 1; 0 selects the design as it is
    command: str

    def _option(self, name: str) -> str:
        found = re.findall(rf"-{name} (\S+)", self.command)
        return found[0] if found else ""

    @property
    def switched(self) -> str:
        """The command that plants it behind the input fault_select."""
        return f"{self.command} -ctrl fault_select {SELECT_BITS} {self.number}"

    @property
    def source(self) -> str:
        return self._option("src").split(".sv:")[0] + ".sv" if self._option("src") else "unknown"

    @property
    def module(self) -> str:
        return self._option("module")

    def changes_nothing(self, netlist: Any) -> bool:
        """Whether it ties a constant to the value that it has. The netlist is Yosys's JSON."""
        bits = netlist["modules"][self.module]["cells"][self._option("cell")]["connections"][
            self._option("port")
        ]
        return self._option("mode") == f"const{bits[int(self._option('portbit'))]}"

    def __str__(self) -> str:
        effect = {
            "inv": "inverted",
            "const0": "stuck at 0",
            "const1": "stuck at 1",
            "cnot0": f"inverted while bit {self._option('ctrlbit')} is 0",
            "cnot1": f"inverted while bit {self._option('ctrlbit')} is 1",
        }[self._option("mode")]
        wire = (
            f" ({self._option('wire')}[{self._option('wirebit')}])" if self._option("wire") else ""
        )
        place = self._option("src").split("-")[0] or self._option("cell")
        return (
            f"{place}: bit {self._option('portbit')} of port {self._option('port')}{wire} {effect}"
        )


def choose(design: Design, count: int, seed: int, folder: Path) -> list[Mutant]:
    """Yosys spreads its sample over source lines and wires, so control gets its share."""
    # A serial primitive keeps its ports, where a fault in it can be proved harmless.
    apart = design.primitive.top if design.primitive and design.is_serial else ""
    yosys(
        f"{design.module.flattened(folder, apart)}; rename -enumerate; write_rtlil original.il; "
        f"write_json original.json; mutate -list {2 * count} -seed {seed % 2**31} -o faults.ys",
        folder,
        "choose",
    )
    netlist = json.loads((folder / "original.json").read_text())
    # A fault on a clock pin is a race in simulation, and not a fault of the RTL.
    commands = [
        command
        for command in (folder / "faults.ys").read_text().splitlines()
        if not re.search(r"(?i)-port \w*clk", command)
        and not Mutant(0, command).changes_nothing(netlist)
    ]
    return [Mutant(number, command) for number, command in enumerate(commands[:count], 1)]


def plant(design: Design, faults: Sequence[Mutant], folder: Path) -> Design:
    """One netlist with all the faults, and an extra input that switches one of them on."""
    mutations = "\n".join(fault.switched for fault in faults)
    yosys(f"read_rtlil original.il\n{mutations}\n{WRITE_VERILOG} mutants.v", folder, "plant")
    module = design.module.as_netlist("mutants.v", (folder / "mutants.v").read_text())
    return replace(design, name=f"mutants-{design.name}", module=module, primitive=None)
