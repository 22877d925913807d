"""The ways in which a port may hold a value. In the standard one, byte 0 is in the lowest bits."""

from collections.abc import Sequence

ORDERS = ("standard", "bytes-reversed", "words-reversed", "big-endian-words", "bits-reversed")


def _reversed(bits: Sequence[int], unit: int) -> tuple[int, ...]:
    return tuple(
        bit for low in range(len(bits) - unit, -1, -unit) for bit in bits[low : low + unit]
    )


def unit_of(order: str, word_bits: int) -> int:
    """A port must be a whole number of these, to hold a value in that order."""
    return {"standard": 1, "bits-reversed": 1, "bytes-reversed": 8}.get(order, word_bits)


def arranged(bits: Sequence[int], order: str, word_bits: int) -> tuple[int, ...]:
    """From the standard order to a port's, or back."""
    if order == "standard":
        return tuple(bits)
    if order == "big-endian-words":
        return _reversed(_reversed(bits, 8), word_bits)
    return _reversed(bits, unit_of(order, word_bits))
