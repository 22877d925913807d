"""KT128 and KT256, however a message is cut into updates or shared among threads."""

from collections.abc import Iterator, Sequence

from gemel_formal.engine.logic.bits import Bits
from gemel_formal.software.library.session import MESSAGE_ENDED, NULL, Case, Session
from gemel_formal.software.library.sponge import standard
from gemel_formal.spec.hashes import KT_CHUNK_BYTES as CHUNK
from gemel_formal.spec.hashes import kangaroo_twelve

STRUCT = "gemel_kt_ctx"
OUTPUT_BYTES = 170  # beyond a block


def _expected(s: Session, security: int, message: Bits, customization: Bits = ()) -> Bits:
    def turboshake(data: Bits, domain: int, length: int) -> Bits:
        return standard(security, domain, rounds=12).specification(s).digest(data, length)

    return kangaroo_twelve(turboshake, security, message, customization, 8 * OUTPUT_BYTES)


def at_once(s: Session, security: int, length: int, customization_length: int) -> None:
    message, string = s.secret("data", length), s.secret("customization", customization_length)
    inputs = (s.buffer(string), customization_length, s.buffer(message), length)
    s.call("gemel_kt", security, *inputs, output := s.output(OUTPUT_BYTES), OUTPUT_BYTES, NULL)
    s.expect_at(output, _expected(s, security, message, string))


def _finish(s: Session, address: int, security: int, message: Bits, string: Bits = ()) -> None:
    output = s.output(OUTPUT_BYTES)
    s.call("gemel_kt_squeeze", address, output, 1)
    s.call("gemel_kt_update", address, NULL, 0, status=MESSAGE_ENDED)
    s.call("gemel_kt_final", address, output + 1, OUTPUT_BYTES - 1)
    s.expect_at(output, _expected(s, security, message, string))
    s.expect_wiped(address, STRUCT)


def in_pieces(s: Session, security: int, lengths: Sequence[int], lent_bytes: int = 0) -> None:
    rest = message = s.secret("data", sum(lengths))
    s.call("gemel_kt_init", address := s.blank(STRUCT), security, NULL)
    if lent_bytes:
        s.call("gemel_kt_lend", address, s.output(lent_bytes), lent_bytes)
    for length in lengths:
        s.call("gemel_kt_update", address, s.buffer(rest[: 8 * length]), length)
        rest = rest[8 * length :]
    _finish(s, address, security, message)


def customized(s: Session, security: int, length: int, customization_length: int) -> None:
    message, string = s.secret("data", length), s.secret("customization", customization_length)
    s.call("gemel_kt_init", address := s.blank(STRUCT), security, NULL)
    s.call("gemel_kt_update", address, s.buffer(message), length)
    s.call("gemel_kt_customize", address, s.buffer(string), customization_length)
    _finish(s, address, security, message, string)


def by_leaves(s: Session, security: int, count: int) -> None:
    message, values = s.secret("data", (1 + count) * CHUNK), s.output(count * security // 4)
    s.call("gemel_kt_leaves", security, s.buffer(message[8 * CHUNK :]), count, values, NULL)
    s.call("gemel_kt_init", address := s.blank(STRUCT), security, NULL)
    s.call("gemel_kt_update", address, s.buffer(message[: 8 * CHUNK]), CHUNK)
    s.call("gemel_kt_update_leaves", address, values, count)
    _finish(s, address, security, message)


def cases() -> Iterator[Case]:
    # The customization's length is encoded after it, in one byte more than it has digits.
    yield from ((at_once, 128, length, 0) for length in (7, 8, 166, 167, 168))
    for length in (0, CHUNK - 1, CHUNK, 2 * CHUNK - 1, 2 * CHUNK):
        yield (at_once, 128, length, 0)
    yield (at_once, 128, CHUNK - 100, 256)
    yield (in_pieces, 128, (CHUNK - 1,))
    yield (customized, 128, 17, 41)
    yield (in_pieces, 128, (1, CHUNK - 1, 0, 5, 2 * CHUNK))
    yield from ((at_once, 128, chunks * CHUNK + 400, 0) for chunks in (1, 3))
    yield (in_pieces, 128, (5, 2 * CHUNK, 2 * CHUNK - 5, 2 * CHUNK + 3), 2 * CHUNK + 1)
    yield from ((by_leaves, 128, count) for count in (0, 2))
    yield (at_once, 256, 1, 1)
    yield (at_once, 256, 3 * CHUNK + 1, 0)
    yield (by_leaves, 256, 1)
    yield (at_once, 128, 10 * CHUNK, 0)  # a full kernel of leaves, and one more
