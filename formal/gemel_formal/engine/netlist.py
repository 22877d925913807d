"""A module as Yosys elaborates it, evaluated one clock cycle at a time."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gemel_dv.base.errors import UsageError
from gemel_dv.base.tools import ToolError
from gemel_dv.base.yosys import yosys
from gemel_dv.designs.module import Module
from gemel_dv.designs.wiring import Wire
from gemel_formal.engine.bits import Bits, Logic, resize
from gemel_formal.engine.cells import CAN_BE_UNDEFINED, MODELS, Model, Operands
from gemel_formal.engine.verdicts import NotProved

# No pass here may give an x a value: each becomes a free input.
_ELABORATE = """\
proc -noopt; flatten; memory_collect; memory_map; opt_expr -keepdc; dffunmap; opt_clean -purge
write_json netlist.json"""
_SECONDS = 600
UNDEFINED = "(undefined)"

Nets = list[int]
Ports = Mapping[str, Bits]


@dataclass(frozen=True)
class Flop:
    name: str
    d: int
    q: int


@dataclass(frozen=True)
class _Cell:
    model: Model
    operands: tuple[Nets, ...]
    signs: tuple[bool, ...]
    result: Nets


class Netlist:
    def __init__(self, source: Module, folder: Path) -> None:
        top = source.top
        try:
            yosys(f"{source.read_slang(folder)}\n{_ELABORATE}", folder, "netlist", seconds=_SECONDS)
        except ToolError as error:
            cause = source.sources.in_users_terms(error.cause, folder)
            raise UsageError(f"Yosys cannot read {top}: {cause}") from None
        (module,) = json.loads((folder / "netlist.json").read_text())["modules"].values()
        (folder / "netlist.json").unlink()

        nets = [bit for net in module["netnames"].values() for bit in net["bits"]]
        self._size = max(bit for bit in [1, *nets] if isinstance(bit, int)) + 1
        self.inputs: dict[str, Nets] = {}
        self.outputs: dict[str, Nets] = {}
        for name, port in module["ports"].items():
            side = self.inputs if port["direction"] == "input" else self.outputs
            side[name] = self._nets(port["bits"])

        names = {
            bit: name
            for name, net in sorted(module["netnames"].items(), key=lambda n: n[0].endswith("_q"))
            for bit in net["bits"]
            if not net["hide_name"]
        }
        self.flops: list[Flop] = []
        cells, clocks = [], set()
        for cell in module["cells"].values():
            kind, parameters = cell["type"], cell["parameters"]
            pins = {pin: self._nets(bits) for pin, bits in cell["connections"].items()}
            if kind == "$dff" and int(parameters["CLK_POLARITY"], 2):
                self.flops += [Flop(names.get(q, "?"), d, q) for d, q in zip(pins["D"], pins["Q"])]
                clocks.update(pins["CLK"])
            elif kind in MODELS:
                undefined = self._nets(["x" if kind in CAN_BE_UNDEFINED else 0] * len(pins["Y"]))
                operands = (*(pins.get(pin, []) for pin in "ABS"), undefined)
                signs = tuple(bool(int(parameters.get(f"{pin}_SIGNED", "0"), 2)) for pin in "AB")
                cells.append(_Cell(MODELS[kind], operands, signs, pins["Y"]))
            elif kind != "$scopeinfo":
                raise NotProved(f"{top} holds a {kind} cell, which has no model here")
        if len(clocks) > 1:
            raise NotProved(f"{top} has more than one clock")
        self._clock_ports = {n: nets for n, nets in self.inputs.items() if set(nets) == clocks}
        if clocks and not self._clock_ports:
            raise NotProved(f"the clock of {top}'s registers is not one of its ports")
        self.inputs = {n: nets for n, nets in self.inputs.items() if n not in self._clock_ports}
        self._cells = self._in_order(cells)

    def require_clock(self, wire: Wire) -> None:
        if wire.port not in self._clock_ports or wire.inverted:
            raise NotProved(f"the registers are not clocked by the rising edge of {wire.port}")

    def _nets(self, bits: Sequence[int | str]) -> Nets:
        nets = []
        for bit in bits:
            if bit in ("x", "z"):
                bit, self._size = self._size, self._size + 1
            nets.append(int(bit))
        return nets

    def _in_order(self, cells: Sequence[_Cell]) -> list[_Cell]:
        driver = {net: i for i, cell in enumerate(cells) for net in cell.result}
        if len(driver) != sum(len(cell.result) for cell in cells):
            raise NotProved("a net has two drivers")
        reads = [[net for nets in cell.operands for net in nets] for cell in cells]
        used = {net for nets in (*reads, *self.outputs.values()) for net in nets}
        used |= {flop.d for flop in self.flops}
        given = {0, 1, *(flop.q for flop in self.flops)}.union(*self.inputs.values())
        if undefined := sorted(used - given - set(driver)):
            self.inputs[UNDEFINED] = undefined
        graph = {i: {driver[net] for net in nets if net in driver} for i, nets in enumerate(reads)}
        try:
            return [cells[i] for i in TopologicalSorter(graph).static_order()]
        except CycleError:
            raise NotProved("a word of the netlist depends on itself") from None

    def free_inputs(self, logic: Logic) -> dict[str, Bits]:
        return {name: logic.inputs(len(nets)) for name, nets in self.inputs.items()}

    def cycle(self, logic: Logic, inputs: Ports, state: Bits = ()) -> tuple[dict[str, Bits], Bits]:
        """The outputs before the clock edge, and the flip-flops after it."""
        value = [0, 1] + [0] * (self._size - 2)
        for name, nets in self.inputs.items():
            for net, bit in zip(nets, inputs[name], strict=True):
                value[net] = bit
        for flop, bit in zip(self.flops, state, strict=True):
            value[flop.q] = bit
        read = value.__getitem__
        for cell in self._cells:
            a, b, s, undefined = [tuple(map(read, nets)) for nets in cell.operands]
            result = cell.model(Operands(logic, a, b, s, undefined, *cell.signs))
            for net, bit in zip(cell.result, resize(result, len(cell.result))):
                value[net] = bit
        outputs = {name: tuple(value[net] for net in nets) for name, nets in self.outputs.items()}
        return outputs, tuple(value[flop.d] for flop in self.flops)
