"""`python -m gemel_bench.cuda_python BYTES LIBRARY...` times Python's calls on CuPy's or PyTorch's
arrays. It compares each result with the CPU's, and prints lines as gemel_cuda_time does."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import gemel
from gemel import hight

ROW_BYTES, REPEATS = 4096, 5
# Distinct data repeats after this many rows. A prime keeps that out of step with the GPU's batches.
PERIOD = 4099
TITLES = {"cupy": "CuPy", "torch": "PyTorch"}


def _random_rows(library: str, rows: int) -> Any:
    module, numpy = import_module(library), import_module("numpy")
    some = numpy.frombuffer(bytearray(random.randbytes(PERIOD * ROW_BYTES)), "u1")
    on_device = module.asarray(some) if library == "cupy" else module.asarray(some, device="cuda")
    return module.tile(on_device.reshape(PERIOD, -1), (rows // PERIOD + 1, 1))[:rows]


def _on_host(array: Any) -> Any:
    return array.get() if hasattr(array, "get") else array.cpu().numpy()


def _seconds(call: Callable[[], object], repeats: int) -> float:
    """These calls name no stream, so each returns when its work is done."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def _require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"{what} differs from the CPU's")


def _times(library: str, table: Any, repeats: int) -> Iterator[tuple[str, float]]:
    host, zeros_like = _on_host(table), import_module(library).zeros_like
    for name in ("lsh-256", "sha3-256"):
        digests = zeros_like(table[:, :32]).reshape(-1)
        call = partial(gemel.hash_many, name, table, output=digests)
        yield f"hash_many(), {name.upper()} of rows of 4 KiB", _seconds(call, repeats)
        last = b"".join(gemel.hash_many(name, host[-PERIOD:]))
        _require(_on_host(digests[-len(last) :]).tobytes() == last, name)

    kt = partial(gemel.digest, "kt128", length=32)
    yield "digest(), KT128", _seconds(partial(kt, table), repeats)
    _require(kt(table) == kt(host), "kt128")

    new, output = partial(hight.new, bytes(range(16)), hight.MODE_CTR, bytes(8)), zeros_like(table)
    yield "encrypt(), CTR", _seconds(partial(new(backend="cuda").encrypt, table, output), repeats)
    new(backend="cuda").encrypt(table, output)
    new().encrypt(host, host)
    _require(bool((_on_host(output) == host).all()), "CTR")


def main(size: int, libraries: list[str]) -> None:
    for library in libraries:
        table, title = _random_rows(library, size // ROW_BYTES), TITLES[library]
        for row, seconds in _times(library, table, REPEATS):
            print("python", row, f"{title}, GB/s", size / seconds / 1e9, sep="\t")
        for row, seconds in _times(library, table[:1], 20 * REPEATS):
            print("python", row, f"{title}, microseconds for 4 KiB", 1e6 * seconds, sep="\t")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
