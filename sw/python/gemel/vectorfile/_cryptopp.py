"""Crypto++'s vector files: a `Name: value` holds until it is set again, and `Test:` runs a case."""

import re
from collections.abc import Iterator
from pathlib import Path

from ._build import cipher_case, from_hex, hash_case
from ._cases import MAX_VALUE_BYTES, Case, Location, Skipped, VectorFileError
from ._infer import algorithm_in, is_cipher, is_mac

_Fields = dict[str, tuple[Location, str]]
_PIECE = re.compile(r'\s*(?:r([0-9]{1,18})\s+)?(?:"([^"]*)"|(\S+))', re.IGNORECASE)


class _TooLong(Exception):
    pass


def read(path: Path, text: str, forced: str | None) -> Iterator[Case]:
    fields: _Fields = {}
    for where, line in _logical_lines(path, text):
        name, colon, value = (part.strip() for part in line.partition(":"))
        if not colon and fields:
            raise VectorFileError(where, "expected 'Name: value'")
        if name.lower() == "test":
            try:
                yield _case(where, fields, value.lower(), forced)
            except _TooLong:
                yield Skipped(where, f"message longer than {MAX_VALUE_BYTES >> 20} MiB")
        elif colon and re.fullmatch(r"\w+", name):
            fields[name.lower()] = (where, value)


def _logical_lines(path: Path, text: str) -> Iterator[tuple[Location, str]]:
    pieces: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line and not line.startswith("#"):
            pieces.append(line.removesuffix("\\"))
            if not line.endswith("\\"):
                yield Location(path, number, number), " ".join(pieces)
                pieces = []


def _data(test: Location, fields: _Fields, name: str) -> bytes:
    """Hex and "text", each piece repeated if `rCOUNT` comes before it."""
    if name.lower() not in fields:
        raise VectorFileError(test, f"the case has no {name}")
    where, value = fields[name.lower()]
    data = bytearray()
    for count, text, digits in _PIECE.findall(value):
        piece = from_hex(where, name, digits) if digits else text.encode()
        if len(data) + len(piece) * int(count or 1) > MAX_VALUE_BYTES:
            raise _TooLong
        data += piece * int(count or 1)
    return bytes(data)


def _case(where: Location, fields: _Fields, test: str, forced: str | None) -> Case:
    _, name = fields.get("name", (where, "an unnamed algorithm"))
    algorithm = forced or algorithm_in(name)
    if not algorithm:
        return Skipped(where, f"Gemel does not have {name.upper()}")

    if is_cipher(algorithm) and test == "encrypt":
        key, plaintext, ciphertext = (
            _data(where, fields, part) for part in ("Key", "Plaintext", "Ciphertext")
        )
        iv = _data(where, fields, "IV") if "iv" in fields else None
        return cipher_case(where, algorithm, key, iv, plaintext, ciphertext)

    if not is_cipher(algorithm) and test in ("verify", "verifytruncated", "notverify"):
        expected = _data(where, fields, "MAC" if is_mac(algorithm) else "Digest")
        return hash_case(
            where,
            algorithm,
            _data(where, fields, "Message"),
            expected,
            output_bits=8 * len(expected) if test == "verifytruncated" else None,
            key=_data(where, fields, "Key") if is_mac(algorithm) else b"",
            valid=test != "notverify",
        )
    return Skipped(where, f"Crypto++'s '{test}' test is not supported for {algorithm}")
