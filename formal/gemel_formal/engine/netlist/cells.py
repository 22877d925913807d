"""Yosys's word-level cells."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gemel_formal.engine.logic.bits import (
    Bits,
    Logic,
    constant,
    invert,
    is_constant,
    resize,
    shl,
    shr,
    split,
    to_int,
)
from gemel_formal.engine.verdicts import NotProved


@dataclass(frozen=True)
class Operands:
    logic: Logic
    a: Bits
    b: Bits
    s: Bits
    # What the result is where the cell leaves it undefined. Also gives the result's width.
    undefined: Bits
    a_signed: bool
    b_signed: bool

    @property
    def signed(self) -> bool:
        return self.a_signed and self.b_signed

    def extended(self, width: int) -> tuple[Bits, Bits]:
        return resize(self.a, width, self.signed), resize(self.b, width, self.signed)


Model = Callable[[Operands], Bits]


def _binary(operation: Callable[[Logic, Bits, Bits], Bits]) -> Model:
    return lambda c: operation(c.logic, *c.extended(len(c.undefined)))


def _comparison(test: Callable[[Logic, Bits, Bits, bool], int]) -> Model:
    return lambda c: (test(c.logic, *c.extended(max(len(c.a), len(c.b))), c.signed),)


def _widened(c: Operands) -> Bits:
    return resize(c.a, max(len(c.a), len(c.undefined)), c.a_signed)


def _barrel(logic: Logic, bits: Bits, amount: Bits, shift: Callable[[Bits, int], Bits]) -> Bits:
    if is_constant(amount):
        return shift(bits, to_int(amount))
    for i, bit in enumerate(amount):
        bits = logic.select(bit, shift(bits, 1 << i), bits)
    return bits


def _shift(c: Operands, bits: Bits) -> Bits:
    """To the right, or to the left for a negative amount."""
    right = _barrel(c.logic, bits, c.b, shr)
    if not (c.b_signed and c.b[-1]):
        return right
    left = _barrel(c.logic, bits, c.logic.sub(constant(0, len(c.b)), c.b), shl)
    return c.logic.select(c.b[-1], left, right)


def _part_select(c: Operands) -> Bits:
    width = max(len(c.a), len(c.undefined))
    data, in_range = (_shift(c, resize(bits, width)) for bits in (c.a, (1,) * len(c.a)))
    return tuple(map(c.logic.mux, in_range, data, c.undefined))


def _one_hot_mux(c: Operands) -> Bits:
    result, seen, clash = c.a, 0, 0
    for select, word in zip(c.s, split(c.b, len(c.a))):
        result = c.logic.select(select, word, result)
        seen, clash = c.logic.or_(seen, select), c.logic.or_(clash, c.logic.and_(seen, select))
    return c.logic.select(clash, c.undefined, result)


def _demux(c: Operands) -> Bits:
    return _barrel(c.logic, resize(c.a, len(c.undefined)), c.s, lambda x, n: shl(x, n * len(c.a)))


def _divide(c: Operands) -> tuple[Bits, Bits]:
    """The quotient, rounded towards zero, and the remainder."""
    a, b = c.extended(max(len(c.a), len(c.b), len(c.undefined)))
    if not is_constant(b) or sum(b) != 1 or (c.signed and b[-1]):
        raise NotProved("only a division by a power of two has a model here")
    places = b.index(1)
    bias = resize((a[-1] if c.signed else 0,) * places, len(a))
    quotient = shr(c.logic.add(a, bias), places, c.signed)
    return quotient, c.logic.sub(a, shl(quotient, places))


CAN_BE_UNDEFINED = ("$shiftx", "$pmux")

# A result is cut or zero-extended to the cell's width afterwards.
MODELS: Mapping[str, Model] = {
    "$and": _binary(Logic.bit_and),
    "$or": _binary(Logic.bit_or),
    "$xor": _binary(Logic.bit_xor),
    "$xnor": _binary(lambda logic, a, b: invert(logic.bit_xor(a, b))),
    "$add": _binary(Logic.add),
    "$sub": _binary(Logic.sub),
    "$mul": _binary(Logic.mul),
    "$div": lambda c: _divide(c)[0],
    "$mod": lambda c: _divide(c)[1],
    "$pos": _widened,
    "$not": lambda c: invert(_widened(c)),
    "$neg": lambda c: c.logic.sub(constant(0, len(_widened(c))), _widened(c)),
    "$eq": _comparison(lambda logic, a, b, _: logic.equal(a, b)),
    "$ne": _comparison(lambda logic, a, b, _: logic.equal(a, b) ^ 1),
    "$lt": _comparison(Logic.less),
    "$gt": _comparison(lambda logic, a, b, signed: logic.less(b, a, signed)),
    "$le": _comparison(lambda logic, a, b, signed: logic.less(b, a, signed) ^ 1),
    "$ge": _comparison(lambda logic, a, b, signed: logic.less(a, b, signed) ^ 1),
    "$logic_not": lambda c: (c.logic.any(c.a) ^ 1,),
    "$logic_and": lambda c: (c.logic.and_(c.logic.any(c.a), c.logic.any(c.b)),),
    "$logic_or": lambda c: (c.logic.any(c.a + c.b),),
    "$reduce_or": lambda c: (c.logic.any(c.a),),
    "$reduce_bool": lambda c: (c.logic.any(c.a),),
    "$reduce_and": lambda c: (c.logic.any(invert(c.a)) ^ 1,),
    "$reduce_xor": lambda c: (c.logic.parity(c.a),),
    "$reduce_xnor": lambda c: (c.logic.parity(c.a) ^ 1,),
    "$shl": lambda c: _barrel(c.logic, _widened(c), c.b, shl),
    "$sshl": lambda c: _barrel(c.logic, _widened(c), c.b, shl),
    "$shr": lambda c: _barrel(c.logic, _widened(c), c.b, shr),
    "$sshr": lambda c: _barrel(c.logic, _widened(c), c.b, lambda x, n: shr(x, n, c.a_signed)),
    "$shift": lambda c: _shift(c, _widened(c)),
    "$shiftx": _part_select,
    "$mux": lambda c: c.logic.select(c.s[0], c.b, c.a),
    "$bwmux": lambda c: tuple(map(c.logic.mux, c.s, c.b, c.a)),
    "$bmux": lambda c: c.logic.look_up(c.s, split(c.a, len(c.undefined)).__getitem__),
    "$pmux": _one_hot_mux,
    "$demux": _demux,
}
