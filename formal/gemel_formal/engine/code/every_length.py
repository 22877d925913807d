"""Makes a call with many lengths at once, so that the work which they have in common is done once.

The length is a few symbolic bits, and the run has a set of *live* lengths. A bit that depends on
the length alone has a truth table. Where the code needs a number that is not the same for all live
lengths, the set is divided and each part goes on by itself. Any lengths whose shared run goes
wrong are run again one by one, as plain numbers, and only such a run can fail.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TypeVar

from gemel_formal.engine.code.machine import Fork, Machine, Undecided
from gemel_formal.engine.logic.bits import Bits, RepeatingLogic, constant, resize, to_int
from gemel_formal.engine.logic.circuit import LANE, MIXED, XOR
from gemel_formal.engine.verdicts import NotProved

T = TypeVar("T")

_BITS = 11
_EVERY = (1 << (1 << _BITS)) - 1  # a set of lengths has a bit for each


def _members(lengths: int) -> Iterator[int]:
    while lengths:
        yield (lengths & -lengths).bit_length() - 1
        lengths &= lengths - 1


class LengthLogic(RepeatingLogic):
    """A bit that depends on the length alone is an input with a truth table, and needs no gates.

    Such bits have the first lane to themselves, so the data must be in none.
    """

    def __init__(self) -> None:
        super().__init__()
        self.tables, self._bits = {0: 0, 1: _EVERY}, {0: 0, _EVERY: 1}
        periods = (1 << place for place in range(_BITS))
        self.length = tuple(self._bit(_EVERY // ((1 << n) + 1) << n) for n in periods)

    def _bit(self, table: int) -> int:
        if table not in self._bits:
            (bit,) = self.inputs(1, LANE)
            self.tables |= {bit: table, bit ^ 1: table ^ _EVERY}
            self._bits |= {table: bit, table ^ _EVERY: bit ^ 1}
        return self._bits[table]

    def _gate(self, kind: int, a: int, b: int) -> int:
        if a < LANE or a not in self.tables or b not in self.tables:
            return super()._gate(kind, a, b)
        x, y = self.tables[a], self.tables[b]
        return self._bit(x ^ y if kind == XOR else x & y)

    def _ripple(self, operands: Bits) -> Bits:
        if not self.tables.keys() >= set(operands):
            return super()._ripple(operands)
        (carry, *both), total = map(self.tables.__getitem__, operands), []
        for x, y in zip(both, both[len(both) // 2 :]):
            total.append(x ^ y ^ carry)
            carry = x & y | (x ^ y) & carry
        return tuple(map(self._bit, [*total, carry]))


class EveryLength:
    def __init__(self, machine: Machine) -> None:
        assert isinstance(machine.logic, LengthLogic)
        self._machine = machine
        self._bits = machine.logic.length
        self._tables = machine.logic.tables
        self._live = 0
        self.length = 0  # the least of those that are running

    def _number(self, bits: Bits) -> int | None:
        live, values = self._live, {}
        for bit in set(bits):
            if bit not in self._tables:
                return None
            if (table := self._tables[bit] & live) not in (0, live):
                raise Undecided(bits)
            values[bit] = int(table == live)
        return to_int(tuple(map(values.__getitem__, bits)))

    def _parts(self, bits: Bits) -> list[int]:
        """Of the live lengths, by the value that the bits have."""
        parts = [self._live]
        for table in filter(None, map(self._tables.get, set(bits))):
            parts = [half for part in parts for half in (part & table, part & ~table) if half]
        return parts

    def plain(self, cells: Bits) -> Bits:
        """What the cells hold for the length that is being observed."""
        if max(cells, default=0) < LANE:
            return cells
        values = list(cells)
        for place in [place for place, bit in enumerate(cells) if LANE <= bit < MIXED]:
            if cells[place] not in self._tables:
                raise NotProved("data is mixed with the length")
            values[place] = self._tables[cells[place]] >> self.length & 1
        return tuple(values)

    def run(
        self,
        lengths: Collection[int],
        call: Callable[[Bits], object],
        bound: Callable[[int], None],
        observe: Callable[[], T],
    ) -> dict[int, T]:
        """What `observe` sees after the call with each length.

        `bound` makes each buffer that has the length so long. A shared run has the least.
        """
        machine, seen, alone = self._machine, dict[int, T](), set[int]()
        if max(lengths) >> _BITS:
            raise NotProved(f"a length of {max(lengths)} is too long to share a run")
        start, wide = machine.checkpoint(), partial(resize, width=machine.pointer_width)
        pending: list[tuple[Callable[[], None], Callable[[], object], int]]
        pending = [(start, partial(call, wide(self._bits)), sum(1 << n for n in set(lengths)))]
        usual, machine.public = machine.public, self._number
        try:
            while pending:
                roll_back, go_on, self._live = pending.pop()
                self.length = next(_members(self._live))
                roll_back()
                bound(self.length)
                try:
                    go_on()
                    for length in _members(self._live):
                        bound(length)
                        self.length = length
                        seen[length] = observe()
                except Undecided as undecided:
                    pending += [(roll_back, go_on, part) for part in self._parts(undecided.bits)]
                except NotProved as error:
                    table = self._tables.get(error.condition) if isinstance(error, Fork) else None
                    if table is None:
                        alone.update(_members(self._live))
                        continue
                    here, ways = machine.checkpoint(), (self._live & ~table, self._live & table)
                    pending += [(here, partial(machine.resume, n), w) for n, w in enumerate(ways)]
        finally:
            machine.public = usual
        for length in sorted(alone):
            self.length = length
            start()
            bound(self.length)
            call(constant(self.length, machine.pointer_width))
            seen[self.length] = observe()
        return seen
