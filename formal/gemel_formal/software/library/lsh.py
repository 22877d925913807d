"""LSH's calls. A context stands for a chaining value and the bytes that follow its blocks."""

from collections.abc import Iterator
from itertools import product

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits, constant
from gemel_formal.software.library.session import (
    BLOCK_BOUNDARY,
    MESSAGE_ENDED,
    NULL,
    Case,
    Context,
    Members,
    Session,
)
from gemel_formal.spec.hashes import LshHash, saved_state
from gemel_formal.spec.lsh import LSH

STRUCT = "gemel_lsh_ctx"
SAVED_FAMILY = 1
Variant = tuple[int, int]  # the bits of a word, and of the digest


def specification(s: Session, variant: Variant) -> LshHash:
    return LshHash(s.logic, s.opaque.compress, *variant)


def _members(state: Bits, pending: Bits) -> Members:
    return {"cv": state, "block": pending, "filled": len(pending) // 8}


def _init(s: Session, address: int, variant: Variant) -> None:
    s.call("gemel_lsh_init", address, *variant, NULL)


def _any_context(s: Session, variant: Variant, position: int) -> tuple[Context, int, Bits, Bits]:
    context = s.context(STRUCT, _init, variant)
    state, pending = s.secret("state", 2 * variant[0]), s.secret("pending", position)
    return context, context.holding(_members(state, pending)), state, pending


def init(s: Session, variant: Variant) -> None:
    _init(s, address := s.blank(STRUCT), variant)
    start = _members(specification(s, variant).initial_state(), ())
    s.context(STRUCT, _init, variant).expect(address, start)


def get_parameters(s: Session, variant: Variant) -> None:
    _, address, _, _ = _any_context(s, variant, 1)
    s.call("gemel_lsh_get_params", address, *(outputs := [s.output(4, align=4) for _ in variant]))
    for output, bits in zip(outputs, variant):
        s.expect_at(output, constant(bits, 32))


def update(s: Session, variant: Variant, position: int, *lengths: int) -> None:
    context, address, state, pending = _any_context(s, variant, position)
    for data in s.updates("gemel_lsh_update", address, lengths):
        context.expect(address, _members(*specification(s, variant).absorb(state, pending + data)))


def huge(s: Session, variant: Variant, position: int, length: int) -> None:
    s.run_off("gemel_lsh_update", _any_context(s, variant, position)[1], length)


def final(s: Session, variant: Variant, position: int, bits: int) -> None:
    _, address, state, pending = _any_context(s, variant, position)
    data = s.secret("data", (bits + 7) // 8)
    s.call("gemel_lsh_update_bits", address, s.buffer(data), bits)
    if bits % 8:
        s.call("gemel_lsh_update", address, s.buffer(data), 1, status=MESSAGE_ENDED)
    digest = specification(s, variant).finish(state, pending + data, len(pending) + bits)
    s.call("gemel_lsh_final", address, output := s.output(len(digest) // 8), len(digest) // 8)
    s.expect_at(output, digest)
    s.expect_wiped(address, STRUCT)


def at_once(s: Session, variant: Variant, length: int, backend: str = "") -> None:
    data = s.secret("data", length)
    digest = specification(s, variant).digest(data)
    output = s.output(len(digest) // 8)
    s.call("gemel_lsh", *variant, s.buffer(data), length, output, s.name(backend))
    s.expect_at(output, digest)


def check_export(s: Session, function: str, address: int, saved: Bits | None) -> None:
    """`saved` is None in the middle of a block."""
    width = s.machine.pointer_width
    capacity, length = len(saved or ()) // 8 or 224, s.output(width // 8, align=width // 8)
    output = s.output(capacity)
    if saved is None:
        s.call(function, address, output, capacity, length, status=BLOCK_BOUNDARY)
        return
    s.call(function, address, output, capacity, length)
    s.expect_at(output, saved)
    s.expect_at(length, constant(capacity, width))


def save(s: Session, variant: Variant, position: int) -> None:
    context, address, state, pending = _any_context(s, variant, position)
    word, digest = variant
    saved = saved_state(SAVED_FAMILY, word, 0, 32 * word, LSH[word].steps, digest) + state
    check_export(s, "gemel_lsh_export", address, None if pending else saved)
    context.expect(address, _members(state, pending))
    if not pending:
        copy = s.blank(STRUCT)
        s.call("gemel_lsh_import", copy, s.buffer(saved), len(saved) // 8, NULL)
        context.expect(copy, _members(state, ()))


def cases(word_bits: int, exhaustive: bool) -> Iterator[Case]:
    block, widest = 4 * word_bits, 8 * word_bits
    variant = (word_bits, widest)
    sizes = range(1, widest + 1) if exhaustive else (1, 8, 161, 224, 256, 384, widest - 1, widest)
    for other in sorted({(word_bits, size) for size in sizes if size <= widest}):
        yield from ((init, other), (at_once, other, 3), (final, other, 3, 0), (save, other, 0))
        yield from ((update, other, 1, 2 * block), (get_parameters, other))
    for position in range(block):
        yield (save, variant, position)
        yield from ((final, variant, position, bits) for bits in range(8))
    yield from ((final, variant, 1, 8 * length + 3) for length in bounds.edges(block, 1))
    yield from ((at_once, variant, length) for length in (*bounds.lengths(block), 5 * block + 3))
    # The one-shot call has a copy of its code for the widest digest, and another for AVX2.
    for other, backend in product((variant, (word_bits, 224)), ("", "portable")):
        yield from ((at_once, other, n, backend) for n in (33, 64, *bounds.edges(block)))
    for position in range(block):
        yield (update, variant, position, *bounds.lengths_from(block, position, exhaustive))
    for position in (0, 1, block - 1):
        yield from ((huge, variant, position, length) for length in bounds.huge(block, position))
