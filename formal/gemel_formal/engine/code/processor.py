"""What the 64-bit processors share: fetching, flags, the stack and the calling convention."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from gemel_formal.engine.code import c_library
from gemel_formal.engine.code.machine import UNSET, Machine, Region
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.logic.bits import Bits, Logic, constant, invert, is_constant, to_int
from gemel_formal.engine.verdicts import NotProved

STACK_BYTES = 1 << 15
RETURN_TO_CALLER = (1 << 64) - 4

# Each flag is worked out only if something reads it. One that is missing is undefined.
Flags = Mapping[str, Callable[[], int]]

_FLAG = "flag "
_OPPOSITES = {"ne": "e", "ae": "b", "a": "be", "ns": "s", "ge": "l", "g": "le"}


@dataclass(frozen=True)
class Architecture:
    format: str  # as objdump names it
    registers: Mapping[str, int]  # each with its width
    arguments: tuple[str, ...]
    result: str
    stack_pointer: str
    preserved: tuple[str, ...]  # the stack pointer first; a function gives back the low 64 bits
    link_bytes: int  # that a call puts on the stack
    red_zone: int  # the bytes below the stack pointer that no signal handler overwrites


@dataclass(frozen=True)
class _Call:
    returns_to: int
    callers: Mapping[str, Bits]  # the preserved registers, as the caller has them
    given: Mapping[str, Bits]  # and as the function got them
    frame: int = 0  # from here up, the stack is the caller's, if it has lent none of that


class _Registers(dict[str, Bits]):
    """One that is missing may hold anything, which is something else in each generation."""

    def __init__(self, logic: Logic, widths: Mapping[str, int]) -> None:
        self.generation = 0
        self.anything = cache(lambda name, generation: logic.unknown(widths[name]))

    def __missing__(self, name: str) -> Bits:
        return self.setdefault(name, self.anything(name, self.generation))

    def forget(self, names: Iterable[str]) -> None:
        self.generation += 1
        for name in names:
            self.pop(name, None)

    def become(self, values: Mapping[str, Bits], generation: int) -> None:
        self.clear()
        self.update(values)
        self.generation = generation


class Processor(Machine):
    architecture: Architecture

    def __init__(self, program: Program, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(logic, allow_tables)
        if program.format != self.architecture.format:
            raise NotProved(f"the code is {program.format}, not {self.architecture.format}")
        self.program = program
        self.has_constant_data = False  # nothing writes even the sections that are writable
        self.stack_skew = 0  # a compiler need not align the stack for a function that it can see
        # Every call that these functions make must keep the calling convention.
        self.callers_to_check: Collection[str] = ()
        # The registers that a function with a stand-in changes, if not all that it may.
        self.changed_by: dict[str, Collection[str]] = {}
        self.registers = _Registers(logic, self.architecture.registers)
        self.flags: Flags = {}
        self.address = self.next_address = self._last = 0
        self._on_entry: Mapping[str, Bits] = {}
        # Aligned to 16 bytes and no more, which is all that a caller promises.
        self._stack = self.reserve(STACK_BYTES, align=16)
        self._deepest = self._stack + STACK_BYTES  # below this, the stack is untouched
        self._checked = self._outermost = tuple[_Call, ...]()

    @abstractmethod
    def execute(self, text: str) -> None: ...

    @abstractmethod
    def link(self, address: int) -> None:
        """Do what a call does with its return address."""

    @abstractmethod
    def return_(self) -> None: ...

    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None:
        self.location, self._last, architecture = function, -1, self.architecture
        if function not in self.program.symbols:
            raise self.refuse("no such function")
        if len(arguments) > len(architecture.arguments):
            raise self.refuse("more arguments than registers")
        self.registers.become({}, 0)
        self.flags = {}
        for name, argument in zip(architecture.arguments, arguments):
            # Above a narrow argument, a register may hold anything.
            bits = constant(argument, 64) if isinstance(argument, int) else argument
            self.registers[name] = (
                bits + self.registers[name][len(bits) :] if len(bits) < 64 else bits
            )
        top = self._stack + STACK_BYTES
        self._forget_stack(top)
        self.registers[architecture.stack_pointer] = constant(top - self.stack_skew, 64)
        kept = self._preserved()
        self._checked = self._outermost = (_Call(RETURN_TO_CALLER, kept, kept),)
        self.link(RETURN_TO_CALLER)
        self.address = self.program.symbols[function]
        self._on_entry = self.registers.copy()

    def place_stack(self, align: int) -> None:
        """Along with data that has each alignment up to 64, it takes each of its own four."""
        self.stack_skew = align.bit_length() % 4 * 16 if align > 1 else 0

    def show_numbers(self, registers: Iterable[str]) -> None:
        for name in registers:
            if is_constant(bits := self.registers[name]):
                self.on_numbered(to_int(bits))

    def changed_registers(self) -> set[str]:
        """By the last call."""
        return {
            name
            for name in self.architecture.registers
            if self.registers[name]
            != (self._on_entry.get(name) or self.registers.anything(name, 0))
        } - {self.architecture.stack_pointer}

    def _preserved(self) -> dict[str, Bits]:
        return {name: self.registers[name][:64] for name in self.architecture.preserved}

    def _set_low(self, values: Mapping[str, Bits]) -> None:
        for name, low in values.items():
            wide = self.architecture.registers[name] > 64
            self.registers[name] = low + self.registers[name][64:] if wide else low

    def call_to(self, target: int) -> None:
        if (
            self.callers_to_check
            and self.program.symbol_at(self.address)[0] in self.callers_to_check
        ):
            # The function gets symbols, so that it cannot give back the caller's values by luck.
            callers = self._preserved()
            self.registers.forget(self.architecture.preserved[1:])
            frame = 0 if self._lends_stack() else self.stack_pointer()
            self._checked += (_Call(self.next_address, callers, self._preserved(), frame),)
        self.link(self.next_address)
        self.next_address = target

    def _lends_stack(self) -> bool:
        arguments = filter(
            is_constant, map(self.registers.__getitem__, self.architecture.arguments)
        )
        return any(0 <= to_int(bits) - self._stack <= STACK_BYTES for bits in arguments)

    def write(self, address: int, bits: Bits) -> None:
        frame = self._checked[-1].frame if self._checked else 0
        if frame and frame < address + len(bits) // 8 and address < self._stack + STACK_BYTES:
            raise self.refuse("a write to the caller's part of the stack")
        super().write(address, bits)

    def _run(self) -> Bits:
        stand_ins = {self.program.symbols[name]: name for name in self.stand_ins}
        while self._checked:
            if self.address not in stand_ins or not self._stand_in(stand_ins[self.address]):
                self._step()
            if self.next_address == self._checked[-1].returns_to:
                self._check_return()
            self.address = self.next_address
        return self.registers[self.architecture.result]

    def _step(self) -> None:
        if self.address in self.program.code:
            self.location, self.next_address = self.program.code[self.address]
            self._last = self.address
            self.spend(1)
            self.execute(self.location)
        elif name := self.program.imports.get(self.address):
            arguments = [self.registers[each] for each in self.architecture.arguments]
            self.return_()
            self._last = max(a for a in range(self.next_address)[-16:] if a in self.program.code)
            self.resolve(self.registers[self.architecture.stack_pointer], align=16)
            self._returned(c_library.call(self, name, arguments), self.architecture.registers)
        else:
            raise self.refuse("a jump to no instruction")

    def _check_return(self) -> None:
        call, self._checked = self._checked[-1], self._checked[:-1]
        for name, bits in self._preserved().items():
            if bits != call.given[name]:
                raise self.fault(f"a return that does not restore the caller's {name}")
        self._set_low(call.callers)

    def _stand_in(self, name: str) -> bool:
        arguments = [self.registers[each] for each in self.architecture.arguments]
        if (result := self.stand_ins[name](arguments)) is not None:
            self.return_()
            self._returned(result, self.changed_by[name])
        return result is not None

    def _returned(self, result: Bits, changed: Collection[str]) -> None:
        """From a function that did not really run."""
        kept = self._preserved()
        self.registers.forget(changed)
        self._set_low({name: kept[name] for name in kept if name in changed})
        if self.architecture.result in changed:
            self.registers[self.architecture.result] = result
        self.flags = {}
        self._forget_stack(self.stack_pointer())

    def stack_pointer(self) -> int:
        return self.number(self.registers[self.architecture.stack_pointer], "the stack pointer")

    def _forget_stack(self, below: int) -> None:
        if self._deepest < below:
            start, end = (8 * (address - self._stack) for address in (self._deepest, below))
            self.region_at(self._stack).up_to(end)[start:end] = [UNSET] * (end - start)
            self._deepest = below

    def place(self) -> str:
        if self._last not in self.program.code:
            return self.location
        symbol, offset = self.program.symbol_at(self._last)
        return f"{symbol}+{offset:#x}: {' '.join(self.program.code[self._last][0].split())}"

    def _in_image(self, address: int) -> Region | None:
        if not (section := self.program.section_at(address)):
            if address in self.program.imports:
                raise self.refuse(f"the variable {self.program.imports[address]} is not defined")
            return None
        slot = -1 - section.address
        if slot not in self._regions:
            region = Region(section.address, 8 * len(section.content), False, [])
            if not section.writable or self.has_constant_data:
                region.cells = self.program.cells_of(section)
            elif self.shares_globals:
                region.writable = True
                region.shared_as = (
                    f"{section.name}, which any code may have written "
                    "(if none does, say constant_data = true),"
                )
            else:
                raise self.refuse(f"a global variable in {section.name}")
            self._add_global(region, slot)
        return self._regions[slot]

    def _changing(self) -> list[Region]:
        return [region for region in super()._changing() if region.base != self._stack]

    def _checkpoint(self) -> Callable[[], None]:
        """Of the stack, only the part in use is copied."""
        registers = self.registers.copy()
        generation = self.registers.generation
        deepest = self._deepest
        rest = self.flags, self.address, self._checked, self._last
        stack, start = self.region_at(self._stack), 8 * (deepest - self._stack)
        cells = stack.up_to(stack.width)[start:]

        def roll_back() -> None:
            self._forget_stack(deepest)
            stack.cells[start:], self._deepest = cells, deepest
            self.registers.become(registers, generation)
            self.flags, self.address, self._checked, self._last = rest

        return roll_back

    def _save(self) -> tuple[Hashable, Mapping[str, Bits]]:
        flags = {_FLAG + name: (flag(),) for name, flag in self.flags.items()}
        return self.address, {n: self.registers[n] for n in self.architecture.registers} | flags

    def _load(self, place: Any, registers: dict[str, Bits]) -> None:
        self.address, self._deepest, self._checked = place, self._stack, self._outermost
        self.registers |= {name: registers.pop(name) for name in self.architecture.registers}
        self.flags = {
            name.removeprefix(_FLAG): partial(int, *bit) for name, bit in registers.items()
        }

    def resolve(self, address: Bits, align: int = 1, offset: int = 0) -> int:
        value = super().resolve(address, align, offset)
        if 0 <= value - self._stack < STACK_BYTES:
            if value < self.stack_pointer() - self.architecture.red_zone:
                raise self.fault("an access below the stack pointer")
            self._deepest = min(self._deepest, value)
        return value

    @staticmethod
    def target_of(label: str) -> int:
        """Objdump prints an address, and then its symbol."""
        return int(label.split()[0], 16)

    def set_logic_flags(self, result: Bits) -> None:
        self.flags = {
            "zero": lambda: self.logic.any(result) ^ 1,
            "sign": lambda: result[-1],
            "carry": lambda: 0,
            "overflow": lambda: 0,
        }

    def add_with_flags(self, a: Bits, b: Bits, subtract: bool, carry: int = 0) -> Bits:
        """The carry, in and out, is a borrow when subtracting."""
        logic, b = self.logic, invert(b) if subtract else b
        *bits, carry_out = logic.add_with_carry(a, b, carry ^ subtract)
        total = tuple(bits)
        self.set_logic_flags(total)
        self.flags = {
            **self.flags,
            "carry": lambda: carry_out ^ subtract,
            "overflow": lambda: logic.and_(
                logic.xor(a[-1], total[-1]), logic.xor(b[-1], total[-1])
            ),
        }
        return total

    def condition(self, code: str) -> int:
        """By its name on x86."""

        def flag(name: str) -> int:
            if name not in self.flags:
                raise self.refuse(f"a read of the undefined {name} flag")
            return self.flags[name]()

        match code:
            case "e" | "b" | "s":
                return flag({"e": "zero", "b": "carry", "s": "sign"}[code])
            case "l":
                return self.logic.xor(flag("sign"), flag("overflow"))
            case "be" | "le":
                return self.logic.or_(self.condition(code[0]), flag("zero"))
            case _ if code in _OPPOSITES:
                return self.condition(_OPPOSITES[code]) ^ 1
        raise self.refuse("an unknown condition")
