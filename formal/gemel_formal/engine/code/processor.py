"""What the 64-bit processors share: fetching, flags, the stack and the calling convention."""

import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.logic.bits import Bits, Logic, constant, from_bytes, invert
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
    preserved: tuple[str, ...]  # a function gives back the low 64 bits of these
    red_zone: int  # the bytes below the stack pointer that no signal handler overwrites


class Processor(Machine):
    architecture: Architecture

    def __init__(self, program: Program, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(logic, allow_tables)
        if program.format != self.architecture.format:
            raise NotProved(f"the code is {program.format}, not {self.architecture.format}")
        self.program = program
        self.map(program.constants_at, from_bytes(program.constants), writable=False)
        self.registers = {name: logic.unknown(n) for name, n in self.architecture.registers.items()}
        self.flags: Flags = {}
        self.address = self.next_address = 0
        # Aligned to 16 bytes and no more, which is all that a caller promises.
        self._stack = self.reserve(STACK_BYTES, align=16)
        self._callers: dict[str, Bits] = {}

    @abstractmethod
    def execute(self, text: str) -> None: ...

    @abstractmethod
    def link(self, address: int) -> None:
        """Do what a call does with its return address."""

    @abstractmethod
    def return_(self) -> None: ...

    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None:
        self.location, architecture = function, self.architecture
        if function not in self.program.symbols:
            raise self.refuse("no such function")
        if len(arguments) > len(architecture.arguments):
            raise self.refuse("more arguments than registers")
        for name, argument in zip(architecture.arguments, arguments):
            # Above a narrow argument, a register may hold anything.
            bits = constant(argument, 64) if isinstance(argument, int) else argument
            self.registers[name] = bits + self.logic.unknown(64 - len(bits))
        self.registers[architecture.stack_pointer] = constant(self._stack + STACK_BYTES, 64)
        self._callers = self._preserved()
        self.link(RETURN_TO_CALLER)
        self.address = self.program.symbols[function]

    def _preserved(self) -> dict[str, Bits]:
        return {name: self.registers[name][:64] for name in self.architecture.preserved}

    def _run(self) -> Bits:
        while self.address != RETURN_TO_CALLER:
            if self.address not in self.program.code:
                raise self.refuse("a jump to no instruction")
            text, self.next_address = self.program.code[self.address]
            self.location = f"{self.address:x}: {text}"
            self.spend(1)
            self.execute(text)
            self.address = self.next_address
        for name, bits in self._preserved().items():
            if bits != self._callers[name]:
                raise self.fault(f"a return that does not restore the caller's {name}")
        return self.registers[self.architecture.result]

    def _save(self) -> tuple[Hashable, Mapping[str, Bits]]:
        flags = {_FLAG + name: (flag(),) for name, flag in self.flags.items()}
        return self.address, self.registers | flags

    def _load(self, place: Any, registers: dict[str, Bits]) -> None:
        self.address = place
        self.registers = {name: registers.pop(name) for name in self.architecture.registers}
        self.flags = {
            name.removeprefix(_FLAG): partial(int, *bit) for name, bit in registers.items()
        }

    def resolve(self, address: Bits, align: int = 1, offset: int = 0) -> int:
        value = super().resolve(address, align, offset)
        if 0 <= value - self._stack < STACK_BYTES:
            top = self.number(self.registers[self.architecture.stack_pointer], "the stack pointer")
            if value < top - self.architecture.red_zone:
                raise self.fault("an access below the stack pointer")
        return value

    def jump(self, target: str) -> None:
        """To an address and its label, as objdump prints them."""
        if "@" not in target:
            self.next_address = int(target.split()[0], 16)
        elif external := re.search(r"<(memcpy|memmove|memset)@plt>", target):
            self._c_library(external[1])
        else:
            raise self.refuse("a call out of the library")

    def _c_library(self, function: str) -> None:
        target, source, size = (self.registers[name] for name in self.architecture.arguments[:3])
        if function == "memset":
            self.fill(target, source[:8], size)
        else:
            self.copy(target, source, size, may_overlap=function == "memmove")
        self.return_()
        self.resolve(self.registers[self.architecture.stack_pointer], align=16)
        kept = self._preserved()
        for name, width in self.architecture.registers.items():
            low = kept.get(name, ())
            self.registers[name] = low + self.logic.unknown(width - len(low))
        self.registers[self.architecture.result], self.flags = target, {}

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
