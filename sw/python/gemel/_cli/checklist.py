"""The lines of a checksum list, in the two styles of GNU coreutils."""

import re
from typing import NamedTuple

from .._names import HashName, parse_hash

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_HEX = r"(?P<digest>(?:[0-9a-fA-F]{2})+)"
_TAGGED = re.compile(rf"(?P<algorithm>[\w-]+) ?\((?P<name>.+)\) ?= ?{_HEX}\s*")
_PLAIN = re.compile(rf"{_HEX}[ \t][ *]?(?P<name>.+)")


class Entry(NamedTuple):
    name: str
    algorithm: HashName
    digest: bytes


def escaped(name: str) -> tuple[str, str]:
    """The mark that starts the line, and the name as it is written there."""
    written = name.translate(str.maketrans(_ESCAPES))
    return "\\" if written != name else "", written


def format_line(entry: Entry, *, tag: bool, binary: bool, zero: bool) -> str:
    mark, name = ("", entry.name) if zero else escaped(entry.name)
    end = "\0" if zero else "\n"
    if tag:
        return f"{mark}{entry.algorithm.name.upper()} ({name}) = {entry.digest.hex()}{end}"
    return f"{mark}{entry.digest.hex()} {'*' if binary else ' '}{name}{end}"


def cleaned(line: str) -> str:
    """Without its ending, indent or byte-order mark. Empty for a blank line or a comment."""
    line = line.removesuffix("\n").removesuffix("\r").lstrip("\ufeff \t")
    return "" if line.startswith("#") or line.isspace() else line


def parse_line(line: str, untagged: HashName) -> Entry | None:
    """None if the line is improperly formatted."""
    is_escaped = line.startswith("\\")
    line = line.removeprefix("\\")
    found = _PLAIN.fullmatch(line) or _TAGGED.fullmatch(line)
    if not found or "\0" in line:
        return None
    name, digest = found["name"], bytes.fromhex(found["digest"])
    try:
        algorithm = parse_hash(found["algorithm"]) if found.re is _TAGGED else untagged
        if is_escaped:
            name = re.sub(r"\\.?", lambda escape: _UNESCAPES[escape[0]], name)
    except (ValueError, KeyError):
        return None
    if algorithm.digest_bits and len(digest) != (algorithm.digest_bits + 7) // 8:
        return None
    return Entry(name, algorithm, digest)
