"""Uninterpreted functions, of which a proof knows only that equal arguments give equal results."""

import random
from collections.abc import Hashable

from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.logic.circuit import INPUT, node_of


class Uninterpreted:
    """Calls share a result if their arguments are the same gates.

    With `by_value`, they also do if their arguments agree on random inputs. That is a guess, so
    each such pair goes into `debts`, and the proof must show that the two are always equal.
    """

    def __init__(self, logic: Logic, by_value: bool, patterns: int = 64) -> None:
        self._patterns, self._ones = patterns, (1 << patterns) - 1
        self.logic, self.by_value = logic, by_value
        self.debts: list[tuple[Bits, Bits]] = []
        self._results: dict[tuple[Hashable, Bits], Bits] = {}
        self._first_with_values: dict[tuple[Hashable, tuple[int, ...]], Bits] = {}
        self._values = [0]
        self._random = random.Random(0)

    def apply(self, function: Hashable, argument: Bits, width: int) -> Bits:
        result = self._results.get((function, argument))
        if result is None:
            first = argument
            if self.by_value:
                first = self._first_with_values.setdefault(
                    (function, self.on_random(argument)), first
                )
            if first is argument:
                result = self.logic.inputs(width)
            else:
                self.debts.append((argument, first))
                result = self._results[function, first]
            self._results[function, argument] = result
        return result

    def on_random(self, bits: Bits) -> tuple[int, ...]:
        """Each bit's values on some random inputs, which are the same in every call."""
        new = enumerate(self.logic.nodes[len(self._values) :], len(self._values))
        patterns = {
            n: self._random.getrandbits(self._patterns) for n, gate in new if gate[0] == INPUT
        }
        values = self.logic.simulate(patterns, self._ones, self._values)
        return tuple(values[node_of(bit)] ^ (self._ones if bit & 1 else 0) for bit in bits)
