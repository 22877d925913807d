"""Finds the registers that a line of the random port blinds.

Such a register either keeps its value or takes a public one, or else takes some value XOR its line,
and that only on an edge where the random word is consumed. Public signals alone choose which. Every
value that it takes is then uniform to someone who never sees the line.

Simulation proposes the registers, and each proposal is a debt that ABC proves for all values.
"""

from collections.abc import Callable, Mapping
from pathlib import Path

from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.logic.equivalence import ABC_SECONDS, miter
from gemel_formal.engine.logic.values import RandomRuns
from gemel_formal.engine.netlist.probing.gates import Gates
from gemel_formal.engine.verdicts import NotProved

_PATTERNS = 1 << 13

View = frozenset[int]  # flip-flops and inputs that are not public


class Blinding:
    def __init__(self, gates: Gates, views: Mapping[int, View]) -> None:
        self._logic = logic = Logic()
        self._debts: set[int] = set()  # each must always be 0
        lines = frozenset(gates.inputs["random"])
        readers = {q: seen for q, d in gates.flops.items() if (seen := views[d] & lines)}
        handshake = *gates.inputs["random_valid"], *gates.outputs["random_ready"]
        cone = gates.cone([*handshake, *readers, *(gates.flops[q] for q in readers)])
        free = {net: logic.inputs(1)[0] for net in cone if net > 1 and net not in gates.gates}

        def evaluate(line: int, secret: Callable[[int], int]) -> dict[int, int]:
            bits = {0: 0, 1: 1}
            for net, bit in free.items():
                bits[net] = line if net in lines else secret(bit) if views[net] else bit
            for net, gate in gates.gates.items():
                if net in cone:
                    bits[net] = logic.table([bits[n] for n in gate.inputs], gate.truth)
            return bits

        # A register reads one line, so all the lines can be set at once.
        low, high = (evaluate(line, lambda bit: bit) for line in (0, 1))
        zeros, zeros_but_line = (evaluate(line, lambda _: 0) for line in (0, 1))
        ones = evaluate(0, lambda _: 1)
        consumed = logic.and_(*(low[net] for net in handshake))

        self._loads, faults = {}, {}
        for q in readers:
            d = gates.flops[q]
            self._loads[q] = loads = logic.xor(zeros[d], zeros_but_line[d])
            follows_line = logic.xor(low[d], high[d])
            strays = logic.xor(low[d], logic.mux(free[q], ones[d], zeros[d]))
            faults[q] = logic.mux(
                loads, logic.and_(consumed, follows_line) ^ 1, logic.or_(follows_line, strays)
            )

        self._runs = RandomRuns(logic, _PATTERNS)
        self.line_of = {
            q: min(seen)
            for q, seen in readers.items()
            if len(seen) == 1 and self._runs.of((faults[q],)) == (0,)
        }
        self._debts |= {faults[q] for q in self.line_of}
        # One of these could keep a word that is not consumed yet, and so cancel it later.
        self.unblinded = sorted(readers.keys() - self.line_of.keys())

    def take_turns(self, first: int, second: int) -> bool:
        """Whether two blinded registers never load on the same edge."""
        a, b = self._loads[first], self._loads[second]
        in_a, in_b = self._runs.of((a, b))
        if in_a & in_b:
            return False
        self._debts.add(self._logic.and_(a, b))
        return True

    def prove(self, folder: Path) -> None:
        any_fault = miter(self._logic, [(debt, 0) for debt in sorted({0, *self._debts})])
        if abc.satisfy(self._logic, any_fault, folder, ABC_SECONDS) is not None:
            raise NotProved("in some rare state, a register is not blinded by a fresh random bit")
