"""Executes one thread of a CUDA kernel from its PTX. A kernel that shares memory is refused."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gemel_formal.engine import simd
from gemel_formal.engine.bits import Bits, Logic, constant, invert, join, resize, shl, shr, split
from gemel_formal.engine.machine import Machine
from gemel_formal.engine.verdicts import NotProved

_BYTE_INSTRUCTIONS = {("ld", "param", "v4", "u8"), ("cvt", "u32", "u16"), ("cvt", "s32", "s8")}


@dataclass(frozen=True)
class Instruction:
    text: str
    guard: str
    name: Sequence[str]  # split at its dots
    operands: Sequence[str]


@dataclass
class Entry:
    parameters: dict[str, tuple[int, int]]  # name -> alignment, size
    code: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)


def read_entries(text: str) -> dict[str, Entry]:
    text = re.sub(r"//.*", "", text)
    if ".address_size 64" not in text:
        raise NotProved("the PTX does not have 64-bit addresses")
    entries = {}
    for name, header, body in re.findall(r"\.entry (\w+)\((.*?)\{(.*?)\n\}", text, re.DOTALL):
        found = re.findall(r"\.param \.align (\d+) \.b8 (\w+)\[(\d+)\]", header)
        if len(found) != header.count(".param "):
            raise NotProved(f"{name} has a parameter that is not a struct")
        entry = entries[name] = Entry({key: (int(align), int(size)) for align, key, size in found})
        for line in filter(None, map(str.strip, body.splitlines())):
            if line.endswith(":"):
                entry.labels[line[:-1]] = len(entry.code)
            elif not line.startswith(".reg "):
                guard, opcode, rest = re.findall(r"(?:@(\S+) )?([^\s;]+)([^;]*)", line)[0]
                operands = [operand.strip() for operand in rest.split(",") if operand.strip()]
                entry.code.append(Instruction(line, guard, opcode.split("."), operands))
    return entries


class Thread(Machine):
    def __init__(
        self, entries: Mapping[str, Entry], logic: Logic, place: Mapping[str, int]
    ) -> None:
        """`place` gives the special registers, such as %tid.x."""
        super().__init__(logic)
        self._entries, self._entry = entries, Entry({})
        self._registers = {name: constant(value, 32) for name, value in place.items()}
        # What a move of 64 zero bits gives. Free inputs here cover zero too, and so are safe.
        self.zero = constant(0, 64)
        self.touched: set[int] = set()  # the bytes of global memory that it has read or written

    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None:
        self._entry = self._entries[function]
        for (name, (align, size)), bits in zip(
            self._entry.parameters.items(), arguments, strict=True
        ):
            if isinstance(bits, int) or len(bits) != 8 * size:
                raise NotProved(f"{name} has {size} bytes")
            self._registers[name] = constant(self.allocate(bits, False, align), 64)

    def _run(self) -> Bits:
        code, at = self._entry.code, 0
        while at < len(code):
            instruction, at = code[at], at + 1
            self.location, guard = instruction.text, instruction.guard
            self.spend(1)
            if guard and not self.branch(self._get(guard.lstrip("!"), 1)[0] ^ (guard[0] == "!")):
                continue
            match instruction.name:
                case ["ret"]:
                    return ()
                case ["bra"] | ["bra", "uni"]:
                    at = self._entry.labels[instruction.operands[0]]
                case _:
                    self._execute(instruction)
        raise self.refuse("the end of the code")

    def _get(self, operand: str, width: int) -> Bits:
        if re.fullmatch(r"-?(0|[1-9]\d*|0x[0-9a-fA-F]+)", operand):
            return constant(int(operand, 0), width)
        bits = self._registers.get(operand, ())
        if len(bits) < width:
            raise self.refuse(f"a read of {operand}, which is unset or too narrow")
        return bits if len(bits) == width else bits[:width]

    def _address(self, space: str, operand: str, size: int) -> int:
        base, _, offset = operand[1:-1].partition("+")
        address = self.resolve(self._get(base, 64), size, int(offset or 0))
        if space == "global":
            self.touched.update(range(address, address + size))
        return address

    def _execute(self, instruction: Instruction) -> None:
        if tuple(instruction.name) in _BYTE_INSTRUCTIONS:
            self._execute_on_bytes(instruction)
            return
        *name, type_ = instruction.name
        if not re.fullmatch(r"[bus](32|64)", type_):
            raise self.refuse("an unknown instruction")
        target, *sources = instruction.operands
        width = int(type_[1:])
        match name:
            case ["st", "global"]:
                self.write(
                    self._address("global", target, width // 8), self._get(sources[0], width)
                )
            case ["ld", "global" | "param" as space] if type_[0] != "s":
                bits = self.read(self._address(space, sources[0], width // 8), width)
                self._registers[target] = resize(bits, 64)  # a wider register gets zeros on top
            case _:
                self._registers[target] = self._compute(name, type_, sources)

    def _execute_on_bytes(self, instruction: Instruction) -> None:
        *targets, source = (operand.strip("{}") for operand in instruction.operands)
        if instruction.name[0] == "ld":
            bits = self.read(self._address("param", source, 4), 32)
            for target, byte in zip(targets, split(bits, 8), strict=True):
                self._registers[target] = resize(byte, 16)
        else:
            type_, (target,) = instruction.name[2], targets
            value = self._get(source, int(type_[1:]))
            self._registers[target] = resize(value, 32, signed=type_[0] == "s")

    def _compute(self, name: list[str], type_: str, sources: Sequence[str]) -> Bits:
        logic, width, unsigned = self.logic, int(type_[1:]), type_[0] != "s"

        def get(index: int) -> Bits:
            return self._get(sources[index], width)

        def count(index: int) -> int:
            return self.number(self._get(sources[index], 32), "a shift count")

        match name:
            case ["mov"] if (width, sources[0]) == (64, "0"):
                return self.zero
            case ["mov"] | ["cvta", "to", "global"]:
                return get(0)
            case ["cvt", "u32" | "u64" as result] if unsigned:
                return resize(get(0), int(result[1:]))
            case ["add" | "sub" as kind]:
                return (logic.add if kind == "add" else logic.sub)(get(0), get(1))
            case ["mul", "wide"] if unsigned:
                return logic.mul(resize(get(0), 2 * width), resize(get(1), 2 * width))
            case ["and" | "or" | "xor" as kind]:
                gates = {"and": logic.bit_and, "or": logic.bit_or, "xor": logic.bit_xor}
                return gates[kind](get(0), get(1))
            case ["not"]:
                return invert(get(0))
            case ["lop3"]:
                return simd.ternary(logic, get(0), get(1), get(2), get(3))
            case ["shl"]:
                return shl(get(0), count(1))
            case ["shr"] if unsigned:
                return shr(get(0), count(1))
            case ["shf", "l", "wrap"]:
                return shl(get(0) + get(1), count(2) % 32)[32:]
            case ["bfi"]:
                position, old = count(2) & 0xFF, get(1)
                inserted = get(0)[: count(3) & 0xFF]
                return (old[:position] + inserted + old[position + len(inserted) :])[:width]
            case ["prmt"]:
                choices, selectors = split(get(0) + get(1), 8), count(2)
                picks = (selectors >> shift for shift in (0, 4, 8, 12))
                return join(choices[n & 7][7:] * 8 if n & 8 else choices[n & 7] for n in picks)
            case ["min"] if unsigned:
                return logic.select(logic.less(get(0), get(1)), get(0), get(1))
            case ["selp"]:
                return logic.select(self._get(sources[2], 1)[0], get(0), get(1))
            case ["setp", "eq" | "ne" as kind]:
                return (logic.equal(get(0), get(1)) ^ (kind == "ne"),)
            case ["setp", "lt" | "gt" as kind] if unsigned:
                return (logic.less(get(0), get(1)) if kind == "lt" else logic.less(get(1), get(0)),)
        raise self.refuse("an unknown instruction")
