"""Crypto++'s vector files: a `Name: value` holds until it is set again, and `Test:` runs a case."""

import re
from collections.abc import Iterator

from ._algorithms import is_cipher, is_mac
from ._build import cipher_case, hash_case, repeated
from ._cases import Case, Location, Skipped, VectorFileError
from ._fields import Field, Fields
from ._naming import Algorithm, declared, require_agreement
from ._reading import MAX_VALUE_BYTES, Reading
from ._records import looks_like_data

_DIALECT = "Crypto++'s files"
_DESCRIPTIONS = ("algorithmtype", "source", "comment")
_DATA = ("key", "iv", "plaintext", "ciphertext", "message", "digest", "mac")
_SIZES = ("digestsize", "truncatedsize")  # of the answer, in bytes
_FIELDS = frozenset(("name", "test", *_DESCRIPTIONS, *_DATA, *_SIZES))
_HASH_TESTS = ("verify", "verifytruncated", "notverify")
_TESTS_NOT_RUN = ("encryptxordigest", "resync", "encryptionmct", "decryptionmct")

_PIECE = re.compile(r'(?:r([0-9]{1,18})\s+)?(?:"([^"]*)"|(\S+))', re.IGNORECASE)


class _TooLong(Exception):
    pass


def read(reading: Reading) -> None:
    forced = reading.choices.algorithm
    algorithm = Algorithm(forced) if forced else None
    seen: dict[str, Location] = {}
    held: dict[str, Field] = {}  # from earlier tests
    untested: dict[str, Field] = {}  # set since the last one

    for field in _fields(reading):
        key = field.name.lower()
        is_ours = algorithm is None or algorithm.is_known  # others have fields of their own
        if key == "name":
            if is_ours:
                _require_tested(untested)
            if not forced:
                algorithm = declared(field.value, field.where, reading.source.name_claims)
        elif key == "test":
            if algorithm is None:
                raise VectorFileError(field.where, "no Name comes before the test")
            if is_ours:
                seen.setdefault(algorithm.name, field.where)
                fields = Fields(field.where, held | untested)
                fields.pass_over(*held.keys() - untested.keys())
                reading.add(_case(reading, field, fields, algorithm.name))
            else:
                reading.add(Skipped(field.where, algorithm.skip_reason))
        elif key not in _DESCRIPTIONS:
            if is_ours and key not in _FIELDS:
                raise field.error(f"is not a field of {_DIALECT}")
            if is_ours and key in untested:
                raise untested[key].error("is followed by no Test")
            untested[key] = field
        if key in ("name", "test"):
            held |= {name: untested[name] for name in _DATA if name in untested}
            untested = {}

    _require_tested(untested)
    if not forced:
        require_agreement(reading.source.name_claims, seen)


def _require_tested(untested: dict[str, Field]) -> None:
    for field in untested.values():
        raise field.error("is followed by no Test")


def _fields(reading: Reading) -> Iterator[Field]:
    path, in_header = reading.source.path, True
    pieces: list[str] = []
    first = 0
    for number, line in enumerate(reading.source.lines, start=1):
        if not line or line.startswith("#"):
            continue
        first = first if pieces else number
        pieces.append(line.removesuffix("\\"))
        if line.endswith("\\"):
            continue
        text, pieces = " ".join(pieces), []
        name, colon, value = (part.strip() for part in text.partition(":"))
        if in_header and name.lower() not in _FIELDS and not looks_like_data(text):
            continue
        if not colon:
            raise VectorFileError(Location(path, first), "expected 'Name: value'")
        in_header = False
        yield Field(name, value, path, first)
    if pieces:
        raise VectorFileError(Location(path, first), "the file ends inside this value")


def _pieces(reading: Reading, fields: Fields, name: str) -> Iterator[tuple[bytes, int]]:
    """Hex and "text", each with the count from the `rCOUNT` before it."""
    if not (field := fields.take(name.lower())):
        raise fields.missing(name)
    reading.spend(fields.where, len(field.value))  # it may serve any number of tests
    for found in _PIECE.finditer(field.value):
        count, text, digits = found.groups()
        yield field.from_hex(digits) if digits else field.from_text(text), int(count or 1)


def _data(reading: Reading, fields: Fields, name: str) -> bytes:
    data = bytearray()
    for piece, count in _pieces(reading, fields, name):
        if len(data) + len(piece) * count > MAX_VALUE_BYTES:
            reading.spend(fields.where, len(data))
            raise _TooLong
        data += piece * count
    return bytes(data)


def _case(reading: Reading, test: Field, fields: Fields, algorithm: str) -> Case:
    kind = test.value.lower()
    if kind in _TESTS_NOT_RUN:
        return Skipped(test.where, f"Gemel does not run Crypto++'s {test.value} test")
    if kind not in (("encrypt",) if is_cipher(algorithm) else _HASH_TESTS):
        raise test.error(f"is not one that {algorithm} has")
    try:
        if is_cipher(algorithm):
            case = _cipher_case(reading, fields, algorithm)
        else:
            case = _hash_case(reading, fields, algorithm, kind)
    except _TooLong:
        return Skipped(test.where, f"a value is longer than {MAX_VALUE_BYTES >> 20} MiB")
    fields.pass_over(*(key for key, field in fields.fields.items() if not field.value))
    fields.require_all_read(algorithm)
    return case


def _cipher_case(reading: Reading, fields: Fields, algorithm: str) -> Case:
    key, plaintext, ciphertext = (
        _data(reading, fields, name) for name in ("Key", "Plaintext", "Ciphertext")
    )
    iv = None if algorithm == "hight-ecb" else _data(reading, fields, "IV")
    return cipher_case(fields.where, algorithm, key, iv, plaintext, ciphertext)


def _hash_case(reading: Reading, fields: Fields, algorithm: str, kind: str) -> Case:
    expected = _data(reading, fields, "MAC" if is_mac(algorithm) else "Digest")
    for size in filter(None, map(fields.take, _SIZES)):
        if size.value != str(len(expected)):
            raise size.error(f"contradicts an answer of {len(expected)} bytes")

    count = None
    try:
        message = _data(reading, fields, "Message")
    except _TooLong:
        pieces = _pieces(reading, fields, "Message")
        message, count = next(pieces)
        if next(pieces, None):
            raise
    case = hash_case(
        fields.where,
        algorithm,
        message,
        expected,
        output_bits=8 * len(expected) if kind == "verifytruncated" else None,
        key=_data(reading, fields, "Key") if is_mac(algorithm) else b"",
        valid=kind != "notverify",
    )
    return case if count is None else repeated(case, count)
