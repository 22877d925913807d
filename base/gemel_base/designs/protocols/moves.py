"""All that a design's neighbours may do, and the rules that the design must keep in return.

A *board* is what the neighbours remember between two cycles. In each cycle the source, which feeds
the design, takes one of its actions, and so does the sink. The prover tries every pair in every
state, and the simulator draws them at random. Only they know what the data means.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import Cycle, Routine, Sample, Stuck, in_order, reset
from gemel_base.designs.scripts.program import IDLE
from gemel_base.designs.wiring import Bits

WAIT, ANYTHING = IDLE, "anything"


class Word:
    """Some data, in the standard's order. It equals only itself, which makes it a cheap key."""

    __slots__ = ("bits", "support")

    def __init__(self, bits: Bits) -> None:
        self.bits, self.support = bits, -1  # the prover's note of what it depends on


Operands = tuple[tuple[str, Word], ...]  # by role


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    cycle: Cycle = field(default_factory=Cycle)
    board: Any = None  # a source's, once it has acted
    if_shut: Any = None  # the same, if its cycle's gate is low
    # It stands for all of `choices`, if the output `unless` is low and nothing reads `blind` roles.
    choices: Sequence["Action"] = ()
    blind: Sequence[str] = ()
    unless: str = ""


class Outcome(NamedTuple):
    board: Any
    # The role that has kept a patient neighbour waiting, for an answer or with an offer.
    withheld: str = ""
    refused: str = ""
    finished: bool = False  # an answer has ended
    paused: bool = False  # the neighbour did not look, so a wait neither grows nor ends


class Meaning(Protocol):
    def compare(self, sample: Sample, role: str, places: Bits, right: Word, first: int) -> None:
        """Raise a Breach unless those bits of the role are the word's, from its bit `first` on."""


class Neighbours(Protocol):
    design: Design

    def first_board(self) -> Any: ...

    def sources(self, board: Any) -> Sequence[Action]:
        """The first is to wait, if it may."""

    def sinks(self, source: Action) -> Sequence[Action]:
        """The first is to take what comes."""

    def after(self, board: Any, source: Action, sink: Action, sample: Sample) -> Outcome:
        """Raises a Breach if the sample breaks a rule."""

    def jobs(self, board: Any) -> Sequence[Any]:
        """What the meaning has given it to remember, the oldest first."""

    def with_job(self, board: Any, index: int, job: Any) -> Any: ...


def together(source: Action, sink: Action) -> Cycle:
    own = source.cycle
    return Cycle({**own.values, **sink.cycle.values}, own.gate, own.then)


def concrete(actions: Sequence[Action]) -> list[Action]:
    return [each for action in actions for each in action.choices or [action]]


class Traffic:
    """Draws actions. Its mood changes now and then, from starving the design to crowding it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.change_mood()

    def change_mood(self) -> None:
        self._waits = [self._rng.choice([0.001, 0.3, 0.97]) for _ in ("source", "sink")]
        self._ends = self._rng.choice([0.02, 0.1, 0.5])

    def weights(self, names: Sequence[str], side: int) -> list[float]:
        def share(name: str) -> float:
            return self._ends if "last" in name else 1 - self._ends

        shares = [share(name) for name in names if name != WAIT]
        wait = self._waits[side]
        return [
            wait if n == WAIT else (1 - wait) * share(n) / shares.count(share(n)) for n in names
        ]

    def __call__(self, actions: Sequence[Action], side: int) -> Action:
        if self._rng.random() < 0.005:
            self.change_mood()
        return self._rng.choices(actions, self.weights([each.name for each in actions], side))[0]


def play(
    neighbours: Neighbours,
    choose: Callable[[Sequence[Action], int], Action],
    goes_on: Callable[[Outcome], bool],
) -> Routine[None]:
    """From a reset. `choose` picks the source's action, as side 0, and then the sink's."""
    design, board = neighbours.design, neighbours.first_board()
    yield from reset(design)
    waits: dict[str, int] = {}
    while True:
        source = choose(concrete(neighbours.sources(board)), 0)
        sink = choose(concrete(neighbours.sinks(source)), 1)
        outcome = neighbours.after(board, source, sink, (yield together(source, sink)))
        if not outcome.paused:
            roles = filter(None, (outcome.withheld, outcome.refused))
            waits = {role: waits.get(role, 0) + 1 for role in roles}
        for role, cycles in waits.items():
            if cycles > design.description.cycle_limit:
                raise Stuck(design, f"{design.port(role)} is still inactive", role)
        if not goes_on(outcome):
            return
        board = outcome.board


def play_at_random(neighbours: Neighbours, rng: Random, cycles: int, drains: bool) -> Routine[int]:
    """Gives the number of answers. To drain is to go on until what is owed has come."""
    traffic, outcomes = Traffic(rng), list[Outcome]()
    patience = 10 * neighbours.design.description.cycle_limit  # a source with no gaps never rests

    def choose(actions: Sequence[Action], side: int) -> Action:
        return traffic(actions, side) if len(outcomes) < cycles else actions[0]

    def goes_on(outcome: Outcome) -> bool:
        outcomes.append(outcome._replace(board=None))
        is_calm = not any(each.withheld or each.finished for each in outcomes[-2:])
        return len(outcomes) <= cycles + 1 or (
            drains and not is_calm and len(outcomes) < cycles + patience
        )

    yield from play(neighbours, choose, goes_on)
    return sum(outcome.finished for outcome in outcomes)


def on_ports(design: Design, operands: Operands) -> Mapping[str, Bits]:
    return {role: in_order(design, role, word.bits) for role, word in operands}
