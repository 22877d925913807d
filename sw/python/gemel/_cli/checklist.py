"""The lines of a checksum list, in the two styles of GNU coreutils and those of OpenSSL."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from .streams import open_input

_MAX_LINE_BYTES = 4 << 20
_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r"}
_ESCAPING = str.maketrans(_ESCAPES)
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_BYTE = "[0-9a-fA-F]{2}"
_HEX = f"(?P<digest>(?:{_BYTE})+|{_BYTE}(?::{_BYTE})+)"
_TAGGED = re.compile(rf"(?P<label>[\w-]+) ?\((?P<name>.+)\) ?= ?{_HEX}\s*")
_PLAIN = re.compile(rf"{_HEX}[ \t][ *]?(?P<name>.+)")


class Entry(NamedTuple):
    name: str
    digest: bytes
    label: str = ""  # the algorithm's name, in a BSD-style line


def _escaped(name: str) -> tuple[str, str]:
    """The mark that starts the line, and the name as it is written there."""
    if name.isprintable() and "\\" not in name:
        return "", name
    written = name.translate(_ESCAPING)
    return "\\" if written != name else "", written


def format_line(entry: Entry, *, binary: bool = False, zero: bool = False) -> str:
    mark, name = ("", entry.name) if zero else _escaped(entry.name)
    end = "\0" if zero else "\n"
    if entry.label:
        return f"{mark}{entry.label} ({name}) = {entry.digest.hex()}{end}"
    return f"{mark}{entry.digest.hex()} {'*' if binary else ' '}{name}{end}"


def verdict_line(name: str, verdict: str) -> str:
    shown = "".join(_escaped(name)) if "\n" in name else name
    return f"{shown}: {verdict}\n"


def list_lines(name: str) -> Iterator[tuple[int, str]]:
    """Numbered, without endings, indents, a byte-order mark, blank lines or comments."""
    with open_input(name) as stream:
        for number, raw in enumerate(iter(lambda: stream.readline(_MAX_LINE_BYTES), b""), start=1):
            if number == 1 and raw.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise ValueError(f"{name}: the list is UTF-16; save it as UTF-8")
            if len(raw) == _MAX_LINE_BYTES:
                raise ValueError(f"{name}: {number}: the line is too long for a checksum list")
            line = os.fsdecode(raw).removesuffix("\n").removesuffix("\r").lstrip("\ufeff \t")
            if line.strip() and not line.startswith("#"):
                yield number, line


def parse_line(line: str) -> Entry | None:
    """None if the line is improperly formatted."""
    is_escaped = line.startswith("\\")
    line = line.removeprefix("\\")
    found = _PLAIN.fullmatch(line) or _TAGGED.fullmatch(line)
    if not found or "\0" in line:
        return None
    name = found["name"]
    if is_escaped:
        try:
            name = re.sub(r"\\.?", lambda escape: _UNESCAPES[escape[0]], name)
        except KeyError:
            return None
    digest = bytes.fromhex(found["digest"].replace(":", ""))
    return Entry(name, digest, found.groupdict().get("label", ""))
