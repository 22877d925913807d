"""A design's netlist, with its ports known by their roles."""

from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.wiring import Wire, collect, connect
from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.netlist.reader import Netlist, Ports


class ByRole:
    """A port that has no role keeps its own name, in brackets."""

    def __init__(self, design: Design, folder: Path, prepare: str = "") -> None:
        self.design = design
        self._netlist = netlist = Netlist(design.module, folder, prepare)
        self.flops = netlist.flops
        directions = design.description.interface.roles
        self._driven = {
            role: wires
            for role, wires in design.roles.items()
            if directions[role].direction == "input" and role != "clock"
        }
        self._read = {r: w for r, w in design.roles.items() if directions[r].direction == "output"}
        if netlist.flops and "clock" in design.roles:
            netlist.require_clock(*design.roles["clock"])

        named = {wire.port for wires in self._read.values() for wire in wires}
        for port in netlist.outputs.keys() - named:
            self._read[f"[{port}]"] = (Wire(port, 0, len(netlist.outputs[port])),)
        self.widths = {role: design.width(role) for role in self._driven}
        wires = [wire for wires in self._driven.values() for wire in wires]
        for port, nets in netlist.inputs.items():
            if sum(wire.width for wire in wires if wire.port == port) < len(nets):
                self.widths[f"[{port}]"] = len(nets)

    def free_inputs(self, logic: Logic) -> dict[str, Bits]:
        return {name: logic.inputs(width) for name, width in self.widths.items()}

    def cycle(self, logic: Logic, inputs: Ports, state: Bits = ()) -> tuple[dict[str, Bits], Bits]:
        ports = {
            port: list(inputs.get(f"[{port}]", [0] * len(nets)))
            for port, nets in self._netlist.inputs.items()
        }
        for role, wires in self._driven.items():
            connect(wires, inputs[role], ports)
        values = {port: tuple(bits) for port, bits in ports.items()}
        outputs, after = self._netlist.cycle(logic, values, state)
        return {role: collect(wires, outputs) for role, wires in self._read.items()}, after
