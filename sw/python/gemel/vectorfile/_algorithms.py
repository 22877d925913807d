"""What the readers know of an algorithm from its canonical name."""

import re
from functools import cache

from .._names import parse_hash


@cache
def digest_bits(algorithm: str) -> int | None:
    """The length of a full digest or tag, or None where each case chooses its own."""
    name = algorithm.removeprefix("hmac-")
    if name == "hight-cmac":
        return 64
    if name.startswith(("lsh", "sha3")):
        return parse_hash(name).digest_bits
    legacy = re.fullmatch(r"keccak-(\d+)", name)
    return int(legacy[1]) if legacy else None


def is_cipher(algorithm: str) -> bool:
    return algorithm.startswith("hight") and algorithm != "hight-cmac"


def is_mac(algorithm: str) -> bool:
    return "mac" in algorithm


def is_keccak(algorithm: str) -> bool:
    """If so, the library keeps a partial byte in the low bits; otherwise, in the high ones."""
    return "lsh" not in algorithm and "hight" not in algorithm
