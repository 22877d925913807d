"""Hashes files side by side, in order, in constant memory."""

import io
import mmap
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from typing import NamedTuple

from .._engine import Engine, Hasher
from .._kt import Tree
from .output import Progress
from .streams import open_input, size_of
from .threads import Pool
from .treehash import spread

_MAX_DEFAULT_JOBS = 12  # each holds two chunks
_SMALL_FILE_BYTES = 1 << 16  # below this, handing a file to a thread costs more than it saves
_CACHED_BYTES = 1 << 19  # stay in a core's cache between being read and being hashed
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class Job(NamedTuple):
    name: str
    start: Callable[[], Hasher]


def _usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(stream: io.BufferedReader, size: int, ahead: bool) -> Iterator[bytes | memoryview]:
    """Each chunk is valid until the next is asked for. With `ahead`, a thread reads that one."""
    chunk: bytes | memoryview = stream.read(min(size, _SMALL_FILE_BYTES))
    if len(chunk) < _SMALL_FILE_BYTES or not stream.seekable():
        while chunk:
            yield chunk
            chunk = stream.read1(size)
        return
    if not ahead:
        buffer = memoryview(mmap.mmap(-1, min(size, _CACHED_BYTES)))  # aligned, so quicker to fill
        while chunk:
            yield chunk
            chunk = buffer[: stream.readinto(buffer)]
        return
    spare, filling = (memoryview(bytearray(size)) for _ in range(2))
    with Pool(1) as reader:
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
        default = min(_usable_cpus(), _MAX_DEFAULT_JOBS)
        self._reads_ahead = default > 1
        self._threads = (jobs or default) if engine.is_local else 1

    def digests(
        self, jobs: Iterable[Job], sizes: Iterable[int | None]
    ) -> Generator[bytes | OSError, None, None]:
        """A size is None unless the file is a regular one."""
        pending: deque[tuple[Job, int | None] | Future[bytes | OSError]] = deque()
        with Pool(self._threads) as pool:
            try:
                for work in zip(jobs, sizes):
                    if self._is_bulk(*work):
                        pending.append(pool.submit(self._digest, *work))
                    elif pending:
                        pending.append(work)
                    else:
                        yield self._digest(*work)
                    if len(pending) > 4 * self._threads:
                        yield self._result(pending.popleft())
                        while pending and isinstance(pending[0], tuple):
                            yield self._result(pending.popleft())
                while pending:
                    yield self._result(pending.popleft())
            finally:
                self._stopping.set()

    def _is_bulk(self, job: Job, size: int | None) -> bool:
        # Pipes and standard input stay in the main thread: in order, and open to Ctrl-C.
        return (size or 0) > _SMALL_FILE_BYTES and job.name != "-" and self._threads > 1

    def _result(self, work: "tuple[Job, int | None] | Future[bytes | OSError]") -> bytes | OSError:
        return self._digest(*work) if isinstance(work, tuple) else work.result()

    def _digest(self, job: Job, size: int | None) -> bytes | OSError:
        is_small = size is not None and size <= _SMALL_FILE_BYTES and job.name != "-"
        try:
            if is_small and self._engine.is_local:
                return self._digest_small(job)
            return self._digest_stream(job, size or 0)
        except OSError as error:
            error.filename = job.name
            return error

    def _digest_small(self, job: Job) -> bytes:
        """Setting up a buffered stream would take longer than all the rest."""
        descriptor = os.open(job.name, _READ_ONLY)
        try:
            hasher = job.start()
            while chunk := os.read(descriptor, _SMALL_FILE_BYTES):
                hasher.update(chunk)
                self._progress.advance(len(chunk))
        finally:
            os.close(descriptor)
        return hasher.digest()

    def _digest_stream(self, job: Job, size: int) -> bytes:
        with open_input(job.name) as stream:
            hasher = job.start()
            if isinstance(hasher, Tree):
                with closing(spread(hasher, stream, size, self._threads)) as lengths:
                    for length in lengths:
                        self._advance(length)
            for chunk in _chunks(stream, self._engine.read_bytes, self._reads_ahead):
                hasher.update(chunk)
                self._advance(len(chunk))
        return hasher.digest()

    def _advance(self, length: int) -> None:
        if self._stopping.is_set():
            raise InterruptedError
        self._progress.advance(length)


def hash_files(jobs: list[Job], engine: Engine, threads: int | None) -> Iterator[bytes | OSError]:
    """For each job in turn, its digest or why its file could not be read.

    The caller may print between results: the progress bar is out of the way.
    """
    sizes = [size_of(job.name) for job in jobs]
    progress = Progress(sum(filter(None, sizes)) or None)
    with progress, closing(_FileHasher(engine, threads, progress).digests(jobs, sizes)) as digests:
        if not progress.may_show:
            yield from digests
        for digest in digests:
            with progress.hidden():
                yield digest
