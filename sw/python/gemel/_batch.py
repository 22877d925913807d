"""Many messages at once, side by side in the lanes of a SIMD kernel.

A short message costs the kernel about a microsecond, so nothing here loops over the messages in
Python unless they are something other than `bytes`.
"""

import ctypes
import struct
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

from ._buffers import LENGTHS, Borrowed, Buffer, output_buffer
from ._constructors import sponge_params
from ._library import backend_argument, check, integer, lib
from ._names import parse_hash


def _extents(messages: tuple[Any, ...], borrowed: ExitStack) -> tuple[Any, bytes]:
    """C's arrays of pointers and of lengths."""
    count = len(messages)
    pointers: Any = (ctypes.c_char_p * count)()
    if set(map(type, messages)) <= {bytes}:
        pointers[:] = messages
        return pointers, struct.pack(f"{count}N", *map(len, messages))
    extents = [borrowed.enter_context(Borrowed("each message", each)) for each in messages]
    pointers[:], lengths = zip(*extents)
    return pointers, struct.pack(f"{count}N", *lengths)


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

    batch = tuple(messages)
    count, outputs = len(batch), output_buffer(size * len(batch))
    chosen = backend_argument(backend)
    with ExitStack() as borrowed:
        inputs = (*_extents(batch, borrowed), count)
        if algorithm.family == "lsh":
            variant = (algorithm.size // 8, algorithm.digest_bits)
            check(lib.lsh_many(*variant, *inputs, outputs, chosen), backend)
        else:
            params = ctypes.byref(sponge_params(algorithm))
            check(lib.sponge_many(params, *inputs, outputs, size, chosen), backend)
    return list(struct.Struct(f"{size}s" * count).unpack(outputs))
