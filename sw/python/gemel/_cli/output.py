"""Messages, results and progress."""

import os
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .streams import write_all


def printable(text: str) -> str:
    """Keeps a file name from breaking a message's line or steering the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.filename}: {error.strerror}" if error.filename is not None else error.strerror
        )
    return str(error)


def warn(message: str) -> None:
    with suppress(OSError):  # with nowhere to complain, the exit status still tells
        write_all(2, os.fsencode(f"gemel: {printable(message)}\n"))


def write(text: str) -> None:
    write_all(1, os.fsencode(text))


def say(line: str) -> None:
    write(f"{printable(line)}\n")


class Progress:
    """A bar that appears on a terminal after a second of work. Threads may share it."""

    def __init__(self, total: int | None, unit: str = "B") -> None:
        self._bar: Any = None
        self._lock = allocate_lock()
        if os.isatty(2):
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # it needs no thread of its own
            self._bar = tqdm(total=total, unit=unit, unit_scale=unit == "B", delay=1, leave=False)

    @property
    def may_show(self) -> bool:
        return self._bar is not None

    def advance(self, amount: int) -> None:
        if self._bar is not None:
            with self._lock:
                self._bar.update(amount)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Takes the bar off its line while something else is printed."""
        with self._lock:
            if self._bar is not None and self._bar.format_dict["elapsed"] >= 1:
                self._bar.clear()
            yield

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()
