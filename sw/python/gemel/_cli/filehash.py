"""Hashes files side by side, in order, in constant memory."""

import io
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from .._engine import Engine, Hasher
from .output import Progress
from .streams import open_input, size_of

_MAX_DEFAULT_JOBS = 12  # each holds two chunks
_SMALL_FILE_BYTES = 1 << 16  # below this, handing a file to a thread costs more than it saves


class Job(NamedTuple):
    name: str
    start: Callable[[], Hasher]


def _chunks(stream: io.BufferedReader, size: int) -> Iterator[bytes | memoryview]:
    """Each chunk is valid until the next is asked for, and is hashed while that one is read."""
    chunk: bytes | memoryview = stream.read(min(size, _SMALL_FILE_BYTES))
    if len(chunk) < _SMALL_FILE_BYTES or not stream.seekable():
        while chunk:
            yield chunk
            chunk = stream.read1(size)
        return
    spare, filling = (memoryview(bytearray(size)) for _ in range(2))
    with ThreadPoolExecutor(1) as reader:
        while chunk:
            read = reader.submit(stream.readinto, filling)
            yield chunk
            chunk = filling[: read.result()]
            spare, filling = filling, spare


class _FileHasher:
    def __init__(self, engine: Engine, jobs: int | None, progress: Progress) -> None:
        self._engine = engine
        self._progress = progress
        self._stopping = threading.Event()
        default = min(os.cpu_count() or 1, _MAX_DEFAULT_JOBS)
        self._threads = (jobs or default) if engine.is_local else 1

    def digests(self, jobs: Iterable[Job]) -> Generator[bytes | OSError, None, None]:
        pending: deque[Job | Future[bytes | OSError]] = deque()
        with ThreadPoolExecutor(self._threads) as pool:
            try:
                for job in jobs:
                    pending.append(pool.submit(self._digest, job) if self._is_bulk(job) else job)
                    if len(pending) > 4 * self._threads:
                        yield self._result(pending.popleft())
                while pending:
                    yield self._result(pending.popleft())
            finally:
                self._stopping.set()

    def _is_bulk(self, job: Job) -> bool:
        # Pipes and standard input stay in the main thread: in order, and open to Ctrl-C.
        is_large = job.name != "-" and (size_of(job.name) or 0) > _SMALL_FILE_BYTES
        return self._threads > 1 and is_large

    def _result(self, work: "Job | Future[bytes | OSError]") -> bytes | OSError:
        return self._digest(work) if isinstance(work, Job) else work.result()

    def _digest(self, job: Job) -> bytes | OSError:
        try:
            with open_input(job.name) as stream:
                hasher = job.start()
                for chunk in _chunks(stream, self._engine.read_bytes):
                    if self._stopping.is_set():
                        raise InterruptedError
                    hasher.update(chunk)
                    self._progress.advance(len(chunk))
        except OSError as error:
            error.filename = job.name
            return error
        return hasher.digest()


def hash_files(jobs: list[Job], engine: Engine, threads: int | None) -> Iterator[bytes | OSError]:
    """For each job in turn, its digest or why its file could not be read.

    The caller may print between results: the progress bar is out of the way.
    """
    progress = Progress(sum(size_of(job.name) or 0 for job in jobs) or None)
    with progress, closing(_FileHasher(engine, threads, progress).digests(jobs)) as digests:
        for digest in digests:
            with progress.hidden():
                yield digest
