"""Input and output that stay right when a descriptor is closed or non-blocking."""

import errno
import io
import os
import stat
import sys
from typing import Any

_STANDARD_NAMES = ("standard input", "standard output", "standard error")


def reserve_standard_descriptors() -> None:
    """Otherwise the next file opened would take a closed one's number, and get its traffic."""
    for descriptor in range(len(_STANDARD_NAMES)):
        try:
            os.fstat(descriptor)
        except OSError:
            # A folder can be neither read nor written, even if it is reopened as /dev/stdin.
            os.open(os.sep if os.name == "posix" else os.devnull, os.O_RDONLY)


def _wait(readable: list[int], writable: list[int]) -> None:
    import select

    select.select(readable, writable, [])


class _PatientFile(io.FileIO):
    """On a non-blocking descriptor, a plain file would take "nothing yet" for the end."""

    def readinto(self, buffer: Any) -> int:
        while (count := super().readinto(buffer)) is None:
            _wait([self.fileno()], [])
        return count


def open_input(name: str) -> io.BufferedReader:
    """`-` is standard input."""
    if name != "-":
        return io.BufferedReader(_PatientFile(name))
    if sys.__stdin__ is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return io.BufferedReader(_PatientFile(0, closefd=False))


def write_all(descriptor: int, data: bytes) -> None:
    """Unbuffered, so that an error surfaces here and not at exit."""
    remaining = memoryview(data)
    while remaining:
        try:
            remaining = remaining[os.write(descriptor, remaining) :]
        except BlockingIOError:
            _wait([], [descriptor])
        except OSError as error:
            if descriptor < len(_STANDARD_NAMES):
                error.filename = _STANDARD_NAMES[descriptor]
            raise


def status_of(file: str | int) -> os.stat_result | None:
    """Of a path or a descriptor, if it exists. `-` is standard input."""
    try:
        return os.stat(0 if file == "-" else file)  # noqa: PTH116
    except (OSError, ValueError):
        return None


def size_of(name: str) -> int | None:
    """The size of a regular file, or None for anything else."""
    status = status_of(name)
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None


def same_file(first: str | int, second: str | int) -> bool:
    """Whether both are one regular file or pipe, under whatever names."""
    one, other = status_of(first), status_of(second)
    if not (one and other and one.st_ino and os.path.samestat(one, other)):
        return False
    return stat.S_ISREG(one.st_mode) or stat.S_ISFIFO(one.st_mode)
