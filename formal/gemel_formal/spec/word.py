"""What the specification asks of a word, and the kind of word that is just a number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar


class Word(Protocol):
    """A fixed-width word. Arithmetic wraps, and an int operand is a constant of the same width."""

    @property
    def width(self) -> int: ...
    def __add__(self, other: Self | int) -> Self: ...
    def __sub__(self, other: Self | int) -> Self: ...
    def __xor__(self, other: Self | int) -> Self: ...
    def __and__(self, other: Self | int) -> Self: ...
    def rotl(self, amount: int) -> Self: ...


W = TypeVar("W", bound=Word)
T = TypeVar("T")


def pick(items: Sequence[T], sources: Iterable[int]) -> list[T]:
    """Every table here gives the source: out[i] = items[sources[i]]."""
    return [items[source] for source in sources]


@dataclass(frozen=True)
class Integer:
    value: int
    width: int

    def _wrap(self, value: int) -> Integer:
        return Integer(value % (1 << self.width), self.width)

    def __int__(self) -> int:
        return self.value

    def __str__(self) -> str:
        return f"{self.value:0{self.width // 4}x}"

    def __add__(self, other: Integer | int) -> Integer:
        return self._wrap(self.value + int(other))

    def __sub__(self, other: Integer | int) -> Integer:
        return self._wrap(self.value - int(other))

    def __xor__(self, other: Integer | int) -> Integer:
        return self._wrap(self.value ^ int(other))

    def __and__(self, other: Integer | int) -> Integer:
        return self._wrap(self.value & int(other))

    def rotl(self, amount: int) -> Integer:
        amount %= self.width
        return self._wrap(self.value << amount | self.value >> (self.width - amount))


def from_bytes(data: bytes, width: int) -> list[Integer]:
    size = width // 8
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [Integer(int.from_bytes(chunk, "little"), width) for chunk in chunks]


def to_bytes(words: Iterable[Integer]) -> bytes:
    return b"".join(word.value.to_bytes(word.width // 8, "little") for word in words)
