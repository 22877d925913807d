"""Reads TOML strictly: a key that is unknown, missing or of the wrong type is an error."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from gemel_base.errors import UsageError, unknown

_NOUNS = {str: "a string", int: "a whole number", bool: "true or false", dict: "a table"}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UsageError(f"{path}: {error}") from None


def _is(value: object, kind: Any) -> bool:
    if isinstance(kind, UnionType):
        return any(_is(value, choice) for choice in get_args(kind))
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is(item, *get_args(kind)) for item in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(_is(v, get_args(kind)[1]) for v in value.values())
    return type(value) is kind


def _noun(kind: Any) -> str:
    if isinstance(kind, UnionType):
        return " or ".join(map(_noun, get_args(kind)))
    if container := get_origin(kind):
        whole = "a list" if container is list else "a table"
        return f"{whole} in which each entry is {_noun(get_args(kind)[-1])}"
    return _NOUNS[kind]


def check_table(
    table: object, where: str, kinds: Mapping[str, Any], required: Collection[str] = ()
) -> dict[str, Any]:
    """`kinds` gives each key's type, written as an annotation such as `list[str]`."""
    if not isinstance(table, dict):
        raise UsageError(f"{where} must be a table")
    for key, value in table.items():
        if key not in kinds:
            raise unknown("key", key, kinds, where)
        if not _is(value, kinds[key]):
            raise UsageError(f"{where}: {key} must be {_noun(kinds[key])}")
    for key in required:
        if key not in table:
            raise UsageError(f"{where}: {key} is missing; it must be {_noun(kinds[key])}")
    return table
