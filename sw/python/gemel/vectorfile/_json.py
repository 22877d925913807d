"""JSON whose members know their lines, and are checked as they are read."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from ._cases import Location, VectorFileError
from ._fields import Field, Fields
from ._reading import MAX_LINES, Source

_T = TypeVar("_T")
_KINDS: dict[type, str] = {
    int: "a whole number",
    str: "a string",
    bool: "true or false",
    list: "a list",
}
# A string, with its colon if it is a name; or a brace.
_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[{}]')


class Object(Fields):
    """Its keys are the members' names in lower case. A null member counts as absent."""

    def get(self, name: str, kind: type[_T]) -> _T | None:
        if not (field := self.take(name.lower())):
            return None
        value: _T = field.value
        if type(value) is not kind or (isinstance(value, int) and value < 0):
            raise field.error(f"must be {_KINDS.get(kind, 'an object')}")
        return value

    def require(self, name: str, kind: type[_T]) -> _T:
        value = self.get(name, kind)
        if value is None:
            raise VectorFileError(self.where, f"{name} is missing")
        return value

    def data(self, name: str) -> bytes | None:
        digits = self.get(name, str)
        return None if digits is None else self.fields[name.lower()].from_hex(digits)

    def required_data(self, name: str) -> bytes:
        digits = self.require(name, str)
        return self.fields[name.lower()].from_hex(digits)

    def text(self, name: str) -> bytes:
        text = self.get(name, str)
        return self.fields[name.lower()].from_text(text) if text else b""

    def objects(self, name: str) -> list["Object"]:
        items = self.require(name, list)
        if not items or not all(isinstance(item, Object) for item in items):
            raise self.fields[name.lower()].error("must be a list of one or more objects")
        return items


def names(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


def _places(text: str) -> Iterator[tuple[int, list[int]]]:
    """The line of each object and of its members, in the order in which the objects close."""
    open_objects: list[tuple[int, list[int]]] = []
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", position, token.start())
        position = token.start()
        if token[1]:
            open_objects[-1][1].append(line)
        elif text[position] == "{":
            open_objects.append((line, []))
        elif text[position] == "}":
            yield open_objects.pop()


def parse(source: Source) -> Any:
    path, text = source.path, source.text
    if sum(map(text.count, ",[{\\")) > MAX_LINES:
        raise VectorFileError(Location(path), f"more than {MAX_LINES} JSON values")
    places = _places(text)

    def build(pairs: list[tuple[str, Any]]) -> Object:
        start, lines = next(places)
        numbers = (value for name, value in pairs if name.lower() == "tcid")
        label = next((f"tcId {number}" for number in numbers if type(number) is int), "")
        members: dict[str, Field] = {}
        for (name, value), line in zip(pairs, lines):
            field = Field(name, value, path, line, label)
            if members.setdefault(name.lower(), field) is not field:
                raise field.error("is given twice")
        present = {key: field for key, field in members.items() if field.value is not None}
        return Object(Location(path, start, label=label), present)

    try:
        return json.loads(text, object_pairs_hook=build)
    except VectorFileError:
        raise
    except json.JSONDecodeError as error:
        problem = f"not JSON: {error.msg}"
        raise VectorFileError(Location(path, error.lineno), problem) from None
    except (RecursionError, ValueError):
        problem = "the JSON is too deep, or a number too long"
        raise VectorFileError(Location(path), problem) from None
