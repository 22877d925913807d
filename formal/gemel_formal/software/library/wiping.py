"""No buffer of a keyed call still holds a key, a state or keystream when it goes out of scope.

IR does not show what a compiler spills or leaves in registers, so only the C tests check that.
"""

from collections.abc import Iterator

from gemel_formal.software.library import hight, keyed
from gemel_formal.software.library.session import Case, leaving_no_secret
from gemel_formal.spec.modes import SEGMENT_BITS


def _keyed_cases() -> Iterator[Case]:
    for family, variant in keyed.HMAC_HASHES:
        for key_length in (3, 300):  # a long key is hashed first
            yield from ((keyed.hmac, family, variant, key_length, n, 16) for n in (8, 2405))
    for security in (128, 256):
        yield from ((keyed.kmac, security, bits, 1, 256) for bits in (128, 2405))
    for mode, segment in SEGMENT_BITS.items():
        for decrypt in (False, True):
            yield (hight.start, mode, decrypt, 0xF3 if mode == "CTR" else None)
            for count in (1, 3, 70) if mode != "CTR" else ():
                yield (hight.update, mode, decrypt, "", 0, count * segment)
    yield from ((hight.ctr_update, "", 0xF3, 0, length) for length in (1, 13, 100, 2000))
    yield from ((hight.cmac_update, 3, length) for length in (0, 25, 600))


def cases() -> Iterator[Case]:
    return ((leaving_no_secret, *case) for case in _keyed_cases())
