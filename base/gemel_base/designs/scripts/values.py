"""The data that a script moves about, and cannot look into."""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from gemel_base.designs.wiring import ANY, number


class Read(NamedTuple):
    """A bit of an output, in the cycle that leaves a place."""

    place: int
    role: str
    bit: int


class Value:
    """It slices and joins as `bytes` do. On a port, byte 0 is in the lowest bits."""

    def __init__(self, bits: tuple[int | Read, ...] = ()) -> None:
        self.bits = bits

    @staticmethod
    def of(value: "Value | bytes | list[Value]") -> "Value":
        if isinstance(value, Value):
            return value
        if isinstance(value, list):
            return Value(tuple(bit for part in value for bit in Value.of(part).bits))
        if isinstance(value, bytes | bytearray):
            return Value(number(int.from_bytes(value, "little"), 8 * len(value)))
        raise TypeError(f"data is an operand, bytes or what has been read, and not {value!r}")

    def __len__(self) -> int:
        if len(self.bits) % 8:
            raise ValueError(f"{len(self.bits)} bits are not whole bytes")
        return len(self.bits) // 8

    def __getitem__(self, which: int | slice) -> "Value":
        chosen = range(len(self))[which]
        starts = [chosen] if isinstance(chosen, int) else chosen
        return Value(tuple(bit for start in starts for bit in self.bits[8 * start : 8 * start + 8]))

    def __iter__(self) -> Iterator["Value"]:
        return iter(self.words(8))

    def __add__(self, other: "Value | bytes") -> "Value":
        return Value(self.bits + Value.of(other).bits)

    def __radd__(self, other: bytes) -> "Value":
        return Value.of(other) + self

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("a script cannot look at a value; use wait, poll or expect")

    def __bool__(self) -> bool:
        return self == 0 if any(isinstance(bit, Read) for bit in self.bits) else bool(self.bits)

    def words(self, bits: int) -> list["Value"]:
        """The last may be shorter."""
        return [Value(self.bits[low : low + bits]) for low in range(0, len(self.bits), bits)]

    def ljust(self, size: int, fill: bytes | None = None) -> "Value":
        """With no fill, the bytes that are added may be anything."""
        byte = (ANY,) * 8 if fill is None else number(ord(fill), 8)
        return Value(self.bits + byte * (size - len(self)))
