"""The rates and rounds at which Keccak's kernels are proved, and at which alone they stand in.

They follow from the sponges for which the library is proved: a kernel absorbs a sponge's whole
blocks, or once the whole words of a last block, and gemel_keccak_p asks for rounds with no rate.
"""

from dataclasses import dataclass
from functools import cache

from gemel_formal.software.kernels.table import Kernel
from gemel_formal.spec.keccak import full_rounds


@dataclass(frozen=True)
class Shape:
    width: int
    rate: int  # in bytes
    rounds: int


STANDARD_RATES = (72, 104, 136, 144, 168)
SHAPES = [
    *(Shape(1600, rate, 24) for rate in STANDARD_RATES),
    *(Shape(1600, rate, 12) for rate in (136, 168)),
    # Two words a block, which keeps the proofs of many sponges cheap.
    *(Shape(1600, 16, rounds) for rounds in (12, 24)),
    # Each width; rates that split a lane; more rounds than Keccak-f has.
    *(Shape(200, 1, 18), Shape(200, 24, 2), Shape(200, 2, 19)),
    *(Shape(400, 18, 20), Shape(400, 7, 20), Shape(800, 12, 11), Shape(1600, 5, 24)),
]

Arguments = tuple[int, int]  # rate_words and rounds


@cache
def _of_width(word: int) -> tuple[set[Arguments], set[Arguments]]:
    most, blocks, once = full_rounds(word), set[Arguments](), set[Arguments]()
    for shape in (shape for shape in SHAPES if shape.width == 25 * word and shape.rounds <= most):
        words, stray = divmod(shape.rate, word // 8)
        blocks |= set() if stray else {(words, shape.rounds)}
        once |= {(count, shape.rounds) for count in range(words + 1)}
    return blocks, once


def for_every_count(kernel: Kernel) -> set[Arguments]:
    return _of_width(kernel.word_width)[0]


def for_one_block(kernel: Kernel, every_round_count: bool) -> set[Arguments]:
    """The others, whose count is 1."""
    blocks, once = _of_width(kernel.word_width)
    bare = bare_rounds(kernel.word_width, every_round_count) if kernel.lanes == 1 else ()
    return (once | {(0, rounds) for rounds in bare}) - blocks


def bare_rounds(word: int, every_round_count: bool) -> list[int]:
    """For gemel_keccak_p. Each count is a proof of its own, so most wait for ALL=1."""
    most = full_rounds(word)
    return list(range(1, most + 1)) if every_round_count else [1, 2, 3, most]
