"""Vector instructions that appear both as compiler intrinsics and in machine code."""

from gemel_formal.engine.bits import Bits, Logic, constant, join, split


def permute(logic: Logic, table: Bits, indices: Bits, width: int) -> Bits:
    """Whole-register permutation; the indices wrap."""
    entries = split(table, width)
    used = (len(entries) - 1).bit_length()
    return join(logic.look_up(index[:used], entries.__getitem__) for index in split(indices, width))


def shuffle_bytes(logic: Logic, table: Bits, indices: Bits) -> Bits:
    """x86 pshufb: within each 128 bits, and zero where an index has its top bit set."""
    return join(
        logic.select(index[7], constant(0, 8), permute(logic, part, index, 8))
        for part, part_indices in zip(split(table, 128), split(indices, 128))
        for index in split(part_indices, 8)
    )


def table_bytes(logic: Logic, table: Bits, indices: Bits) -> Bits:
    """NEON tbl: zero where an index is past the table."""
    entries = split(table, 8) + [constant(0, 8)] * 256
    return join(logic.look_up(index, entries.__getitem__) for index in split(indices, 8))


def ternary(logic: Logic, a: Bits, b: Bits, c: Bits, truth: Bits) -> Bits:
    def gate(*inputs: int) -> int:
        if min(inputs) > 1:
            return logic.table(inputs, truth[:8])
        # Fold constants into the table first, so that a masked-out bit is never touched.
        return logic.look_up(inputs, lambda row: truth[row : row + 1])[0]

    return logic.bitwise(gate, c, b, a)


def affine_bytes(logic: Logic, data: Bits, matrices: Bits, offset: Bits) -> Bits:
    """GFNI's affine map: bit i of a byte is its product with byte 7 - i of the matrix."""
    return tuple(
        logic.parity(map(logic.and_, row, byte)) ^ flip
        for word, matrix in zip(split(data, 64), split(matrices, 64))
        for byte in split(word, 8)
        for row, flip in zip(split(matrix, 8)[::-1], offset)
    )
