"""Evaluates a netlist by whole words and on demand, and remembers what each cell has made.

Equal words are one object, so a cell that has seen its operands before costs one look-up. A
multiplexer with a known choice evaluates only that side.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from gemel_base.designs.protocols.moves import Word
from gemel_formal.engine.logic.bits import Bits, Logic, join, resize
from gemel_formal.engine.netlist.cells import MODELS, Model, Operands

Nets = list[int]

# A part that reads so few registers and ports is looked up by them, with no visit to its cells.
_FEW_SOURCES = 24
_MULTIPLEXERS = (MODELS["$mux"], MODELS["$pmux"])
_DEEPEST = 200_000  # a chain of cells is a chain of calls


@dataclass(frozen=True)
class Flop:
    name: str
    d: int
    q: int
    initial: int | None  # as declared


@dataclass(frozen=True)
class Cell:
    model: Model
    operands: tuple[Nets, ...]
    signs: tuple[bool, ...]
    result: Nets
    origin: str = ""  # in the sources


class _Node:
    __slots__ = ("by_sources", "compute", "is_choice", "known", "operands", "picks", "sources")

    def __init__(
        self, operands: Sequence[int], compute: Callable[..., Bits], sources: frozenset[int] | None
    ) -> None:
        self.operands, self.compute, self.sources = operands, compute, sources  # None if many
        self.known: dict[Any, Word] = {}
        self.by_sources: tuple[Callable[[Any], Any], dict[Any, Word]] | None = None
        # A multiplexer's operands are its select, its default and then its cases.
        self.is_choice = False
        self.picks: dict[Word, int] = {}


def _pick(select: Bits) -> int:
    """The operand that it chooses, or 0 if the cell's model must decide."""
    if max(select) > 1 or sum(select) > 1:
        return 0
    return select.index(1) + 2 if sum(select) else 1


def _gathered(places: Sequence[tuple[int, int]], *words: Bits) -> Bits:
    every = (*words, (0, 1))
    return tuple([every[word][bit] for word, bit in places])


class Values:
    """Those of one clock cycle."""

    __slots__ = ("_evaluator", "_nodes", "_values")

    def __init__(self, evaluator: "Evaluator", nodes: list[_Node], values: list[Any]) -> None:
        self._evaluator, self._nodes, self._values = evaluator, nodes, values

    def _get(self, index: int) -> Word:
        values, node, word = self._values, self._nodes[index], None
        if by_sources := node.by_sources:
            sources = by_sources[0](values)
            if word := by_sources[1].get(sources):
                values[index] = word
                return word
        operands = node.operands
        if node.is_choice:
            select = values[operands[0]] or self._get(operands[0])
            if (pick := node.picks.get(select)) is None:
                pick = node.picks[select] = _pick(select.bits)
            if pick:
                word = values[operands[pick]] or self._get(operands[pick])
        if not word:
            key = tuple([values[each] or self._get(each) for each in operands])
            if not (word := node.known.get(key)):
                bits = node.compute(*[each.bits for each in key])
                word = node.known[key] = self._evaluator.word(bits)
        if by_sources:
            by_sources[1][sources] = word
        values[index] = word
        return word

    def output(self, port: str) -> Word:
        index = self._evaluator.outputs[port]
        return self._values[index] or self._get(index)

    def next_state(self) -> tuple[Word, ...]:
        values = self._values
        return tuple([values[index] or self._get(index) for index in self._evaluator.next_state])


class Evaluator:
    def __init__(
        self,
        logic: Logic,
        cells: Sequence[Cell],
        flops: Sequence[Flop],
        inputs: Mapping[str, Nets],
        outputs: Mapping[str, Nets],
        whole: bool,
    ) -> None:
        """Unless it is `whole`, it has only the registers that can reach those outputs."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST))
        self.logic, self._words = logic, dict[Bits, Word]()
        self.bits_kept = 0
        self._nodes: list[_Node] = []
        self._made: dict[object, int] = {}
        self._input_nodes: list[tuple[str, int]] = []
        self._register_nodes: list[int] = []
        self.registers: list[list[Flop]] = []

        registers = [list(group) for _, group in groupby(flops, key=lambda flop: flop.name)]
        self._makers: list[Callable[[], int]] = []
        self._widths: list[int] = []
        self._drivers: dict[int, tuple[int, int]] = {}  # each net's maker, and its place there
        for each in registers:
            self._add_maker([flop.q for flop in each], partial(self._register, each))
        for name, nets in inputs.items():
            self._add_maker(nets, partial(self._input, name))
        for cell in cells:
            self._add_maker(cell.result, partial(self._cell, cell))
        for maker in range(len(registers) * whole):
            self._node_of(maker)
        self.outputs = {name: self._gather(nets) for name, nets in outputs.items()}
        # The list of registers grows as their inputs are followed.
        self.next_state = [self._gather([flop.d for flop in each]) for each in self.registers]
        self._add_shortcuts()

    @property
    def ports_read(self) -> set[str]:
        return {name for name, _ in self._input_nodes}

    def word(self, bits: Iterable[int]) -> Word:
        bits = bits if type(bits) is tuple else tuple(bits)
        if not (word := self._words.get(bits)):
            word = self._words[bits] = Word(bits)
            self.bits_kept += len(bits) + 32
        return word

    def forget(self) -> None:
        """Words from before no longer equal those from now on."""
        self._words, self.bits_kept = {}, 0
        for node in self._nodes:
            node.known, node.picks = {}, {}
            node.by_sources = node.by_sources and (node.by_sources[0], {})

    def cycle(self, inputs: Mapping[str, Word], state: Sequence[Word]) -> Values:
        values: list[Any] = [None] * len(self._nodes)
        for index, word in zip(self._register_nodes, state, strict=True):
            values[index] = word
        for name, index in self._input_nodes:
            values[index] = inputs[name]
        return Values(self, self._nodes, values)

    def _add_maker(self, nets: Nets, make: Callable[[], int]) -> None:
        self._drivers |= {net: (len(self._makers), place) for place, net in enumerate(nets)}
        self._makers.append(make)
        self._widths.append(len(nets))

    def _node_of(self, maker: int) -> int:
        if maker not in self._made:
            self._made[maker] = self._makers[maker]()
        return self._made[maker]

    def _add(self, operands: Sequence[int], compute: Callable[..., Bits]) -> int:
        sets = [self._nodes[each].sources for each in operands]
        sources = None if None in sets else frozenset[int]().union(*filter(None, sets))
        is_few = sources is not None and len(sources) <= _FEW_SOURCES
        self._nodes.append(_Node(operands, compute, sources if is_few else None))
        return len(self._nodes) - 1

    def _source(self) -> int:
        self._nodes.append(_Node((), tuple, frozenset([len(self._nodes)])))
        return len(self._nodes) - 1

    def _register(self, flops: list[Flop]) -> int:
        self.registers.append(flops)
        self._register_nodes.append(index := self._source())
        return index

    def _input(self, name: str) -> int:
        self._input_nodes.append((name, index := self._source()))
        return index

    def _cell(self, cell: Cell) -> int:
        width, (a, b, select, undefined) = len(cell.result), cell.operands

        def compute(a: Bits, b: Bits, select: Bits, undefined: Bits) -> Bits:
            return resize(
                cell.model(Operands(self.logic, a, b, select, undefined, *cell.signs)), width
            )

        if cell.model not in _MULTIPLEXERS:
            return self._add([self._gather(nets) for nets in cell.operands], compute)
        cases = [b[low : low + width] for low in range(0, len(b), width)]
        operands = [self._gather(nets) for nets in (select, a, *cases, undefined)]
        index = self._add(operands, lambda s, a, *rest: compute(a, join(rest[:-1]), s, rest[-1]))
        self._nodes[index].is_choice = True
        return index

    def _gather(self, nets: Nets) -> int:
        """The node for a list of nets, of which 0 and 1 are the constants."""
        if (key := tuple(nets)) not in self._made:
            places = [self._drivers[net] if net > 1 else (-1, net) for net in nets]
            makers = list(dict.fromkeys(maker for maker, _ in places if maker >= 0))
            operands = [self._node_of(maker) for maker in makers]
            if makers and places == [(makers[0], bit) for bit in range(self._widths[makers[0]])]:
                self._made[key] = operands[0]
            else:
                order = {maker: place for place, maker in enumerate(makers)} | {-1: -1}
                gather = partial(_gathered, [(order[maker], bit) for maker, bit in places])
                self._made[key] = self._add(operands, gather)
        return self._made[key]

    def _add_shortcuts(self) -> None:
        """At the edge of each part that reads the same few sources."""
        nodes = self._nodes
        edges = {*self.next_state, *self.outputs.values()}
        edges |= {i for node in nodes for i in node.operands if nodes[i].sources != node.sources}
        for node in map(nodes.__getitem__, edges):
            if node.operands and node.sources:
                node.by_sources = itemgetter(*node.sources), {}
