"""Where Gemel's own files are, and where a run may write."""

import fcntl
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO

# An installed kit has the sources and the tool fetcher beside its packages.
_DATA = Path(__file__).resolve().parents[1] / "gemel_data"
IS_INSTALLED = _DATA.exists()
ROOT = _DATA if IS_INSTALLED else _DATA.parents[1]


@dataclass(frozen=True)
class Workspace:
    build: Path  # absolute, so that it means the same to a job on another machine

    @property
    def reports(self) -> Path:
        return self.build / "reports"


def lock_file(folder: Path, purpose: str) -> IO[str]:
    """It lies beside the folder, so that emptying the folder leaves it alone."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    return folder.with_name(f".{folder.name}.{purpose}").open("a+")


def alternatives(folder: Path) -> Iterator[Path]:
    """The folder, and then those that stand in for it while another run has it."""
    yield folder
    for number in count(2):
        yield folder.with_name(f"{folder.name}~{number}")


@contextmanager
def private_folder(preferred: Path) -> Iterator[Path]:
    """An empty folder that no other run touches until the block ends. Its files stay afterwards."""
    for folder in alternatives(preferred):
        with lock_file(folder, "in-use") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            yield folder
            return


def write_whole(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
