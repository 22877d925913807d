"""The public lengths at which the library is proved."""

from collections.abc import Iterator


def lengths(block: int) -> range:
    """Up to beyond two blocks."""
    return range(2 * block + 2)


def edges(block: int, position: int = 0) -> list[int]:
    """The lengths that end next to a block boundary, starting from a position in a block."""
    ends = (blocks * block + step for blocks in (1, 2) for step in (-1, 0, 1))
    return sorted({0, 1, *(end - position for end in ends if end >= position)})


def updates(block: int, exhaustive: bool) -> Iterator[tuple[int, int]]:
    """Positions in a block, each with the length of an update that starts there."""
    for position in range(block):
        if exhaustive or position in (0, 1):
            yield from ((position, length) for length in (*lengths(block), 5 * block + 3))
        else:
            yield from ((position, length) for length in edges(block, position))
