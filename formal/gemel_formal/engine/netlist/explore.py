"""Visits every state of a machine, with its control concrete and its data symbolic.

Every move is tried in every state, so all stalls are covered. Data would make the states infinite;
so whenever new data enters, the state is generalised: each class of equal bits becomes one free
variable, and only those equalities are remembered. Simulation proposes the classes, and they are
proved at the end. When no new state appears, the visited states are an inductive invariant.
"""

from collections import deque
from collections.abc import Container, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Protocol

from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.logic.equivalence import ONES, Claim, refute_by_rare_inputs
from gemel_formal.engine.logic.ledger import FalseDebt, Ledger
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.engine.verdicts import Counterexample, NotProved, Refuted

MAX_STATES = 1500
MAX_GENERAL = 64  # of one phase; filling the longest pipeline makes about half as many
MAX_DRAIN = 1000
# What a bit depends on: variables that a run holds fixed, the state's, or this cycle's.
HELD, STATE, FRESH = 1, 2, 4

Moves = tuple[int, ...]  # from power-on, each as its place in the state's list


class Violation(Exception):
    """The machine did something that it must not."""


@dataclass(frozen=True)
class State:
    bits: Bits
    phase: Hashable  # a state can only be an instance of one with the same phase
    # The held variables still stand for the same values, so functions of them are kept.
    holding: bool = False


@dataclass(frozen=True)
class Step:
    state: State
    generalise: bool
    at_rest: bool  # all that went in has come out


class Machine(Protocol):
    widths: Mapping[str, int]  # of the inputs
    draining: Ports  # a move that brings it to rest

    def power_on(self) -> State: ...

    def moves(self, state: State) -> list[Ports]:
        """Choices of some inputs. With the others free, they cover all that may happen."""

    def can_wait(self, move: Ports) -> bool:
        """Whether it is best tried last, from the most general states."""

    def step(self, state: State, inputs: Ports) -> Step | None:
        """Check the outputs, and follow one clock edge. None ends the run."""


class Explorer(Ledger):
    """A debt's occasion is the moves that led to it.

    The bits at the `loose` positions of a state join no class, which can only make it more general.
    """

    def __init__(self, loose: Container[int] = ()) -> None:
        super().__init__()
        self._loose = loose
        self._pool: Bits = ()
        self._general: dict[Hashable, list[State]] = {}

    def _variable(self, position: int) -> int:
        if position >= len(self._pool):
            self._pool += self.variables(position + 1024, STATE)
        return self._pool[position]

    def _covers(self, general: State, bits: Bits) -> bool:
        """Whether `bits` is the general state with some values for its variables."""
        bound: dict[int, int] = {}
        pairs = zip(general.bits, bits, strict=True)
        return self.owe(
            bits,
            tuple(bound.setdefault(p, b) if self._support[p >> 1] & STATE else p for p, b in pairs),
        )

    def _generalise(self, state: State) -> State:
        known = self._general.setdefault((state.phase, state.holding), [])
        if covering := next((old for old in known[::-1] if self._covers(old, state.bits)), None):
            return covering
        classes: dict[int, int] = {}
        general = []
        for position, (bit, value) in enumerate(zip(state.bits, self.patterns(state.bits))):
            kept = bit < 2 or (state.holding and self._support[bit >> 1] == HELD)
            own = bit if kept else self._variable(position)
            # A bit that only looks constant joins no class.
            alone = value in (0, ONES) or position in self._loose
            general.append(own if alone else classes.setdefault(value, own))
        known.append(replace(state, bits=tuple(general)))
        # This also takes on the debts that make the generalisation sound.
        if not self._covers(known[-1], state.bits):
            raise NotProved("a state is not an instance of its own generalisation")
        return known[-1]

    def _fresh_inputs(self, machine: Machine) -> dict[str, Bits]:
        return {name: self.variables(width, FRESH) for name, width in machine.widths.items()}

    def _all_debts(self, inputs: Mapping[str, Bits]) -> Claim:
        a, b = zip((0, 0), *sorted(self.debts))
        return Claim(self.logic, inputs, a, 8, [b], self.cuts)

    def _replay(self, machine: Machine, path: Moves, folder: Path) -> Exception:
        """Generalising can invent a fault. So make the same moves without it, and then drain."""
        self.debts, lines, trace = {}, [], folder / "counterexample.txt"
        data: dict[str, Bits] = {}
        last = Step(machine.power_on(), generalise=True, at_rest=False)
        for cycle, choice in enumerate(chain(path, repeat(None, MAX_DRAIN))):
            moves = machine.moves(last.state)
            move = _narrowed(moves, machine.draining) if choice is None else moves[choice]
            lines.append(f"cycle {cycle}: {_controls(move)}")
            # New data only after some may have entered, since steady inputs are much quicker.
            if last.generalise:
                fresh = self._fresh_inputs(machine)
                data |= {f"{name} from cycle {cycle}": bits for name, bits in fresh.items()}
            data |= {f"held {name}": bits for name, bits in move.items() if max(bits) > 1}
            try:
                step = machine.step(last.state, {**fresh, **move})
            except Violation as violation:
                trace.write_text("\n".join(["With random data:", *lines, f"{violation}\n"]))
                return Refuted(f"{violation} in cycle {cycle}", trace)
            if not step or (choice is None and last.at_rest):
                break
            last = step
        try:
            refute_by_rare_inputs(self._all_debts(data), folder)
        except Counterexample:
            trace.write_text("\n".join([*lines, trace.read_text()]))
            return Refuted("an output is wrong for some data", trace)
        return NotProved("no invariant was found, and no run that goes wrong")

    def _visit(self, machine: Machine, folder: Path) -> int:
        fresh, start = self._fresh_inputs(machine), machine.power_on()
        paths: dict[State, Moves] = {start: ()}
        queue: deque[tuple[State, int, Ports]] = deque()
        waiting: list[tuple[State, int, Ports]] = []

        def note_moves(state: State) -> None:
            moves = [(state, choice, move) for choice, move in enumerate(machine.moves(state))]
            waiting.extend(item for item in moves if machine.can_wait(item[2]))
            now = [item for item in moves if not machine.can_wait(item[2])]
            # Held data goes straight through first, so that a wrong result shows early.
            if state.holding:
                queue.extendleft(reversed(now))
            else:
                queue.extend(now)

        note_moves(start)
        while queue or waiting:
            state, choice, move = queue.popleft() if queue else waiting.pop()
            self.occasion = (*paths[state], choice)
            try:
                step = machine.step(state, {**fresh, **move})
            except Violation:
                raise self._replay(machine, self.occasion, folder) from None
            if not step or step.state in paths:
                continue
            self._catch_up()
            # The same variables serve as every cycle's inputs, so none may outlive its cycle.
            must = step.generalise or any(self._support[b >> 1] & FRESH for b in step.state.bits)
            after = self._generalise(step.state) if must else step.state
            if after not in paths:
                paths[after] = self.occasion
                note_moves(after)
            is_crowded = any(len(known) > MAX_GENERAL for known in self._general.values())
            if len(paths) > MAX_STATES or is_crowded:
                # A machine that has no invariant is probably wrong, which a waiting move may show.
                if waiting:
                    state, choice, _ = waiting[0]
                raise self._replay(machine, (*paths[state], choice), folder)
        return len(paths)

    def prove(self, machine: Machine, folder: Path) -> str:
        states = self._visit(machine, folder)
        try:
            return f"{states} states: {self.pay(folder)}"
        except FalseDebt as debt:
            raise self._replay(machine, debt.occasion, folder) from None


def _narrowed(moves: Sequence[Ports], wanted: Ports) -> Ports:
    """The first move that allows the wanted values, with those values."""
    return next({**move, **wanted} for move in moves if {**wanted, **move} == {**move, **wanted})


def _controls(move: Ports) -> str:
    return " ".join(f"{name}={bits[0]}" for name, bits in move.items() if bits in ((0,), (1,)))
