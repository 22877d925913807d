"""Public integers that have no one value: pointers, and a loop's count.

Such a word is a sum of named integers, each times a constant. Its bits are opaque inputs, one set
for each distinct sum, and adding two such words gives the bits of their sum. Any other operation
just sees opaque bits, which can then serve as no address, no branch and no result.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gemel_formal.engine.logic.bits import (
    Bits,
    RepeatingLogic,
    constant,
    invert,
    is_constant,
    to_int,
)
from gemel_formal.engine.logic.circuit import INPUT, MIXED, XOR, node_of


def _signed(value: int, width: int) -> int:
    return (value + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def trailing_zeros(value: int) -> int:
    return (value & -value).bit_length() - 1


@dataclass(frozen=True)
class Sum:
    constant: int = 0
    terms: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def named(name: str) -> Sum:
        return Sum(0, ((name, 1),))

    def __add__(self, other: Sum) -> Sum:
        terms = Counter(dict(self.terms))
        terms.update(dict(other.terms))
        return Sum(self.constant + other.constant, tuple(sorted(terms.items())))

    def __mul__(self, factor: int) -> Sum:
        return Sum(self.constant * factor, tuple((name, c * factor) for name, c in self.terms))

    def __sub__(self, other: Sum) -> Sum:
        return self + other * -1

    def wrapped(self, width: int) -> Sum:
        """The one form that all sums have which are equal in their low `width` bits."""
        terms = ((name, _signed(factor, width)) for name, factor in self.terms)
        return Sum(_signed(self.constant, width), tuple(term for term in terms if term[1]))


class PublicLogic(RepeatingLogic):
    def __init__(self) -> None:
        super().__init__()
        self._words: dict[Sum, Bits] = {}
        self._sums: dict[int, Sum] = {}  # by their word's first bit
        self._opaque: set[int] = set()
        # Bits that say "this sum is not zero in so many bits".
        self.tests: dict[int, tuple[Sum, int]] = {}

    def define(self, value: Sum, word: Bits) -> None:
        """Choose the 64 fresh inputs that stand for a sum, before anything has computed it."""
        value = value.wrapped(64)
        self._words[value], self._sums[word[0]] = word, value
        self._opaque.update(word, invert(word))

    def encode(self, value: Sum, width: int) -> Bits:
        value = value.wrapped(width)
        if not value.terms:
            return constant(value.constant, width)
        # The low bits that no term reaches stay constant, as compilers add to those with OR.
        shift = min(trailing_zeros(factor) for _, factor in value.terms)
        high = Sum(value.constant >> shift, tuple((name, c >> shift) for name, c in value.terms))
        if high not in self._words:
            self.define(high, self.unknown(64))
        return constant(value.constant, shift) + self._words[high][: width - shift]

    def decode(self, bits: Bits) -> Sum | None:
        if is_constant(bits):
            return Sum(to_int(bits)).wrapped(len(bits))
        if bits[-1] not in self._opaque or len(bits) > 64:
            return None
        shift = next(i for i, bit in enumerate(bits) if bit > 1)
        inverted = bits[shift] & 1
        word = invert(bits[shift:]) if inverted else bits[shift:]
        high = self._sums.get(word[0])
        if high is None or word != self._words[high][: len(word)]:
            return None
        high = Sum(-1) - high if inverted else high
        return (high * (1 << shift) + Sum(to_int(bits[:shift]))).wrapped(len(bits))

    def _unmixed(self, operands: Iterable[int]) -> int | None:
        """Garbage, as in a vector's idle half, stays garbage: that needs no gates."""
        a, b = operands
        if min(a, b) >= MIXED:
            kinds = {self.nodes[node_of(bit)][0] for bit in (a, b)}
            if INPUT in kinds and XOR not in kinds:
                return self.unknown(1)[0]
        return super()._unmixed((a, b))

    def _decode_both(self, a: Bits, b: Bits) -> tuple[Sum, Sum] | None:
        if a[-1] in self._opaque or b[-1] in self._opaque:
            x, y = self.decode(a), self.decode(b)
            if x is not None and y is not None:
                return x, y
        return None

    def add_with_carry(self, a: Bits, b: Bits, carry: int) -> Bits:
        if carry < 2 and (sums := self._decode_both(a, b)):
            return self.encode(sums[0] + sums[1] + Sum(carry), len(a)) + self.unknown(1)
        return super().add_with_carry(a, b, carry)

    def equal(self, a: Bits, b: Bits) -> int:
        if sums := self._decode_both(a, b):
            return self.any(self.encode(sums[0] - sums[1], len(a))) ^ 1
        return super().equal(a, b)

    def any(self, bits: Iterable[int]) -> int:
        word = tuple(bits)
        if word and 1 not in word and word[-1] in self._opaque and (value := self.decode(word)):
            (test,) = self.unknown(1)
            self.tests[test] = (value, len(word))
            return test
        return super().any(word)
