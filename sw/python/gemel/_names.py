"""Algorithm names. Letter case, and `_` for `-`, do not matter."""

import re
from functools import lru_cache
from typing import NamedTuple

HASH_NAMES = (
    "lsh-256-N (N = 1..256), lsh-512-N (N = 1..512), sha3-224|256|384|512, shake128|256, "
    "keccak-256, turboshake128|256, kt128|256"
)
CIPHER_NAMES = "hight-ecb|cbc|cfb1|cfb8|cfb32|cfb64|ofb|ctr"

# As in hashlib: names for `new`. Of LSH's lengths, only the standard's own are listed.
algorithms_available = frozenset(
    (
        *("lsh-256", "lsh-256-224", "lsh-256-256"),
        *("lsh-512", "lsh-512-224", "lsh-512-256", "lsh-512-384", "lsh-512-512"),
        *("sha3-224", "sha3-256", "sha3-384", "sha3-512", "keccak-256"),
        *("shake128", "shake256", "turboshake128", "turboshake256", "kt128", "kt256"),
    )
)


class HashName(NamedTuple):
    name: str
    family: str
    size: int  # the number after the family: LSH's 256 or 512, a digest length, or a strength
    digest_bits: int  # 0 for an XOF


class CipherName(NamedTuple):
    name: str
    mode: str
    segment_bits: int


def spelling_of(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"name must be a string, not {type(name).__name__}")
    return name.lower().replace("_", "-")


@lru_cache(maxsize=64)
def parse_hash(name: str) -> HashName:
    spelling = re.sub("^(kangaroo-?twelve|k12)$", "kt128", spelling_of(name))
    if lsh := re.fullmatch("lsh-(256|512)(?:-([1-9][0-9]{0,2}))?", spelling):
        size, bits = int(lsh[1]), int(lsh[2] or lsh[1])
        if bits <= size:
            return HashName(f"lsh-{size}-{bits}", "lsh", size, bits)
    elif fixed := re.fullmatch("sha3-(?:224|256|384|512)|keccak-256", spelling):
        family, _, length = fixed[0].partition("-")
        return HashName(spelling, family, int(length), int(length))
    elif xof := re.fullmatch("(shake|turboshake|kt)-?(128|256)", spelling):
        return HashName(xof[1] + xof[2], xof[1], int(xof[2]), 0)
    raise ValueError(f"unknown algorithm {name!r}; choose from {HASH_NAMES}")


def parse_cipher(name: str) -> CipherName:
    found = re.fullmatch("hight-(?:(ecb|cbc|ofb|ctr)|cfb(1|8|32|64)?)", spelling_of(name))
    if not found:
        raise ValueError(f"unknown cipher {name!r}; choose from {CIPHER_NAMES}")
    if found[1]:
        return CipherName(found[0], found[1], 64)
    segment = int(found[2] or 64)
    return CipherName(f"hight-cfb{segment}", "cfb", segment)
