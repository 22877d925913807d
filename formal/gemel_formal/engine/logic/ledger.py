"""Symbolic data for a search: what each bit depends on, and which equalities are yet to be proved.

Two bits that agree on some random patterns are taken to be equal, and that is a *debt*. A search
has proved nothing until every debt is paid.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from gemel_formal.engine.logic.bits import Bits, Logic, join
from gemel_formal.engine.logic.circuit import INPUT, XOR
from gemel_formal.engine.logic.equivalence import METHODS, ONES, PATTERNS, Claim, prove
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.verdicts import Counterexample, NotProved

_BATCH_NODES = 300_000  # the proof of a batch takes several times the memory of its nodes

Debt = tuple[int, int]


class FalseDebt(Exception):
    def __init__(self, occasion: Any) -> None:
        self.occasion = occasion


class Ledger:
    def __init__(self) -> None:
        self.logic = Logic()
        self.cuts: list[tuple[str, Bits]] = []  # the specification's states, as it is run
        self.debts: dict[Debt, Any] = {}  # each with the occasion on which it was taken
        self.occasion: Any = None
        self._random = random.Random(0)
        self._values, self._support = [0], [0]

    def variables(self, count: int, kind: int) -> Bits:
        """A bit's support is the OR of the kinds of the variables that it is made from."""
        self._catch_up()
        # In one pattern all variables are zero, so that "all stages are empty" looks like no other.
        self._values += [self._random.getrandbits(PATTERNS) & ~1 for _ in range(count)]
        self._support += [kind] * count
        return self.logic.inputs(count)

    def _catch_up(self) -> None:
        values, support = self._values, self._support
        for kind, a, b in self.logic.nodes[len(values) :]:
            if kind == INPUT:
                raise NotProved("a variable was made behind the ledger's back")
            x, y = values[a >> 1], values[b >> 1]
            if kind == XOR:
                values.append(x ^ y)
            else:
                values.append((x ^ ONES if a & 1 else x) & (y ^ ONES if b & 1 else y))
            x, y = support[a >> 1], support[b >> 1]
            support.append(x if x == y else x | y)

    def patterns(self, bits: Bits) -> list[int]:
        self._catch_up()
        values = self._values
        return [values[bit >> 1] ^ ONES if bit & 1 else values[bit >> 1] for bit in bits]

    def supports(self, bits: Bits) -> list[int]:
        self._catch_up()
        support = self._support
        return [support[bit >> 1] for bit in bits]

    def owe(self, a: Bits, b: Bits) -> bool:
        """If the two simulate alike, take on the debt of proving them equal."""
        if a == b:
            return True
        if self.patterns(a[:8]) != self.patterns(b[:8]) or self.patterns(a) != self.patterns(b):
            return False
        for pair in zip(a, b, strict=True):
            if pair[0] != pair[1]:
                self.debts.setdefault(pair, self.occasion)
        return True

    def _batches(self) -> Iterator[tuple[list[Debt], set[int]]]:
        """Debts, and their cone. One whose cone is mostly there already stays in the batch."""
        nodes, debts, cone = self.logic.nodes, list[Debt](), {0}
        for debt in self.debts:
            pending, new = [bit >> 1 for bit in debt], set()
            while pending:
                if (node := pending.pop()) not in cone and node not in new:
                    new.add(node)
                    pending += (nodes[node][1] >> 1, nodes[node][2] >> 1)
            if len(cone) > _BATCH_NODES and len(new) > _BATCH_NODES // 10:
                yield debts, cone
                debts, cone = [], {0, *self.logic.cone(debt)}
            debts.append(debt)
            cone |= new
        yield debts, cone

    def _claim(self, debts: Sequence[Debt], cone: set[int]) -> Claim:
        """On a copy of only that cone."""
        order = sorted(cone)
        place, logic = {node: index for index, node in enumerate(order)}, Logic()

        def moved(bits: Sequence[int]) -> Bits:
            return tuple([place[bit >> 1] << 1 | bit & 1 for bit in bits])

        gates = map(self.logic.nodes.__getitem__, order)
        logic.nodes = [
            (k, place[a >> 1] << 1 | a & 1, place[b >> 1] << 1 | b & 1) for k, a, b in gates
        ]
        cuts = [
            (name, moved([bit for bit in bits if bit >> 1 in cone])) for name, bits in self.cuts
        ]
        both = moved(join(debts))
        return Claim(logic, {}, both[::2], 8, [both[1::2]], cuts)

    def pay(self, folder: Path) -> str:
        """The strongest method that was needed."""
        methods = [METHODS[0]]
        for debts, cone in self._batches() if self.debts else ():
            claim = self._claim(debts, cone)
            try:
                methods.append(prove(claim, folder))
            except Counterexample as example:
                wrong = (concrete(example.values, pair) in (1, 2) for pair in claim.pairs())
                raise FalseDebt(next(self.debts[d] for d, w in zip(debts, wrong) if w)) from None
        return max(methods, key=METHODS.index)
