"""Whole messages in one call: one alone, or many side by side in the lanes of a SIMD kernel.

A kernel needs under a microsecond for 4 KiB, so what Python spends on each message counts.
"""

import ctypes
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from ._buffers import LENGTHS, Borrowed, Buffer, output_buffer
from ._constructors import sponge_params
from ._library import backend_argument, check, integer, lib
from ._names import HashName, parse_hash

# Each batch is walked several times. This many messages' pages stay in the TLB in between.
_BATCH_MESSAGES = 512
_MAX_COPIED_BYTES = 1 << 16


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


# In CPython, id() is an object's address and a bytes object holds its data at a fixed offset.
# Asking ctypes for each pointer takes three times as long.
_PROBE = b"probe"
_DATA_OFFSET = _address(_PROBE) - id(_PROBE)


def _extents(batch: Sequence[Any], borrowed: ExitStack) -> tuple[bytes, bytes]:
    """C's arrays of pointers and of lengths."""
    lengths: Iterable[int]
    if set(map(type, batch)) <= {bytes}:
        pointers, lengths = [id(message) + _DATA_OFFSET for message in batch], map(len, batch)
    else:
        extents = [borrowed.enter_context(Borrowed("each message", each)) for each in batch]
        pointers, lengths = [_address(start) for start, _ in extents], [n for _, n in extents]
    return struct.pack(f"{len(batch)}P", *pointers), struct.pack(f"{len(batch)}N", *lengths)


def _digests(
    algorithm: HashName, batch: Sequence[Buffer], size: int, backend: str | None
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


def _batches(messages: Iterable[Buffer]) -> Iterator[Sequence[Buffer]]:
    """At least one batch. Each must be hashed before the next is asked for."""
    if type(messages) is list or type(messages) is tuple:
        for start in range(0, len(messages) or 1, _BATCH_MESSAGES):
            yield messages[start : start + _BATCH_MESSAGES]
        return

    # An iterator may refill one buffer, so a message is copied or hashed before it moves on.
    batch: list[Buffer] = []
    for message in messages:
        if type(message) is not bytes:
            with Borrowed("each message", message) as (pointer, length):
                if length <= _MAX_COPIED_BYTES:
                    message = ctypes.string_at(pointer, length)
        batch.append(message)
        if len(batch) == _BATCH_MESSAGES or type(message) is not bytes:
            yield batch
            batch = []
    yield batch


def _digest_size(algorithm: HashName, length: int | None) -> int:
    size = (algorithm.digest_bits + 7) // 8
    if length is not None:
        return integer("length", length, (size,) if size else LENGTHS)
    if not size:
        raise TypeError(f"{algorithm.name} needs a length")
    return size


def hash_many(
    name: str, messages: Iterable[Buffer], *, length: int | None = None, backend: str | None = None
) -> list[bytes]:
    """The digest of each message, whatever their lengths. An XOF needs `length`."""
    algorithm = parse_hash(name)
    size = _digest_size(algorithm, length)
    if isinstance(messages, str | bytes | bytearray | memoryview):
        raise TypeError("messages must be an iterable of bytes-like objects, not a single one")
    digests: list[bytes] = []
    for batch in _batches(messages):
        digests += _digests(algorithm, batch, size, backend)
    return digests


def digest(
    name: str, data: Buffer, *, length: int | None = None, backend: str | None = None
) -> bytes:
    """The digest of one message, without the cost of a `Hash`. An XOF needs `length`."""
    algorithm = parse_hash(name)
    size = _digest_size(algorithm, length)
    output, chosen = output_buffer(size), backend_argument(backend)
    with Borrowed("data", data) as message:
        if algorithm.family == "lsh":
            status = lib.lsh(algorithm.size // 8, algorithm.digest_bits, *message, output, chosen)
        else:
            params = ctypes.byref(sponge_params(algorithm))
            status = lib.sponge(params, *message, output, size, chosen)
    check(status, backend)
    return output.raw
