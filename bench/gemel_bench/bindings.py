"""`make bench-python`: what the Python package and the command cost, beside their yardsticks."""

import ctypes
import hashlib
import os
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

import gemel
from gemel import golden, hight
from gemel_base.reports import format_table, write_report
from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT, Workspace

LIBRARY = ROOT / "build/sw/libgemel.so"
MIB = 1 << 20
ROWS, FILES, FILE_BYTES, LONG_FILE_MIB = 4096, 5000, 1024, 256

Call = Callable[[], object]


class Cost(TypedDict):
    call: str
    microseconds: float
    yardstick: str
    yardstick_microseconds: float
    ratio: float


def _best(rounds: int, repeats: int, *calls: Call) -> list[float]:
    """Seconds a call. Each round visits all of them."""
    samples = [[timeit.timeit(call, number=repeats) for call in calls] for _ in range(rounds)]
    return [min(times) / repeats for times in zip(*samples)]


def _cost(call: str, yardstick: str, seconds: list[float]) -> Cost:
    ours, theirs = seconds
    return Cost(
        call=call,
        microseconds=round(1e6 * ours, 2 if ours < 1e-5 else 1),
        yardstick=yardstick,
        yardstick_microseconds=round(1e6 * theirs, 2 if ours < 1e-5 else 1),
        ratio=round(ours / theirs, 2),
    )


def _short_messages(rounds: int) -> Iterator[Cost]:
    data = os.urandom(32)
    by_object, at_once, theirs = _best(
        20 * rounds,
        100,
        lambda: gemel.new("sha3-256", data).digest(),
        lambda: gemel.digest("sha3-256", data),
        lambda: hashlib.new("sha3_256", data).digest(),
    )
    yield _cost("new().digest(), SHA3-256 of 32 B", "hashlib.new().digest()", [by_object, theirs])
    yield _cost("digest(), SHA3-256 of 32 B", "hashlib.new().digest()", [at_once, theirs])


def _short_calls(rounds: int) -> Iterator[Cost]:
    key, iv, data, words, out = (os.urandom(size) for size in (16, 8, 32, 64, 64))
    in_c, size = ctypes.CDLL(str(LIBRARY)), ctypes.c_size_t
    ctr = (7, 0, key, size(16), iv, size(8), data, out, size(32), None)
    seconds = _best(
        20 * rounds,
        100,
        lambda: hight.new(key, hight.MODE_CTR, iv).encrypt(data),
        lambda: in_c.gemel_hight(*ctr),
        lambda: golden.lsh_step(3, words, words),
        lambda: in_c.gemel_golden_lsh_step(32, 3, words, words, out),
    )
    yield _cost("hight.new().encrypt(), CTR on 32 B", "one bare ctypes call", seconds[:2])
    yield _cost("golden.lsh_step()", "one bare ctypes call", seconds[2:])


def _tree_in_updates(rounds: int) -> Cost:
    piece, whole = os.urandom(4096), os.urandom(MIB)

    def hashing(update: bytes) -> bytes:
        xof = gemel.kt(128)
        for _ in range(4 * MIB // len(update)):
            xof.update(update)
        return xof.digest(32)

    seconds = _best(4 * rounds, 1, lambda: hashing(piece), lambda: hashing(whole))
    return _cost("KT128 of 4 MiB, in updates of 4 KiB", "in updates of 1 MiB", seconds)


def _encryption(rounds: int) -> Cost:
    data, output = os.urandom(MIB), bytearray(MIB)
    cipher = hight.new(bytes(16), hight.MODE_CTR, bytes(8))
    seconds = _best(
        5 * rounds, 1, lambda: cipher.encrypt(data), lambda: cipher.encrypt(data, output)
    )
    return _cost("encrypt() returning bytes, CTR on 1 MiB", "C, into a buffer", seconds)


def _table(rounds: int, row_bytes: int) -> Cost:
    data = ctypes.create_string_buffer(os.urandom(ROWS * row_bytes), ROWS * row_bytes)
    table = memoryview(data).cast("B").cast("B", (ROWS, row_bytes))
    start = ctypes.addressof(data)
    pointers = (ctypes.c_void_p * ROWS)(*range(start, start + len(data), row_bytes))
    lengths = (ctypes.c_size_t * ROWS)(*[row_bytes] * ROWS)
    digests = ctypes.create_string_buffer(32 * ROWS)
    in_c = ctypes.CDLL(str(LIBRARY)).gemel_lsh_many
    seconds = _best(
        2 * rounds,
        1,
        lambda: gemel.hash_many("lsh-256", table),
        lambda: in_c(32, 256, pointers, lengths, ctypes.c_size_t(ROWS), digests, None),
    )
    if digests.raw != b"".join(gemel.hash_many("lsh-256", table)):
        raise RuntimeError("hash_many and C disagree")
    return _cost(f"hash_many(), LSH-256 of {ROWS:,} rows of {row_bytes:,} B", "C", seconds)


def _beyond_start_up(rounds: int, files: list[str], *commands: list[str]) -> list[float]:
    def running(command: list[str], names: list[str]) -> Call:
        return lambda: subprocess.run([*command, *names], stdout=subprocess.DEVNULL, check=True)

    calls = [running(command, names) for command in commands for names in (files, [os.devnull])]
    seconds = _best(rounds, 1, *calls)
    return [whole - start_up for whole, start_up in zip(seconds[::2], seconds[1::2])]


def _files(rounds: int) -> Iterator[Cost]:
    ours = [sys.executable, "-m", "gemel", "sum"]
    theirs = [require_tool("sha256sum", "it is part of GNU coreutils")]
    with TemporaryDirectory() as folder, chdir(folder):
        names = [str(number) for number in range(FILES)]
        for name in names:
            Path(name).write_bytes(os.urandom(FILE_BYTES))
        seconds = _beyond_start_up(rounds, names, ours, theirs)
        yield _cost(f"gemel sum, {FILES:,} files of {FILE_BYTES:,} B", "sha256sum", seconds)

        Path("long").write_bytes(os.urandom(MIB) * LONG_FILE_MIB)
        tree = [*ours, "-a", "kt128"]
        cpus = os.sched_getaffinity(0)
        pinned = [require_tool("taskset", "it is part of util-linux"), "-c", str(min(cpus))]
        seconds = _beyond_start_up(rounds, ["long"], tree, [*pinned, *tree, "-j", "1"])
        call = f"gemel sum -a kt128, {LONG_FILE_MIB} MiB on {len(cpus)} CPUs"
        yield _cost(call, "the same on one CPU", seconds)

        cached, xof = os.urandom(MIB // 2), gemel.kt(128)
        (in_cache,) = _best(rounds, 2 * LONG_FILE_MIB, lambda: xof.update(cached))
        call = f"gemel sum -a kt128, {LONG_FILE_MIB} MiB on one CPU"
        yield _cost(call, "the library, in cache", [seconds[1], 2 * LONG_FILE_MIB * in_cache])


def report(workspace: Workspace, rounds: int) -> None:
    costs = [*_short_messages(rounds), *_short_calls(rounds), _encryption(rounds)]
    costs.append(_tree_in_updates(rounds))
    costs += [_table(rounds, 4096), _table(rounds, 64), *_files(rounds)]
    print("Microseconds. The commands' times leave out their start-up.\n")
    header = ["call", "time", "yardstick", "its time", "times as long"]
    print(format_table(header, [list(cost.values()) for cost in costs]))
    write_report(workspace, "bench-python", costs)
