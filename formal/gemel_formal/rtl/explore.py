"""Visits every state of an iterated core, with its control concrete and its data symbolic.

A state pairs the core's flip-flops with a contract's ghost. Every control input is tried in every
state, so all stalls are covered. Data would make the states infinite; so whenever new data enters,
the state is generalised: each class of equal bits becomes one free variable, and only those
equalities are remembered. Simulation proposes the classes, and they are proved at the end. When no
new state appears, the visited states are an inductive invariant.
"""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from gemel_formal.engine.bits import Bits, Logic, is_constant, join
from gemel_formal.engine.circuit import INPUT, XOR
from gemel_formal.engine.equivalence import ONES, PATTERNS, Claim, prove
from gemel_formal.engine.netlist import Ports
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.primitives import Primitives
from gemel_formal.rtl.by_role import ByRole

MAX_STATES = 5000
# What a bit depends on: variables that the contract holds fixed, the state's, or this cycle's.
HELD, STATE, FRESH = 1, 2, 4


class Violation(Exception):
    """The core broke its contract."""


@dataclass(frozen=True)
class Ghost:
    """What the contract remembers."""

    phase: Hashable
    data: tuple[Bits, ...] = ()
    # The held variables still stand for the same values, so functions of them are kept.
    holding: bool = False


@dataclass(frozen=True)
class Edge:
    ghost: Ghost | None  # None ends the run
    generalise: bool = False
    waiting: bool = False  # a result is owed, and the core alone is holding it up


class Contract(ABC):
    def __init__(self, explorer: "Explorer") -> None:
        self.explorer, self.logic, self.spec = explorer, explorer.logic, explorer.spec
        self.results_seen = 0

    @abstractmethod
    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        """Every choice of the inputs that are not free data; those that load most come first."""

    @abstractmethod
    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        """Check the outputs, and follow one clock edge."""

    def violation(self, role: str, problem: str) -> Violation:
        return Violation(f"{self.explorer.netlist.design.port(role)} {problem}")

    def flag(self, outputs: Ports, name: str) -> int:
        if not is_constant(outputs[name]):
            raise self.violation(name, "depends on data")
        return outputs[name][0]

    def expect(self, outputs: Ports, name: str, expected: Bits) -> None:
        if not self.explorer.owe(outputs[name], expected):
            raise self.violation(name, "is wrong")


POWER_ON = Ghost("power-on")
State = tuple[Ghost, Bits]


class Explorer:
    def __init__(self, netlist: ByRole) -> None:
        self.netlist, self.logic = netlist, Logic()
        self.spec = Primitives(self.logic)
        self._random = random.Random(0)
        self._values, self._support = [0], [0]
        self._debts: set[tuple[int, int]] = set()
        self._pool: Bits = ()
        self._general: dict[Hashable, list[State]] = {}

    def variables(self, count: int, kind: int) -> Bits:
        self._catch_up()
        self._values += [self._random.getrandbits(PATTERNS) for _ in range(count)]
        self._support += [kind] * count
        return self.logic.inputs(count)

    def _catch_up(self) -> None:
        values, support = self._values, self._support
        for kind, a, b in self.logic.nodes[len(values) :]:
            assert kind != INPUT
            x, y = self._value(a), self._value(b)
            values.append(x ^ y if kind == XOR else x & y)
            support.append(support[a >> 1] | support[b >> 1])

    def _value(self, bit: int) -> int:
        return self._values[bit >> 1] ^ (ONES if bit & 1 else 0)

    def owe(self, a: Bits, b: Bits) -> bool:
        """If the two simulate alike, take on the debt of proving them equal."""
        self._catch_up()
        pairs = {(x, y) for x, y in zip(a, b, strict=True) if x != y}
        alike = all(self._value(x) == self._value(y) for x, y in pairs)
        if alike:
            self._debts |= pairs
        return alike

    def _variable(self, position: int) -> int:
        if position >= len(self._pool):
            self._pool += self.variables(position + 1024, STATE)
        return self._pool[position]

    def _covers(self, general: State, bits: Bits) -> bool:
        """Whether `bits` is the general state with some values for its variables."""
        pattern = join([general[1], *general[0].data])
        bound: dict[int, int] = {}
        pairs = zip(pattern, bits, strict=True)
        return self.owe(
            bits,
            tuple(bound.setdefault(p, b) if self._support[p >> 1] & STATE else p for p, b in pairs),
        )

    def _generalise(self, ghost: Ghost, flops: Bits) -> State:
        bits = join([flops, *ghost.data])
        known = self._general.setdefault((ghost.phase, ghost.holding), [])
        if covering := next((state for state in known if self._covers(state, bits)), None):
            return covering
        classes: dict[int, int] = {}
        general = []
        for position, bit in enumerate(bits):
            kept = bit < 2 or (ghost.holding and self._support[bit >> 1] == HELD)
            own = bit if kept else self._variable(position)
            # A bit that only looks constant, such as "all stages are empty", joins no class.
            value = self._value(bit)
            general.append(own if value in (0, ONES) else classes.setdefault(value, own))
        rest = iter(general[len(flops) :])
        data = tuple(tuple(next(rest) for _ in item) for item in ghost.data)
        known.append((replace(ghost, data=data), tuple(general[: len(flops)])))
        # This also takes on the debts that make the generalisation sound.
        if not self._covers(known[-1], bits):
            raise NotProved("a state is not an instance of its own generalisation")
        return known[-1]

    def _fresh_inputs(self) -> dict[str, Bits]:
        return {name: self.variables(width, FRESH) for name, width in self.netlist.widths.items()}

    def _replay(self, contract: Contract, path: list[int], folder: Path) -> Exception:
        """Generalising can invent a violation, so follow the same moves again without it."""
        ghost: Ghost | None = POWER_ON
        flops, lines = self.variables(len(self.netlist.flops), STATE), []
        for cycle, choice in enumerate(path):
            assert ghost
            move = list(contract.moves(ghost))[choice]
            lines.append(f"cycle {cycle}: {_controls(move)}")
            inputs = {**self._fresh_inputs(), **move}
            outputs, flops = self.netlist.cycle(self.logic, inputs, flops)
            try:
                ghost = contract.edge(ghost, inputs, outputs).ghost
            except Violation as violation:
                trace = folder / "counterexample.txt"
                trace.write_text("\n".join(["With random data:", *lines, f"{violation}\n"]))
                return Refuted(f"{violation} in cycle {cycle}", trace)
        return NotProved("the invariant is too weak: its violation does not replay")

    def prove(self, contract: Contract, folder: Path) -> str:
        fresh = self._fresh_inputs()
        start = (POWER_ON, tuple(self._variable(i) for i in range(len(self.netlist.flops))))
        paths: dict[State, list[int]] = {start: []}
        waits: dict[State, set[State]] = {}
        queue = deque([start])
        while queue:
            state = ghost, flops = queue.popleft()
            for choice, move in enumerate(contract.moves(ghost)):
                inputs = {**fresh, **move}
                outputs, after = self.netlist.cycle(self.logic, inputs, flops)
                try:
                    edge = contract.edge(ghost, inputs, outputs)
                except Violation:
                    raise self._replay(contract, [*paths[state], choice], folder) from None
                if edge.ghost is None:
                    continue
                self._catch_up()
                # The same variables serve as every cycle's inputs, so none may outlive its cycle.
                bits = join([after, *edge.ghost.data])
                must = edge.generalise or any(self._support[bit >> 1] & FRESH for bit in bits)
                successor = self._generalise(edge.ghost, after) if must else (edge.ghost, after)
                if edge.waiting:
                    waits.setdefault(state, set()).add(successor)
                if successor not in paths:
                    paths[successor] = [*paths[state], choice]
                    queue.append(successor)
            if len(paths) > MAX_STATES:
                raise NotProved(f"no invariant within {MAX_STATES} states")

        if not contract.results_seen:
            raise NotProved("vacuous: no result was ever checked")
        longest = _longest_path(waits)
        a, b = zip((0, 0), *sorted(self._debts))
        try:
            method = prove(Claim(self.logic, {}, a, 1, [b], self.spec.cuts), folder)
        except Refuted:
            raise NotProved("an equality that simulation proposed is false") from None
        return f"{len(paths)} states, wait <= {longest}: {method}"


def _controls(move: Ports) -> str:
    return " ".join(f"{name}={bits[0]}" for name, bits in move.items() if bits in ((0,), (1,)))


def _longest_path(edges: Mapping[State, set[State]]) -> int:
    length: dict[State, int] = {}
    try:
        for state in TopologicalSorter(edges).static_order():
            length[state] = max((length[after] + 1 for after in edges.get(state, ())), default=0)
    except CycleError:
        raise NotProved("the core may never give its result") from None
    return max(length.values(), default=0)
