"""Executes one thread of a CUDA kernel from its PTX. A kernel that shares memory is refused."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from gemel_formal.engine.code import simd
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import (
    Bits,
    Logic,
    constant,
    from_bytes,
    invert,
    join,
    resize,
    shl,
    shr,
    split,
)
from gemel_formal.engine.verdicts import NotProved


@dataclass(frozen=True)
class Instruction:
    text: str
    guard: str
    opcode: str
    operands: Sequence[str]


@dataclass
class Entry:
    parameters: dict[str, tuple[int, int]]  # name -> alignment, size
    constants: dict[str, tuple[int, Bits]]  # name -> alignment, content
    code: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)


def _read_constants(text: str) -> dict[str, tuple[int, Bits]]:
    """A list that stops short is filled up with zeros."""
    found = re.findall(r"^\.const \.align (\d+) \.b8 (\w+)\[(\d+)\] = \{([\d, ]*)\};", text, re.M)
    return {
        name: (int(align), resize(from_bytes(bytes(map(int, values.split(",")))), 8 * int(size)))
        for align, name, size, values in found
    }


def read_entries(text: str) -> dict[str, Entry]:
    """The comment `// cut.b32 %r1;`, or its like for 64 bits, is read as an instruction."""
    text = re.sub(r"// (cut\.b\d+ %\w+;)$|//.*", r"\1", text, flags=re.MULTILINE)
    if ".address_size 64" not in text:
        raise NotProved("the PTX does not have 64-bit addresses")
    entries, constants = {}, _read_constants(text)
    for name, header, body in re.findall(r"\.entry (\w+)\((.*?)\{(.*?)\n\}", text, re.DOTALL):
        found = re.findall(r"\.param \.align (\d+) \.b8 (\w+)\[(\d+)\]", header)
        if len(found) != header.count(".param "):
            raise NotProved(f"{name} has a parameter that is not a struct")
        parameters = {key: (int(align), int(size)) for align, key, size in found}
        entry = entries[name] = Entry(parameters, constants)
        for line in filter(None, map(str.strip, body.splitlines())):
            if re.fullmatch(r"[$\w]+:", line):
                entry.labels[line[:-1]] = len(entry.code)
            elif not (parts := re.fullmatch(r"(?:@(\S+)\s+)?([^\s;]+)([^;]*);", line)):
                raise NotProved(f"`{line}` is not one instruction")
            elif parts[2] != ".reg" and line != '.pragma "nounroll";':
                operands = [operand.strip(" \t{}") for operand in parts[3].split(",") if operand]
                entry.code.append(Instruction(line, parts[1] or "", parts[2], operands))
    return entries


def _count(thread: "Thread", bits: Bits) -> int:
    return thread.number(bits, "a shift count")


def _insert(thread: "Thread", new: Bits, old: Bits, position: Bits, length: Bits) -> Bits:
    start, size = _count(thread, position), _count(thread, length)
    if max(start, size) > 0xFF:  # the manual takes the low byte, but an H100 does not
        raise thread.refuse("a position or a length above 255")
    inserted = new[:size]
    return (old[:start] + inserted + old[start + len(inserted) :])[: len(old)]


def _permute(thread: "Thread", low: Bits, high: Bits, selectors: Bits) -> Bits:
    choices, picks = split(low + high, 8), (_count(thread, selectors) >> i for i in (0, 4, 8, 12))
    return join(choices[n & 7][7:] * 8 if n & 8 else choices[n & 7] for n in picks)


def _converted(width: int, thread: "Thread", value: Bits) -> Bits:
    return resize(value, width)


# The opcode, the widths of its sources, and its result from the thread and those sources.
_Operation = tuple[str, tuple[int, ...], Callable[..., Bits]]


def _operations_of_width(n: int) -> Iterator[_Operation]:
    pair = (n, n)
    for type_ in (f"b{n}", f"u{n}"):
        yield f"mov.{type_}", (n,), lambda t, a: a
    yield f"not.b{n}", (n,), lambda t, a: invert(a)
    yield f"and.b{n}", pair, lambda t, a, b: t.logic.bit_and(a, b)
    yield f"or.b{n}", pair, lambda t, a, b: t.logic.bit_or(a, b)
    yield f"xor.b{n}", pair, lambda t, a, b: t.logic.bit_xor(a, b)
    yield f"add.s{n}", pair, lambda t, a, b: t.logic.add(a, b)
    yield f"sub.s{n}", pair, lambda t, a, b: t.logic.sub(a, b)
    yield f"mul.lo.s{n}", pair, lambda t, a, b: t.logic.mul(a, b)
    yield f"mad.lo.s{n}", (n, n, n), lambda t, a, b, c: t.logic.add(t.logic.mul(a, b), c)
    yield f"min.u{n}", pair, lambda t, a, b: t.logic.select(t.logic.less(a, b), a, b)
    yield f"shl.b{n}", (n, 32), lambda t, a, count: shl(a, _count(t, count))
    yield f"shr.u{n}", (n, 32), lambda t, a, count: shr(a, _count(t, count))
    yield f"selp.b{n}", (n, n, 1), lambda t, a, b, p: t.logic.select(p[0], a, b)
    yield f"setp.eq.s{n}", pair, lambda t, a, b: (t.logic.equal(a, b),)
    yield f"setp.ne.s{n}", pair, lambda t, a, b: (t.logic.equal(a, b) ^ 1,)
    yield f"setp.lt.u{n}", pair, lambda t, a, b: (t.logic.less(a, b),)
    yield f"setp.ge.u{n}", pair, lambda t, a, b: (t.logic.less(a, b) ^ 1,)
    yield f"setp.gt.u{n}", pair, lambda t, a, b: (t.logic.less(b, a),)
    yield f"setp.le.u{n}", pair, lambda t, a, b: (t.logic.less(b, a) ^ 1,)
    for result in {16, 32, 64} - {n}:
        yield f"cvt.u{result}.u{n}", (n,), partial(_converted, result)


def _operations() -> Iterator[_Operation]:
    for width in (16, 32, 64):
        yield from _operations_of_width(width)
    yield "and.pred", (1, 1), lambda t, a, b: t.logic.bit_and(a, b)
    yield "or.pred", (1, 1), lambda t, a, b: t.logic.bit_or(a, b)
    yield "cvta.to.global.u64", (64,), lambda t, a: a
    yield "mul.wide.u32", (32, 32), lambda t, a, b: t.logic.mul(resize(a, 64), resize(b, 64))
    yield "lop3.b32", (32, 32, 32, 8), lambda t, *sources: simd.ternary(t.logic, *sources)
    yield "shf.l.wrap.b32", (32, 32, 32), lambda t, a, b, c: shl(a + b, _count(t, c) % 32)[32:]
    yield "prmt.b32", (32, 32, 32), _permute
    yield "bfi.b64", (64, 64, 32, 32), _insert


OPERATIONS = {opcode: (widths, compute) for opcode, widths, compute in _operations()}
# Each has the width of its elements, and their number.
LOADS = {
    **{f"ld.{space}.u{n}": (n, 1) for space in ("global", "param", "const") for n in (8, 32, 64)},
    "ld.global.v2.u64": (64, 2),
}
STORES = {"st.global.u8": 8, "st.global.u64": 64}
CUTS = {"cut.b32": 32, "cut.b64": 64}


@cache
def _immediate(operand: str, width: int) -> Bits:
    number = re.fullmatch(r"-?(0|[1-9]\d*|0x[0-9a-fA-F]+)", operand)
    return constant(int(operand, 0), width) if number and width > 1 else ()


class Thread(Machine):
    def __init__(
        self, entries: Mapping[str, Entry], logic: Logic, place: Mapping[str, int]
    ) -> None:
        """`place` gives the special registers, such as %tid.x."""
        super().__init__(logic)
        self._entries, self._entry = entries, Entry({}, {})
        self._registers = {name: constant(value, 32) for name, value in place.items()}
        # What a move of 64 zero bits gives. Free inputs here cover zero too, and so are safe.
        self.zero = constant(0, 64)
        # What takes the place of a register's value at a cut.
        self.cut: Callable[[Bits], Bits] = lambda value: value
        # The results of operations so far. Threads on one logic may share this.
        self.known: dict[Hashable, Bits] = {}
        self.touched: set[int] = set()  # the bytes of global memory that it has read or written

    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None:
        self._entry = self._entries[function]
        for (name, (align, size)), bits in zip(
            self._entry.parameters.items(), arguments, strict=True
        ):
            if isinstance(bits, int) or len(bits) != 8 * size:
                raise NotProved(f"{name} has {size} bytes")
            self._registers[name] = constant(self.allocate(bits, False, align), 64)
        for name, (align, bits) in self._entry.constants.items():
            self._registers[name] = constant(self.allocate(bits, False, align), 64)

    def _run(self) -> Bits:
        code, at = self._entry.code, 0
        while at < len(code):
            instruction, at = code[at], at + 1
            self.location, guard = instruction.text, instruction.guard
            self.spend(1)
            if guard and not self.branch(self._get(guard.lstrip("!"), 1)[0] ^ (guard[0] == "!")):
                continue
            if instruction.opcode in OPERATIONS:
                self._compute(instruction.opcode, *instruction.operands)
            elif instruction.opcode in ("bra", "bra.uni"):
                at = self._entry.labels[instruction.operands[0]]
            elif instruction.opcode == "ret":
                return ()
            else:
                self._move_data(instruction.opcode, instruction.operands)
        raise self.refuse("the end of the code")

    def _get(self, operand: str, width: int) -> Bits:
        bits = self._registers.get(operand) or _immediate(operand, width)
        if len(bits) < width:
            raise self.refuse(f"a read of {operand}, which is unset or too narrow")
        return bits if len(bits) == width else resize(bits, width)

    def _set(self, target: str, bits: Bits) -> None:
        if not target[1:].isalnum():  # such as setp's `p|q`
            raise self.refuse("an unknown kind of destination")
        self._registers[target] = bits

    def _compute(self, opcode: str, target: str, *sources: str) -> None:
        widths, compute = OPERATIONS[opcode]
        if len(sources) != len(widths):  # such as a `mov` that packs or unpacks
            raise self.refuse("an unknown number of operands")
        key = (opcode, *map(self._get, sources, widths))
        result = self.known.get(key)
        if result is None:
            result = self.known[key] = compute(self, *key[1:])
        self._set(target, self.zero if opcode == "mov.u64" and sources[0] == "0" else result)

    def _address(self, opcode: str, operand: str, size: int) -> int:
        parts = re.fullmatch(r"\[([%\w]+)(?:\+(0|-?[1-9]\d*))?\]", operand)
        if not parts:
            raise self.refuse("an unknown kind of address")
        address = self.resolve(self._get(parts[1], 64), size, int(parts[2] or 0))
        if ".global." in opcode:
            self.touched.update(range(address, address + size))
        return address

    def _move_data(self, opcode: str, operands: Sequence[str]) -> None:
        if opcode in LOADS and len(operands) == LOADS[opcode][1] + 1:
            width, count = LOADS[opcode]
            bits = self.read(self._address(opcode, operands[-1], width * count // 8), width * count)
            for target, element in zip(operands, split(bits, width)):
                self._set(target, resize(element, 64))  # a wider register gets zeros on top
        elif opcode in STORES and len(operands) == 2:
            value = self._get(operands[1], STORES[opcode])
            self.write(self._address(opcode, operands[0], len(value) // 8), value)
        elif opcode in CUTS:
            self._set(operands[0], self.cut(self._get(operands[0], CUTS[opcode])))
        else:
            raise self.refuse("an unknown instruction")
