"""What is built on the hashes: HMAC, cSHAKE and KMAC."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.software.library import lsh, sponge
from gemel_formal.software.library.session import NULL, Case, Session
from gemel_formal.spec import hashes
from gemel_formal.spec.strings import zeros

HMAC_HASHES = [
    *(("lsh", variant) for variant in [(32, 256), (32, 224), (64, 512), (64, 384), (64, 161)]),
    *(("sha3", (bits,)) for bits in (256, 224, 384, 512)),
]


def _block_bytes(family: str, variant: tuple[int, ...]) -> int:
    return 4 * variant[0] if family == "lsh" else sponge.STANDARD["gemel_sha3", variant].rate


def _hash(s: Session, family: str, variant: tuple[int, ...]) -> Callable[[Bits, int], Bits]:
    if family == "lsh":
        return lsh.specification(s, (variant[0], variant[1])).digest
    sha3 = sponge.STANDARD["gemel_sha3", variant].specification(s)
    return lambda message, bits: sha3.digest(message[:bits], variant[0])


def hmac(
    s: Session, family: str, variant: tuple[int, ...], key_length: int, bits: int, tag_length: int
) -> None:
    """In one call if the message is whole bytes, and else in pieces."""
    key, data = s.secret("key", key_length), s.secret("data", (bits + 7) // 8)
    mac = hashes.hmac(s.logic, _hash(s, family, variant), 8 * _block_bytes(family, variant), key)
    name, tag, length = f"gemel_{family}_hmac", s.output(tag_length), bits // 8
    if bits % 8:
        address, first = s.blank(f"{name}_ctx"), length // 2
        s.call(f"{name}_init", address, *variant, s.buffer(key), key_length, NULL)
        s.call(f"{name}_update", address, s.buffer(data[: 8 * first]), first)
        s.call(f"{name}_update_bits", address, s.buffer(data[8 * first :]), bits - 8 * first)
        s.call(f"{name}_final", address, tag, tag_length)
        s.expect_wiped(address, f"{name}_ctx")
    else:
        keyed = (*variant, s.buffer(key), key_length)
        s.call(name, *keyed, s.buffer(data), length, tag, tag_length, NULL)
    s.expect_at(tag, mac(data, bits)[: 8 * tag_length])


def hmac_cases() -> Iterator[Case]:
    for family, variant in HMAC_HASHES:
        block, full = _block_bytes(family, variant), (variant[-1] + 7) // 8
        every = variant[-1] == 256
        for length in bounds.lengths(block) if every else bounds.edges(block):
            yield (hmac, family, variant, length, 8, full)
        for length in bounds.edges(block):
            yield from ((hmac, family, variant, 3, 8 * length + bits, full) for bits in (0, 5))
        for length in range(1, full) if every else (1, full - 1):
            yield (hmac, family, variant, 3, 8, length)


def cshake(s: Session, security: int, name_length: int, custom_length: int) -> None:
    name, custom = s.secret("name", name_length), s.secret("customization", custom_length)
    function = sponge.standard(security, 0)
    suffix, prefix = hashes.cshake_start(8 * function.rate, name, custom)
    function = replace(function, suffix=suffix)
    strings = (security, s.buffer(name), name_length, s.buffer(custom), custom_length)
    s.call("gemel_cshake_init", address := s.blank(sponge.STRUCT), *strings, NULL)
    sponge.expect_absorbed(s, address, function, zeros(1600), prefix)
    if name_length == custom_length:
        data, output = s.secret("data", name_length + 1), s.output(name_length + 2)
        s.call(
            "gemel_cshake", *strings, s.buffer(data), name_length + 1, output, name_length + 2, 0
        )
        s.expect_at(output, function.specification(s).digest(prefix + data, 8 * (name_length + 2)))


def _kmac_function(security: int, tag_bits: int) -> sponge.Function:
    return replace(sponge.standard(security, 0x04, tag_bits), kmac=True)


def kmac(s: Session, security: int, key_bits: int, custom_length: int, tag_bits: int) -> None:
    key, custom = s.secret("key", (key_bits + 7) // 8), s.secret("customization", custom_length)
    function = _kmac_function(security, tag_bits)
    suffix, prefix = hashes.kmac_start(8 * function.rate, key[:key_bits], custom)
    function, address = replace(function, suffix=suffix), s.blank(sponge.STRUCT)
    secret, string = s.buffer(key), (s.buffer(custom), custom_length)
    if key_bits % 8 or tag_bits % 8:
        s.call("gemel_kmac_init_bits", address, security, secret, key_bits, *string, tag_bits, NULL)
    else:
        keyed, length = (security, secret, key_bits // 8, *string), tag_bits // 8
        s.call("gemel_kmac_init", address, *keyed, length, NULL)
        if length:
            data, tag = s.secret("data", length + 1), s.output(length)
            s.call("gemel_kmac", *keyed, s.buffer(data), length + 1, tag, length, NULL)
            message = prefix + data + function.ending()
            s.expect_at(tag, function.specification(s).digest(message, tag_bits))
    sponge.expect_absorbed(s, address, function, zeros(1600), prefix)


def sp800_185_cases() -> Iterator[Case]:
    for security in (128, 256):
        rate = sponge.standard(security, 0).rate
        # An encoded length grows at 32 bytes and at 8,192, and about 6 bytes precede a string.
        near = {length for ahead in range(4, 13, 2) for length in bounds.edges(rate, ahead)}
        for length in sorted({31, 32, *near, 8192}):
            yield from ((cshake, security, length, 0), (cshake, security, 0, length))
            yield from ((kmac, security, 8 * length + bits, 0, 0) for bits in (0, 3))
            yield (kmac, security, 8, length, 0)
        yield from ((cshake, security, length, length) for length in bounds.edges(rate))
        yield from ((kmac, security, 8 * (rate - 6) + bits, 1, 9) for bits in range(17))
        yield from ((kmac, security, 8, 1, 8 * length) for length in bounds.edges(rate))
        yield from sponge.ending_cases(sponge.standard(security, 0x04), exhaustive=False)
        for tag_bits in (0, 255, 256):
            yield from sponge.ending_cases(_kmac_function(security, tag_bits), exhaustive=False)
