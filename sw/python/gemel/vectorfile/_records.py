"""Splits a `Name = value` file into records. Every line is accounted for, or is an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ._cases import Location, VectorFileError
from ._dialects import EVERY_NAME, Dialect
from ._fields import Field
from ._reading import Reading

_NAME = re.compile(r"[A-Za-z][\w ()-]{0,59}")
_VERDICT = re.compile(r"(in)?valid\s*(\(\s*\d+\s*\))?", re.IGNORECASE)
_MAX_SECTION_CHARACTERS = 1000
_SETTINGS = {"algorithm", "digest length"}
_INPUTS = {"message", "text", "plaintext", "ciphertext"}
_ANSWERS = {"answer", "verdict", "plaintext", "ciphertext"}


def is_placeholder(value: str) -> bool:
    """What a request may have in place of its answer."""
    return bool(value) and not value.strip("?")


def assignment(line: str) -> tuple[str, str] | None:
    name, equals, value = line.partition("=")
    return (name.strip(), value.strip()) if equals and _NAME.fullmatch(name.strip()) else None


def looks_like_data(line: str) -> bool:
    """Tells a damaged field from a title."""
    words = line.replace(":", " ").split(maxsplit=2)
    has_a_name = len(words) in (1, 2) and words[0].lower() in EVERY_NAME
    return has_a_name or re.search(r"[0-9a-fA-F]{16}", line) is not None


class _Line(NamedTuple):
    """A field, with what stands between it and the field before."""

    role: str
    field: Field
    comments: tuple[tuple[int, str], ...]
    sections: tuple[Field, ...]
    gap: int  # the longest run of blank lines


@dataclass
class Record:
    lines: dict[str, _Line] = field(default_factory=dict)  # by role

    @property
    def where(self) -> Location:
        fields = [line.field for line in self.lines.values()]
        return Location(fields[0].path, fields[0].line, fields[-1].line)

    @property
    def fields(self) -> dict[str, Field]:
        return {role: line.field for role, line in self.lines.items()}

    @property
    def sections(self) -> list[Field]:
        """Those that begin here."""
        return [section for line in self.lines.values() for section in line.sections]

    def comments(self) -> tuple[list[tuple[int, str]], list[tuple[int, str]]]:
        """Those above the record, and those inside it."""
        first, *rest = self.lines.values()
        return list(first.comments), [comment for line in rest for comment in line.comments]

    def has(self, role: str) -> bool:
        return role in self.lines and not is_placeholder(self.lines[role].field.value)

    def is_answered(self) -> bool:
        return self.has("answer") or (self.has("plaintext") and self.has("ciphertext"))

    def is_only_settings(self) -> bool:
        return self.lines.keys() <= _SETTINGS


def _lines(reading: Reading, dialect: Dialect) -> Iterator[_Line]:
    path = reading.source.path
    comments: list[tuple[int, str]] = []
    sections: list[Field] = []
    in_header, blanks, gap = True, 0, 0
    for number, text in enumerate(reading.source.lines, start=1):
        blanks = 0 if text else blanks + 1
        gap = max(gap, blanks)
        if not text:
            continue
        if text.startswith(("#", "//")):
            comments.append((number, text))
        elif text[0] == "[" and text[-1] == "]" and len(text) <= _MAX_SECTION_CHARACTERS:
            name, _, value = text[1:-1].partition("=")
            sections.append(Field(name.strip(), value.strip(), path, number))
        elif found := ("Result", text) if _VERDICT.fullmatch(text) else assignment(text):
            role = dialect.roles.get(found[0].lower(), f"unknown {found[0].lower()}")
            yield _Line(role, Field(*found, path, number), tuple(comments), tuple(sections), gap)
            comments, sections, in_header, gap = [], [], False, 0
        elif in_header and not looks_like_data(text):
            comments.append((number, text))
        else:
            raise VectorFileError(Location(path, number), "expected 'Name = value'")


def _paragraphs(reading: Reading, dialect: Dialect) -> Iterator[list[_Line]]:
    """Only a gap wider than the narrowest counts, so a double-spaced file reads the same."""
    spacing = min((line.gap for line in islice(_lines(reading, dialect), 1, None)), default=0)
    paragraph: list[_Line] = []
    for line in _lines(reading, dialect):
        if paragraph and (line.gap > spacing or line.sections):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _split_at_repeats(paragraph: list[_Line], is_request: bool) -> list[Record]:
    found = [Record()]
    for line in paragraph:
        last = found[-1]
        if line.role in last.lines:
            found.append(Record())
            # A setting at the end of one record was meant for the next.
            role = next(reversed(last.lines))
            if role in _SETTINGS and role != line.role and not last.is_only_settings():
                found[-1].lines[role] = last.lines.pop(role)
        found[-1].lines[line.role] = line

    shapes = {frozenset(record.lines.keys() - _SETTINGS - {"seed"}) for record in found}
    if is_request and len(shapes) > 1:
        problem = "it is not clear where this case begins; put blank lines between cases"
        raise VectorFileError(found[1].where, problem)
    return found


def _continues(record: Record, part: Record, is_request: bool) -> bool:
    """Whether the gap between them is a stray one, inside a case."""
    roles = part.lines.keys()
    if roles & record.lines.keys() or (part.sections and not record.is_only_settings()):
        return False
    if record.is_answered():
        return roles == {"verdict"}
    if not record.lines.keys() & _INPUTS:
        return True
    return roles <= _ANSWERS if is_request else not part.is_only_settings()


def records(reading: Reading, dialect: Dialect) -> Iterator[Record]:
    held: list[Record] = []  # the next paragraph may yet add to the last of these
    for paragraph in _paragraphs(reading, dialect):
        found = _split_at_repeats(paragraph, reading.is_request)
        if held and _continues(held[-1], found[0], reading.is_request):
            found[0].lines = held.pop().lines | found[0].lines
        yield from held
        held = found
    yield from held
