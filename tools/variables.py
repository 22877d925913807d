"""Make's variables, which reach Python through the environment."""

import os
import shlex
from pathlib import Path

from tools.command import UsageError


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def integer(name: str, default: int, least: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit()) or len(value) > 18 or int(value) < least:
        raise UsageError(f"{name} must be a whole number from {least}, not {value!r}")
    return int(value)


def switch(name: str) -> bool:
    if text(name) not in ("", "0", "1"):
        raise UsageError(f"{name} must be 0 or 1, not {text(name)!r}")
    return text(name) == "1"


def files(name: str) -> list[Path]:
    """One file's name as it stands, or else a list that is quoted as for a shell."""
    try:
        names = [text(name)] if Path(text(name)).is_file() else shlex.split(text(name))
    except ValueError as error:
        raise UsageError(f"{name} is not a list of files: {error}") from None
    return [Path(file).expanduser() for file in names]


def jobs() -> int:
    return integer("JOBS", len(os.sched_getaffinity(0)), least=1)
