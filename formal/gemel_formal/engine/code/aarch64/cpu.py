"""Registers and operands of AArch64."""

import re
from dataclasses import dataclass
from functools import cache

from gemel_formal.engine.code.processor import Architecture, Processor
from gemel_formal.engine.logic.bits import Bits, constant, resize, rotl, shl, shr
from gemel_formal.engine.verdicts import NotProved

SIZES = {"b": 8, "h": 16, "s": 32, "d": 64, "q": 128}
_ZERO = "zr"
_CONDITIONS = {
    "eq": "e",
    "ne": "ne",
    "cc": "b",
    "cs": "ae",
    "ls": "be",
    "hi": "a",
    "mi": "s",
    "pl": "ns",
    "lt": "l",
    "ge": "ge",
    "le": "le",
    "gt": "g",
}


@dataclass(frozen=True)
class Register:
    whole: str
    width: int
    element: int  # the width of a lane, or of a scalar
    index: int | None = None  # if this is a single lane

    @property
    def is_vector(self) -> bool:
        return self.whole[0] == "v"


@cache
def register(text: str) -> Register:
    if text == "sp":
        return Register(text, 64, 64)
    if found := re.fullmatch(r"([wx])(\d+|zr)", text):
        width = 32 if found[1] == "w" else 64
        return Register(_ZERO if found[2] == _ZERO else f"x{found[2]}", width, width)
    if found := re.fullmatch(r"([bhsdq])(\d+)", text):
        return Register(f"v{found[2]}", SIZES[found[1]], SIZES[found[1]])
    if found := re.fullmatch(r"(v\d+)\.(\d+)([bhsd])", text):
        return Register(found[1], int(found[2]) * SIZES[found[3]], SIZES[found[3]])
    if found := re.fullmatch(r"(v\d+)\.([bhsd])\[(\d+)\]", text):
        return Register(found[1], SIZES[found[2]], SIZES[found[2]], int(found[3]))
    raise NotProved(f"an unknown register `{text}`")


def register_list(text: str) -> list[str]:
    """{v1.4s, v2.4s}, {v1.4s-v3.4s} or {v1.s}[2]."""
    names, _, lane = text[1:].partition("}")
    if found := re.fullmatch(r"v(\d+)(\.\w+)-v(\d+)\2", names):
        count = (int(found[3]) - int(found[1])) % 32 + 1
        return [f"v{(int(found[1]) + i) % 32}{found[2]}{lane}" for i in range(count)]
    return [name + lane for name in names.split(", ")]


def immediate(text: str) -> int:
    if not re.fullmatch(r"#-?(0x[0-9a-f]+|\d+)", text):
        raise NotProved(f"an unknown immediate `{text}`")
    return int(text[1:], 0)


class Cpu(Processor):
    architecture = Architecture(
        format="elf64-littleaarch64",
        registers={"sp": 64, **{f"x{n}": 64 for n in range(31)}}
        | {f"v{n}": 128 for n in range(32)},
        arguments=tuple(f"x{n}" for n in range(8)),
        result="x0",
        stack_pointer="sp",
        preserved=("sp", *(f"x{n}" for n in range(19, 30)), *(f"v{n}" for n in range(8, 16))),
        link_bytes=0,
        red_zone=0,
    )

    def get(self, text: str, width: int = 64) -> Bits:
        """`width` sizes an immediate."""
        if text[0] == "#":
            return constant(immediate(text), width)
        source = register(text)
        if source.whole == _ZERO:
            return constant(0, source.width)
        bits, start = self.registers[source.whole], (source.index or 0) * source.width
        return bits if source.width == len(bits) else bits[start : start + source.width]

    def put(self, text: str, bits: Bits) -> None:
        target = register(text)
        if len(bits) != target.width:
            raise self.refuse(f"a result of {len(bits)} bits")
        if target.whole == _ZERO:
            return
        if target.index is None:
            self.registers[target.whole] = resize(bits, self.architecture.registers[target.whole])
        else:
            old, start = self.registers[target.whole], target.index * target.width
            self.registers[target.whole] = old[:start] + bits + old[start + target.width :]

    def modified(self, width: int, text: str, modifier: str = "lsl #0") -> Bits:
        """An operand with its shift or its extension."""
        kind, _, count = modifier.partition(" ")
        bits, amount = self.get(text, width), immediate(count or "#0")
        if found := re.fullmatch(r"([su])xt([bhwx])", kind):
            low = bits[: 8 << "bhwx".index(found[2])]
            return shl(resize(low, width, signed=found[1] == "s"), amount)
        return self.shifted(kind, bits, amount)

    def shifted(self, kind: str, bits: Bits, amount: int) -> Bits:
        match kind:
            case "lsl":
                return shl(bits, amount)
            case "lsr" | "asr":
                return shr(bits, amount, signed=kind == "asr")
            case "ror":
                return rotl(bits, -amount)
            case "msl":
                return ((1,) * amount + bits)[: len(bits)]
        raise self.refuse("an unknown shift")

    def holds(self, code: str) -> int:
        """The `carry` flag is kept as x86 has it after a subtraction: the complement of C."""
        return self.settled(self.condition(_CONDITIONS.get(code, "")))

    def complement_carry(self) -> None:
        carry = self.flags["carry"]
        self.flags = {**self.flags, "carry": lambda: carry() ^ 1}
