"""The lengths at which a hash core is compared with the library."""

from collections.abc import Iterator

from gemel_formal.calling import bounds


def bit_lengths(block_bytes: int, every: bool) -> Iterator[int]:
    """Whole bytes, and then each partial byte where the padding is about to need a new block."""
    lengths = bounds.lengths(block_bytes) if every else bounds.edges(block_bytes)
    yield from (8 * length for length in lengths)
    yield from range(8 * block_bytes - 7, 8 * block_bytes)
