"""Ends a command together with every process that it started."""

import os
import signal
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn


def _children(parent: int) -> Iterator[int]:
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            if int(status.read_bytes().rpartition(b")")[2].split()[1]) == parent:
                yield int(status.parent.name)


def _frozen_below(parent: int) -> Iterator[int]:
    """Each is stopped before its own children are looked for, so that it starts no more."""
    for child in _children(parent):
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGSTOP)
            yield child
            yield from _frozen_below(child)


def _end_all(number: int, _: object) -> NoReturn:
    frozen = [str(pid) for pid in _frozen_below(os.getpid())]
    # A shell kills them, because our threads would answer each death by starting the next job.
    script = f'kill -KILL "$@" 2>/dev/null; exit {128 + number}'
    os.execv("/bin/sh", ["sh", "-c", script, "sh", *frozen])


def end_children_on_signals() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _end_all)
