"""Vector instructions that appear both as compiler intrinsics and in machine code."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from gemel_formal.engine.logic.bits import Bits, Logic, constant, is_constant, join, split
from gemel_formal.engine.logic.circuit import LANE


def permute(logic: Logic, table: Bits, indices: Bits, width: int) -> Bits:
    """Whole-register permutation; the indices wrap."""
    entries = split(table, width)
    used = (len(entries) - 1).bit_length()
    return join(logic.look_up(index[:used], entries.__getitem__) for index in split(indices, width))


def _look_up_bytes(
    logic: Logic, name: Hashable, table: Bits, indices: Bits, entry: Callable[[Bits], Bits]
) -> Bits:
    if max(table) < LANE and not is_constant(indices):
        return logic.map_lanes((name, table), entry, split(indices, 8))
    return join(map(entry, split(indices, 8)))


def shuffle_bytes(logic: Logic, table: Bits, indices: Bits) -> Bits:
    """x86 pshufb: within each 128 bits, and zero where an index has its top bit set."""

    def shuffle(part: Bits, part_indices: Bits) -> Bits:
        entries = split(part, 8)

        def entry(index: Bits) -> Bits:
            found = logic.look_up(index[:4], entries.__getitem__)
            return logic.select(index[7], constant(0, 8), found)

        return _look_up_bytes(logic, "pshufb", part, part_indices, entry)

    return join(map(shuffle, split(table, 128), split(indices, 128)))


def table_bytes(logic: Logic, table: Bits, indices: Bits) -> Bits:
    """NEON tbl: zero where an index is past the table."""
    entries = split(table, 8) + [constant(0, 8)] * 256
    entry = partial(logic.look_up, entry=entries.__getitem__)
    return _look_up_bytes(logic, "tbl", table, indices, entry)


@dataclass(frozen=True)
class _Gate:
    """A value, not a closure, so that equal gates can share remembered results."""

    logic: Logic
    truth: Bits

    def __call__(self, *inputs: int) -> int:
        if min(inputs) > 1:
            return self.logic.table(inputs, self.truth)
        # Fold constants into the table first, so that a masked-out bit is never touched.
        return self.logic.look_up(inputs, lambda row: self.truth[row : row + 1])[0]


def ternary(logic: Logic, a: Bits, b: Bits, c: Bits, truth: Bits) -> Bits:
    return logic.bitwise(_Gate(logic, truth[:8]), c, b, a)


def affine_bytes(logic: Logic, data: Bits, matrices: Bits, offset: Bits) -> Bits:
    """GFNI's affine map: bit i of a byte is its product with byte 7 - i of the matrix."""

    def transform(word: Bits, matrix: Bits) -> Bits:
        rows = list(zip(split(matrix, 8)[::-1], offset))

        def entry(byte: Bits) -> Bits:
            return tuple(logic.parity(map(logic.and_, row, byte)) ^ flip for row, flip in rows)

        return _look_up_bytes(logic, ("affine", offset), matrix, word, entry)

    return join(map(transform, split(data, 64), split(matrices, 64)))
