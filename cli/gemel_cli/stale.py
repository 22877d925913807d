"""Removes the last run's --junit and --json files before anything in this run can fail."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from gemel_base.errors import UsageError

# How our JSON begins, and how anybody's JUnit does. An empty file is a placeholder.
_RESULTS = re.compile(rb'\{\s*"top": .*\s*"passed": |(<\?xml[^>]*>)?\s*<testsuites?\b|\s*\Z')


def remove_results(path: Path) -> None:
    """Any other file may be an input, or the user's own, so it is refused as an output."""
    if path.suffix.lower() not in (".json", ".xml"):
        raise UsageError(f"{path}: results go into a .json or an .xml file")
    if path.exists():
        with path.open("rb") as file:
            if not _RESULTS.match(file.read(4096)):
                raise UsageError(f"{path} holds no earlier results, so it is not overwritten")
        path.unlink()


def remove_all(names: Iterable[str], folder: Path) -> None:
    """One that is refused does not keep the others."""
    problems = []
    for name in filter(str.strip, names):
        try:
            remove_results(folder / Path(name).expanduser())
        except UsageError as error:
            problems.append(error)
    if problems:
        raise problems[0]
