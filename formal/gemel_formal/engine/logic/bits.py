"""Word operations on tuples of circuit bits, least significant first."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import chain

from gemel_formal.engine.logic.circuit import LANE, MIXED, NODE_MASK, Circuit

Bits = tuple[int, ...]
LOW, HIGH = (0,), (1,)

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_BITS = bytes.maketrans(b"01", b"\0\1")


class Number(tuple[int, ...]):
    """Constant bits that remember their value, so that pointers and counts cost no work a bit."""

    value: int


@lru_cache(maxsize=1 << 15)
def constant(value: int, width: int) -> Bits:
    value %= 1 << width
    bits = Number(f"{value | 1 << width:b}"[:0:-1].encode().translate(_BITS))
    bits.value = value
    return bits


def from_bytes(data: bytes) -> Bits:
    return join(constant(byte, 8) for byte in data)


def to_bytes(bits: Bits) -> bytes:
    """Of constant bits."""
    return to_int(bits).to_bytes(len(bits) // 8, "little")


def is_constant(bits: Bits) -> bool:
    return type(bits) is Number or not bits or (bits[-1] < 2 and max(bits) < 2)


def to_int(bits: Bits) -> int:
    """The value of constant bits."""
    if type(bits) is Number:
        return bits.value
    return int(b"0" + bytes(bits[::-1]).translate(_DIGITS), 2)


def to_signed(bits: Bits) -> int:
    return to_int(bits) - (bits[-1] << len(bits))


def split(bits: Bits, width: int) -> list[Bits]:
    return [bits[start : start + width] for start in range(0, len(bits), width)]


def join(parts: Iterable[Bits]) -> Bits:
    return tuple(chain.from_iterable(parts))


def resize(bits: Bits, width: int, signed: bool = False) -> Bits:
    if type(bits) is Number and not signed:
        return constant(bits.value, width)
    return bits[:width] + (bits[-1] if signed else 0,) * (width - len(bits))


def invert(bits: Bits) -> Bits:
    return tuple([bit ^ 1 for bit in bits])


def shl(bits: Bits, amount: int) -> Bits:
    return ((0,) * min(amount, len(bits)) + bits)[: len(bits)]


def shr(bits: Bits, amount: int, signed: bool = False) -> Bits:
    return bits[amount:] + (bits[-1] if signed else 0,) * min(amount, len(bits))


def rotl(bits: Bits, amount: int) -> Bits:
    cut = -amount % len(bits)
    return bits[cut:] + bits[:cut]


def swap_bytes(bits: Bits) -> Bits:
    return join(reversed(split(bits, 8)))


@lru_cache(maxsize=1 << 12)
def _monomials(truth: Bits) -> list[int]:
    """A truth table as an XOR of ANDs: each number has a bit set for each input in the AND."""
    terms = list(truth)
    for i in range(len(terms).bit_length() - 1):
        for row in range(len(terms)):
            if row >> i & 1:
                terms[row] ^= terms[row ^ 1 << i]
    return [row for row, present in enumerate(terms) if present]


class Logic(Circuit):
    """A circuit, with the operations that processors and netlists are made of."""

    def __init__(self) -> None:
        super().__init__()
        self._in_first_lane: dict[Hashable, dict[Bits, Bits]] = {}

    def unknown(self, count: int) -> Bits:
        """Uninitialised storage: any value at all, and unfit to reach a result."""
        return self.inputs(count, MIXED)

    def bitwise(self, gate: Callable[..., int], *words: Bits) -> Bits:
        """map(gate, *words). Where vectors repeat one lane's bits, those are worked out once."""
        size = len(words[0])
        in_lanes = size >= 32 and max([word[-1] for word in words]) >= LANE
        for period in (1, 8, 32, 64) if in_lanes else ():
            if size % period or size == period:
                break
            if any((word[-1] ^ word[-1 - period]) & NODE_MASK for word in words):
                continue
            nodes = [tuple(map(NODE_MASK.__and__, word)) for word in words]
            if all(row[period:] == row[:-period] for row in nodes):
                tags = {
                    tuple(map(operator.xor, w, row)) for w, row in zip(words, nodes) if w != row
                }
                first = tuple(map(gate, *(word[:period] for word in words)))
                if len(tags) == 1 and min(first) >= LANE and max(*tags) < MIXED:
                    untagged = tuple(map(NODE_MASK.__and__, first)) * (size // period)
                    return tuple(map(operator.or_, untagged, *tags))
                break
        return tuple(map(gate, *words))

    def bit_xor(self, a: Bits, b: Bits) -> Bits:
        return self.bitwise(self.xor, a, b)

    def bit_and(self, a: Bits, b: Bits) -> Bits:
        return self.bitwise(self.and_, a, b)

    def bit_or(self, a: Bits, b: Bits) -> Bits:
        return self.bitwise(self.or_, a, b)

    def select(self, condition: int, if_set: Bits, if_clear: Bits) -> Bits:
        if condition < 2:
            return if_set if condition else if_clear
        return tuple(self.mux(condition, a, b) for a, b in zip(if_set, if_clear))

    def any(self, bits: Iterable[int]) -> int:
        return reduce(self.or_, bits, 0)

    def parity(self, bits: Iterable[int]) -> int:
        return reduce(self.xor, bits, 0)

    def map_lanes(
        self, name: Hashable, function: Callable[[Bits], Bits], words: Iterable[Bits]
    ) -> Bits:
        """join(map(function, words)). A word within one lane is worked out once for all lanes.

        `name` must identify the function, which may read no bit of any lane but its argument's.
        """
        known = self._in_first_lane.setdefault(name, {})
        results: list[int] = []
        for word in words:
            tag = max(word) & ~NODE_MASK
            offset = tag - LANE if LANE < tag < MIXED else 0
            first = word
            if offset:
                first = tuple([bit - offset if bit >= tag else bit for bit in word])
                if any(LANE <= bit < tag for bit in word):
                    first, offset = word, 0
            result = known.get(first)
            if result is None:
                result = known[first] = function(first)
            results += (
                [bit + offset if bit >= LANE else bit for bit in result] if offset else result
            )
        return tuple(results)

    def add_with_carry(self, a: Bits, b: Bits, carry: int) -> Bits:
        """The sum, with the carry out on top."""
        if carry < 2 and is_constant(a) and is_constant(b):
            return constant(to_int(a) + to_int(b) + carry, len(a) + 1)
        return self.map_lanes("add", self._ripple, [(carry, *min(a, b), *max(a, b))])

    def _ripple(self, operands: Bits) -> Bits:
        carry, total = operands[0], []
        for x, y in zip(*split(operands[1:], len(operands) // 2), strict=True):
            half = self.xor(x, y)
            total.append(self.xor(half, carry))
            carry = self.xor(self.and_(x, y), self.and_(half, carry))
        return (*total, carry)

    def add(self, a: Bits, b: Bits) -> Bits:
        if type(a) is Number and type(b) is Number:
            return constant(a.value + b.value, len(a))
        return self.add_with_carry(a, b, 0)[:-1]

    def sub(self, a: Bits, b: Bits) -> Bits:
        return self.add_with_carry(a, invert(b), 1)[:-1]

    def mul(self, a: Bits, b: Bits) -> Bits:
        if is_constant(a):
            if is_constant(b):
                return constant(to_int(a) * to_int(b), len(a))
            a, b = b, a
        rows = (self.bit_and(shl(a, i), (bit,) * len(a)) for i, bit in enumerate(b) if bit)
        return reduce(self.add, rows, constant(0, len(a)))

    def equal(self, a: Bits, b: Bits) -> int:
        return self.any(self.bit_xor(a, b)) ^ 1

    def less(self, a: Bits, b: Bits, signed: bool = False) -> int:
        if type(a) is Number and type(b) is Number and not signed:
            return int(a.value < b.value)
        a, b = ((*word[:-1], word[-1] ^ signed) for word in (a, b))
        return self.add_with_carry(a, invert(b), 1)[-1] ^ 1

    def table(self, inputs: Sequence[int], truth: Bits) -> int:
        """truth[inputs], for a constant truth table."""
        result = 0
        for monomial in _monomials(truth):
            term = 1
            for i, bit in enumerate(inputs):
                if monomial >> i & 1:
                    term = self.and_(term, bit)
            result = self.xor(result, term)
        return result

    def look_up(self, index: Bits, entry: Callable[[int], Bits]) -> Bits:
        """entry(index), by trying every value that the symbolic bits of the index can take."""
        if is_constant(index):
            return entry(to_int(index))
        free = [i for i, bit in enumerate(index) if bit > 1]
        values = [sum(bit << i for i, bit in enumerate(index) if bit < 2)]
        for i in free:
            values += [value | 1 << i for value in values]
        entries = [entry(value) for value in values]
        if free and all(map(is_constant, entries)):
            inputs = [index[i] for i in free]
            return tuple(self.table(inputs, column) for column in zip(*entries))
        for i in free:
            entries = [self.select(index[i], b, a) for a, b in zip(entries[::2], entries[1::2])]
        return entries[0]

    def words(self, bits: Bits, width: int) -> list[Symbol]:
        return [Symbol(self, word) for word in split(bits, width)]


class RepeatingLogic(Logic):
    """For code that runs many times on the same symbols: it trades memory for time."""

    def __init__(self) -> None:
        super().__init__()
        self._bitwise = cache(super().bitwise)

    def bitwise(self, gate: Callable[..., int], *words: Bits) -> Bits:
        return self._bitwise(gate, *words)


@dataclass(frozen=True)
class Symbol:
    """The kind of word on which the specification builds a circuit."""

    logic: Logic
    bits: Bits

    @property
    def width(self) -> int:
        return len(self.bits)

    def _apply(self, operation: Callable[[Bits, Bits], Bits], other: Symbol | int) -> Symbol:
        operand = constant(other, self.width) if isinstance(other, int) else other.bits
        return Symbol(self.logic, operation(self.bits, operand))

    def __add__(self, other: Symbol | int) -> Symbol:
        return self._apply(self.logic.add, other)

    def __sub__(self, other: Symbol | int) -> Symbol:
        return self._apply(self.logic.sub, other)

    def __xor__(self, other: Symbol | int) -> Symbol:
        return self._apply(self.logic.bit_xor, other)

    def __and__(self, other: Symbol | int) -> Symbol:
        return self._apply(self.logic.bit_and, other)

    def rotl(self, amount: int) -> Symbol:
        return Symbol(self.logic, rotl(self.bits, amount))


def flatten(words: Iterable[Symbol]) -> Bits:
    return join(word.bits for word in words)
