"""What the interpreters share: checked memory, and the constant-time rule.

Data is symbolic, while pointers and counts are numbers. A branch or an address that turns out to
be symbolic therefore depends on secrets.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gemel_formal.engine.logic.bits import Bits, Logic, constant, is_constant, to_int, to_signed
from gemel_formal.engine.verdicts import NotProved, Refuted

MAX_INSTRUCTIONS = 5_000_000
MAX_TABLE_INDEX_BITS = 10
UNSET = -1  # a bit of memory that nothing has written

# Is given a function's arguments. It gives the result, or None to let the function run.
StandIn = Callable[[Sequence[Bits]], Bits | None]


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


class Undecided(Exception):
    """Several cases share the run, and these bits are not the same number in all of them."""

    def __init__(self, bits: Bits) -> None:
        self.bits = bits


class RanOff(Violation):
    """An access within a buffer, but beyond the part of it that exists."""


def _raise(fault: Violation) -> None:
    raise fault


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
    promised_align: int = 0  # if that is less than the base's
    claimed_bytes: int = 0  # of a buffer that exists only in part
    shared_as: str = ""  # a global that other code may write, so that a call finds anything there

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
        # The same for any other symbolic bits. It may raise Undecided.
        self.public: Callable[[Bits], int | None] = lambda bits: None
        # Is given each bit that clang's sanitizer requires, and what goes wrong without it.
        self.require: Callable[[int, str], None] = self._require_now
        # Each is told of a fault that the run can go on from, and does if this returns.
        self.on_leak: Callable[[Leak], None] = (lambda leak: None) if allow_tables else _raise
        self.on_misaligned: Callable[[Violation], None] = _raise
        # Is shown what a local variable holds at the end of its life.
        self.before_release: Callable[[Bits], None] | None = None
        # Is shown each access: its address, its width, and whether it writes.
        self.watch: Callable[[int, int, bool], None] | None = None
        # Says whether it takes on the check that an address has an alignment.
        self.defers_alignment: Callable[[int, int], bool] | None = None
        # Is shown each address that C as written takes as a number, or machine code masks or cuts.
        self.on_numbered: Callable[[int], None] = lambda address: None
        # The locals of one generation lie apart from those of the seven before it.
        self.generation = 0
        self.stand_ins: dict[str, StandIn] = {}
        self.shares_globals = False  # with code that may write them between calls
        self.heap: set[int] = set()
        self.executed = 0
        self._decision: int | None = None
        # Each region has a slot to itself, so far from the next that no overrun lands there.
        # The first half of the slots is used again in each call. Then come buffers, and globals.
        self._slot_bits = 40 if pointer_width == 64 else 20
        self._quarter = 1 << pointer_width - self._slot_bits - 2
        self._regions: dict[int, Region] = {}
        self._globals: list[tuple[int, Region, Bits]] = []  # with their slots and first values
        self._next_slot = self._buffers = 0

    def call(self, function: str, *arguments: int | Bits) -> Bits:
        """Run a function whose arguments are integers and pointers, and give what it returns."""
        self.executed, self._decision = 0, None
        # Within a call, a freed address stays unused.
        self._next_slot = self.generation % 8 * self._quarter // 4
        for _, region, _ in self._globals if self.shares_globals else ():
            if region.shared_as:
                region.cells = []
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
                registers[key] = self._with_unknowns(bits)
        self._load(snapshot.place[0], registers)

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that puts the machine back as it is now, as often as it is called."""
        regions, known, heap = self._regions.copy(), len(self._globals), self.heap.copy()
        contents = [(r, r.cells[:], r.exists) for r in self._changing()]
        counts, restore_control = (self.executed, self._next_slot), self._checkpoint()

        def roll_back() -> None:
            self._regions, self.heap = regions.copy(), heap.copy()
            self.executed, self._next_slot = counts
            for region, cells, exists in contents:
                region.cells, region.exists = cells[:], exists
            for slot, region, first in self._globals[known:]:
                self._regions[slot] = region
                if region.writable:
                    region.cells = list(first)
            restore_control()

        return roll_back

    def _changing(self) -> list[Region]:
        return [region for region in self._regions.values() if region.writable]

    def _checkpoint(self) -> Callable[[], None]:
        """The same for all but memory."""
        raise self.refuse("a checkpoint")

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
        self.executed += instructions
        if self.executed > MAX_INSTRUCTIONS:
            raise NotProved(f"still running after {MAX_INSTRUCTIONS} instructions")

    def place(self) -> str:
        """Where the run is, for a message."""
        return self.location

    def refuse(self, what: str) -> NotProved:
        return NotProved(f"{what} at `{self.place()}`")

    def fault(self, what: str) -> Violation:
        return Violation(f"{what} at `{self.place()}`")

    def _leak(self, bits: Bits, role: str) -> Leak:
        return Leak(f"{role} depends on data at `{self.place()}`", bits)

    def _require_now(self, bit: int, otherwise: str) -> None:
        if not self.number((bit,), otherwise):
            raise self.fault(otherwise)

    def number(self, bits: Bits, role: str) -> int:
        if is_constant(bits):
            return to_int(bits)
        if (value := self.public(bits)) is None:
            raise self._leak(bits, role)
        return value

    def settled(self, condition: int) -> int:
        """As a constant, if it is public."""
        known = condition if condition < 2 else self.public((condition,))
        return condition if known is None else known

    def choose(self, condition: int, if_set: Bits, if_clear: Bits, role: str) -> Bits:
        """A choice that a code generator is free to make with a branch."""
        if (condition := self.settled(condition)) > 1:
            self.on_leak(self._leak((condition,), role))
        return self.logic.select(condition, if_set, if_clear)

    def divided(self, a: Bits, b: Bits, signed: bool) -> tuple[Bits, Bits]:
        """The quotient, towards zero, and the remainder."""
        x, y = self.number(a, "a dividend"), self.number(b, "a divisor")
        if signed:
            x, y = (to_signed(constant(value, len(a))) for value in (x, y))
        if y == 0 or (x, y) == (-1 << len(a) - 1, -1):
            raise self.fault("a division with no result")
        quotient = abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
        return constant(quotient, len(a)), constant(x - quotient * y, len(a))

    def branch(self, condition: int) -> int:
        """An interpreter calls this before the instruction has had any effect."""
        if self._decision is not None:
            condition, self._decision = self._decision, None
        if condition < 2:
            return condition
        with suppress(Undecided):
            if (value := self.public((condition,))) is not None:
                return value
        raise Fork(f"a branch depends on data at `{self.place()}`", condition)

    def resolve(self, address: Bits, align: int = 1, offset: int = 0) -> int:
        """Every address that an instruction touches or prefetches comes through here."""
        value = None if is_constant(address) else self.locate(address, align)
        if value is None:
            value = self.number(address, "an address")
        return self._aligned((value + offset) % (1 << self.pointer_width), align)

    def _aligned(self, address: int, align: int) -> int:
        if align > 1 and not (self.defers_alignment and self.defers_alignment(address, align)):
            region = self._regions.get(address >> self._slot_bits)
            if address % align or (region and 0 < region.promised_align < align):
                self.on_misaligned(self.fault(f"an address that is not a multiple of {align}"))
        return address

    def map(self, base: int, content: Bits, writable: bool) -> None:
        self._regions[base >> self._slot_bits] = Region(base, len(content), writable, list(content))

    def allocate(self, content: Bits, writable: bool = True, align: int = 1) -> int:
        """The address is a multiple of `align` and not of twice that: by default, it is odd."""
        self.map(base := self._free_address(len(content) // 8, align), content, writable)
        return base

    def _address_in(self, slot: int, size: int, align: int) -> int:
        if size > 1 << self._slot_bits - 2 or slot >= 4 * self._quarter:
            raise self.refuse("too much memory")
        return (2 * slot + 1 << self._slot_bits - 1) + align

    def _free_address(self, size: int, align: int) -> int:
        slots = 2 * self._quarter
        if len(self._regions) >= slots - 1:
            raise self.refuse("too much memory")
        while not self._next_slot or self._next_slot in self._regions:
            self._next_slot = (self._next_slot + 1) % slots
        slot, self._next_slot = self._next_slot, (self._next_slot + 1) % slots
        return self._address_in(slot, size, align)

    def buffer(self, size: int, align: int = 1, content: Bits | None = None) -> Region:
        """At an address that was never used before. With a content, it is read-only."""
        while (slot := 2 * self._quarter + self._buffers) in self._regions:
            self._buffers += 1
        self._buffers += 1
        if self._buffers > self._quarter:
            raise self.refuse("too much memory")
        base = self._address_in(slot, size, align)
        self._regions[slot] = Region(base, 8 * size, content is None, list(content or ()))
        return self._regions[slot]

    def _global_address(self, number: int, size: int, align: int) -> int:
        """It is the same in every run of the same code."""
        return self._address_in(3 * self._quarter + number, size, align)

    def _add_global(self, region: Region, slot: int | None = None) -> None:
        slot = region.base >> self._slot_bits if slot is None else slot
        self._regions[slot] = region
        self._globals.append((slot, region, tuple(region.cells) if region.writable else ()))

    def reserve(self, size: int, align: int = 1) -> int:
        """Uninitialised memory."""
        base = self._free_address(size, align)
        self._regions[base >> self._slot_bits] = Region(base, 8 * size, True, [])
        return base

    def free(self, base: int) -> None:
        del self._regions[base >> self._slot_bits]

    def has_region(self, address: int) -> bool:
        return address >> self._slot_bits in self._regions

    def region_at(self, address: int) -> Region:
        if not (region := self._regions.get(address >> self._slot_bits)):
            raise self.fault("an access out of bounds")
        return region

    def pointers_in(self, address: int) -> Iterator[tuple[int, int]]:
        """In the region of that address: each one's offset from the address, and its value."""
        region = self.region_at(address)
        for place in range(-region.base % 8, len(region.cells) // 8 - 7, 8):
            word = tuple(region.cells[8 * place : 8 * place + 64])
            if min(word) >= 0 and is_constant(word) and self.has_region(to_int(word)):
                yield region.base + place - address, to_int(word)

    def forget(self, base: int, exists: bool = True) -> None:
        """Make a region uninitialised again."""
        region = self.region_at(base)
        if self.before_release:
            self.before_release(tuple(region.cells))
        region.cells, region.exists = [], exists

    def is_unset(self, address: int) -> bool:
        region, span = self._find(address, 8)
        return UNSET in region.cells[span]

    def may_alias(self, written: int, other: int) -> None:
        """Cover both the case that two regions are apart, and the case that they are one."""
        self._find(written, 0)[0].alias = self._find(other, 0)[0]

    def _in_image(self, address: int) -> Region | None:
        """Machine code has its sections side by side, in no slots."""
        return None

    def _find(self, address: int, width: int) -> tuple[Region, slice]:
        if region := self._regions.get(address >> self._slot_bits) or self._in_image(address):
            start = 8 * (address - region.base)
            if not region.exists:
                raise self.fault("an access to a variable whose block has ended")
            if 0 <= start <= region.width - width:
                if len(region.cells) < start + width:
                    region.up_to(start + width)
                return region, slice(start, start + width)
            if start % (8 << self.pointer_width) + width <= 8 * region.claimed_bytes:
                raise RanOff(f"an access to the missing part of a buffer at `{self.place()}`")
        raise self.fault("an access out of bounds")

    def read(self, address: int, width: int) -> Bits:
        region, span = self._find(address, width)
        if self.watch:
            self.watch(address, width, False)
        bits = tuple(region.cells[span])
        if UNSET in bits:
            if region.shared_as:
                raise self.refuse(f"a read of {region.shared_as}")
            bits = region.cells[span] = self._with_unknowns(bits)
        return bits

    def _with_unknowns(self, bits: Bits) -> Bits:
        fresh = iter(self.logic.unknown(bits.count(UNSET)))
        return tuple([next(fresh) if bit == UNSET else bit for bit in bits])

    def write(self, address: int, bits: Bits) -> None:
        region, span = self._find(address, len(bits))
        if not region.writable:
            raise self.fault("a write to read-only memory")
        if self.watch:
            self.watch(address, len(bits), True)
        region.cells[span] = bits
        if region.alias:
            region.alias.up_to(span.stop)[span] = (UNSET,) * len(bits)

    def load(self, address: Bits, width: int, offset: int = 0, align: int = 1) -> Bits:
        """An offset that is given apart keeps an adder out of a table's index."""
        try:
            return self.read(self.resolve(address, align, offset), width)
        except Leak as leak:
            if sum(bit > 1 for bit in address) > MAX_TABLE_INDEX_BITS:
                raise
            self.on_leak(leak)

        def entry(value: int) -> Bits:
            return self.read(self._aligned((value + offset) % (1 << len(address)), align), width)

        return self.logic.look_up(address, entry)

    def store(self, address: Bits, bits: Bits, offset: int = 0, align: int = 1) -> None:
        self.write(self.resolve(address, align, offset), bits)

    def copy(self, target: Bits, source: Bits, size: Bits, may_overlap: bool = False) -> None:
        length = self.number(size, "a length")
        to, origin = self.resolve(target), self.resolve(source)
        if length:
            self._find(to, 8 * length)  # first, as the source may exist only in part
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
