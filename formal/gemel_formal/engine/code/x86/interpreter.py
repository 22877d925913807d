"""Decodes x86-64 instructions, and follows jumps and calls."""

import re
from functools import cache

from gemel_formal.engine.code.x86 import scalar, vector
from gemel_formal.engine.code.x86.cpu import REGISTERS, Cpu, Operand, parse_operand
from gemel_formal.engine.logic.bits import constant


@cache
def _decode(text: str) -> tuple[str, list[Operand]]:
    if re.match(r"(data16 |cs )*nop\b|endbr64|xchg +ax,ax|[lms]fence", text):
        return "nop", []
    text = re.sub(r"\b[de]s:| *#.*|^(notrack|bnd) |^repz (?=ret)", "", text)
    name, operands = re.findall(r"((?:rep )?\S+) *(.*)", text)[0]
    if re.fullmatch(r"[0-9a-f]+ <.*>", operands):
        return name, [Operand(operands)]
    return name, [parse_operand(operand) for operand in operands.split(",") if operand]


@cache
def _masked(text: str) -> list[str]:
    """The registers of which it may pick out the low bits, as a test of alignment does."""
    name, operands = _decode(text)
    if name in ("mov", "movzx"):
        operands = [source for source in operands[1:] if source.width < 64]
    elif name not in ("and", "test", "neg", "not") or operands[:1] == operands[1:]:
        return []
    return [REGISTERS[o.text][0] for o in operands if not o.is_memory and o.text in REGISTERS]


class Interpreter(Cpu):
    def link(self, address: int) -> None:
        scalar.push(self, constant(address, 64))

    def return_(self) -> None:
        self.next_address = self.number(scalar.pop(self), "a return address")

    def execute(self, text: str) -> None:
        name, operands = _decode(text)
        if name == "ret" and not operands:
            self.return_()
        elif name in ("call", "jmp"):
            (operand,) = operands
            if operand.is_immediate:
                target = self.target_of(operand.text)
            else:
                target = self.number(self.get(operand), "a branch")
            if name == "call":
                self.call_to(target)
            else:
                self.next_address = target
        elif name[0] == "j":
            if self.branch(self.condition(name[1:])):
                self.next_address = self.target_of(operands[0].text)
        elif name in ("ud2", "int3"):
            raise self.fault("a trap")
        elif name.startswith("prefetch"):
            self.resolve(self.effective_address(operands[0]))
        elif name in ("vzeroupper", "vzeroall"):
            for register in (f"zmm{n}" for n in range(16)):
                low = self.registers[register][:128] if name == "vzeroupper" else ()
                self.registers[register] = (*low, *(0,) * (512 - len(low)))
        elif name[0] == "k" or any(operand.is_vector for operand in operands):
            vector.execute(self, name, operands)
        elif name != "nop":
            self.show_numbers(_masked(text))
            scalar.execute(self, name, operands)
