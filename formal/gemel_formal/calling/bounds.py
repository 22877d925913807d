"""The public lengths at which whole hashes and ciphers are proved."""

from collections.abc import Iterator

LARGEST_BUFFER = 1 << 47  # a call may refuse a longer one, as no process can have it


def lengths(block: int) -> range:
    """Up to beyond two blocks."""
    return range(2 * block + 2)


def edges(block: int, position: int = 0) -> list[int]:
    """The lengths that end next to a block boundary, starting from a position in a block."""
    ends = (blocks * block + step for blocks in (1, 2) for step in (-1, 0, 1))
    return sorted({0, 1, *(end - position for end in ends if end >= position)})


def lengths_from(block: int, position: int, exhaustive: bool) -> list[int]:
    """Of the updates that start at a position in a block."""
    if exhaustive or position in (0, 1):
        return [*lengths(block), 5 * block + 3]
    return edges(block, position)


def updates(block: int) -> Iterator[tuple[int, int]]:
    """Each position, with each of its usual lengths."""
    for position in range(block):
        yield from ((position, length) for length in lengths_from(block, position, False))


def huge(block: int, position: int) -> list[int]:
    """Where a count of bits or of bytes overflows, by itself or with the position added."""
    ends = (1 << bits for bits in (29, 31, 32, 61, 64))
    near = {end + step for end in ends for step in (-block, -position, -1, 0, 1)}
    return sorted(length for length in near if length < 1 << 64)
