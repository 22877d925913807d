"""A design as single gates and flip-flops, with the structure that glitches follow."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from gemel_base.designs.design import Design
from gemel_base.yosys import yosys
from gemel_formal.engine.logic.bits import Bits, constant
from gemel_formal.engine.netlist.reader import ONE_DRIVER
from gemel_formal.engine.verdicts import NotProved

# Only constants, dead branches and duplicates go, so each gate is one that the RTL asks for.
AS_WRITTEN = f"""{ONE_DRIVER}
proc; flatten; memory_collect; memory_map; opt_expr -mux_undef; opt_clean; dffunmap; techmap
opt_expr -mux_undef; opt_merge"""
_SECONDS = 900
# Each cell's inputs, lowest first, and its truth table.
TABLES = {
    "$_NOT_": ("A", 0b01),
    "$_AND_": ("AB", 0b1000),
    "$_OR_": ("AB", 0b1110),
    "$_XOR_": ("AB", 0b0110),
    "$_XNOR_": ("AB", 0b1001),
    "$_MUX_": ("ABS", 0b11001010),
}

Nets = tuple[int, ...]  # 0 and 1 are the constants


@dataclass(frozen=True, slots=True)
class Gate:
    inputs: Nets
    truth: Bits


@dataclass(frozen=True)
class Gates:
    design: Design
    gates: dict[int, Gate]  # by the net that each drives, in the order of evaluation
    flops: dict[int, int]  # from Q to D
    inputs: dict[str, Nets]  # by role
    outputs: dict[str, Nets]
    names: dict[int, str]

    def name(self, net: int) -> str:
        return self.names.get(net, f"net {net}")

    @property
    def shares(self) -> tuple[Nets, Nets]:
        """The two ports on which the secret arrives."""
        (mask,) = (role for role in self.inputs if role.endswith("_mask"))
        return self.inputs[mask.removesuffix("_mask")], self.inputs[mask]

    def cone(self, nets: Iterable[int]) -> dict[int, int]:
        """Every net that can glitch into these, nearest first, with its distance in gates."""
        distance = dict.fromkeys(nets, 0)
        queue = list(distance)
        for net in queue:
            for earlier in self.gates[net].inputs if net in self.gates else ():
                if earlier not in distance:
                    distance[earlier] = distance[net] + 1
                    queue.append(earlier)
        return distance


def _nets(bits: Iterable[int | str]) -> Nets:
    if {"x", "z"} & set(bits):
        raise NotProved("the netlist holds an undefined value")
    return tuple(map(int, bits))


def _names(module: Any) -> dict[int, str]:
    """Of a net's names, that of a register, and otherwise the shortest."""
    visible = [(name, net) for name, net in module["netnames"].items() if not net["hide_name"]]
    visible.sort(key=lambda item: (item[0].endswith("_q"), -len(item[0])))
    return {
        bit: f"{name}[{i}]" if len(net["bits"]) > 1 else name
        for name, net in visible
        for i, bit in enumerate(net["bits"])
    }


def from_json(design: Design, module: Any) -> Gates:
    ports = {name: _nets(port["bits"]) for name, port in module["ports"].items()}
    sides: dict[str, dict[str, Nets]] = {"input": {}, "output": {}}
    for role, wires in design.roles.items():
        nets = tuple(net for wire in wires for net in ports[wire.port][wire.span])
        sides[design.description.interface.roles[role].direction][role] = nets
    clock = sides["input"].pop("clock")

    gates, flops, driven = {}, {}, [0, 1, *(n for nets in sides["input"].values() for n in nets)]
    for cell in module["cells"].values():
        kind, pins = cell["type"], {p: _nets(bits) for p, bits in cell["connections"].items()}
        if kind == "$_DFF_P_" and pins["C"] == clock:
            flops[pins["Q"][0]] = pins["D"][0]
        elif kind in TABLES:
            order, table = TABLES[kind]
            inputs = tuple(pins[pin][0] for pin in order)
            gates[pins["Y"][0]] = Gate(inputs, constant(table, 1 << len(inputs)))
        elif kind == "$lut":
            table = int(cell["parameters"]["LUT"], 2)
            gates[pins["Y"][0]] = Gate(pins["A"], constant(table, 1 << len(pins["A"])))
        elif kind != "$scopeinfo":
            raise NotProved(f"{design.top} holds a {kind} cell that has no model here")
        driven += pins.get("Q", pins.get("Y", ()))

    graph = {net: gate.inputs for net, gate in gates.items()}
    used = set(flops.values()).union(*graph.values(), *sides["output"].values())
    if len(set(driven)) < len(driven) or not used <= set(driven):
        raise NotProved(f"a net of {design.top} has two drivers, or none, or is the clock")
    try:
        ordered = {n: gates[n] for n in TopologicalSorter(graph).static_order() if n in gates}
    except CycleError:
        raise NotProved(f"{design.top} has a combinational loop") from None
    return Gates(design, ordered, flops, sides["input"], sides["output"], _names(module))


def read_gates(design: Design, folder: Path, commands: str = AS_WRITTEN) -> Gates:
    """The commands take the module, as it was read, to single gates or LUTs."""
    script = f"{design.module.read_slang(folder)}\n{commands}\nopt_clean; write_json gates.json"
    yosys(script, folder, "gates", seconds=_SECONDS)
    module = json.loads((folder / "gates.json").read_text())["modules"][design.top]
    (folder / "gates.json").unlink()
    return from_json(design, module)
