"""Bit strings, on which the constructions above the primitives are written.

A string lists its bits as memory holds them: byte by byte, and in each byte the lowest bit first.
A bit is 0, 1 or a symbol, and only an Algebra computes with it.
"""

from typing import Literal, Protocol

String = tuple[int, ...]


class Algebra(Protocol):
    def bit_xor(self, a: String, b: String) -> String: ...

    def add(self, a: String, b: String) -> String:
        """Of little-endian numbers, wrapping."""


def zeros(count: int) -> String:
    return (0,) * count


def text(data: bytes) -> String:
    return tuple(byte >> i & 1 for byte in data for i in range(8))


def number(value: int, size: int, order: Literal["little", "big"] = "little") -> String:
    return text(value.to_bytes(size, order))


def pieces(string: String, size: int) -> list[String]:
    """The last may be short."""
    return [string[start : start + size] for start in range(0, len(string), size)]


def padded(string: String, multiple: int) -> String:
    return string + zeros(-len(string) % multiple)


def top_first(string: String) -> String:
    """To and from the order of LSH and the modes, which read a byte from its top bit down."""
    string = padded(string, 8)
    turned = list(string)
    for i in range(8):
        turned[i::8] = string[7 - i :: 8]
    return tuple(turned)
