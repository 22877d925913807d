"""A record's fields. Each must be read for some purpose, so none can be ignored by accident."""

from collections.abc import Container
from pathlib import Path
from typing import Any, NamedTuple

from ._cases import Location, VectorFileError, shortened

_SPACES = dict.fromkeys(map(ord, " \t\xa0"))


class Field(NamedTuple):
    name: str  # as the file spells it
    value: Any
    path: Path
    line: int
    label: str = ""

    @property
    def where(self) -> Location:
        return Location(self.path, self.line, self.line, self.label)

    def error(self, problem: str) -> VectorFileError:
        return VectorFileError(self.where, f"{shortened(self.name)} {problem}")

    def from_hex(self, text: str) -> bytes:
        try:
            return bytes.fromhex(text.translate(_SPACES).lower().removeprefix("0x"))
        except ValueError:
            raise self.error("is not hex, two digits a byte") from None

    def from_text(self, text: str) -> bytes:
        try:
            return text.encode()
        except UnicodeEncodeError:
            raise self.error("is not UTF-8; save the file as UTF-8, or write it in hex") from None


class Fields:
    def __init__(self, where: Location, fields: dict[str, Field]) -> None:
        self.where = where
        self.fields = fields
        self._read: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def take(self, key: str) -> Field | None:
        self._read.add(key)
        return self.fields.get(key)

    def pass_over(self, *keys: str) -> None:
        """For fields that only describe."""
        self._read.update(keys)

    def require_known(self, keys: Container[str], dialect: str) -> None:
        for key, field in self.fields.items():
            if key not in keys:
                raise field.error(f"is not a field of {dialect}")

    def require_all_read(self, purpose: str) -> None:
        for key, field in self.fields.items():
            if key not in self._read:
                raise field.error(f"does not apply to {purpose}")

    def missing(self, name: str) -> VectorFileError:
        return VectorFileError(self.where, f"the case has no {name}")
