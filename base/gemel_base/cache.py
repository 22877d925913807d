"""The one cache: a folder of work and its result, kept under a key of all that went into them."""

import fcntl
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

from gemel_base.errors import UsageError
from gemel_base.workspace import alternatives, lock_file, private_folder, write_whole

T = TypeVar("T")

_RECORD = "result.json"
_SHARED_CODE = Path(__file__).parent


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif path.name != "__pycache__":
            # Editors keep their working files under hidden names.
            yield from _files(sorted(path.glob("[!.]*")))


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """The change time cannot be set back, so it also shows an edit that was then undone."""
    found = {path: path.stat() for path in _files(paths) if path.exists()}
    return {path: (status.st_size, status.st_ctime_ns) for path, status in found.items()}


@dataclass(frozen=True)
class Snapshot:
    """Files that a job reads where they lie, such as its own code, as they were at one moment.

    A design needs none: it carries a copy of its files.
    """

    digest: str
    paths: tuple[Path, ...] = field(repr=False)
    stamps: dict[Path, tuple[int, int]] = field(repr=False)

    @staticmethod
    def of(*paths: Path) -> "Snapshot":
        stamps, digest = _stamps(paths), hashlib.sha256()
        for path in _files(paths):
            digest.update(bytes(path) + hashlib.sha256(path.read_bytes()).digest())
        return Snapshot(digest.hexdigest(), paths, stamps)

    @staticmethod
    def of_code(*paths: Path) -> "Snapshot":
        """A flow's own files, with the code that all flows share."""
        return Snapshot.of(_SHARED_CODE, *paths)

    def require_unchanged(self) -> None:
        if changed := set(self.stamps.items()) ^ set(_stamps(self.paths).items()):
            raise UsageError(f"{min(changed)[0]} changed during the run; run it again")


@dataclass(frozen=True)
class Entry(Generic[T]):
    folder: Path
    value: T
    reused: bool


def _record(folder: Path) -> dict[str, Any]:
    try:
        record = json.loads((folder / _RECORD).read_text())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) and set(record) == {"key", "value"} else {}


@contextmanager
def cached(
    preferred: Path,
    key: Iterable[object],
    make: Callable[[Path], T],
    *,
    keep: Callable[[T], bool] = lambda _: True,
    fresh: bool = False,
) -> Iterator[Entry[T]]:
    """What `make` gives in an empty folder, now or in an earlier run with the same key.

    The key's parts count by their `repr`, and the value must be plain JSON. No other run changes
    the folder until the block ends.
    """
    parts = list(key)
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()

    def look_up() -> Entry[T] | None:
        for folder in takewhile(Path.exists, alternatives(preferred)):
            if (record := _record(folder)).get("key") == digest:
                return Entry(folder, record["value"], reused=True)
        return None

    def make_entry() -> Entry[T]:
        with private_folder(preferred) as folder:
            value = make(folder)
            for part in parts:
                if isinstance(part, Snapshot):
                    part.require_unchanged()
            if keep(value):
                write_whole(folder / _RECORD, json.dumps({"key": digest, "value": value}).encode())
        return Entry(folder, value, reused=False)

    # Runs take turns at looking and making, so a second one waits for the first one's result.
    with lock_file(preferred, "turn") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        entry = (None if fresh else look_up()) or make_entry()
        in_use = lock_file(entry.folder, "in-use")
        fcntl.flock(in_use, fcntl.LOCK_SH)
    with in_use:
        yield entry
