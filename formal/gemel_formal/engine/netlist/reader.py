"""A module as Yosys elaborates it, evaluated one clock cycle at a time."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from gemel_base.designs.causes import naming_the_cause
from gemel_base.designs.module import Module
from gemel_base.designs.wiring import Wire
from gemel_base.yosys import yosys
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join
from gemel_formal.engine.netlist.cells import CAN_BE_UNDEFINED, MODELS
from gemel_formal.engine.netlist.evaluator import Cell, Evaluator, Flop, Nets
from gemel_formal.engine.netlist.memories import replace_memories
from gemel_formal.engine.netlist.widening import widened
from gemel_formal.engine.verdicts import NotProved

# Yosys merges the nets that an assignment joins, which would hide that one has two drivers.
_WITH_BUFFERS = "design -push-copy; proc -noopt; flatten; insbuf"
_CHECK_DRIVERS = 'logger -werror "conflicting drivers"; check'
ONE_DRIVER = f"{_WITH_BUFFERS}\n{_CHECK_DRIVERS}; design -pop"
# No pass here may give an x a value: each becomes a free input.
_ELABORATE = """\
proc -noopt; flatten; delete t:$print; opt_expr -keepdc
async2sync; dffunmap; opt_clean -purge"""
# Slower, for a netlist in which some bits of a word follow from others of the same word.
_BIT_BY_BIT = "splitcells; opt_clean -purge"
_SECONDS = 600
_MOST_NAMED = 6  # of the nets on a loop
UNDEFINED = "(undefined)"

_MOST_BITS_KEPT = 20_000_000

Ports = Mapping[str, Bits]


class _Loop(NotProved):
    """Among whole cells, so its bits may still be in order."""


def _elaborated(source: Module, first: str, last: str, folder: Path) -> Any:
    script = [source.read_slang(folder), f"{_WITH_BUFFERS}; write_rtlil drivers.il; design -pop"]
    script += [first, _ELABORATE, last, "write_json netlist.json"]
    with naming_the_cause(source):
        yosys("\n".join(script), folder, "netlist", seconds=_SECONDS)
    (module,) = json.loads((folder / "netlist.json").read_text())["modules"].values()
    (folder / "netlist.json").unlink()
    replace_memories(module)
    return module


def _place(source: Module, origin: str) -> str:
    """The file and the line, from Yosys's `src` attribute."""
    if not (found := re.match(r"(.*?):(\d+)", origin)):
        return source.top
    return source.sources.place(found[1], int(found[2]))


class Netlist:
    def __init__(self, source: Module, folder: Path, prepare: str = "") -> None:
        """`prepare` is Yosys commands for the module as it was read, such as `expose`."""
        self._whole: Evaluator | None = None
        try:
            self._read(source, _elaborated(source, prepare, "", folder))
        except _Loop:
            self._read(source, _elaborated(source, prepare, _BIT_BY_BIT, folder))
        # Only now, since the check takes minutes on a design with many loops.
        with naming_the_cause(source):
            yosys(f"read_rtlil drivers.il\n{_CHECK_DRIVERS}", folder, "drivers", seconds=_SECONDS)
        (folder / "drivers.il").unlink()

    def _read(self, source: Module, module: Any) -> None:
        top = source.top
        nets = [bit for net in module["netnames"].values() for bit in net["bits"]]
        self._size = max(bit for bit in [1, *nets] if isinstance(bit, int)) + 1
        # Where in the sources each net that may be undefined comes from.
        self._origins = {
            bit: net["attributes"]["src"]
            for net in module["netnames"].values()
            if "src" in net["attributes"]
            for bit in net["bits"]
        }
        self.inputs: dict[str, Nets] = {}
        self.outputs: dict[str, Nets] = {}
        for name, port in module["ports"].items():
            origin = module["netnames"][name]["attributes"].get("src", "")
            if port["direction"] == "inout":
                raise NotProved(f"{top} has the inout port {name}, which has no model here")
            side = self.inputs if port["direction"] == "input" else self.outputs
            side[name] = self._nets(port["bits"], origin)

        # A bit of a wire is a net, or else "0", "1", "x" or "z".
        self.wires: dict[str, list[int | str]] = {
            name: net["bits"] for name, net in module["netnames"].items() if not net["hide_name"]
        }
        preferred_last = sorted(self.wires, key=lambda name: name.endswith("_q"))
        names = {bit: name for name in preferred_last for bit in self.wires[name]}
        initial = {
            bit: int(value)
            for net in module["netnames"].values()
            for bit, value in zip(net["bits"], net["attributes"].get("init", "")[::-1])
            if value in "01"
        }
        self.flops: list[Flop] = []
        cells, clocks = [], set()
        for cell in module["cells"].values():
            kind, parameters = cell["type"], cell["parameters"]
            origin = cell["attributes"].get("src", "")
            pins = {pin: self._nets(bits, origin) for pin, bits in cell["connections"].items()}
            if kind == "$dff":
                pairs = zip(pins["D"], pins["Q"])
                self.flops += [Flop(names.get(q, "?"), d, q, initial.get(q)) for d, q in pairs]
                clocks.add((*pins["CLK"], not int(parameters["CLK_POLARITY"], 2)))
            elif kind == "$ff":
                name = next((names[n] for n in (*pins["D"], *pins["Q"]) if n in names), "")
                raise NotProved(
                    f"{_place(source, origin)}: {name} is a latch, which has no model here"
                )
            elif model := cell.get("model") or MODELS.get(kind):
                free = cell.get("undefined", len(pins["Y"]) * (kind in CAN_BE_UNDEFINED))
                undefined = self._nets(["x"] * free, origin) + [0] * (len(pins["Y"]) - free)
                operands = (*(pins.get(pin, []) for pin in "ABS"), undefined)
                signs = tuple(bool(int(parameters.get(f"{pin}_SIGNED", "0"), 2)) for pin in "AB")
                cells.append(Cell(model, operands, signs, pins["Y"], origin))
            elif kind != "$scopeinfo":
                raise NotProved(
                    f"{_place(source, origin)}: this is a {kind} cell, which has no model here"
                )
        if len(clocks) > 1:
            raise NotProved(f"{top} has more than one clock, or uses both edges of one")
        self.clock: Wire | None = None
        for net, falling in clocks:
            port = next((name for name, nets in self.inputs.items() if nets == [net]), None)
            if not port:
                raise NotProved(
                    f"the clock of {top}'s registers is gated, or is not a port of its own"
                )
            self.clock = Wire(port, 0, 1, bool(falling))
            del self.inputs[port]
        try:
            self.cells = self._in_order(cells)
        except CycleError as error:
            loop = error.args[1][1:]
            read = {net for i in loop for nets in cells[i].operands for net in nets}
            on_it = [
                (i, names[n]) for i in loop for n in cells[i].result if n in read and n in names
            ]
            way = ", ".join([*dict.fromkeys(name for _, name in on_it)][:_MOST_NAMED])
            place = _place(source, cells[on_it[0][0] if on_it else loop[0]].origin)
            raise _Loop(
                f"{place}: a combinational loop, or a sum that feeds itself, runs through {way}"
            ) from None
        self.undefined_at = [
            _place(source, self._origins.get(net, "")) for net in self.inputs.get(UNDEFINED, ())
        ]

    def require_clock(self, wire: Wire) -> None:
        if self.clock and wire != self.clock:
            edge = "falling" if self.clock.inverted else "rising"
            raise NotProved(f"the registers are clocked by the {edge} edge of {self.clock.port}")

    def _nets(self, bits: Sequence[int | str], origin: str) -> Nets:
        nets = []
        for bit in bits:
            if bit in ("x", "z"):
                bit, self._size = self._size, self._size + 1
                self._origins[bit] = origin
            nets.append(int(bit))
        return nets

    def _in_order(self, cells: Sequence[Cell]) -> list[Cell]:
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
        return [cells[i] for i in TopologicalSorter(graph).static_order()]

    def free_inputs(self, logic: Logic) -> dict[str, Bits]:
        return {name: logic.inputs(len(nets)) for name, nets in self.inputs.items()}

    def zero_inputs(self) -> dict[str, Bits]:
        return {name: constant(0, len(nets)) for name, nets in self.inputs.items()}

    def evaluator(self, logic: Logic, outputs: Collection[str] | None = None) -> Evaluator:
        """Of only what reaches those outputs, or else of everything."""
        ports = {
            name: nets for name, nets in self.outputs.items() if outputs is None or name in outputs
        }
        return Evaluator(
            logic, widened(self.cells), self.flops, self.inputs, ports, whole=outputs is None
        )

    def cycle(self, logic: Logic, inputs: Ports, state: Bits = ()) -> tuple[dict[str, Bits], Bits]:
        """The outputs before the clock edge, and the flip-flops after it."""
        if len(state) != len(self.flops) or any(
            len(inputs[n]) != len(v) for n, v in self.inputs.items()
        ):
            raise ValueError("there must be a bit for each flip-flop and each input")
        whole = self._whole = self._whole or self.evaluator(logic)
        if whole.logic is not logic or whole.bits_kept > _MOST_BITS_KEPT:
            whole.logic = logic
            whole.forget()
        ends = pairwise(accumulate(map(len, whole.registers), initial=0))
        registers = [whole.word(state[start:end]) for start, end in ends]
        values = whole.cycle({name: whole.word(inputs[name]) for name in self.inputs}, registers)
        outputs = {name: values.output(name).bits for name in self.outputs}
        return outputs, join(word.bits for word in values.next_state())
