"""Uninterpreted functions, of which a proof knows only that equal arguments give equal results."""

from collections.abc import Hashable

from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.logic.values import RandomRuns


class Uninterpreted:
    """Calls share a result if their arguments are the same gates.

    With `by_value`, they also do if their arguments agree on random inputs. That is a guess, so
    each such pair goes into `debts`, and the proof must show that the two are always equal.
    """

    def __init__(self, logic: Logic, by_value: bool, patterns: int = 64) -> None:
        self.logic, self.by_value = logic, by_value
        self.debts: list[tuple[Bits, Bits]] = []
        self._results: dict[tuple[Hashable, Bits], Bits] = {}
        self._first_with_values: dict[tuple[Hashable, tuple[int, ...]], Bits] = {}
        self.on_random = RandomRuns(logic, patterns).of

    def apply(self, function: Hashable, argument: Bits, width: int) -> Bits:
        result = self._results.get((function, argument))
        if result is None:
            first = argument
            if self.by_value:
                key = function, self.on_random(argument)
                first = self._first_with_values.setdefault(key, first)
            if first is argument:
                result = self.logic.inputs(width)
            else:
                self.debts.append((argument, first))
                result = self._results[function, first]
            self._results[function, argument] = result
        return result
