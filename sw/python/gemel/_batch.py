"""Many messages at once, side by side in the lanes of a SIMD kernel.

A kernel needs under a microsecond for 4 KiB, so what Python spends on each message counts.
"""

import ctypes
import struct
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import islice
from typing import Any

from ._buffers import LENGTHS, Borrowed, Buffer, output_buffer
from ._constructors import sponge_params
from ._library import backend_argument, check, integer, lib
from ._names import HashName, parse_hash

# Each batch is walked several times. This many messages' pages stay in the TLB in between.
_BATCH_MESSAGES = 512


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


# In CPython, id() is an object's address and a bytes object holds its data at a fixed offset.
# Asking ctypes for each pointer takes three times as long.
_PROBE = b"probe"
_DATA_OFFSET = _address(_PROBE) - id(_PROBE)


def _extents(batch: list[Any], borrowed: ExitStack) -> tuple[bytes, bytes]:
    """C's arrays of pointers and of lengths."""
    lengths: Iterable[int]
    if set(map(type, batch)) <= {bytes}:
        pointers, lengths = [id(message) + _DATA_OFFSET for message in batch], map(len, batch)
    else:
        extents = [borrowed.enter_context(Borrowed("each message", each)) for each in batch]
        pointers, lengths = [_address(start) for start, _ in extents], [n for _, n in extents]
    return struct.pack(f"{len(batch)}P", *pointers), struct.pack(f"{len(batch)}N", *lengths)


def _digests(
    algorithm: HashName, batch: list[Buffer], size: int, backend: str | None
) -> tuple[bytes, ...]:
    outputs, chosen = output_buffer(size * len(batch)), backend_argument(backend)
    with ExitStack() as borrowed:
        inputs = (*_extents(batch, borrowed), len(batch))
        if algorithm.family == "lsh":
            variant = (algorithm.size // 8, algorithm.digest_bits)
            check(lib.lsh_many(*variant, *inputs, outputs, chosen), backend)
        else:
            params = ctypes.byref(sponge_params(algorithm))
            check(lib.sponge_many(params, *inputs, outputs, size, chosen), backend)
    return struct.unpack(f"{size}s" * len(batch), outputs)


def hash_many(
    name: str, messages: Iterable[Buffer], *, length: int | None = None, backend: str | None = None
) -> list[bytes]:
    """The digest of each message, whatever their lengths. An XOF needs `length`."""
    algorithm = parse_hash(name)
    size = (algorithm.digest_bits + 7) // 8
    if length is not None:
        size = integer("length", length, (size,) if size else LENGTHS)
    elif not size:
        raise TypeError(f"{algorithm.name} needs a length")
    if isinstance(messages, str | bytes | bytearray | memoryview):
        raise TypeError("messages must be an iterable of bytes-like objects, not a single one")

    remaining = iter(messages)
    digests: list[bytes] = []
    while True:
        batch = list(islice(remaining, _BATCH_MESSAGES))
        digests += _digests(algorithm, batch, size, backend)
        if len(batch) < _BATCH_MESSAGES:
            return digests
