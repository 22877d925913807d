"""Removes the last run's --junit and --json files before anything in this run can fail.

Make runs this file on the system's Python, which may be old: `stale.py FOLDER FILE ...`.
"""

from __future__ import annotations

import re
import sys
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


if __name__ == "__main__":
    for name in filter(str.strip, sys.argv[2:]):
        try:
            remove_results(Path(sys.argv[1]) / Path(name).expanduser())
        except (UsageError, OSError):
            continue  # the command says so
