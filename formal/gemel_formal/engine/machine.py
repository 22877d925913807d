"""What the two interpreters share: bounds-checked memory, and the constant-time rule.

Data is symbolic, while pointers and counts are numbers. A branch or an address that turns out to
be symbolic therefore depends on secrets.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gemel_formal.engine.bits import Bits, Logic, is_constant, to_int
from gemel_formal.engine.verdicts import NotProved

MAX_INSTRUCTIONS = 5_000_000
MAX_TABLE_INDEX_BITS = 10
_UNSET = -1


class Leak(Exception):
    """The run's path, or an address in it, depends on data."""


@dataclass
class Region:
    base: int
    cells: list[int]
    writable: bool


class Machine(ABC):
    pointer_width = 64

    def __init__(self, logic: Logic, allow_tables: bool = False) -> None:
        self.logic = logic
        self.allow_tables = allow_tables
        self.location = ""
        self._executed = 0
        self._regions: list[Region] = []
        self._free = 1 << 28

    @abstractmethod
    def call(self, function: str, *arguments: int) -> None:
        """Run a function whose arguments are pointers and counts."""

    def begin(self, instruction: str) -> None:
        self.location = instruction
        self._executed += 1
        if self._executed > MAX_INSTRUCTIONS:
            raise NotProved(f"still running after {MAX_INSTRUCTIONS} instructions")

    def refuse(self, what: str) -> NotProved:
        return NotProved(f"{what} at `{self.location}`")

    def number(self, bits: Bits, role: str) -> int:
        if not is_constant(bits):
            raise Leak(f"{role} depends on data at `{self.location}`")
        return to_int(bits)

    def map(self, base: int, content: Bits, writable: bool) -> None:
        self._regions.append(Region(base, list(content), writable))

    def allocate(self, content: Bits, writable: bool = True) -> int:
        base = self._free
        self._free += (len(content) // 8 | 0xFFF) + 0x1001  # a gap, so that overruns are caught
        self.map(base, content, writable)
        return base

    def reserve(self, size: int) -> int:
        """Uninitialised memory."""
        return self.allocate((_UNSET,) * (8 * size))

    def _find(self, address: int, width: int) -> tuple[Region, slice]:
        for region in self._regions:
            start = 8 * (address - region.base)
            if 0 <= start <= len(region.cells) - width:
                return region, slice(start, start + width)
        raise self.refuse("an access out of bounds")

    def read(self, address: int, width: int) -> Bits:
        region, span = self._find(address, width)
        if _UNSET in region.cells[span]:
            fresh = self.logic.unknown(width)
            region.cells[span] = [
                new if old < 0 else old for old, new in zip(region.cells[span], fresh)
            ]
        return tuple(region.cells[span])

    def write(self, address: int, bits: Bits) -> None:
        region, span = self._find(address, len(bits))
        if not region.writable:
            raise self.refuse("a write to read-only memory")
        region.cells[span] = bits

    def load(self, address: Bits, width: int, offset: int = 0) -> Bits:
        """An offset that is given apart keeps an adder out of a table's index."""

        def read(value: int) -> Bits:
            return self.read((value + offset) % (1 << len(address)), width)

        if self.allow_tables and sum(bit > 1 for bit in address) <= MAX_TABLE_INDEX_BITS:
            return self.logic.look_up(address, read)
        return read(self.number(address, "an address"))

    def store(self, address: Bits, bits: Bits) -> None:
        self.write(self.number(address, "an address"), bits)

    def copy(self, target: Bits, source: Bits, size: Bits) -> None:
        if width := 8 * self.number(size, "a length"):
            self.store(target, self.load(source, width))

    def fill(self, target: Bits, byte: Bits, size: Bits) -> None:
        if count := self.number(size, "a length"):
            self.store(target, byte[:8] * count)
