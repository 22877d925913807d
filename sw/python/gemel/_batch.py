"""Many whole messages in one call, side by side in the lanes of a SIMD kernel.

A kernel needs under a microsecond for 4 KiB, so what Python spends on each message counts.
"""

import ctypes
import itertools
import struct
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from typing import Any, overload

from ._buffers import Borrowed, Buffer, is_on_device, output_buffer, require_length
from ._constructors import sponge_params
from ._digest import digest_size
from ._gpu import DeviceArray
from ._gpu_batch import BAD_OFFSETS, hash_on_device, host_offsets
from ._library import backend_argument, check, lib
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
    algorithm: HashName, pointers: bytes, lengths: bytes, size: int, backend: str | None
) -> tuple[bytes, ...]:
    count = len(pointers) // ctypes.sizeof(ctypes.c_void_p)
    outputs, chosen = output_buffer(size * count), backend_argument(backend)
    if algorithm.family == "lsh":
        variant = (algorithm.size // 8, algorithm.digest_bits)
        check(lib.lsh_many(*variant, pointers, lengths, count, outputs, chosen), backend)
    elif algorithm.family == "kt":  # each message fills the lanes by itself
        extents = zip(struct.unpack(f"{count}P", pointers), struct.unpack(f"{count}N", lengths))
        for i, message in enumerate(extents):
            output = ctypes.byref(outputs, i * size)
            check(lib.kt(algorithm.size, None, 0, *message, output, size, chosen), backend)
    else:
        params = ctypes.byref(sponge_params(algorithm))
        check(lib.sponge_many(params, pointers, lengths, count, outputs, size, chosen), backend)
    return struct.unpack(f"{size}s" * count, outputs)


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


def _table_rows(messages: Any) -> int | None:
    """The number of rows, if this is a contiguous buffer of two dimensions."""
    with suppress(TypeError, ValueError, BufferError), memoryview(messages) as view:
        if view.ndim == 2 and view.c_contiguous:
            return len(view)
    return None


def _row_extents(table: Any, rows: int) -> Iterator[tuple[bytes, bytes]]:
    """Rows lie at even steps, so Python need not look at each."""
    with Borrowed("messages", table) as (start, length):
        row_bytes = length // rows if rows else 0
        for first in range(0, rows or 1, _BATCH_MESSAGES):
            count, address = min(rows - first, _BATCH_MESSAGES), (start or 0) + first * row_bytes
            pointers = itertools.islice(itertools.count(address, row_bytes), count)
            yield struct.pack(f"{count}P", *pointers), struct.pack("N", row_bytes) * count


def _all_extents(messages: Any) -> Generator[tuple[bytes, bytes], None, None]:
    """At least one batch of pointers and lengths, each valid until the next is asked for."""
    if (rows := _table_rows(messages)) is not None:
        yield from _row_extents(messages, rows)
        return
    if isinstance(messages, str | bytes | bytearray | memoryview):
        raise TypeError("messages must be an iterable of bytes-like objects, not a single one")
    for batch in _batches(messages):
        with ExitStack() as borrowed:
            yield _extents(batch, borrowed)


def _pieces(data: Any, offsets: Any) -> list[Buffer]:
    bounds = host_offsets(offsets)
    with Borrowed("messages", data) as (_, length):
        if any(start > end for start, end in itertools.pairwise([*bounds, length])):
            raise ValueError(BAD_OFFSETS)
        view = memoryview(data).cast("B") if length else memoryview(b"")
    return [view[start:end] for start, end in itertools.pairwise(bounds)]


def _is_on_device(messages: Any) -> bool:
    if type(messages) is list or type(messages) is tuple:
        return bool(messages) and is_on_device(messages[0])
    return is_on_device(messages)


_Messages = Iterable[Buffer] | Buffer | Sequence[DeviceArray] | DeviceArray
_Offsets = Iterable[int] | DeviceArray | None


@overload
def hash_many(
    name: str,
    messages: _Messages,
    *,
    length: int | None = None,
    backend: str | None = None,
    offsets: _Offsets = None,
    stream: object = None,
) -> list[bytes]: ...
@overload
def hash_many(
    name: str,
    messages: _Messages,
    *,
    length: int | None = None,
    backend: str | None = None,
    offsets: _Offsets = None,
    output: Buffer | DeviceArray,
    stream: object = None,
) -> None: ...
def hash_many(
    name: str,
    messages: Any,
    *,
    length: int | None = None,
    backend: str | None = None,
    offsets: _Offsets = None,
    output: Any = None,
    stream: object = None,
) -> list[bytes] | None:
    """The digest of each message, or of each row of a 2-D array. An XOF needs `length`.

    With `offsets`, `messages` is one buffer, and message i runs from byte offsets[i] up to
    offsets[i + 1]. With `output`, the digests go there, end to end, and nothing is returned.
    Messages that are on a GPU are hashed there, on `stream` if it is given.
    """
    algorithm = parse_hash(name)
    size = digest_size(algorithm, length)
    if _is_on_device(messages):
        return hash_on_device(algorithm, size, messages, backend, offsets, output, stream)
    if stream is not None:
        raise TypeError("stream goes only with messages that are on a GPU")
    digests: list[bytes] = []
    with closing(_all_extents(messages if offsets is None else _pieces(messages, offsets))) as each:
        for pointers, lengths in each:
            digests += _digests(algorithm, pointers, lengths, size, backend)
    if output is None:
        return digests
    with Borrowed("output", output, writable=True) as (target, room):
        require_length("output", room, size * len(digests))
        ctypes.memmove(target, b"".join(digests), room)
    return None
