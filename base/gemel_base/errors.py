"""How bad input is refused. Make runs this file on the system's Python, which may be old."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


class UsageError(Exception):
    """Something that the user can put right. The message is one line and names the cause."""


def unknown(what: str, name: str, known: Iterable[str], where: str = "") -> UsageError:
    """The error for a name that is not one of `known`, with the nearest one that is."""
    spellings = {choice.lower(): choice for choice in known}
    message = f"{where}: " if where else ""
    message += f"unknown {what} {name!r}; "
    for nearest in difflib.get_close_matches(name.lower(), spellings, n=1):
        message += f"did you mean {spellings[nearest]}? Otherwise "
    if not spellings:
        return UsageError(message + "there are none")
    return UsageError(f"{message}choose from {', '.join(spellings.values())}")
