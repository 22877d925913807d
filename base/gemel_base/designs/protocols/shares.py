"""A role that is in shares: its value is the XOR of theirs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import Cycle
from gemel_base.designs.wiring import ANY, Bits, collect

Xor = Callable[[Bits, Bits], Bits]


def combined(design: Design, role: str, ports: Mapping[str, Sequence[int]], xor: Xor) -> Bits:
    shares = (role, *design.shares.get(role, ()))
    return reduce(xor, [collect(design.roles[each], ports) for each in shares])


class Masks:
    """A value gets new ones, and keeps them for as long as it stays on its port."""

    def __init__(self, design: Design, anything: Callable[[int], Bits], xor: Xor) -> None:
        self._design, self._anything, self._xor = design, anything, xor
        self._last: dict[tuple[str, Bits], dict[str, Bits]] = {}

    def _split(self, role: str, value: Bits) -> dict[str, Bits]:
        masks = {each: self._anything(len(value)) for each in self._design.shares[role]}
        first = reduce(self._xor, masks.values(), tuple(max(bit, 0) for bit in value))
        return masks | {role: tuple(ANY if v < 0 else bit for v, bit in zip(value, first))}

    def on(self, cycle: Cycle) -> Cycle:
        sides, now = [dict(cycle.values), dict(cycle.then)], {}
        for values in sides:
            for role in values.keys() & self._design.shares.keys():
                key = role, values[role]
                now[key] = self._last.get(key) or self._split(*key)
                values |= now[key]
        self._last = now
        return replace(cycle, values=sides[0], then=sides[1])
