"""A design among its neighbours: its first state, and where each pair of actions leads."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import HIGH, Breach, Cycle, Sample, driven, idle_ports
from gemel_base.designs.protocols.moves import WAIT, Action, Word, concrete, together
from gemel_base.designs.protocols.shares import combined
from gemel_formal.described.search.data import NOISE, SINK, SOURCE, ReusedData
from gemel_formal.described.search.generalise import Generaliser, Registers
from gemel_formal.described.search.meanings import neighbours_of
from gemel_formal.engine.logic.bits import Bits, is_constant
from gemel_formal.engine.logic.equivalence import ONES
from gemel_formal.engine.logic.ledger import Ledger
from gemel_formal.engine.netlist.evaluator import Values
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.spec.primitives import Primitives

State = tuple[Registers, Any]
Move = tuple[str, str]  # the names of the source's action and of the sink's
PortWords = dict[str, Word]


def depends_on_data(design: Design, role: str) -> str:
    return f"{design.port(role)} depends on data, or on a value that was left open"


class Edge(NamedTuple):
    move: Move
    state: State | None  # there is none after a breach
    withheld: str = ""
    refused: str = ""
    breach: str = ""
    paused: bool = False


class _Sample:
    __slots__ = ("_machine", "gate", "values")

    def __init__(self, machine: "Machine", values: Values) -> None:
        self._machine, self.values, self.gate = machine, values, dict[str, Bits]()

    def word(self, role: str) -> Word:
        return self._machine.collected(role, *map(self.values.output, self._machine.ports_of[role]))

    def bits(self, role: str) -> Bits:
        return self.word(role).bits

    def flags(self, role: str) -> Bits:
        return self.gate.get(role) or self._machine.flags(role, self.word(role))


class Machine:
    def __init__(self, design: Design, netlist: Netlist) -> None:
        self.design, self.ledger = design, Ledger()
        self._outputs = [role for role in design.roles if not design.is_input(role)]
        self.ports_of = {
            role: [
                w.port for each in (role, *design.shares.get(role, ())) for w in design.roles[each]
            ]
            for role in self._outputs
        }
        ports = {port for each in self.ports_of.values() for port in each}
        self._evaluator = self.evaluator = netlist.evaluator(self.ledger.logic, ports)
        self._data = ReusedData(self.ledger, self._evaluator.word)
        spec = Primitives(self.ledger.logic, self.ledger.cuts)
        self.neighbours, meaning = neighbours_of(design, self._data, spec, self._compare)
        widths = [len(flops) for flops in self._evaluator.registers]
        self.generalised = Generaliser(
            self._data, self.neighbours, meaning, widths, self._after_idle_cycle
        )

        # The same noise serves every cycle, since no flip-flop keeps it.
        noise = {
            name: self.ledger.variables(len(nets), NOISE) for name, nets in netlist.inputs.items()
        }
        ports_at_rest = noise | idle_ports(
            design, lambda width: self.ledger.variables(width, NOISE)
        )
        self._idle = {name: self._data.word(tuple(bits)) for name, bits in ports_at_rest.items()}
        self._any = cache(lambda role, kind: self.ledger.variables(design.width(role), kind))
        self._constants = cache(lambda word: bytes(min(bit, 2) for bit in word.bits))
        self.collected, self.flags = cache(self._collected), cache(self._flags)
        self._matches, self._ports = cache(self._match), cache(self._ports_of)
        self._sources, self._sinks = cache(self.neighbours.sources), cache(self.neighbours.sinks)

    def stop_learning(self) -> None:
        """The states so far are not part of the search, and nor are their debts."""
        self.generalised.stop_learning()
        self.ledger.debts.clear()
        self.flags.cache_clear()
        self._matches.cache_clear()

    def _after_idle_cycle(self, registers: Registers) -> Registers:
        return self._evaluator.cycle(self._idle, registers).next_state()

    def _collected(self, role: str, *words: Word) -> Word:
        ports = {port: word.bits for port, word in zip(self.ports_of[role], words)}
        return self._data.word(combined(self.design, role, ports, self.ledger.logic.bit_xor))

    def _flags(self, role: str, word: Word) -> Bits:
        if is_constant(word.bits):
            return word.bits
        usual = tuple(int(pattern == ONES) for pattern in self.ledger.patterns(word.bits))
        if not self.ledger.owe(word.bits, usual):
            raise Breach(depends_on_data(self.design, role))
        return usual

    def _match(self, got: Word, places: Bits, right: Word, first: int) -> bool:
        return self.ledger.owe(
            tuple([got.bits[place] for place in places]), right.bits[first:][: len(places)]
        )

    def _compare(self, sample: Sample, role: str, places: Bits, right: Word, first: int) -> None:
        assert isinstance(sample, _Sample)
        if not self._matches(sample.word(role), places, right, first):
            raise Breach(f"{self.design.port(role)} is wrong")

    def _driven(self, *layers: Mapping[str, Bits]) -> PortWords:
        roles = set(self.design.at_rest).union(*layers)
        ports = {wire.port for role in roles for wire in self.design.roles.get(role, ())}
        changed = driven(self.design, {name: self._idle[name].bits for name in ports}, *layers)
        return self._idle | {name: self._data.word(bits) for name, bits in changed.items()}

    def _ports_of(self, source: Action, sink: Action) -> tuple[PortWords, PortWords]:
        """While the gate is read, and once it is open."""
        cycle: Cycle = together(source, sink)
        values = {**cycle.values, **{role: self._any(role, SOURCE) for role in source.blind}}
        values |= {role: self._any(role, SINK) for role in sink.blind}
        first = self._driven(values) if cycle.gate or not cycle.then else {}
        return first, self._driven(values, cycle.then) if cycle.then else first

    def first_state(self) -> State:
        """A reset of any state, which covers a reset at any time."""
        board, has_reset = self.neighbours.first_board(), "reset" in self.design.roles
        registers = tuple(
            self._data.word(
                tuple(
                    bit if has_reset or f.initial is None else f.initial
                    for f, bit in zip(flops, free.bits)
                )
            )
            for flops, free in zip(self._evaluator.registers, self.generalised.free)
        )
        for _ in range(self.design.description.reset_cycles * has_reset):
            after = self._evaluator.cycle(self._driven({"reset": HIGH}), registers).next_state()
            registers, board = self.generalised(after, board)
        return registers, board

    def control_of(self, state: State) -> object:
        """The state without its registers' data."""
        return tuple(map(self._constants, state[0])), state[1]

    def _sample(self, registers: Registers, source: Action, sink: Action) -> _Sample:
        (first, then), gate = self._ports(source, sink), source.cycle.gate
        if not gate:
            return _Sample(self, self._evaluator.cycle(then, registers))
        sample = _Sample(self, self._evaluator.cycle(first, registers))
        if (flag := sample.flags(gate)) == HIGH:
            sample = _Sample(self, self._evaluator.cycle(then, registers))
        sample.gate[gate] = flag
        return sample

    def _covers(self, action: Action, kind: int, sample: _Sample | Breach) -> bool:
        """Whether all its choices would come to the same. If not, each is tried on its own."""
        if not action.choices:
            return True
        if isinstance(sample, Breach) or sample.bits(action.unless) != (0,):
            return False
        words = (*sample.values.next_state(), *map(sample.word, self._outputs))
        return not any(self._data.support(word) & kind for word in words)

    def _samples(
        self, registers: Registers, sources: Sequence[Action]
    ) -> Iterator[tuple[Action, Action, _Sample | Breach]]:
        for source in sources:
            sinks = list(self._sinks(source))
            for sink in sinks:
                try:
                    sample: _Sample | Breach = self._sample(registers, source, sink)
                except Breach as breach:
                    sample = breach
                if not self._covers(source, SOURCE, sample):
                    yield from self._samples(registers, source.choices)
                    break
                if self._covers(sink, SINK, sample):
                    yield source, sink, sample
                else:
                    sinks += sink.choices

    def _edge(self, board: Any, source: Action, sink: Action, sample: _Sample | Breach) -> Edge:
        move = source.name, sink.name
        try:
            if isinstance(sample, Breach):
                raise sample
            outcome = self.neighbours.after(board, source, sink, sample)
        except Breach as breach:
            return Edge(move, None, breach=str(breach))
        after = self.generalised(sample.values.next_state(), outcome.board)
        return Edge(move, after, outcome.withheld, outcome.refused, paused=outcome.paused)

    def edges(self, state: State) -> Iterator[Edge]:
        registers, board = state
        return (self._edge(board, *each) for each in self._samples(registers, self._sources(board)))

    def plain_edge(self, state: State, is_patient: bool) -> Edge:
        """The source waits or else takes its first other action, and the sink takes what comes."""
        registers, board = state
        sources = sorted(
            concrete(self._sources(board)), key=lambda each: (each.name == WAIT) != is_patient
        )
        return self._edge(board, *next(self._samples(registers, sources[:1])))
