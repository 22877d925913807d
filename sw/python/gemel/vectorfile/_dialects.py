"""The dialects of `Name = value` files: how each is recognised, and what it settles."""

import re
from dataclasses import dataclass
from typing import Literal

from ._reading import BitOrder

# What a field holds, and its names. Lengths are in bits, unless they are called bytes here.
_COMMON_FIELDS = {
    "algorithm": ("Alg", "Algo_ID", "Algorithm"),
    "digest length": ("L",),  # NIST's is in bits, and KCMVP's in bytes
    "count": ("COUNT",),
    "message": ("Msg", "In", "M"),
    "message length": ("Len", "InLen"),
    "answer": ("MD", "Output", "Out", "Squeezed", "Mac", "T"),
    "output length": ("Outputlen", "OutLen"),
    "seed": ("Seed",),
    "key": ("Key", "K"),
    "key length": ("KeyLen",),
    "key bytes": ("Klen",),
    "tag length": ("Tlen",),  # in bytes, but see `Dialect.cmac_tag_unit`
    "verdict": ("Result",),  # or VALID or INVALID on a line of its own
    "n": ("N",),  # cSHAKE's function name, or the length of LSH's digest
    "n length": ("NLen",),
    "customization": ("S",),
    "customization length": ("SLen",),
    "tree customization": ("C",),
    "domain": ("D",),
    "output bytes": ("OutBytes",),
    "skipped bytes": ("Skip",),
    "iv": ("IV",),
    "counter": ("CTR",),
    "plaintext": ("PT", "Plaintext"),
    "ciphertext": ("CT", "Ciphertext"),
    "direction": ("ENCRYPT", "DECRYPT"),  # in brackets, with no value
}
_NIST_FIELDS = {
    "message bytes": ("Mlen",),
    "input length": ("Input Length",),
    "shortest output": ("Minimum Output Length (bits)",),
    "longest output": ("Maximum Output Length (bits)",),
    "remark": (
        "Tested for Output of bit-oriented messages",
        "Tested for Output of byte-oriented messages",
    ),
}
_COMPETITION_FIELDS = {"count": ("COUNT", "j"), "repeat": ("Repeat",), "text": ("Text",)}


def _roles(own: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {name.lower(): role for role, names in (_COMMON_FIELDS | own).items() for name in names}


def usual_name(role: str) -> str:
    return (_COMMON_FIELDS | _NIST_FIELDS | _COMPETITION_FIELDS)[role][0]


@dataclass(frozen=True)
class Dialect:
    """None means that the dialect does not settle the matter."""

    name: str
    signs: str  # a pattern that one of the file's lines starts with
    roles: dict[str, str]  # of each field, by its name in lower case
    bit_order: BitOrder | None = None  # of a partial byte in the Keccak family
    monte: Literal["nist", "kcmvp", "competition"] | None = None  # of SHA-3
    cmac_tag_unit: int = 1  # bits in one unit of Tlen
    upper_case: bool = False  # of hex
    count_name: str = "COUNT"
    verdicts: tuple[str, str] = ("VALID", "INVALID")


_COMPETITION = Dialect(
    "the SHA-3 competition's files",
    r"#.*(principal submitter|sha-?3 competition)|(repeat|text|j)\s*=",
    _roles(_COMPETITION_FIELDS),
    bit_order="high",
    monte="competition",
    upper_case=True,
    count_name="j",
)
_NIST = Dialect(
    "NIST's CAVP files",
    r"#\s*cavs\b|\[\s*(l|outputlen)\s*=|(\[\s*)?(tested for|input length|m..imum output|mlen\s*=)",
    _roles(_NIST_FIELDS),
    bit_order="low",
    monte="nist",
    cmac_tag_unit=8,
    verdicts=("Result = P", "Result = F"),
)
_KCMVP = Dialect("KCMVP's files", r"l\s*=|#.*\bkcmvp\b", _roles({}), monte="kcmvp", upper_case=True)
_PLAIN = Dialect("'Name = value' files", "", _roles({}))

EVERY_NAME = frozenset(_COMPETITION.roles | _NIST.roles)


def recognise(lines: list[str]) -> Dialect:
    for dialect in (_COMPETITION, _NIST, _KCMVP):
        if any(map(re.compile(dialect.signs, re.IGNORECASE).match, lines)):
            return dialect
    return _PLAIN
