"""Registers, flags and operands of x86-64."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, reduce

from gemel_formal.engine.bits import Bits, Logic, constant, is_constant, resize, shl, to_int
from gemel_formal.engine.machine import Machine

_SIZES = {
    "BYTE": 8,
    "WORD": 16,
    "DWORD": 32,
    "QWORD": 64,
    "XMMWORD": 128,
    "YMMWORD": 256,
    "ZMMWORD": 512,
}


def _register_names() -> Iterator[tuple[str, tuple[str, int, int]]]:
    families = [
        (f"r{name}", f"e{name}", name, name.removesuffix("x") + "l")
        for name in ("ax", "bx", "cx", "dx", "si", "di", "bp", "sp")
    ]
    families += [(f"r{n}", f"r{n}d", f"r{n}w", f"r{n}b") for n in range(8, 16)]
    for names in families:
        yield from ((name, (names[0], 0, 64 >> i)) for i, name in enumerate(names))
    yield from ((f"{letter}h", (f"r{letter}x", 8, 8)) for letter in "abcd")
    for n in range(32):
        yield from ((f"{letter}mm{n}", (f"zmm{n}", 0, 128 << i)) for i, letter in enumerate("xyz"))
    yield from ((f"k{n}", (f"k{n}", 0, 64)) for n in range(8))


# name -> (the register that holds it, first bit, width)
REGISTERS = dict(_register_names())


@dataclass(frozen=True)
class Operand:
    text: str  # a register's name, a number, or an address expression
    width: int = 0
    is_memory: bool = False
    broadcast: bool = False
    mask: str = ""
    zeroing: bool = False

    @property
    def is_vector(self) -> bool:
        return self.text in REGISTERS and "mm" in self.text

    @property
    def is_immediate(self) -> bool:
        return not self.is_memory and self.text not in REGISTERS


@cache
def parse_operand(text: str) -> Operand:
    decorations = re.findall(r"\{(\w+)\}", text)
    text = text.partition("{")[0]
    mask = next((item for item in decorations if item in REGISTERS), "")
    if memory := re.fullmatch(r"(?:(\w+) (PTR|BCST) )?(?:\[(.*)\]|(fs:.*))", text):
        broadcast = memory[2] == "BCST" or any(item.startswith("1to") for item in decorations)
        return Operand(memory[3] or memory[4], _SIZES.get(memory[1], 0), True, broadcast, mask)
    width = REGISTERS[text][2] if text in REGISTERS else 0
    return Operand(text, width, mask=mask, zeroing="z" in decorations)


# Each flag is worked out only if something reads it. One that is missing is undefined.
Flags = Mapping[str, Callable[[], int]]


class Cpu(Machine):
    def __init__(self, logic: Logic, allow_tables: bool) -> None:
        super().__init__(logic, allow_tables)
        widths = {name: width for name, (whole, _, width) in REGISTERS.items() if name == whole}
        self.registers = {name: logic.unknown(width) for name, width in widths.items()}
        self.flags: Flags = {}
        self.next_address = 0
        # The stack protector's canary: any number will do.
        self._canary = self.allocate(constant(0, 64), writable=False)

    def address(self, operand: Operand) -> Bits:
        symbolic, offset = self._address_parts(operand)
        return self.logic.add(symbolic, constant(offset, 64))

    def _address_parts(self, operand: Operand) -> tuple[Bits, int]:
        if operand.text == "fs:0x28":
            return constant(0, 64), self._canary
        terms = []
        for sign, term, scale in re.findall(r"([-+]?)([\w:]+)(?:\*(\d))?", operand.text):
            if term in REGISTERS and REGISTERS[term][2] == 64:
                terms.append(shl(self.registers[term], int(scale or 1).bit_length() - 1))
            elif term == "rip" or term.startswith("0x"):
                terms.append(
                    constant(self.next_address if term == "rip" else int(sign + term, 16), 64)
                )
            else:
                raise self.refuse("an unknown addressing mode")
        symbolic = [term for term in terms if not is_constant(term)] or [constant(0, 64)]
        return reduce(self.logic.add, symbolic), sum(map(to_int, filter(is_constant, terms)))

    def get(self, operand: Operand, width: int = 0) -> Bits:
        """`width` sizes an immediate, or a broadcast."""
        if operand.is_memory:
            symbolic, offset = self._address_parts(operand)
            bits = self.load(symbolic, operand.width or width, offset)
            return bits * (width // len(bits)) if operand.broadcast else bits
        if operand.is_immediate:
            return constant(int(operand.text, 0), width)
        whole, start, size = REGISTERS[operand.text]
        return self.registers[whole][start : start + size]

    def put(self, operand: Operand, bits: Bits, keep_upper: bool = False) -> None:
        if len(bits) != operand.width:
            raise self.refuse(f"a result of {len(bits)} bits")
        if operand.is_memory:
            self.store(self.address(operand), bits)
            return
        whole, start, size = REGISTERS[operand.text]
        old = self.registers[whole]
        if keep_upper or size < 32:
            self.registers[whole] = old[:start] + bits + old[start + size :]
        else:
            self.registers[whole] = resize(bits, len(old))

    def condition(self, code: str) -> int:
        def flag(name: str) -> int:
            if name not in self.flags:
                raise self.refuse(f"a read of the undefined {name} flag")
            return self.flags[name]()

        opposites = {"ne": "e", "ae": "b", "a": "be", "ns": "s", "ge": "l", "g": "le"}
        match code:
            case "e" | "b" | "s":
                return flag({"e": "zero", "b": "carry", "s": "sign"}[code])
            case "l":
                return self.logic.xor(flag("sign"), flag("overflow"))
            case "be" | "le":
                return self.logic.or_(self.condition(code[0]), flag("zero"))
            case _ if code in opposites:
                return self.condition(opposites[code]) ^ 1
        raise self.refuse("an unknown condition")
