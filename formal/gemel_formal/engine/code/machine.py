"""What the interpreters share: checked memory, and the constant-time rule.

Data is symbolic, while pointers and counts are numbers. A branch or an address that turns out to
be symbolic therefore depends on secrets.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gemel_formal.engine.logic.bits import Bits, Logic, is_constant, to_int
from gemel_formal.engine.verdicts import NotProved, Refuted

MAX_INSTRUCTIONS = 5_000_000
MAX_TABLE_INDEX_BITS = 10
UNSET = -1  # a bit of memory that nothing has written


class Violation(NotProved):
    """The code did what no correct program does, such as an access outside its buffers."""


class Leak(Violation):
    """The run's path, or an address in it, depends on data."""

    def __init__(self, message: str, bits: Bits) -> None:
        super().__init__(message)
        self.bits = bits


class Fork(Leak):
    """A branch on a symbolic bit. The machine waits there, and `resume` can take either way."""

    def __init__(self, message: str, condition: int) -> None:
        super().__init__(message, (condition,))
        self.condition = condition


@contextmanager
def refuting_faults(folder: Path) -> Iterator[None]:
    """Around runs that a real caller can make, where a fault is therefore a counterexample."""
    try:
        yield
    except Violation as fault:
        trace = folder / "fault.txt"
        trace.write_text(f"{fault}\n")
        raise Refuted(str(fault), trace) from None


@dataclass
class Region:
    base: int
    width: int
    writable: bool
    cells: list[int]  # as far as any access has reached
    # A region that may be the same memory, and so holds nothing certain where this is written.
    alias: "Region | None" = None
    exists: bool = True  # a local variable does not, outside its block

    def up_to(self, width: int) -> list[int]:
        self.cells += [UNSET] * (width - len(self.cells))
        return self.cells


@dataclass(frozen=True)
class Snapshot:
    """A waiting machine: where it is, and what it holds in registers (str) and memory (int)."""

    place: tuple[Hashable, ...]
    words: Mapping[str | int, Bits]


class Machine(ABC):
    def __init__(self, logic: Logic, allow_tables: bool = False, pointer_width: int = 64) -> None:
        self.logic = logic
        self.allow_tables = allow_tables
        self.pointer_width = pointer_width
        self.location = ""
        # Gives the number that a symbolic address stands for, if it is public after all.
        self.locate: Callable[[Bits, int], int | None] = lambda address, align: None
        # Is shown what a local variable holds at the end of its life.
        self.before_release: Callable[[Bits], None] | None = None
        self._executed = 0
        self._decision: int | None = None
        # Each region has a slot to itself, so far from the next that no overrun lands there.
        self._slot_bits = 40 if pointer_width == 64 else 20
        self._regions: dict[int, Region] = {}
        self._next_slot = 0

    def call(self, function: str, *arguments: int | Bits) -> Bits:
        """Run a function whose arguments are integers and pointers, and give what it returns."""
        self._executed = self._next_slot = 0  # within a call, a freed address stays unused
        self._enter(function, arguments)
        return self._run()

    def resume(self, taken: int) -> Bits:
        """Go on after a Fork, as if its condition were `taken`."""
        self._decision = taken
        return self._run()

    def snapshot(self) -> Snapshot:
        place, registers = self._save()
        memory = {r.base: tuple(r.up_to(r.width)) for r in self._regions.values() if r.writable}
        return Snapshot((place, *sorted(memory)), dict([*registers.items(), *memory.items()]))

    def restore(self, snapshot: Snapshot) -> None:
        self._regions = {slot: r for slot, r in self._regions.items() if not r.writable}
        registers = {}
        for key, bits in snapshot.words.items():
            if isinstance(key, int):
                self.map(key, bits, writable=True)
            else:
                registers[key] = self._settled(bits)
        self._load(snapshot.place[0], registers)

    @abstractmethod
    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None: ...

    @abstractmethod
    def _run(self) -> Bits: ...

    def _save(self) -> tuple[Hashable, Mapping[str, Bits]]:
        """The place in the program, and the registers."""
        raise self.refuse("a snapshot")

    def _load(self, place: Any, registers: dict[str, Bits]) -> None:
        raise self.refuse("a snapshot")

    def spend(self, instructions: int) -> None:
        self._executed += instructions
        if self._executed > MAX_INSTRUCTIONS:
            raise NotProved(f"still running after {MAX_INSTRUCTIONS} instructions")

    def refuse(self, what: str) -> NotProved:
        return NotProved(f"{what} at `{self.location}`")

    def fault(self, what: str) -> Violation:
        return Violation(f"{what} at `{self.location}`")

    def number(self, bits: Bits, role: str) -> int:
        if not is_constant(bits):
            raise Leak(f"{role} depends on data at `{self.location}`", bits)
        return to_int(bits)

    def branch(self, condition: int) -> int:
        """An interpreter calls this before the instruction has had any effect."""
        if self._decision is not None:
            condition, self._decision = self._decision, None
        if condition > 1:
            raise Fork(f"a branch depends on data at `{self.location}`", condition)
        return condition

    def resolve(self, address: Bits, align: int = 1, offset: int = 0) -> int:
        """Every address that an instruction touches or prefetches comes through here."""
        value = None if is_constant(address) else self.locate(address, align)
        if value is None:
            value = self.number(address, "an address")
        return self._aligned((value + offset) % (1 << self.pointer_width), align)

    def _aligned(self, address: int, align: int) -> int:
        if address % align:
            raise self.fault(f"an address that is not a multiple of {align}")
        return address

    def map(self, base: int, content: Bits, writable: bool) -> None:
        self._regions[base >> self._slot_bits] = Region(base, len(content), writable, list(content))

    def allocate(self, content: Bits, writable: bool = True, align: int = 1) -> int:
        """The address is a multiple of `align` and not of twice that: by default, it is odd."""
        self.map(base := self._free_address(len(content) // 8, align), content, writable)
        return base

    def _free_address(self, size: int, align: int) -> int:
        slots = 1 << self.pointer_width - self._slot_bits
        if len(self._regions) >= slots - 1 or size > 1 << self._slot_bits - 2:
            raise self.refuse("too much memory")
        while not self._next_slot or self._next_slot in self._regions:
            self._next_slot = (self._next_slot + 1) % slots
        slot, self._next_slot = self._next_slot, (self._next_slot + 1) % slots
        return (2 * slot + 1 << self._slot_bits - 1) + align

    def allocate_constant(self, content: Bits, align: int) -> int:
        # In a table that starts a page, an index sets no other bits of the address.
        return self.allocate(content, False, max(align, 4096) if self.allow_tables else align)

    def reserve(self, size: int, align: int = 1) -> int:
        """Uninitialised memory."""
        base = self._free_address(size, align)
        self._regions[base >> self._slot_bits] = Region(base, 8 * size, True, [])
        return base

    def free(self, base: int) -> None:
        del self._regions[base >> self._slot_bits]

    def forget(self, base: int, exists: bool = True) -> None:
        """Make a region uninitialised again."""
        if not (region := self._regions.get(base >> self._slot_bits)):
            raise self.fault("an access out of bounds")
        if self.before_release:
            self.before_release(tuple(region.cells))
        region.cells, region.exists = [], exists

    def is_unset(self, address: int) -> bool:
        region, span = self._find(address, 8)
        return UNSET in region.cells[span]

    def may_alias(self, written: int, other: int) -> None:
        """Cover both the case that two regions are apart, and the case that they are one."""
        self._find(written, 0)[0].alias = self._find(other, 0)[0]

    def _find(self, address: int, width: int) -> tuple[Region, slice]:
        if region := self._regions.get(address >> self._slot_bits):
            start = 8 * (address - region.base)
            if not region.exists:
                raise self.fault("an access to a variable whose block has ended")
            if 0 <= start <= region.width - width:
                if len(region.cells) < start + width:
                    region.up_to(start + width)
                return region, slice(start, start + width)
        raise self.fault("an access out of bounds")

    def read(self, address: int, width: int) -> Bits:
        region, span = self._find(address, width)
        bits = tuple(region.cells[span])
        if UNSET in bits:
            bits = region.cells[span] = self._settled(bits)
        return bits

    def _settled(self, bits: Bits) -> Bits:
        fresh = iter(self.logic.unknown(bits.count(UNSET)))
        return tuple([next(fresh) if bit == UNSET else bit for bit in bits])

    def write(self, address: int, bits: Bits) -> None:
        region, span = self._find(address, len(bits))
        if not region.writable:
            raise self.fault("a write to read-only memory")
        region.cells[span] = bits
        if region.alias:
            region.alias.up_to(span.stop)[span] = (UNSET,) * len(bits)

    def load(self, address: Bits, width: int, offset: int = 0, align: int = 1) -> Bits:
        """An offset that is given apart keeps an adder out of a table's index."""

        def entry(value: int) -> Bits:
            return self.read(self._aligned((value + offset) % (1 << len(address)), align), width)

        if self.allow_tables and sum(bit > 1 for bit in address) <= MAX_TABLE_INDEX_BITS:
            return self.logic.look_up(address, entry)
        return self.read(self.resolve(address, align, offset), width)

    def store(self, address: Bits, bits: Bits, offset: int = 0, align: int = 1) -> None:
        self.write(self.resolve(address, align, offset), bits)

    def copy(self, target: Bits, source: Bits, size: Bits, may_overlap: bool = False) -> None:
        length = self.number(size, "a length")
        to, origin = self.resolve(target), self.resolve(source)
        # Compilers copy a struct onto itself with memcpy, so every C library allows that.
        if 0 < abs(to - origin) < length and not may_overlap:
            raise self.fault("a copy between overlapping buffers")
        if length:
            self.write(to, self.read(origin, 8 * length))

    def fill(self, target: Bits, element: Bits, count: Bits) -> None:
        to, times = self.resolve(target), self.number(count, "a length")
        if times:
            self._find(to, len(element) * times)  # before a wild length can exhaust memory
            self.write(to, element * times)
