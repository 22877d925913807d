"""Messages, progress, and files that appear whole or not at all."""

import io
import os
import stat
import sys
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO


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
    print(f"gemel: {printable(message)}", file=sys.stderr)


def write(data: bytes | str) -> None:
    """To standard output, unbuffered, so that an error surfaces here and not at exit."""
    remaining = memoryview(os.fsencode(data))
    while remaining:
        remaining = remaining[os.write(1, remaining) :]


def say(line: str) -> None:
    write(f"{printable(line)}\n")


def open_input(name: str) -> io.BufferedReader:
    """`-` is standard input."""
    return open(0 if name == "-" else name, "rb", closefd=name != "-")


def size_of(name: str) -> int | None:
    """The size of a regular file, or None for anything else."""
    try:
        status = os.stat(0 if name == "-" else name)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


class Progress:
    """A bar that appears on a terminal after a second of work. Threads may share it."""

    def __init__(self, total: int | None, unit: str = "B") -> None:
        self._bar: Any = None
        self._lock = allocate_lock()
        if sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, unit=unit, unit_scale=unit == "B", delay=1, leave=False)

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


@contextmanager
def open_output(name: str) -> Iterator[BinaryIO]:
    """A regular file is replaced only when the block ends well. `-` is standard output."""
    from pathlib import Path

    if name == "-" or (Path(name).exists() and not Path(name).is_file()):
        with open(1 if name == "-" else name, "wb", closefd=name != "-") as stream:
            yield stream
        return

    target = Path(name).resolve()
    partial = target.with_name(f".gemel-{os.urandom(8).hex()}")
    try:
        stream = partial.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    try:
        with stream:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
