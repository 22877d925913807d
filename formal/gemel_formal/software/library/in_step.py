"""Sponges that go in step: each gives what it would alone, whichever lane and kernel has it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.software.library.session import Case, Session
from gemel_formal.software.library.sponge import SHA3_256, SHAKE128, SHAKE256, Function

STRUCT = "gemel_sponge_many_ctx"
# Two words a block keep the cases cheap. A suffix of 8 bits can need a block of its own.
NARROW, NARROW_FIXED = Function(1600, 16, 12, 0x80), Function(1600, 16, 24, 0x06, 259)
MOST = 16


def _take(s: Session, call: str, address: int, expected: Sequence[Bits]) -> None:
    length = len(expected[0]) // 8
    outputs = [s.output(length) for _ in expected]
    s.call(call, address, s.array(outputs), length)
    for output, bits in zip(outputs, expected):
        s.expect_at(output, bits)


def in_step(
    s: Session,
    function: Function,
    backend: str,
    count: int,
    updates: Sequence[int],
    squeezes: Sequence[int],
) -> None:
    """Updates and then squeezes of these lengths. The last of the squeezes is _final."""
    messages = [s.secret(f"message {i}", sum(updates)) for i in range(count)]
    address = s.blank(STRUCT)
    s.call("gemel_sponge_many_init", address, function.parameters(s), count, s.name(backend))
    for span in _spans(updates):
        data = s.array(s.buffer(message[span]) for message in messages)
        s.call("gemel_sponge_many_update", address, data, (span.stop - span.start) // 8)
    bits = function.digest_bits or 8 * sum(squeezes)
    outputs = [function.specification(s).digest(message, bits) for message in messages]
    *earlier, last = _spans(squeezes)
    for span in earlier:
        _take(s, "gemel_sponge_many_squeeze", address, [output[span] for output in outputs])
    _take(s, "gemel_sponge_many_final", address, [output[last] for output in outputs])
    s.expect_wiped(address, STRUCT)


def _spans(lengths: Sequence[int]) -> list[slice]:
    """Of bits, one after another."""
    ends = [8 * end for end in accumulate(lengths, initial=0)]
    return [slice(*pair) for pair in pairwise(ends)]


def cases(backends: Iterable[str], widest: int) -> Iterator[Case]:
    rate = NARROW.rate
    for position in range(rate + 1):
        for length in bounds.edges(rate, position):
            yield (in_step, NARROW, "", widest, (position, length), (position, length, 1))
    for count in range(1, MOST + 1):
        yield (in_step, NARROW, "", count, (3, 45), (19, 14))
    yield from ((in_step, NARROW, backend, 5, (3, 45), (19, 14)) for backend in backends)
    for function in (SHAKE128, SHAKE256):  # every lane of the widest kernel, at a real rate
        for position in range(function.rate):
            rest = function.rate + 1 - position
            yield (in_step, function, "", widest, (position, rest), (position, rest))
    yield (in_step, NARROW_FIXED, "", 5, (17,), (33,))
    yield (in_step, SHA3_256, "", 2, (32, 241), (32,))
    yield (in_step, SHAKE128, "", 4, (34,), (504, 168, 0))  # as ML-KEM makes its matrix
