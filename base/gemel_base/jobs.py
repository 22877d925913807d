"""The one job runner: a `concurrent.futures` executor, on this machine or on a Dask cluster.

Each job is a Python process of its own, so it gives its memory back, and cannot run code that a
long-lived worker loaded before an edit. A worker only starts that process.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gemel_base.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


class JobLost(UsageError):
    """A job ended without an answer."""


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError("a cluster needs Dask: pip install distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        # Not pure: Dask must never answer one job with the result of another that looks the same.
        yield client.get_executor(pure=False)


def _answer(future: "Future[subprocess.CompletedProcess[bytes]]") -> Any:
    try:
        process = future.result()
    except Exception as error:  # whatever the cluster says of a job that it could not finish
        raise JobLost(f"a job was lost: {type(error).__name__}: {error}") from None
    if process.returncode or not process.stdout:
        sys.stderr.buffer.write(process.stderr)
        raise JobLost(f"a job ended without an answer, with status {process.returncode}")
    answer = pickle.loads(process.stdout)
    if isinstance(answer, UsageError | OSError):
        raise answer
    return answer


@dataclass(frozen=True)
class Runner:
    at_once: int = 1  # on this machine; a cluster runs one job on each of its threads
    cluster: str = ""  # the address of a Dask scheduler
    environment: Mapping[str, str] = field(default_factory=dict)  # set for each job

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        if_lost: Callable[[Item, JobLost], Result] | None = None,
    ) -> Iterator[Result]:
        """One result for each item, in order. Both must pickle, and so must the function."""
        settings = [f"{name}={value}" for name, value in self.environment.items()]
        command = ["env", *settings, sys.executable, "-P", "-m", "gemel_base.job"]
        with _dask(self.cluster) if self.cluster else ThreadPoolExecutor(self.at_once) as executor:
            jobs = []
            try:
                for item in items:
                    job = pickle.dumps((function, item))
                    future = executor.submit(
                        subprocess.run, command, input=job, capture_output=True
                    )
                    jobs.append((item, future))
                for item, future in jobs:
                    try:
                        yield _answer(future)
                    except JobLost as lost:
                        if not if_lost:
                            raise
                        yield if_lost(item, lost)
            finally:
                for _, future in jobs:
                    future.cancel()
