"""Decodes AArch64 instructions, and follows jumps and calls."""

import re
from functools import cache

from gemel_formal.engine.code.aarch64 import memory, scalar, vector
from gemel_formal.engine.code.aarch64.cpu import Cpu, immediate
from gemel_formal.engine.logic.bits import constant

_OPERAND = re.compile(r"(?:\[[^\]]*\]|\{[^}]*\}|<[^>]*>|[^,])+")
_VECTOR_REGISTER = re.compile(r"[bhsdq]\d+|v\d+\..*")
_LINK = "x30"


@cache
def _decode(text: str) -> tuple[str, list[str], bool]:
    """The name, the operands, and whether any of them is a vector register."""
    name, _, rest = text.partition("//")[0].strip().partition("\t")
    operands = [operand.strip() for operand in _OPERAND.findall(rest)]
    return name, operands, any(map(_VECTOR_REGISTER.fullmatch, operands))


@cache
def _masked(text: str) -> list[str]:
    """The registers of which it may pick out the low bits, as a test of alignment does."""
    if not re.match(r"(ands?|bics?|tst|tbn?z|neg|mvn|ubfx|ubfiz)\t|mov\tw", text):
        return []
    name, operands, _ = _decode(text)
    sources = operands if name[0] == "t" else operands[1:]
    return [f"x{source[1:]}" for source in sources if re.fullmatch(r"[wx]\d+", source)]


class Interpreter(Cpu):
    def link(self, address: int) -> None:
        self.registers[_LINK] = constant(address, 64)

    def return_(self) -> None:
        self.next_address = self.number(self.registers[_LINK], "a return address")

    def _condition_of_jump(self, name: str, operands: list[str]) -> int | None:
        if name in ("b", "br"):
            return 1
        if name.startswith("b."):
            return self.holds(name[2:])
        if name in ("cbz", "cbnz"):
            return self.logic.any(self.get(operands[0])) ^ (name == "cbz")
        if name in ("tbz", "tbnz"):
            return self.get(operands[0])[immediate(operands[1])] ^ (name == "tbz")
        return None

    def _target(self, name: str, operands: list[str]) -> int:
        if name in ("br", "blr"):
            return self.number(self.get(operands[0]), "a branch")
        return self.target_of(operands[-1])

    def execute(self, text: str) -> None:
        name, operands, is_vector = _decode(text)
        self.show_numbers(_masked(text))
        if name in ("bl", "blr"):
            self.call_to(self._target(name, operands))
        elif (condition := self._condition_of_jump(name, operands)) is not None:
            if self.branch(condition):
                self.next_address = self._target(name, operands)
        elif name == "ret" and not operands:
            self.return_()
        elif name in ("nop", "bti", "paciasp", "autiasp"):
            pass  # as on a processor that lacks the last three
        elif name in ("brk", "udf"):
            raise self.fault("a trap")
        elif name.startswith(("ld", "st", "prf")):
            memory.execute(self, name, operands)
        elif is_vector:
            vector.execute(self, name, operands)
        elif operands:
            scalar.execute(self, name, operands)
        else:
            raise self.refuse("an unknown instruction")
