"""Fetches instructions, and follows jumps and calls."""

import re
from functools import cache

from gemel_formal.engine.bits import Logic, constant, join, resize
from gemel_formal.engine.x86 import scalar, vector
from gemel_formal.engine.x86.cpu import Cpu, Operand, parse_operand
from gemel_formal.engine.x86.program import Program

STACK_BYTES = 1 << 17
_ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
_RETURN_TO_CALLER = -1 % (1 << 64)


@cache
def _decode(text: str) -> tuple[str, list[Operand]]:
    if re.match(r"(data16 |cs )*nop|endbr64|prefetch|xchg +ax,ax", text):
        return "nop", []
    text = re.sub(r"\b[de]s:| *#.*|^(notrack|bnd) ", "", text)
    name, operands = re.findall(r"((?:rep )?\S+) *(.*)", text)[0]
    return name, [parse_operand(operand) for operand in operands.split(",") if operand]


class Interpreter(Cpu):
    def __init__(self, program: Program, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(logic, allow_tables)
        self.program = program
        self.map(program.constants_at, join(constant(byte, 8) for byte in program.constants), False)

    def call(self, function: str, *arguments: int) -> None:
        self.registers |= {name: constant(value, 64) for name, value in zip(_ARGUMENTS, arguments)}
        self.registers["rsp"] = constant(self.reserve(STACK_BYTES) + STACK_BYTES, 64)
        scalar.push(self, constant(_RETURN_TO_CALLER, 64))
        self.next_address = self.program.symbols[function]
        while self.next_address != _RETURN_TO_CALLER:
            text, following = self.program.code[self.next_address]
            self.begin(f"{self.next_address:x}: {text}")
            self.next_address = following
            self._execute(*_decode(text))

    def _execute(self, name: str, operands: list[Operand]) -> None:
        if name == "ret":
            self._return()
        elif name == "call":
            scalar.push(self, constant(self.next_address, 64))
            self._jump(operands[0])
        elif name[0] == "j":
            if name == "jmp" or self.number((self.condition(name[1:]),), "a branch"):
                self._jump(operands[0])
        elif name == "vzeroupper":
            for register in (f"zmm{n}" for n in range(16)):
                self.registers[register] = resize(self.registers[register][:128], 512)
        elif name[0] == "k" or any(operand.is_vector for operand in operands):
            vector.execute(self, name, operands)
        elif name != "nop":
            scalar.execute(self, name, operands)

    def _return(self) -> None:
        self.next_address = self.number(scalar.pop(self), "a return address")

    def _jump(self, target: Operand) -> None:
        if not target.is_immediate:
            self.next_address = self.number(self.get(target), "a branch")
        elif "@" not in target.text:
            self.next_address = int(target.text.split()[0], 16)
        elif external := re.search(r"<mem(cpy|move|set)@plt>", target.text):
            arguments = (self.registers[name] for name in _ARGUMENTS[:3])
            (self.fill if external[1] == "set" else self.copy)(*arguments)
            self.registers["rax"] = self.registers["rdi"]
            self._return()
        else:
            raise self.refuse("a call out of the library")
