"""SSE, AVX2, AVX-512 and GFNI instructions."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from gemel_formal.engine.code import simd
from gemel_formal.engine.code.x86.cpu import Cpu, Operand
from gemel_formal.engine.logic.bits import Bits, invert, join, resize, rotl, shl, shr, split, to_int

_ELEMENT = {
    "b": 8,
    "w": 16,
    "d": 32,
    "q": 64,
    "bw": 8,
    "wd": 16,
    "dq": 32,
    "qdq": 64,
    "ps": 32,
    "pd": 64,
}
# Legacy SSE instructions whose destination is not also their first source.
_NO_MERGE = re.compile(r"mov(dq|ap|up|d$|q$)|pshuf(d|lw|hw)|pextr|pmov|movddup")

# Under a mask, these read only the elements of memory that it selects.
_ELEMENTWISE = re.compile(r"mov(dq|ap|up)|p?(andn?|x?or)|p(add|sub|ternlog|blendm)")

_Handler = Callable[..., Bits]
HANDLERS: list[tuple[re.Pattern[str], _Handler]] = []


class Call:
    """The values of one instruction's sources."""

    def __init__(
        self, cpu: Cpu, width: int, sources: Sequence[Operand], align: int, mask: Bits = ()
    ) -> None:
        """A mask is given if it decides which elements of memory are read."""
        self.cpu, self.logic, self.width = cpu, cpu.logic, width
        self.values = [
            cpu.get_masked(x, mask)
            if mask and x.is_memory and x.width == width
            else cpu.get(x, 8 if x.is_immediate else width, align)
            for x in sources
        ]
        self.has_immediate = sources[-1].is_immediate

    @property
    def immediate(self) -> int:
        if not self.has_immediate:
            raise self.cpu.refuse("a count in a register")
        return to_int(self.values[-1])

    def each(self, size: int, operation: Callable[..., Bits], count: int = 2) -> Bits:
        return join(map(operation, *(split(value, size) for value in self.values[:count])))

    def fields(self, bits: int, count: int) -> list[int]:
        return [self.immediate >> bits * i & ((1 << bits) - 1) for i in range(count)]

    def four_of(self, bits: Bits) -> Bits:
        """The immediate's choice of four among four elements."""
        return join(split(bits, len(bits) // 4)[i] for i in self.fields(2, 4))


def _instruction(pattern: str) -> Callable[[_Handler], _Handler]:
    """The pattern leaves out the `v`. Its groups are passed on; `size` is what a mask selects."""

    def register(handler: _Handler) -> _Handler:
        HANDLERS.append((re.compile(pattern), handler))
        return handler

    return register


@_instruction(r"mov(?:dq[au](?P<size>\d+)?|[au]p[sd])")
def _move(c: Call, _: str | None) -> Bits:
    return c.values[0]


@_instruction(r"kmov([bwdq])|mov([dq])")
def _move_low(c: Call, of_mask: str | None, of_vector: str) -> Bits:
    return resize(c.values[0][: _ELEMENT[of_mask or of_vector]], c.width)


@_instruction(r"mov(?:h|lh)p[sd]")
def _move_high(c: Call) -> Bits:
    return c.values[0][64:] if c.width == 64 else c.values[0][:64] + c.values[1][:64]


@_instruction(r"movlp[sd]")
def _move_low_half(c: Call) -> Bits:
    return c.values[0][:64] if c.width == 64 else c.values[1] + c.values[0][64:]


@_instruction(r"movhlps")
def _move_high_to_low(c: Call) -> Bits:
    return c.values[1][64:] + c.values[0][64:]


@_instruction(r"movddup")
def _duplicate(c: Call) -> Bits:
    return c.each(128, lambda a: a[:64] * 2, 1)


@_instruction(r"pmov(z|s)x([bwd])(?P<size>[wdq])")
def _widen(c: Call, kind: str, narrow: str, wide: str) -> Bits:
    elements = split(c.values[0], _ELEMENT[narrow])[: c.width // _ELEMENT[wide]]
    return join(resize(each, _ELEMENT[wide], signed=kind == "s") for each in elements)


@_instruction(r"pmov([wdq])([bwd])")
def _narrow(c: Call, wide: str, narrow: str) -> Bits:
    elements = split(c.values[0], _ELEMENT[wide])
    return resize(join(each[: _ELEMENT[narrow]] for each in elements), c.width)


@_instruction(r"insertps")
def _insert_or_zero(c: Call) -> Bits:
    elements, sources = (split(value, 32) for value in c.values[:2])
    elements[c.immediate >> 4 & 3] = sources[(c.immediate >> 6) % len(sources)]
    return join((0,) * 32 if c.immediate >> i & 1 else each for i, each in enumerate(elements))


@_instruction(r"packus(wb|dw)")
def _pack(c: Call, sizes: str) -> Bits:
    half = _ELEMENT[sizes[1]]

    def saturated(word: Bits) -> Bits:
        over = c.logic.any(word[half:])
        return tuple(c.logic.and_(c.logic.or_(bit, over), word[-1] ^ 1) for bit in word[:half])

    return c.each(128, lambda a, b: join(map(saturated, split(a + b, 2 * half))))


@_instruction(r"k(andn|and|xnor|xor|or|not)([bwdq])")
def _mask_logic(c: Call, kind: str, size: str) -> Bits:
    bits = c.values[0] if kind == "not" else _bitwise(c, kind.replace("xnor", "xor"), None)
    return resize((invert(bits) if kind in ("not", "xnor") else bits)[: _ELEMENT[size]], 64)


@_instruction(r"kshift(l|r)([bwdq])")
def _mask_shift(c: Call, side: str, size: str) -> Bits:
    return resize((shl if side == "l" else shr)(c.values[0][: _ELEMENT[size]], c.immediate), 64)


@_instruction(r"pblendm(?P<size>[bwdq])")
def _blend_by_mask(c: Call, _: str) -> Bits:
    return c.values[1]  # `execute` takes the rest from the first source


@_instruction(r"align(?P<size>[dq])")
def _align_whole(c: Call, size: str) -> Bits:
    return shr(c.values[1] + c.values[0], c.immediate * _ELEMENT[size] % c.width)[: c.width]


@_instruction(r"p?(andn|and|xor|or)(?P<size>[dq]|p[sd])?")
def _bitwise(c: Call, kind: str, _: str | None) -> Bits:
    a, b = c.values
    operation = {"xor": c.logic.bit_xor, "or": c.logic.bit_or}.get(kind, c.logic.bit_and)
    return operation(invert(a) if kind == "andn" else a, b)


@_instruction(r"pternlog(?P<size>[dq])")
def _ternary(c: Call, _: str) -> Bits:
    return simd.ternary(c.logic, *c.values)


@_instruction(r"p(add|sub)(?P<size>[bwdq])")
def _add(c: Call, kind: str, size: str) -> Bits:
    return c.each(_ELEMENT[size], c.logic.add if kind == "add" else c.logic.sub)


@_instruction(r"pcmp(eq|gt)([bwdq])")
def _compare(c: Call, kind: str, size: str) -> Bits:
    def test(a: Bits, b: Bits) -> int:
        return c.logic.equal(a, b) if kind == "eq" else c.logic.less(b, a, signed=True)

    return c.each(_ELEMENT[size], lambda a, b: (test(a, b),) * len(a))


@_instruction(r"p(sll|srl|sra)(?P<size>[wdq])")
def _shift(c: Call, kind: str, size: str) -> Bits:
    n, signed = c.cpu.number(c.values[-1][:64], "a shift count"), kind == "sra"
    return c.each(_ELEMENT[size], lambda a: shl(a, n) if kind == "sll" else shr(a, n, signed), 1)


@_instruction(r"p(sll|srl)v(?P<size>[wdq])")
def _shift_each(c: Call, kind: str, size: str) -> Bits:
    shift = shl if kind == "sll" else shr
    return c.each(_ELEMENT[size], lambda a, n: shift(a, c.cpu.number(n, "a shift count")))


@_instruction(r"p(rol|ror)(v?)(?P<size>[dq])")
def _rotate(c: Call, kind: str, variable: str, size: str) -> Bits:
    sign = 1 if kind == "rol" else -1
    if variable:
        return c.each(_ELEMENT[size], lambda a, n: rotl(a, sign * c.cpu.number(n, "a rotation")))
    return c.each(_ELEMENT[size], lambda a: rotl(a, sign * c.immediate), 1)


@_instruction(r"p(sll|srl)dq")
def _shift_bytes(c: Call, kind: str) -> Bits:
    return c.each(128, lambda a: (shl if kind == "sll" else shr)(a, 8 * c.immediate), 1)


@_instruction(r"palignr")
def _align(c: Call) -> Bits:
    return c.each(128, lambda high, low: shr(low + high, 8 * c.immediate)[:128])


@_instruction(r"pshuf(?P<size>b)")
def _shuffle_bytes(c: Call, _: str) -> Bits:
    return simd.shuffle_bytes(c.logic, *c.values)


@_instruction(r"pshufd|permilps")
def _shuffle_words(c: Call) -> Bits:
    return c.each(128, c.four_of, 1)


@_instruction(r"pshuf(l|h)w")
def _shuffle_half(c: Call, half: str) -> Bits:
    parts = enumerate(split(c.values[0], 64))
    return join(c.four_of(part) if "lh"[i % 2] == half else part for i, part in parts)


@_instruction(r"shufps")
def _shuffle_two_by_32(c: Call) -> Bits:
    return c.each(128, lambda a, b: c.four_of(a)[:64] + c.four_of(b)[64:])


@_instruction(r"permilpd")
def _permute_by_64(c: Call) -> Bits:
    words = split(c.values[0], 64)
    return join(words[at // 2 * 2 + i] for at, i in enumerate(c.fields(1, c.width // 64)))


@_instruction(r"shufpd")
def _shuffle_two_by_64(c: Call) -> Bits:
    picks = enumerate(c.fields(1, c.width // 64))
    return join(split(c.values[at % 2], 64)[at // 2 * 2 + i] for at, i in picks)


@_instruction(r"p?unpck(l|h)(?P<size>bw|wd|dq|qdq|ps|pd)")
def _unpack(c: Call, half: str, size: str) -> Bits:
    def interleave(*both: Bits) -> Bits:
        a, b = (split(x[64:] if half == "h" else x[:64], _ELEMENT[size]) for x in both)
        return join(map(join, zip(a, b)))

    return c.each(128, interleave)


@_instruction(r"p?blend(w|d|ps|pd)")
def _blend(c: Call, size: str) -> Bits:
    pairs = zip(*(split(value, _ELEMENT[size]) for value in c.values[:2]))
    return join(pair[c.immediate >> i % 8 & 1] for i, pair in enumerate(pairs))


@_instruction(r"perm(?P<size>[bwdq]|p[sd])")
def _permute(c: Call, size: str) -> Bits:
    if c.has_immediate:
        return c.each(256, c.four_of, 1)
    return simd.permute(c.logic, c.values[1], c.values[0], _ELEMENT[size])


@_instruction(r"perm(i|t)2(?P<size>[bwdq])")
def _permute_two(c: Call, overwritten: str, size: str) -> Bits:
    indices, low = c.values[:2] if overwritten == "i" else c.values[1::-1]
    return simd.permute(c.logic, low + c.values[2], indices, _ELEMENT[size])


@_instruction(r"perm2[if]128")
def _permute_halves(c: Call) -> Bits:
    halves = split(c.values[0] + c.values[1], 128)
    return join((0,) * 128 if pick & 8 else halves[pick & 3] for pick in c.fields(4, 2))


@_instruction(r"shuf[if](?:32x4|64x2)")
def _shuffle_quarters(c: Call) -> Bits:
    count = c.width // 128
    picks = enumerate(c.fields(count // 2, count))
    return join(split(c.values[2 * at // count], 128)[i] for at, i in picks)


@_instruction(r"pbroadcast(?P<size>[bwdq])|broadcasts([sd])|broadcast[if](?:128|32x[48]|64x[24])")
def _broadcast(c: Call, size: str | None, real: str | None) -> Bits:
    element = c.values[0][: _ELEMENT[size or f"p{real}"]] if size or real else c.values[0]
    return element * (c.width // len(element))


@_instruction(r"insert[if]\w+|pinsr([bwdq])")
def _insert(c: Call, size: str | None) -> Bits:
    element = c.values[1][: _ELEMENT[size]] if size else c.values[1]
    elements = split(c.values[0], len(element))
    elements[c.immediate % len(elements)] = element
    return join(elements)


@_instruction(r"extract[if]\w+|pextr([bwdq])")
def _extract(c: Call, size: str | None) -> Bits:
    elements = split(c.values[0], _ELEMENT[size] if size else c.width)
    return resize(elements[c.immediate % len(elements)], c.width)


@_instruction(r"gf2p8affineqb")
def _affine(c: Call) -> Bits:
    return simd.affine_bytes(c.logic, *c.values)


@cache
def _matches(stem: str) -> list[tuple[re.Match[str], _Handler]]:
    return [(found, handler) for form, handler in HANDLERS if (found := form.fullmatch(stem))]


def _alignment(stem: str, legacy: bool, width: int) -> int:
    """What an access of that width needs. Legacy SSE wants whole vectors aligned, unless it says
    otherwise; AVX never does, unless it says so."""
    if stem.startswith(("movdqa", "movap")):
        return width // 8
    return 16 if legacy and width == 128 and not stem.startswith(("movdqu", "movup")) else 1


def execute(cpu: Cpu, name: str, operands: Sequence[Operand]) -> None:
    legacy, stem = name[0] not in "vk", name.removeprefix("v")
    target, *sources = operands
    merges = legacy and not target.is_memory and not _NO_MERGE.match(stem)
    if merges or re.match(r"pternlog|perm[it]2", stem):
        sources.insert(0, target)
    known = _matches(stem)
    if not known or (target.text.startswith("k") and name[0] != "k"):
        raise cpu.refuse("an unknown instruction")

    ((found, handler),) = known
    accessed = next((operand.width for operand in operands if operand.is_memory), 0)
    align = _alignment(stem, legacy, accessed)
    mask: Bits = ()
    if target.mask:
        if not (size := found.groupdict().get("size")):
            raise cpu.refuse("a mask on this instruction")
        element = _ELEMENT.get(size) or int(size)
        mask = cpu.registers[target.mask][: target.width // element]
        for operand in (each for each in operands if each.is_memory):
            cpu.number(mask, "the mask of an access")  # it decides which bytes are touched
            cpu.resolve(cpu.effective_address(operand), align)
    call = Call(cpu, target.width, sources, align, mask if _ELEMENTWISE.match(stem) else ())
    result = handler(call, *found.groups())
    if mask and target.is_memory:
        cpu.put_masked(target, result, mask)
        return
    if mask:
        old = call.values[0] if handler is _blend_by_mask else cpu.get(target)
        old = (0,) * target.width if target.zeroing else old
        result = join(map(cpu.logic.select, mask, split(result, element), split(old, element)))
    cpu.put(target, result, legacy and target.is_vector, align)
