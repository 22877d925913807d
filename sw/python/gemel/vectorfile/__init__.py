"""Reads the test-vector files of NIST, KCMVP, the Keccak team, Wycheproof and Crypto++.

    for case in gemel.vectorfile.read("SHA3_256ShortMsg.rsp"):
        if isinstance(case, gemel.vectorfile.HashCase):
            check(case.message, case.message_bits, case.expected)

Whatever the format, cases come out in the library's conventions: HIGHT in KISA's byte order, and
a partial byte in the algorithm's own bit order with its unused bits clear.
"""

import os
from pathlib import Path
from typing import Literal

from . import _acvp, _formats, _naming, _reading
from ._cases import (
    Case,
    Checkpoint,
    CipherCase,
    CipherMonteCase,
    HashCase,
    HashChainCase,
    HashMonteCase,
    Location,
    LongHashCase,
    Skipped,
    VectorFileError,
)

__all__ = [
    "Case",
    "Checkpoint",
    "CipherCase",
    "CipherMonteCase",
    "HashCase",
    "HashChainCase",
    "HashMonteCase",
    "Location",
    "LongHashCase",
    "Skipped",
    "VectorFileError",
    "read",
]


def read(
    path: str | os.PathLike[str],
    *,
    algorithm: str | None = None,
    byte_order: Literal["kisa", "printed"] = "kisa",
    bit_order: Literal["low", "high"] | None = None,
    monte: Literal["nist", "kcmvp"] | None = None,
    answers: str | os.PathLike[str] | None = None,
) -> list[Case]:
    """Every case of one file, in order. One that cannot be run comes out as `Skipped`.

    `algorithm`, `bit_order` and `monte` override what the file says or implies. `answers` is the
    file that answers an ACVP prompt; by default, the expectedResults beside it. A malformed file
    raises `VectorFileError`, which names the file and line.
    """
    for name, value, allowed in (
        ("byte_order", byte_order, ("kisa", "printed")),
        ("bit_order", bit_order, ("low", "high", None)),
        ("monte", monte, ("nist", "kcmvp", None)),
    ):
        if value not in allowed:
            raise ValueError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, not {value!r}")
    forced = _naming.known_algorithm(algorithm) if algorithm else None
    path, answers = _acvp.paired(Path(path), None if answers is None else Path(answers))
    choices = _reading.Choices(forced, byte_order, bit_order, monte, answers)
    return _formats.read_source(_reading.Source.load(path), choices).cases
