"""Spreads one long file over threads, for the hashes that are trees."""

import io
import os
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from itertools import islice

from .._abi import KT_CHUNK_BYTES
from .._kt import Tree
from .threads import Pool

_PIECE_BYTES = 32 * KT_CHUNK_BYTES  # stays in a core's cache between being read and being hashed
_TASK_BYTES = 8 * _PIECE_BYTES


class _Reader(threading.local):
    """Has a buffer for each thread."""

    def __init__(self, tree: Tree, descriptor: int) -> None:
        self._tree, self._descriptor, self._piece = tree, descriptor, bytearray(_PIECE_BYTES)

    def leaves(self, start: int) -> bytes | None:
        """Of one task, or None if the file has become shorter."""
        values = b""
        for offset in range(start, start + _TASK_BYTES, _PIECE_BYTES):
            if os.preadv(self._descriptor, [self._piece], offset) < _PIECE_BYTES:
                return None
            values += self._tree.leaves(self._piece)
        return values


def spread(
    tree: Tree, stream: io.BufferedReader, size: int, threads: int
) -> Generator[int, None, None]:
    """Gives a new tree most of a regular file, and leaves the stream at the rest.

    Each thread reads what it hashes. This yields the length of each part as it is done.
    """
    if threads == 1 or size < 2 * _TASK_BYTES or not hasattr(os, "preadv"):
        return
    tree.update(first := stream.read(KT_CHUNK_BYTES))
    yield len(first)
    if len(first) < KT_CHUNK_BYTES:
        return
    position = stream.tell()
    offsets = range(position, size - _TASK_BYTES + 1, _TASK_BYTES)
    reader = _Reader(tree, stream.fileno())
    with Pool(threads) as pool:
        tasks = (pool.submit(reader.leaves, offset) for offset in offsets)
        pending: deque[Future[bytes | None]] = deque(islice(tasks, 4 * threads))
        while pending and (values := pending.popleft().result()):
            pending.extend(islice(tasks, 1))
            tree.update_leaves(values)
            position += _TASK_BYTES
            yield _TASK_BYTES
    stream.seek(position)
