"""A pool that makes do with the threads that the system will give it, even none."""

import mmap
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

T = TypeVar("T")

# Under a limit on address space, threads would take all of it and leave none for the work. Python
# then waits for ever on one that has a stack but no memory to start in.
_SPARE_BYTES = 1 << 28
_starting = Lock()


def _settle(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)


class Pool:
    """ThreadPoolExecutor raises if a thread cannot start, and may yet run the task later."""

    def __init__(self, most_threads: int) -> None:
        self._most_threads = most_threads
        self._threads: list[Thread] = []
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        task = partial(_settle, future, partial(function, *arguments))
        if len(self._threads) < self._most_threads:
            self._start_a_thread()
        if self._threads:
            self._tasks.put(task)
        else:
            task()
        return future

    def _start_a_thread(self) -> None:
        thread = Thread(target=self._work, daemon=True)
        try:
            with _starting:
                mmap.mmap(-1, _SPARE_BYTES).close()
                thread.start()
        except (OSError, RuntimeError):
            self._most_threads = len(self._threads)
        else:
            self._threads.append(thread)

    def _work(self) -> None:
        while task := self._tasks.get():
            task()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *exception: object) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()
