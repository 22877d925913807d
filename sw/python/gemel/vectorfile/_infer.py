"""Finds an algorithm's name in a header line or a file name, however its author spelt it."""

import re

from .._names import HASH_NAMES, parse_hash

_GAP = r"[-_ ()/]*"
_END = r"(?!\d)"
_LSH_SHORT_NAMES = {"224": "256-224", "256": "256-256", "384": "512-384", "512": "512-512"}


def _search(text: str, *parts: str) -> re.Match[str] | None:
    return re.search(_GAP.join(parts), text)


def _hight_in(text: str) -> str | None:
    if "cmac" in text:
        return "hight-cmac"
    if cfb := _search(text, "cfb", r"(64|32|8|1)?" + _END):
        return f"hight-cfb{cfb[1] or 64}"
    mode = re.search("ecb|cbc|ofb|ctr", text)
    return f"hight-{mode[0]}" if mode else None


def _hash_in(text: str) -> str | None:
    if found := _search(text, "lsh", "(256|512)", r"([1-9]\d{0,2})" + _END):
        return f"lsh-{found[1]}-{found[2]}" if int(found[2]) <= int(found[1]) else None
    if found := _search(text, "lsh", "(224|256|384|512)" + _END):
        return f"lsh-{_LSH_SHORT_NAMES[found[1]]}"
    if found := _search(text, "sha", "3", "(224|256|384|512)" + _END):
        return f"sha3-{found[1]}"
    if found := _search(text, "kmac", "(xof)?", "(128|256)" + _END, "(xof)?"):
        return f"kmac{found[1] or found[3] or ''}{found[2]}"
    if found := _search(text, "((?:turbo|(?<![a-z])c)?shake)", "(128|256)" + _END):
        return found[1] + found[2]
    if found := re.search(r"keccak[-\[]?r=?(\d{1,4})[-, ]*c=?(\d{1,4})" + _END, text):
        rate, capacity = int(found[1]), int(found[2])
        if rate and capacity and rate % 8 == 0 and rate + capacity in (200, 400, 800, 1600):
            return f"keccak-r{rate}-c{capacity}"
    # The Keccak team's files from the SHA-3 competition carry only the digest length.
    if found := _search(text, "(?:keccak|msgkat)", "(224|256|384|512)" + _END):
        return f"keccak-{found[1]}"
    return None


def algorithm_in(text: str) -> str | None:
    """The algorithm that `text` mentions, if Gemel has it."""
    text = text.lower()
    if re.search("drbg|kdf|tuplehash|parallelhash", text):
        return None
    if "hight" in text:
        return _hight_in(text)
    name = _hash_in(text)
    if name and "hmac" in text:
        return f"hmac-{name}" if name.startswith(("lsh", "sha3")) else None
    return name


def known_algorithm(name: str) -> str:
    """The canonical form of a name that the user gave, which has to be nothing but a name."""
    spelling = name.lower().replace("_", "-")
    found = algorithm_in(spelling)
    if found and spelling in (found, found.rpartition("-")[0], found.removesuffix("64")):
        return found
    raise ValueError(
        f"unknown algorithm {name!r}; choose from {HASH_NAMES}, cshake128|256, kmac128|256, "
        "kmacxof128|256, hmac-HASH, keccak-rRATE-cCAPACITY, "
        "hight-ecb|cbc|cfb1|cfb8|cfb32|cfb64|ofb|ctr|cmac"
    )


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
