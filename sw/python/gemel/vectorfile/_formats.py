"""Recognises a file's format, and hands it to the one reader that takes it."""

import re
from typing import Any

from . import _acvp, _cryptopp, _rsp, _wycheproof
from ._cases import Location, Skipped, VectorFileError
from ._dialects import EVERY_NAME
from ._json import Object, parse
from ._order import from_printed_order
from ._reading import Choices, Reading, Source, suffix_of
from ._records import assignment

# With one of these suffixes, a file that holds no case is a damaged one.
_ONLY_VECTORS = (".rsp", ".req", ".fax", ".vec")
SUFFIXES = (*_ONLY_VECTORS, ".txt", ".json")
_NO_CASE = "it holds no test case in a format that Gemel reads"


def read_source(source: Source, choices: Choices) -> Reading:
    reading = Reading(source, choices)
    where, suffix = Location(source.path), suffix_of(source.path)
    if suffix == ".json" or re.match(r"\s*(\[\s*)?\{", source.text):
        _read_json(reading, parse(source))
    elif choices.answers:
        raise VectorFileError(where, "only an ACVP prompt has its answers in another file")
    else:
        reading.is_request = suffix == ".req"
        _read_lines(reading)

    if not reading.cases:
        if suffix in _ONLY_VECTORS:
            raise VectorFileError(where, _NO_CASE)
        reading.add(Skipped(where, _NO_CASE))
    if choices.byte_order == "printed":
        reading.cases = [from_printed_order(case) for case in reading.cases]
    return reading


def _read_json(reading: Reading, document: Any) -> None:
    parts = document if isinstance(document, list) else [document]
    members = {key for part in parts if isinstance(part, Object) for key in part.fields}
    has_tests = re.search('"(tcId|testGroups)"', reading.source.text, re.IGNORECASE)
    if "disposition" in members:
        reading.add(Skipped(Location(reading.source.path), "ACVP's report on a response"))
    elif isinstance(document, Object) and has_tests and _is_wycheproof(document):
        _wycheproof.read(reading, document)
    elif has_tests:
        _acvp.read(reading, document)
    elif re.search(r'"(msg|message|input|pt|plaintext)"\s*:', reading.source.text, re.IGNORECASE):
        problem = "this format is not read: JSON that is neither ACVP's nor Wycheproof's"
        raise VectorFileError(Location(reading.source.path), problem)


def _is_wycheproof(document: Object) -> bool:
    groups = document.fields.get("testgroups")
    first = groups.value[0] if groups and isinstance(groups.value, list) and groups.value else None
    has_their_groups = isinstance(first, Object) and ("type" in first or "tagsize" in first)
    return has_their_groups or bool(_wycheproof.SIGNS & document.fields.keys())


def _read_lines(reading: Reading) -> None:
    source = reading.source
    where = Location(source.path)
    lines = [line for line in source.lines if line and not line.startswith(("#", "//"))]
    assigned = [found[0].lower() for found in map(assignment, lines) if found]
    labelled = [line.partition(":")[0].strip().lower() for line in lines if ":" in line[:60]]
    names = set(assigned)

    if "after theta" in labelled or {"x1", "x25"} <= names or {"t1", "t25"} <= names:
        reading.add(Skipped(where, "a step-by-step trace"))
    elif {"algorithmtype", "test"} & set(labelled) and len(labelled) > max(len(assigned), 2):
        if reading.is_request:
            raise VectorFileError(where, "Crypto++'s format has no requests")
        _cryptopp.read(reading)
    elif other := _other_format(source, lines, names):
        raise VectorFileError(where, f"this format is not read: {other}")
    elif _is_name_equals_value(source, lines, names):
        _rsp.read(reading)


def _other_format(source: Source, lines: list[str], names: set[str]) -> str | None:
    has_named_section = any(re.match(r"\[[^=]*\d[^=]*\]$", line[:80]) for line in lines)
    if suffix_of(source.path) == ".vec" or ("in" in names and has_named_section):
        return "Botan's test vectors"
    if ("input" in names and "output" in names) or {"title", "cipher"} <= names:
        return "OpenSSL's EVP test data"
    if "message" in names and any(line.startswith('"') for line in lines):
        return "a count of messages, followed by quoted lines"
    return None


def _is_name_equals_value(source: Source, lines: list[str], names: set[str]) -> bool:
    """Even if damaged. Only what has no sign of being a vector file is taken for prose."""
    if suffix_of(source.path) in _ONLY_VECTORS or names & EVERY_NAME:
        return True
    return any(re.match(r"\w+[\s:=]+[0-9a-fA-F]{16}", line) for line in lines)
