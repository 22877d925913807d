"""A message and its settings, and a few operations on bytes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from random import Random

Values = Mapping[str, bytes]  # by role

Step = tuple[str, Values, Values]  # its name, its operands and its results


@dataclass(frozen=True)
class Message:
    algorithm: str
    data: bytes
    unused_bits: int = 0  # of the last byte; they may hold anything
    output_bits: int = 0  # SHAKE
    restore: bytes = b""
    save: bool = False
    key: bytes = bytes(16)
    iv: bytes = bytes(8)
    decrypt: bool = False
    name: bytes = b""  # cSHAKE's N
    custom: bytes = b""  # S, in cSHAKE and KMAC

    def __str__(self) -> str:
        text = f"{self.algorithm} of {len(self.data)} bytes"
        if self.unused_bits:
            text += f" less {self.unused_bits} bits"
        notes = {"decrypting": self.decrypt, "restored": self.restore, "saved": self.save}
        return ", ".join([text, *(note for note, applies in notes.items() if applies)])


class StreamError(Enum):
    """Why an answer ends with the error flag."""

    ILLEGAL_MODE = "an illegal mode"
    SHORT_BEAT = "a short beat before the last"
    GAP = "a gap in tkeep"
    EARLY_USER = "tuser before the last beat"
    USER_ON_EMPTY_BEAT = "tuser on an empty beat"
    PARTIAL_BYTE = "a partial byte"
    PARTIAL_BLOCK = "a partial block"
    NO_SAVE = "a save that is not built in"
    NO_RESTORE = "a restore that is not built in"
    SHORT_STATE = "a short state"
    SAVE_INSIDE_BLOCK = "a save inside a block"
    ABORT = "an abort"


def xor(a: bytes, b: bytes) -> bytes:
    """As long as `a`."""
    return (number(a) ^ number(b[: len(a)])).to_bytes(len(a), "little")


def number(value: bytes) -> int:
    """Bytes as they lie on a bus."""
    return int.from_bytes(value, "little")


def blocks(data: bytes, size: int) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


def low_bits(value: bytes, bits: int) -> bytes:
    return (number(value) & ~(-1 << bits)).to_bytes(-(-bits // 8), "little")


def operand(rng: Random, size: int) -> bytes:
    """Runs of zeros and ones make the long carries that uniform data never does."""
    return rng.choice([rng.randbytes(size), bytes(rng.choices(b"\0\xff\xff\x01", k=size))])
