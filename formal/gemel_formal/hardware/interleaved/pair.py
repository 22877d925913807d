"""One lane of a ring beside its contract, a cycle at a time.

The lane's control is concrete and its data symbolic. Every other input is unknown, and so is each
register that such an input, or the power-on state, can reach. An output that comes out known is
therefore the same whatever the other lanes do.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from gemel_formal.engine.logic.bits import HIGH, LOW, Bits, Logic, constant, is_constant, join
from gemel_formal.engine.logic.circuit import MIXED
from gemel_formal.engine.logic.equivalence import Claim
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.explore import Violation
from gemel_formal.engine.netlist.reader import Netlist, Ports
from gemel_formal.hardware.interleaved.contract import LANES
from gemel_formal.spec.primitives import Primitives

CLEAR: Ports = {"clear": HIGH}
_BLOCK_CYCLES = 3 * LANES  # whole turns, from a request until its last row is in


class State(NamedTuple):
    ring: Bits
    model: Bits


def _forgetting(bits: Bits, unknown: Bits) -> Bits:
    """Each bit that depends on an unknown becomes an unknown of its own.

    No relation then outlives its cycle, so the same unknowns can serve in every cycle.
    """
    return tuple([own if bit >= MIXED else bit for bit, own in zip(bits, unknown, strict=True)])


class Pair:
    def __init__(self, ring: ByRole, model: Netlist) -> None:
        self.logic = logic = Logic()
        self.ring, self.model, self.compressions = ring, model, 0
        self.unknown = State(logic.unknown(len(ring.flops)), logic.unknown(len(model.flops)))
        self._spec, self._debts = Primitives(logic), list[tuple[Bits, Bits]]()
        self._inputs = {role: logic.unknown(width) for role, width in ring.widths.items()}
        self._model_inputs = {name: logic.unknown(len(n)) for name, n in model.inputs.items()}
        self._rows = self._new_rows()

    def _new_rows(self) -> list[Bits]:
        return [self.logic.inputs(self.ring.widths["block"]) for _ in range(_BLOCK_CYCLES)]

    def block_rows(self) -> list[Bits]:
        return self._rows

    def other_inputs(self) -> Ports:
        return self._inputs

    def power_on(self) -> State:
        flops = zip(self.model.flops, self.unknown.model)
        model = tuple(bit if flop.initial is None else flop.initial for flop, bit in flops)
        return State(self.unknown.ring, model)

    def owe(self, what: str, expected: Bits, found: Bits) -> None:
        if expected == found:
            return
        if max(expected + found) >= MIXED:
            raise Violation(f"{what} may depend on another lane")
        if is_constant(expected + found):
            raise Violation(f"{what} is wrong")
        self._debts.append((expected, found))

    def debts(self) -> Claim:
        """Those since the last call."""
        (expected, found), self._debts = zip((LOW, LOW), *self._debts), []
        return Claim(self.logic, {}, join(expected), 32, [join(found)], self._spec.cuts)

    def ring_cycle(self, flops: Bits, inputs: Ports) -> tuple[Ports, Bits]:
        outputs, after = self.ring.cycle(self.logic, inputs, flops)
        return outputs, _forgetting(after, self.unknown.ring)

    def cycle(self, state: State, given: Ports, is_turn: bool) -> tuple[Ports, State]:
        inputs = {**self.other_inputs(), **given}
        outputs, ring_after = self.ring_cycle(state.ring, inputs)
        ports = self._model_inputs | inputs | {"turn": (int(is_turn),)}
        ports |= {f"any_{role}": bits for role, bits in outputs.items()}
        promised, model_after = self.model.cycle(self.logic, ports, state.model)
        for role, bits in outputs.items():
            self.owe(self.ring.design.port(role), promised[role], bits)
        if promised["applies"] == HIGH:
            self.compressions += 1
            ports["image"] = self._spec.lsh(promised["chain"], promised["message"])
            _, model_after = self.model.cycle(self.logic, ports, state.model)
        return outputs, State(ring_after, _forgetting(model_after, self.unknown.model))

    def turn(self, state: State, move: Ports, rows: Sequence[Bits] = ()) -> State:
        """From one of the lane's turns to its next."""
        for cycle in range(LANES):
            given = {**(move if cycle == 0 else {}), **({"block": rows[cycle]} if rows else {})}
            _, state = self.cycle(state, given, cycle == 0)
        return state

    def flag(self, state: State, role: str) -> bool:
        """`ready` or `idle`, in this turn."""
        bits = self.ring_cycle(state.ring, {**self.other_inputs(), **CLEAR})[0][role]
        if not is_constant(bits):
            raise Violation(f"{self.ring.design.port(role)} may depend on data or on another lane")
        return bits == HIGH

    def turns(self, state: State, move: Ports) -> Iterator[tuple[State, bool]]:
        """The state at each later turn, and whether the lane is ready, up to the first when it is.

        While it is busy, it is offered all but a clear.
        """
        rows, ready = self.block_rows() if move.get("valid") == HIGH else [], False
        while not ready:
            state, move, rows = self.turn(state, move, rows), {"clear": LOW}, rows[LANES:]
            ready = self.flag(state, "ready")
            yield state, ready


class RandomPair(Pair):
    """It has random values in place of the unknowns, so a fault in its run is a real one."""

    def __init__(self, ring: ByRole, model: Netlist) -> None:
        super().__init__(ring, model)
        self._random = Random(0)

    def _noise(self, width: int) -> Bits:
        return constant(self._random.getrandbits(width), width)

    def block_rows(self) -> list[Bits]:
        return self._new_rows()

    def other_inputs(self) -> Ports:
        noise = {role: self._noise(width) for role, width in self.ring.widths.items()}
        return noise | {"clear": LOW}

    def power_on(self) -> State:
        return State(self._noise(len(self.ring.flops)), (0,) * len(self.model.flops))
