"""Hashes and MACs on any compression function or permutation."""

from collections.abc import Callable
from dataclasses import dataclass

from gemel_formal.spec.strings import (
    Algebra,
    String,
    number,
    padded,
    pieces,
    text,
    top_first,
    zeros,
)


def _absorb(
    step: Callable[[String, String], String], size: int, state: String, message: String
) -> tuple[String, String]:
    whole = len(message) - len(message) % size
    for block in pieces(message[:whole], size):
        state = step(state, block)
    return state, message[whole:]


@dataclass(frozen=True)
class LshHash:
    """KS X 3262."""

    algebra: Algebra
    compress: Callable[[String, String], String]
    word_bits: int
    digest_bits: int

    @property
    def block_bits(self) -> int:
        return 32 * self.word_bits

    def initial_state(self) -> String:
        size = self.word_bits // 8
        seed = padded(number(size * 8, size) + number(self.digest_bits, size), 16 * self.word_bits)
        return self.compress(seed, zeros(self.block_bits))

    def absorb(self, state: String, message: String) -> tuple[String, String]:
        """The state after the message's whole blocks, and the rest of the message."""
        return _absorb(self.compress, self.block_bits, state, message)

    def pad(self, message: String, length: int | None = None) -> String:
        """`length` counts the message's bits, if it ends within a byte."""
        return padded(top_first((*top_first(message)[:length], 1)), self.block_bits)

    def finish(self, state: String, message: String, length: int | None = None) -> String:
        return self.output(self.absorb(state, self.pad(message, length))[0])

    def output(self, state: String) -> String:
        folded = self.algebra.bit_xor(*pieces(state, 8 * self.word_bits))
        return top_first(top_first(folded)[: self.digest_bits])

    def digest(self, message: String, length: int | None = None) -> String:
        return self.finish(self.initial_state(), message, length)


@dataclass(frozen=True)
class Sponge:
    """FIPS 202. The suffix is the domain's bits, with the first 1 of pad10*1 above them."""

    algebra: Algebra
    permute: Callable[[String], String]
    width: int
    block_bits: int
    suffix: int

    def absorb(self, state: String, message: String) -> tuple[String, String]:
        """The state after the message's whole blocks, and the rest of the message."""
        return _absorb(self._step, self.block_bits, state, message)

    def add(self, state: String, bits: String) -> String:
        return self.algebra.bit_xor(state[: len(bits)], bits) + state[len(bits) :]

    def _step(self, state: String, block: String) -> String:
        return self.permute(self.add(state, block))

    def pad(self, message: String) -> String:
        ended = message + number(self.suffix, 1)[: self.suffix.bit_length()]
        return (*ended, *zeros((-len(ended) - 1) % self.block_bits), 1)

    def end(self, state: String, message: String) -> String:
        """The state from which output starts."""
        return self.absorb(state, self.pad(message))[0]

    def squeeze(self, state: String, length: int) -> String:
        output = state[: self.block_bits]
        while len(output) < length:
            state = self.permute(state)
            output += state[: self.block_bits]
        return padded(output[:length], 8)

    def digest(self, message: String, length: int) -> String:
        return self.squeeze(self.end(zeros(self.width), message), length)


def _encode(value: int) -> tuple[String, String]:
    size = max(1, (value.bit_length() + 7) // 8)
    return number(size, 1), number(value, size, "big")


def left_encode(value: int) -> String:
    size, digits = _encode(value)
    return size + digits


def right_encode(value: int) -> String:
    size, digits = _encode(value)
    return digits + size


def _bytepad(strings: list[String], block_bits: int) -> String:
    encoded = (bit for string in strings for bit in left_encode(len(string)) + string)
    return padded((*left_encode(block_bits // 8), *encoded), block_bits)


def cshake_start(block_bits: int, name: String, customization: String) -> tuple[int, String]:
    """SP 800-185: the suffix, and what goes before the message."""
    if not (name or customization):
        return 0x1F, ()
    return 0x04, _bytepad([name, customization], block_bits)


def kmac_start(block_bits: int, key: String, customization: String) -> tuple[int, String]:
    """The same for KMAC. After its message goes right_encode of the tag's bits, or of 0 for XOF."""
    suffix, prefix = cshake_start(block_bits, text(b"KMAC"), customization)
    return suffix, prefix + _bytepad([key], block_bits)


KT_CHUNK_BYTES = 8192


def length_encode(value: int) -> String:
    size = (value.bit_length() + 7) // 8
    return number(value, size, "big") + number(size, 1)


def kangaroo_twelve(
    turboshake: Callable[[String, int, int], String],
    security: int,
    message: String,
    customization: String,
    length: int,
) -> String:
    """RFC 9861. `turboshake` takes a message, its domain byte and the output's length in bits."""
    whole = message + customization + length_encode(len(customization) // 8)
    node, *leaves = pieces(whole, 8 * KT_CHUNK_BYTES)
    if not leaves:
        return turboshake(node, 0x07, length)
    node += number(3, 8)
    for leaf in leaves:
        node += turboshake(leaf, 0x0B, 2 * security)
    return turboshake(node + length_encode(len(leaves)) + text(b"\xff\xff"), 0x06, length)


def hmac(
    algebra: Algebra, digest: Callable[[String, int], String], block_bits: int, key: String
) -> Callable[[String, int], String]:
    """RFC 2104. Both `digest` and the result take a message and its length in bits."""
    if len(key) > block_bits:
        key = digest(key, len(key))
    key += zeros(block_bits - len(key))

    def keyed(mask: int, message: String, length: int) -> String:
        masked = algebra.bit_xor(key, number(mask, 1) * (block_bits // 8))
        return digest(masked + message, block_bits + length)

    def tag(message: String, length: int) -> String:
        inner = keyed(0x36, message, length)
        return keyed(0x5C, inner, len(inner))

    return tag


def saved_state(
    family: int, word_bits: int, suffix: int, block_bits: int, rounds: int, digest_bits: int
) -> String:
    """The header of version 1, which the plain state follows."""
    small = text(b"GEML" + bytes([1, family, word_bits // 8, suffix]))
    return small + number(block_bits // 8, 4) + number(rounds, 4) + number(digest_bits, 8)
