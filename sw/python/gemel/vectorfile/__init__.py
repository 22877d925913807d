"""Reads test-vector files: NIST and KCMVP `.rsp`, `.req` and `.txt`, ACVP JSON, and Crypto++'s.

    for case in gemel.vectorfile.read("SHA3_256ShortMsg.rsp"):
        if isinstance(case, gemel.vectorfile.HashCase):
            check(case.message, case.message_bits, case.expected)

Whatever the format, cases come out in the library's conventions: HIGHT in KISA's byte order, and
a partial byte in the algorithm's own bit order with its unused bits clear.
"""

import os
import re
from pathlib import Path
from typing import Literal

from . import _acvp, _cryptopp, _rsp
from ._cases import (
    Case,
    CipherCase,
    CipherMonteCase,
    HashCase,
    HashMonteCase,
    Location,
    Skipped,
    VectorFileError,
)
from ._infer import algorithm_in, known_algorithm
from ._order import from_printed_order

__all__ = [
    "Case",
    "CipherCase",
    "CipherMonteCase",
    "HashCase",
    "HashMonteCase",
    "Location",
    "Skipped",
    "VectorFileError",
    "read",
]

_MAX_FILE_BYTES = 256 << 20


def read(
    path: str | os.PathLike[str],
    *,
    algorithm: str | None = None,
    byte_order: Literal["kisa", "printed"] = "kisa",
) -> list[Case]:
    """Every case of one file, in order. One that cannot be run comes out as `Skipped`.

    `algorithm` overrides what the header or the file name says. A malformed file raises
    `VectorFileError`, which names the file and line.
    """
    if byte_order not in ("kisa", "printed"):
        raise ValueError(f"byte_order must be 'kisa' or 'printed', not {byte_order!r}")
    forced = known_algorithm(algorithm) if algorithm else None
    path = Path(path)
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        text = stream.read(_MAX_FILE_BYTES + 1)

    if len(text) > _MAX_FILE_BYTES:
        return [Skipped(Location(path), f"larger than {_MAX_FILE_BYTES >> 20} MiB")]
    if "\0" in text:
        return [Skipped(Location(path), "not UTF-8 text; if it is UTF-16, save it as UTF-8")]
    if path.suffix.lower() == ".json" or re.match(r"\s*(\[\s*)?\{", text):
        cases = list(_acvp.read(path, text, forced))
    elif re.search(r"^[ \t]*Test\s*:", text, re.IGNORECASE | re.MULTILINE):
        cases = list(_cryptopp.read(path, text, forced))
    else:
        cases = list(_rsp.read(path, text, forced, algorithm_in(path.name), byte_order))

    if byte_order == "printed":
        cases = [from_printed_order(case) for case in cases]
    return cases or [Skipped(Location(path), "it holds no test case")]
