"""Replays suspect moves with nothing generalised. Only this refutes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import Breach, Reading, Routine, Sample, Stuck, value_of
from gemel_base.designs.protocols.moves import (
    ANYTHING,
    WAIT,
    Action,
    Neighbours,
    Outcome,
    Word,
    play,
    play_at_random,
)
from gemel_formal.described import replay
from gemel_formal.described.search.data import ExactData
from gemel_formal.described.search.graph import Suspicion
from gemel_formal.described.search.machine import Move
from gemel_formal.described.search.meanings import neighbours_of
from gemel_formal.described.session import RandomLogic, Session
from gemel_formal.engine.logic.bits import Bits, Logic, is_constant, join
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.logic.values import in_hex
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import Counterexample, NotProved, Refuted
from gemel_formal.spec.primitives import Primitives

_TRIES = 4
RANDOM_CYCLES = 2000


@dataclass
class _Follower:
    """It makes the moves, and then ends the message and takes one answer."""

    moves: Iterator[Move]
    is_looping: bool
    cycles_left: int
    move: Move | None = None

    def choose(self, actions: Sequence[Action], side: int) -> Action:
        if side == 0:
            self.move = next(self.moves, None)
        name = self.move[side] if self.move else ""
        if name == ANYTHING and not self.is_looping:
            name = WAIT
        busy = [action for action in actions if action.name != WAIT]
        return next((action for action in actions if action.name == name), (busy or actions)[-1])

    def goes_on(self, outcome: Outcome) -> bool:
        self.cycles_left -= not self.move
        return bool(self.move) or (self.cycles_left > 0 and not outcome.finished)


@dataclass
class _Run:
    session: Session
    results: list[tuple[Sequence[Reading], Bits]] = field(default_factory=list)

    def compare(self, sample: Sample, role: str, places: Bits, right: Word, first: int) -> None:
        expected = right.bits[first:][: len(places)]
        self.results.append(([Reading(sample, role, places)], expected))
        got = value_of(self.results[-1][0])
        if is_constant(got + expected) and got != expected:
            raise Breach(self.difference([0]))

    def got(self) -> list[Bits]:
        return [value_of(readings) for readings, _ in self.results]

    def difference(self, values: list[int]) -> str:
        for got, ((reading,), right) in zip(self.got(), self.results):
            if (a := in_hex(values, got)) != (b := in_hex(values, right)):
                return f"{self.session.design.port(reading.role)} has {a}, not {b}"
        return ""


def _refuted(run: _Run, reason: str, values: list[int], role: str = "") -> Refuted:
    bench = replay.write(run.session, run.results, values, role)
    return Refuted(reason, bench.with_suffix(".vcd"), [f"replay: {bench}"])


def _play(
    session: Session, script: Callable[[Neighbours], Routine[object]], is_looping: bool
) -> None:
    """Silence refutes only if the search has found the loop in which it goes on for ever."""
    run = _Run(session)
    design, logic, spec = session.design, session.logic, Primitives(session.logic)
    neighbours, _ = neighbours_of(design, ExactData(logic.inputs), spec, run.compare)
    try:
        session.run(script(neighbours))
    except Breach as breach:
        reason = f"in cycle {len(session.frames) - 1}, {breach}"
        raise _refuted(run, reason, [0] * len(logic.nodes), breach.role) from None
    except Stuck as stuck:
        if not is_looping:
            raise NotProved(str(stuck)) from None
        since = len(session.frames) - design.description.cycle_limit - 1
        reason = f"no progress: from cycle {since} on, {design.port(stuck.role)} never comes"
        raise _refuted(run, reason, [0] * len(logic.nodes), stuck.role) from None
    if run.results:
        expected = join(right for _, right in run.results)
        try:
            prove(Claim(logic, {}, expected, 8, [join(run.got())], spec.cuts), session.folder)
        except Counterexample as found:
            reason = f"for rare data, {run.difference(found.values)}"
            raise _refuted(run, reason, found.values) from None


def confirm(
    design: Design, netlist: Netlist, suspicion: Suspicion, logic: Logic, folder: Path
) -> None:
    """Raises Refuted if the fault is real. Returning proves nothing."""
    limit, loop = design.description.cycle_limit, suspicion.loop
    moves = chain(suspicion.moves, islice(cycle(loop), (limit + 2) * len(loop)))
    follower = _Follower(moves, bool(loop), 0 if loop else limit)
    script = partial(play, choose=follower.choose, goes_on=follower.goes_on)
    _play(Session(design, netlist, logic, folder), script, bool(loop))


def confirm_on_random_data(
    design: Design, netlist: Netlist, suspicion: Suspicion, folder: Path
) -> None:
    for seed in range(_TRIES):
        with suppress(NotProved):
            confirm(design, netlist, suspicion, RandomLogic(seed), folder)


def try_random_traffic(
    design: Design, netlist: Netlist, folder: Path, cycles: int = RANDOM_CYCLES
) -> None:
    """For a design whose search cannot close."""
    for seed in range(_TRIES):
        script = partial(play_at_random, rng=Random(seed), cycles=cycles // _TRIES, drains=True)
        _play(Session(design, netlist, RandomLogic(seed), folder), script, is_looping=False)
