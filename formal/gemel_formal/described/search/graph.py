"""Visits every state of a machine, and looks for a breach or for a loop without progress."""

import resource
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.moves import WAIT, Traffic
from gemel_formal.described.search.data import TooMuch
from gemel_formal.described.search.machine import Edge, Machine, Move, State
from gemel_formal.engine.logic.ledger import FalseDebt

MOST_MEGABYTES = 1800
MOST_JOBS = 4
PROGRESS = "progress.txt"

_MEMORY = Path("/proc/self/statm")
_LEARNING_BLOCKS = 3
_SCRIPTS_WORD = 32  # bits between two pauses, as a rule
_WALKS, _WALK_CYCLES, _WAIT_CYCLES = 12, 400, 2000
_LAST_STATES = 2000  # the search goes on for these once it is known that it cannot close


class Unfinished(Exception):
    """The search cannot close."""


class Suspicion(Exception):
    """Moves from a reset that seem to lead to a fault. A loop may then be repeated for ever."""

    def __init__(self, what: str, moves: Sequence[Move], loop: Sequence[Move] = ()) -> None:
        super().__init__(what)
        self.moves, self.loop = moves, loop


def _learn_homes(machine: Machine) -> None:
    """One long message, with the design left to come to rest after each beat."""
    design, state = machine.design, machine.first_state()
    size = 8 * design.description.interface.block_bytes or design.size("block")
    role = "input_data" if design.kind is Kind.MESSAGE else "block"
    width = _SCRIPTS_WORD if design.script else design.width(role)
    for _ in range(_LEARNING_BLOCKS * (size // width + 2)):
        for cycle in range(design.description.cycle_limit):
            edge = machine.plain_edge(state, is_patient=cycle > 0)
            if not edge.state:
                return
            if cycle and edge.state == state:
                break
            state = edge.state
        else:
            return


class Graph:
    def __init__(self, machine: Machine, folder: Path, with_cuts: bool) -> None:
        """With no cuts it loses less, so it finds faults better, but few designs then close."""
        self._machine, self._folder = machine, folder
        if with_cuts and (machine.design.kind is Kind.MESSAGE or machine.design.absorbs):
            with suppress(TooMuch):
                _learn_homes(machine)
        machine.stop_learning()
        self._numbers: dict[State, int] = {}
        self._states: list[State] = []
        self._edges: dict[int, list[tuple[int, Edge]]] = {}  # a breach leads to -1
        self._number_of(machine.first_state())
        self._kinds: dict[Edge, Edge] = {}
        own = machine.design.description
        self._obstacle, self._limit = "", own.state_limit
        may_close = with_cuts or own.lengths or own.script
        self._limit = self._limit if may_close else min(self._limit, _LAST_STATES)
        self._reported = time.monotonic()

    def __len__(self) -> int:
        return len(self._states)

    def _number_of(self, state: State | None) -> int:
        if state is None:
            return -1
        if (number := self._numbers.setdefault(state, len(self._states))) == len(self._states):
            self._states.append(state)
        return number

    def _give_up_soon(self, obstacle: str) -> None:
        self._obstacle = self._obstacle or obstacle
        self._limit = min(self._limit, len(self._edges) + _LAST_STATES)

    def _check_limits(self) -> None:
        megabytes = int(_MEMORY.read_text().split()[1]) * resource.getpagesize() >> 20
        if megabytes > MOST_MEGABYTES or len(self._edges) >= self._limit:
            limit = (
                f"{MOST_MEGABYTES} MB" if megabytes > MOST_MEGABYTES else f"{self._limit} states"
            )
            self._obstacle, self._limit = self._obstacle or f"it reached its limit of {limit}", 0
        if time.monotonic() > self._reported + 1:
            self._reported, waiting = time.monotonic(), len(self) - len(self._edges)
            (self._folder / PROGRESS).write_text(
                f"{len(self._edges)} states done, {waiting} waiting, {megabytes} MB"
            )

    def _edges_of(self, number: int) -> list[tuple[int, Edge]]:
        if number not in self._edges:
            self._check_limits()
            if not self._limit:
                return []
            machine, state = self._machine, self._states[number]
            machine.ledger.occasion, found = number, self._edges.setdefault(number, [])
            try:
                if len(machine.neighbours.jobs(state[1])) > MOST_JOBS:
                    raise TooMuch(f"over {MOST_JOBS} answers can be owed at once")
                for edge in machine.edges(state):
                    kind = edge._replace(state=None)
                    found.append((self._number_of(edge.state), self._kinds.setdefault(kind, kind)))
            except TooMuch as error:
                self._give_up_soon(str(error))
        return self._edges[number]

    def _walk(self, rng: Random) -> None:
        """After a lost beat the states never meet again, and a broad search would not get far."""
        number, traffic = 0, Traffic(rng)
        for _ in range(_WALK_CYCLES):
            if not (edges := self._edges_of(number)) or any(after < 0 for after, _ in edges):
                break
            sides = [sorted({edge.move[side] for _, edge in edges}) for side in (0, 1)]
            chances = [
                dict(zip(each, traffic.weights(each, side))) for side, each in enumerate(sides)
            ]
            weights = [chances[0][edge.move[0]] * chances[1][edge.move[1]] for _, edge in edges]
            if self._edges_of(after := rng.choices(edges, weights)[0][0]):
                number = after
        self._wait_from(number)

    def _wait_from(self, number: int) -> None:
        """A design that computes for ever repeats its control, if never its data."""
        moves, seen = list[Move](), dict[object, tuple[int, int]]()
        for _ in range(_WAIT_CYCLES):
            edges = self._edges_of(number)
            if any(after < 0 for after, _ in edges):
                return self._give_up_soon("a breach was found")
            if not (patient := [each for each in edges if each[1].move[1] != WAIT]):
                return
            after, edge = patient[0]
            if after == number:
                return
            first, start = seen.setdefault(
                self._machine.control_of(self._states[number]), (number, len(moves))
            )
            if first != number and edge.withheld:
                self._limit = 0  # the way there is among the states so far
                port = self._machine.design.port(edge.withheld)
                raise Suspicion(f"{port} may never come", self._moves_to(first), moves[start:])
            seen = seen if edge.withheld else {}
            moves.append(edge.move)
            number = after

    def _path_to(self, is_goal: Callable[[int], bool]) -> tuple[list[Move], int] | None:
        """Breadth first, so it is a shortest one."""
        parents: dict[int, tuple[int, Move] | None] = {0: None}
        queue = deque([0])
        while queue:
            if is_goal(goal := queue.popleft()):
                moves, step = [], parents[goal]
                while step:
                    moves.append(step[1])
                    step = parents[step[0]]
                return moves[::-1], goal
            for after, edge in self._edges_of(goal):
                if after >= 0 and after not in parents:
                    parents[after] = goal, edge.move
                    queue.append(after)
        return None

    def _moves_to(self, number: int) -> list[Move]:
        found = self._path_to(number.__eq__)
        assert found
        return found[0]

    def _waits_from(self, number: int, waits_for: Callable[[Edge], str]) -> dict[int, list[Edge]]:
        """The states that one cycle of waiting leads to, after any pauses, with the ways there."""
        found: dict[int, list[Edge]] = {}
        ways: list[tuple[int, list[Edge]]] = [(number, [])]
        for state, way in ways:
            for after, edge in self._edges.get(state, ()):
                if waits_for(edge):
                    found.setdefault(after, [*way, edge])
                elif edge.paused and all(after != seen for seen, _ in ways):
                    ways.append((after, [*way, edge]))
        return found

    def _require_progress(self, waits_for: Callable[[Edge], str]) -> None:
        """Peels off the states that cannot keep a neighbour waiting for ever."""
        waits = {number: self._waits_from(number, waits_for) for number in self._edges}
        before: dict[int, list[int]] = {}
        for number, ways in waits.items():
            for after in ways:
                before.setdefault(after, []).append(number)
        peeled = [number for number in before if not waits.get(number)]
        for after in peeled:
            for number in before.get(after, ()):
                del waits[number][after]
                peeled += [] if waits[number] else [number]
        if any(waits.values()) and (found := self._path_to(lambda number: bool(waits.get(number)))):
            (moves, number), seen = found, dict[int, int]()
            while number not in seen:
                seen[number] = len(moves)
                number, way = next(iter(waits[number].items()))
                moves += [edge.move for edge in way]
            port = self._machine.design.port(waits_for(way[-1]))
            raise Suspicion(f"{port} may never come", moves[: seen[number]], moves[seen[number] :])

    def prove(self) -> str:
        """The method that paid its debts."""
        for seed in range(_WALKS):
            self._walk(Random(seed))
        if found := self._path_to(lambda n: any(after < 0 for after, _ in self._edges_of(n))):
            edge = next(edge for after, edge in self._edges[found[1]] if after < 0)
            raise Suspicion(edge.breach, [*found[0], edge.move])
        self._require_progress(lambda edge: edge.withheld)
        self._require_progress(lambda edge: edge.refused)
        if self._obstacle or len(self._edges) != len(self._states):
            raise Unfinished(self._obstacle)
        (self._folder / PROGRESS).write_text(f"all {len(self)} states done; proving the data path")
        self._machine.evaluator.forget()
        try:
            return self._machine.ledger.pay(self._folder)
        except FalseDebt as debt:
            moves = self._moves_to(debt.occasion or 0)
            raise Suspicion("a value is wrong for rare data", moves) from None
