"""NIST ACVP's JSON, with inputs and answers together (`internalProjection.json`)."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from ._build import from_hex, hash_case
from ._cases import Case, Location, Skipped, VectorFileError
from ._infer import algorithm_in, is_cipher, is_mac

_T = TypeVar("_T")
_KINDS: dict[type, str] = {
    int: "a whole number",
    str: "a string",
    bool: "true or false",
    list: "a list",
}
_UNSUPPORTED_GROUPS = {"MCT": "an ACVP Monte Carlo group", "LDT": "an ACVP large-data group"}


class _Object:
    """A JSON object whose members are checked as they are read."""

    def __init__(self, where: Location, members: object) -> None:
        if not isinstance(members, dict):
            raise VectorFileError(where, "expected a JSON object")
        self.where = where
        self.members = {name.lower(): value for name, value in members.items()}

    def get(self, name: str, kind: type[_T]) -> _T | None:
        value = self.members.get(name.lower())
        negative = isinstance(value, int) and value < 0
        if value is not None and (negative or type(value) is not kind):
            found = json.dumps(value)[:40]
            raise VectorFileError(self.where, f"{name} must be {_KINDS[kind]}, not {found}")
        return value

    def data(self, name: str, bits: int | None = None) -> bytes | None:
        if (digits := self.get(name, str)) is None:
            return None
        data = from_hex(self.where, name, digits)
        if data and bits and bits % 8:
            # ACVP keeps a partial byte in the high bits, and Keccak in the low ones.
            return data[:-1] + bytes([data[-1] >> (-bits % 8)])
        return data


def read(path: Path, text: str, forced: str | None) -> Iterator[Case]:
    try:
        document: Any = json.loads(text)
    except json.JSONDecodeError as error:
        raise VectorFileError(Location(path, error.lineno), f"not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise VectorFileError(
            Location(path), "the JSON is too deep, or a number too long"
        ) from None

    # As sent by the server, the vector set follows a version object in a list.
    for part in document if isinstance(document, list) else [document]:
        if isinstance(part, dict):
            vector_set = _Object(Location(path), part)
            for group in vector_set.get("testGroups", list) or []:
                name = vector_set.get("algorithm", str) or path.name
                yield from _group(_Object(Location(path), group), name, forced)


def _group(group: _Object, name: str, forced: str | None) -> Iterator[Case]:
    algorithm = forced or algorithm_in(name)
    kind = (group.get("testType", str) or "").upper()
    for members in group.get("tests", list) or []:
        test = _Object(group.where, members)
        test.where = Location(group.where.path, label=f"tcId {test.members.get('tcid')}")
        if not algorithm or is_cipher(algorithm):
            yield Skipped(test.where, f"Gemel does not have {name.upper()}")
        elif kind in _UNSUPPORTED_GROUPS:
            yield Skipped(test.where, _UNSUPPORTED_GROUPS[kind])
        else:
            test.members = group.members | test.members
            yield _case(test, algorithm)


def _case(test: _Object, algorithm: str) -> Case:
    if test.get("xof", bool) and "xof" not in algorithm:
        algorithm = algorithm.replace("kmac", "kmacxof")
    answer, length = ("mac", "macLen") if is_mac(algorithm) else ("md", "outLen")
    message_bits = test.get("msgLen" if is_mac(algorithm) else "len", int)
    output_bits = test.get(length, int)
    message, expected = test.data("msg", message_bits), test.data(answer, output_bits)
    if message is None or expected is None:
        return Skipped(test.where, "inputs and answers are apart; use internalProjection.json")
    key_bits = test.get("keyLen", int)
    if key_bits and key_bits % 8:
        return Skipped(test.where, "a key must be whole bytes")

    if test.get("hexCustomization", bool):
        customization = test.data("customizationHex") or test.data("customization") or b""
    else:
        customization = (test.get("customization", str) or "").encode()
    return hash_case(
        test.where,
        algorithm,
        message,
        expected,
        message_bits=message_bits,
        output_bits=output_bits,
        key=test.data("key") or b"",
        function_name=(test.get("functionName", str) or "").encode(),
        customization=customization,
        valid=test.get("testPassed", bool) is not False,
    )
