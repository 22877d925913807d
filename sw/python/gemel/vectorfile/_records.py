"""Splits a `Name = value` file into its header and records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ._build import from_hex
from ._cases import MAX_VALUE_BYTES, Location, VectorFileError

ANSWER_FIELDS = ("MD", "Output", "Out", "Squeezed", "Mac", "T")

_FIELD = re.compile(r"([A-Za-z][\w ()]*?)\s*=\s*(.*)")
_VERDICTS = {"valid": "P", "invalid": "F"}


@dataclass
class Record:
    """One case's fields, under lower-case names, with the `[sections]` in force above it."""

    path: Path
    sections: dict[str, tuple[int, str]]
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)

    @property
    def where(self) -> Location:
        lines = [line for line, _ in self.fields.values()]
        return Location(self.path, min(lines), max(lines))

    def _find(self, names: tuple[str, ...]) -> tuple[Location, str, str] | None:
        for scope in (self.fields, self.sections):
            for name in names:
                line, value = scope.get(name.lower(), (0, "?"))
                if value != "?":  # what a request has in place of its answer
                    return Location(self.path, line), name, value
        return None

    def has(self, *names: str) -> bool:
        return self._find(names) is not None

    def text(self, *names: str) -> str | None:
        found = self._find(names)
        return found[2] if found else None

    def number(self, *names: str) -> int | None:
        if not (found := self._find(names)):
            return None
        where, name, value = found
        if not re.fullmatch("[0-9]{1,18}", value):
            raise VectorFileError(where, f"{name} is not a whole number")
        return int(value)

    def data(self, *names: str) -> bytes | None:
        """Hex, "quoted text", or RFC 9861's `ptn:LENGTH`."""
        if not (found := self._find(names)):
            return None
        where, name, value = found
        if quoted := re.fullmatch('"(.*)"', value):
            return quoted[1].encode()
        if pattern := re.fullmatch("ptn:([0-9]{1,18})", value, re.IGNORECASE):
            length = int(pattern[1])
            if length > MAX_VALUE_BYTES:
                raise VectorFileError(where, f"{name} is over {MAX_VALUE_BYTES >> 20} MiB")
            return (bytes(range(251)) * (length // 251 + 1))[:length]
        return from_hex(where, name, value)

    def required(self, *names: str) -> bytes:
        value = self.data(*names)
        if value is None:
            raise VectorFileError(self.where, f"the case has no {names[0]}")
        return value

    def is_answered(self) -> bool:
        return self.has(*ANSWER_FIELDS) or (
            self.has("PT", "Plaintext") and self.has("CT", "Ciphertext")
        )


def header(text: str) -> list[str]:
    """The comments and titles above the first field."""
    lines = []
    for line in map(str.strip, text.split("\n")):
        if _FIELD.fullmatch(line):
            break
        lines.append(line)
    return lines


def records(path: Path, text: str) -> Iterator[Record]:
    """A record ends where one of its names repeats, or at a gap after its answer.

    Blank lines alone do not end one, so that a file reads the same with any spacing.
    """
    sections: dict[str, tuple[int, str]] = {}
    record = Record(path, {})
    in_header, after_gap, after_section = True, False, False

    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.lower() in _VERDICTS:
            line = f"Result = {_VERDICTS[line.lower()]}"
        if not line or line.startswith(("#", "//")):
            after_gap = True
        elif section := re.fullmatch(r"\[(.*)\]", line):
            name, _, value = (part.strip() for part in section[1].lower().partition("="))
            if name in ("encrypt", "decrypt"):
                name, value = "direction", name
            sections[name] = (number, value)
            after_section = True
        elif assignment := _FIELD.fullmatch(line):
            name = assignment[1].lower()
            finished = after_gap and record.is_answered() and name != "result"
            if not record.fields or name in record.fields or after_section or finished:
                if record.fields:
                    yield record
                record = Record(path, dict(sections))
            record.fields[name] = (number, assignment[2])
            in_header = after_gap = after_section = False
        elif not in_header:
            raise VectorFileError(Location(path, number), "expected 'Name = value'")

    if record.fields:
        yield record
