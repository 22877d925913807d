"""Each lane of a ring keeps its contract, whatever the other lanes hold or are asked to do.

The ring cannot tell one lane from another, so one stands for all. The induction is over the turns
in which it is ready. The invariant is that the contract's chaining value is the one that the ring
would show if it were left alone, and so the proof needs to name no register.
"""

from functools import cache
from itertools import product
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import HIGH, LOW, Bits, join
from gemel_formal.engine.logic.circuit import MIXED
from gemel_formal.engine.logic.equivalence import prove, refute_by_rare_inputs
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.explore import Violation
from gemel_formal.engine.netlist.reader import Netlist, Ports
from gemel_formal.engine.verdicts import Counterexample, NotProved, Refuted
from gemel_formal.hardware.interleaved.contract import LANES, lane_contract
from gemel_formal.hardware.interleaved.pair import CLEAR, Pair, RandomPair, State

MAX_STATES = 20
WAIT: Ports = {"clear": LOW, "valid": LOW, "init": LOW}

Moves = tuple[Ports, ...]  # after the first clear, one for each turn in which the lane is ready


def _moves(idle: bool) -> list[Ports]:
    """All that a ready lane can be asked. The last leads to the most general states."""
    starts: list[Ports] = [{}]
    if idle:
        starts = [{"init": HIGH, "short": LOW}, {"init": HIGH, "short": HIGH}, {"init": LOW}]
    pairs = product((LOW, HIGH), starts)
    return [CLEAR, *({"clear": LOW, "valid": valid, **start} for valid, start in pairs)]


def _covers(general: State, state: State) -> bool:
    """Each bit of `general` is a constant, an unknown, or a variable that occurs only once."""
    pairs = zip(join(general), join(state), strict=True)
    return all(g == bit if g < 2 else g >= MIXED or bit < MIXED for g, bit in pairs)


class _Induction:
    def __init__(self, pair: Pair, folder: Path) -> None:
        self._pair, self._folder = pair, folder
        self.path: Moves = ()  # of the run in hand
        self.known: list[State] = []
        self._value = cache(self._flushed)
        self._busy: set[State] = set()
        self._variables = pair.logic.inputs(len(pair.ring.flops))
        place = {flop.q: i for i, flop in enumerate(pair.model.flops)}
        self._chain = [place[net] for net in pair.model.outputs["chain"]]
        _, self._cleared = pair.cycle(pair.power_on(), CLEAR, True)

    def _flushed(self, ring: Bits) -> Bits:
        """A ready lane that is left alone is idle two turns later, and then shows this."""
        for cycle in range(3 * LANES):
            inputs = {**self._pair.other_inputs(), **(WAIT if cycle % LANES == 0 else {})}
            outputs, ring = self._pair.ring_cycle(ring, inputs)
        return outputs["result"]

    def _with_chain(self, model: Bits, chain: Bits) -> Bits:
        given = dict(zip(self._chain, chain, strict=True))
        return tuple(given.get(i, bit) for i, bit in enumerate(model))

    def _generalised(self, state: State) -> State | None:
        """None if an earlier one covers it. Either way, the state must keep the invariant."""
        pair, unknown = self._pair, self._pair.unknown.model
        chain = tuple(state.model[i] for i in self._chain)
        pair.owe("the chaining value", chain, self._value(state.ring))
        prove(pair.debts(), self._folder)

        model = tuple(bit if bit < 2 else own for bit, own in zip(state.model, unknown))
        model = self._with_chain(model, tuple(unknown[i] for i in self._chain))
        if any(_covers(old, State(state.ring, model)) for old in self.known):
            return None
        ring = tuple(v if 2 <= bit < MIXED else bit for bit, v in zip(state.ring, self._variables))
        self.known.append(State(ring, model))
        return State(ring, self._with_chain(model, self._value(ring)))

    def _after(self, state: State, move: Ports) -> State | None:
        """When the lane is next ready. None if the run joins an earlier one before that."""
        pair = self._pair
        for later, ready in pair.turns(state, move):
            if ready:
                return later
            if later in self._busy:
                break
            self._busy.add(later)
            if not _covers(self._cleared, pair.cycle(later, CLEAR, True)[1]):
                raise NotProved("a clear does not leave a busy lane as it leaves any other")
        return None

    def visit(self) -> None:
        pair = self._pair
        pending = [(pair.turn(pair.power_on(), CLEAR), self.path)]
        while pending:
            instance, path = pending.pop()
            self.path = path
            if state := self._generalised(instance):
                for move in _moves(pair.flag(state, "idle")):
                    self.path = (*path, move)
                    if after := self._after(state, move):
                        pending.append((after, self.path))
                    prove(pair.debts(), self._folder)
            if len(self.known) > MAX_STATES:
                raise NotProved(f"no invariant within {MAX_STATES} states")


def _replay(pair: RandomPair, path: Moves, suspicion: str, folder: Path) -> Exception:
    """Unknowns and generalising can invent a fault. So make the same moves without them."""
    moves, trace = (CLEAR, *path, WAIT, WAIT, WAIT), folder / "moves.txt"
    lines = (" ".join(f"{role}={bit}" for role, (bit,) in move.items()) for move in moves)
    trace.write_text("\n".join(["In each turn that it is ready, with random others:", *lines, ""]))
    try:
        state = pair.power_on()
        for move in moves:
            *_, (state, _) = pair.turns(state, move)
        refute_by_rare_inputs(pair.debts(), folder)
    except Violation as violation:
        return Refuted(str(violation), trace)
    except Counterexample as example:
        return Refuted(f"a chaining value is wrong{example.where}", trace)
    return NotProved(f"{suspicion}, but no run that goes wrong was found")


def prove_ring(design: Design, folder: Path) -> str:
    ring, model = ByRole(design, folder), Netlist(lane_contract(), folder)
    pair = Pair(ring, model)
    induction = _Induction(pair, folder)
    try:
        induction.visit()
    except (Violation, Counterexample) as suspicion:
        raise _replay(RandomPair(ring, model), induction.path, str(suspicion), folder) from None
    if not pair.compressions:
        raise NotProved("vacuous: no result was ever checked")
    return f"{len(induction.known)} states of one lane, the others unknown"
