"""Registers, flags and operands of x86-64."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, reduce

from gemel_formal.engine.code.processor import Architecture, Processor
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.logic.bits import (
    Bits,
    Logic,
    constant,
    is_constant,
    join,
    resize,
    shl,
    split,
    to_int,
)
from gemel_formal.engine.verdicts import NotProved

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

    @cached_property
    def terms(self) -> list[tuple[str, str, str]]:
        """Those of an address, each as a sign, a register or a number, and a scale."""
        return re.findall(r"([-+]?)([\w:]+)(?:\*(\d))?", self.text)

    @property
    def is_vector(self) -> bool:
        return self.text in REGISTERS and "mm" in self.text

    @property
    def is_immediate(self) -> bool:
        return not self.is_memory and self.text not in REGISTERS


@cache
def parse_operand(text: str) -> Operand:
    if not re.fullmatch(r"[^{]+(\{(k[1-7]|z|1to\d+)\})*", text):
        raise NotProved(f"an unknown decoration in `{text}`")
    decorations = re.findall(r"\{(\w+)\}", text)
    text = text.partition("{")[0]
    mask = next((item for item in decorations if item in REGISTERS), "")
    if memory := re.fullmatch(r"(?:(\w+) (PTR|BCST) )?(?:\[(.*)\]|(fs:.*))", text):
        broadcast = memory[2] == "BCST" or any(item.startswith("1to") for item in decorations)
        return Operand(memory[3] or memory[4], _SIZES.get(memory[1], 0), True, broadcast, mask)
    width = REGISTERS[text][2] if text in REGISTERS else 0
    return Operand(text, width, mask=mask, zeroing="z" in decorations)


class Cpu(Processor):
    architecture = Architecture(
        format="elf64-x86-64",
        registers={name: width for name, (whole, _, width) in REGISTERS.items() if name == whole},
        arguments=("rdi", "rsi", "rdx", "rcx", "r8", "r9"),
        result="rax",
        stack_pointer="rsp",
        preserved=("rsp", "rbx", "rbp", "r12", "r13", "r14", "r15"),
        link_bytes=8,
        red_zone=128,
    )

    def __init__(self, program: Program, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(program, logic, allow_tables)
        self._canary = self.allocate(logic.unknown(64), writable=False)  # the stack protector's

    def effective_address(self, operand: Operand) -> Bits:
        symbolic, offset = self._address_parts(operand)
        return self.logic.add(symbolic, constant(offset, 64))

    def _address_parts(self, operand: Operand) -> tuple[Bits, int]:
        if operand.text == "fs:0x28":
            return constant(0, 64), self._canary
        terms = []
        for sign, term, scale in operand.terms:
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

    def get(self, operand: Operand, width: int = 0, align: int = 1) -> Bits:
        """`width` sizes an immediate, or a broadcast."""
        if operand.is_memory:
            symbolic, offset = self._address_parts(operand)
            if not operand.width:
                raise self.refuse("an access of unknown size")
            bits = self.load(symbolic, operand.width, offset, align)
            return bits * (width // len(bits)) if operand.broadcast else bits
        if operand.is_immediate:
            if not operand.text[0].isdigit():
                raise self.refuse("an unknown register")
            return constant(int(operand.text, 0), width)
        whole, start, size = REGISTERS[operand.text]
        bits = self.registers[whole]
        return bits if size == len(bits) else bits[start : start + size]

    def get_masked(self, operand: Operand, mask: Bits) -> Bits:
        """The elements of memory that the mask leaves out are not touched, and read as zero."""
        (symbolic, offset), size = self._address_parts(operand), operand.width // len(mask)
        chosen = self.number(mask, "the mask of an access")
        return join(
            self.load(symbolic, size, offset + i * size // 8) if chosen >> i & 1 else (0,) * size
            for i in range(len(mask))
        )

    def put_masked(self, operand: Operand, bits: Bits, mask: Bits) -> None:
        (symbolic, offset), size = self._address_parts(operand), operand.width // len(mask)
        chosen = self.number(mask, "the mask of an access")
        for i, element in enumerate(split(bits, size)):
            if chosen >> i & 1:
                self.store(symbolic, element, offset + i * size // 8)

    def put(self, operand: Operand, bits: Bits, keep_upper: bool = False, align: int = 1) -> None:
        if len(bits) != operand.width:
            raise self.refuse(f"a result of {len(bits)} bits")
        if operand.is_memory:
            symbolic, offset = self._address_parts(operand)
            self.store(symbolic, bits, offset, align)
            return
        whole, start, size = REGISTERS[operand.text]
        if keep_upper or size < 32:
            old = self.registers[whole]
            self.registers[whole] = old[:start] + bits + old[start + size :]
        else:
            self.registers[whole] = resize(bits, self.architecture.registers[whole])
