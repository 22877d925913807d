"""The subsystem's jobs, and the library's answer to each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import gemel
from gemel import hight
from gemel_verif.benches.registers import bits

KEY_BYTES, MAC_KEY_BYTES = 48, 32
IV, CUSTOM = bytes(range(200, 208)), b"a customization string, 32 bytes"
KMAC = 4  # CONFIG.CORE


@dataclass(frozen=True)
class Job:
    config: int
    answer: Callable[[bytes, bytes], bytes]  # from a whole key and a message
    output_bits: int = 0
    use: str = ""  # of a key
    custom: bytes = b""
    block_bytes: int = 1  # of which a message has a whole number
    can_verify: bool = False

    def using(self, key: str) -> "Job":
        return replace(self, config=self.config | bits("CONFIG", KEY=key))

    def verifying(self) -> "Job":
        return replace(self, config=self.config | bits("CONFIG", "VERIFY"), use="VERIFY")


def _variants(built: Mapping[str, int]) -> Iterator[tuple[str, int, int]]:
    for core, sizes in (("LSH256", (256, 224)), ("LSH512", (224, 256, 384, 512))):
        for size in sizes if built[core] else ():
            yield f"lsh-{core[3:]}-{size}", bits("CONFIG", CORE=core), size
    for mode, size in enumerate((224, 256, 384, 512)):
        if built["SHA3"] and built["SHA3_MODES"] >> mode & 1:
            yield f"sha3-{size}", bits("CONFIG", CORE="SHA3", MODE=f"SHA3_{size}"), 0


def _hash(name: str, key: bytes, data: bytes) -> bytes:
    return gemel.new(name, data).digest()


def _hmac(name: str, key: bytes, data: bytes) -> bytes:
    return gemel.hmac(name, key[:MAC_KEY_BYTES], data).digest()


def _kmac(mode: int, length: int, custom: bytes, key: bytes, data: bytes) -> bytes:
    strength, key = 128 << mode % 2, key[:MAC_KEY_BYTES]
    if mode < 2:
        return gemel.cshake(strength, data, customization=custom).digest(length)
    if mode < 4:
        return gemel.kmac(strength, key, data, digest_size=length, customization=custom).digest()
    return gemel.kmac(strength, key, data, digest_size=0, customization=custom).digest(length)


def _cipher(mode: str, decrypts: bool, key: bytes, data: bytes) -> bytes:
    iv = () if mode == "ECB" else (IV,)
    cipher = hight.new(key[MAC_KEY_BYTES:], getattr(hight, f"MODE_{mode}"), *iv)
    return cipher.decrypt(data) if decrypts else cipher.encrypt(data)


def hashes(built: Mapping[str, int]) -> list[Job]:
    plain = [Job(config, partial(_hash, name), size) for name, config, size in _variants(built)]
    cshake = Job(KMAC, partial(_kmac, 0, 200, CUSTOM[:3]), 1600, custom=CUSTOM[:3])
    return plain + [cshake] * built["KMAC"]


def hmacs(built: Mapping[str, int]) -> list[Job]:
    return [
        Job(config | bits("CONFIG", "HMAC"), partial(_hmac, name), size, "SIGN", can_verify=True)
        for name, config, size in _variants(built)
        if built["HMAC"]
    ]


def macs(built: Mapping[str, int]) -> list[Job]:
    kmacs = [
        Job(KMAC | mode << 4, partial(_kmac, mode, n, s), 8 * n, "SIGN", s, can_verify=mode < 4)
        for mode, n, s in (
            (2, 16, b""),
            (3, 64, CUSTOM),
            (2, 21, b"x"),
            (4, 5, b""),
            (5, 170, b"y"),
        )
    ]
    return hmacs(built) + kmacs * built["KMAC"]


def ciphers(built: Mapping[str, int]) -> list[Job]:
    modes = built["HIGHT"] * built["HIGHT_MODES"] & (0b101 if built["MASKED"] else 0b111)
    return [
        Job(
            bits("CONFIG", *["DECRYPT"] * decrypts, CORE="HIGHT", MODE=mode),
            partial(_cipher, mode, decrypts),
            use="DECRYPT" if decrypts and mode != "CTR" else "ENCRYPT",
            block_bytes=1 if mode == "CTR" else 8,
        )
        for number, mode in enumerate(("ECB", "CBC", "CTR"))
        for decrypts in (False, True)
        if modes >> number & 1
    ]
