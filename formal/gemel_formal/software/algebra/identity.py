"""Proves that two functions of words are equal: runs both on Verilog wires, then SymbiYosys."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gemel_formal.engine.netlist import sby
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.spec.word import Integer

# Takes each input as a list of words, of any kind, and returns the two sides.
Sides = Callable[..., tuple[Sequence[Any], Sequence[Any]]]

# Merges equal internal signals first. Without it, 64 rounds of HIGHT are too deep for the solver.
_SWEEP = "techmap; opt_clean; abc -g AND,XOR -script +strash;ifraig;strash;map"


@dataclass(frozen=True)
class Wire:
    """The kind of word on which the specification writes Verilog."""

    lines: list[str]
    name: str
    width: int

    def _new(self, expression: str, width: int = 0) -> Wire:
        wire = Wire(self.lines, f"w{len(self.lines)}", width or self.width)
        self.lines.append(f"wire [{wire.width - 1}:0] {wire.name} = {expression};")
        return wire

    def _binary(self, operator: str, other: Wire | int) -> Wire:
        if isinstance(other, int):
            return self._new(f"{self.name} {operator} {self.width}'h{other % (1 << self.width):x}")
        return self._new(f"{self.name} {operator} {other.name}")

    def __add__(self, other: Wire | int) -> Wire:
        return self._binary("+", other)

    def __sub__(self, other: Wire | int) -> Wire:
        return self._binary("-", other)

    def __xor__(self, other: Wire | int) -> Wire:
        return self._binary("^", other)

    def __and__(self, other: Wire | int) -> Wire:
        return self._binary("&", other)

    def rotl(self, amount: int) -> Wire:
        cut = -amount % self.width
        if cut == 0:
            return self
        return self._new(f"{{{self.name}[{cut - 1}:0], {self.name}[{self.width - 1}:{cut}]}}")


def gather(words: Sequence[Any], sources: Sequence[int | None]) -> Any:
    """A word of the given bits, counted through `words`; None is a zero. For Wire and Integer."""
    width = words[0].width
    if isinstance(words[0], Integer):
        bits = (0 if s is None else words[s // width].value >> s % width & 1 for s in sources)
        return Integer(sum(bit << i for i, bit in enumerate(bits)), len(sources))
    names = (
        "1'b0" if s is None else f"{words[s // width].name}[{s % width}]" for s in sources[::-1]
    )
    return words[0]._new(f"{{{', '.join(names)}}}", len(sources))


def _verilog(inputs: Mapping[str, int], width: int, sides: Sides) -> str:
    lines: list[str] = []
    wires = {
        name: [Wire(lines, f"{name}_{i}", width) for i in range(n)] for name, n in inputs.items()
    }
    left, right = sides(**wires)
    ports = [f"input wire [{width - 1}:0] {wire.name}" for row in wires.values() for wire in row]
    for i, (a, b) in enumerate(zip(left, right, strict=True)):
        lines.append(f"always @* word_{i}: assert ({a.name} == {b.name});")
    return "module identity (\n  {}\n);\n  {}\nendmodule\n".format(
        ",\n  ".join(ports), "\n  ".join(lines)
    )


def _explain(inputs: Mapping[str, int], width: int, sides: Sides, trace: Path) -> Exception:
    """Replay the solver's inputs on integers, and lay the two sides out word by word."""
    found = dict(re.findall(r"PI_(\w+) = \d+'b([01]+)", trace.with_name("trace_tb.v").read_text()))
    words = {
        name: [Integer(int(found.get(f"{name}_{i}", "0"), 2), width) for i in range(count)]
        for name, count in inputs.items()
    }
    expected, got = sides(**words)
    wrong = [i for i, (a, b) in enumerate(zip(expected, got)) if a != b]
    if not wrong:
        return NotProved(f"the counterexample in {trace} does not replay")
    lines = [f"{name}: {' '.join(map(str, row))}" for name, row in words.items()]
    lines += [f"word {i}: expected {expected[i]}, got {got[i]}" for i in wrong]
    text = trace.parents[2] / "counterexample.txt"
    text.write_text("\n".join(lines) + "\n")
    return Refuted(lines[len(words)], text)


def prove(
    inputs: Mapping[str, int], width: int, sides: Sides, folder: Path, sweep: bool = False
) -> str:
    """`inputs` gives each argument of `sides` its number of words."""
    (folder / "identity.sv").write_text(_verilog(inputs, width, sides))
    job, read = folder / "identity.sby", "read_verilog -formal -sv identity.sv"
    then = f"prep -top identity\n{_SWEEP * sweep}"
    sby.write(job, {"equal": sby.Task("bmc", depth=1)}, read, then, ["identity.sv"])
    try:
        sby.run(job, "equal")
    except Refuted as refuted:
        raise _explain(inputs, width, sides, refuted.trace) from None
    return "SymbiYosys: ABC, Bitwuzla" if sweep else "SymbiYosys: Bitwuzla"
