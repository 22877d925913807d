"""KT128 and KT256 (RFC 9861)."""

import ctypes
from functools import partial
from typing import Any, cast

from ._abi import KT_BUFFER_BYTES, KT_CHUNK_BYTES
from ._buffers import Borrowed, Buffer, Context, OnDeviceError, context_type, output_buffer
from ._gpu import DeviceArray, host_backend
from ._hash import Hash, calls_of
from ._library import backend_argument, check, integer, lib

_GATHERED_BYTES = 2 * KT_BUFFER_BYTES


class _Gathering(Hash):
    """Gathers short updates until they fill a kernel's lanes.

    It does what `gemel_kt_lend` does in C, since a call through ctypes takes as long as the hash of
    4 KiB. The first update is never kept back: it is often the only one, or else a key.
    """

    __slots__ = ("_ended", "_hashed", "_pieces", "_room")

    def __init__(self, *arguments: Any) -> None:
        Hash.__init__(self, *arguments)
        self._pieces: list[bytes] = []
        self._room = 0  # the bytes that would fill the lanes and end a chunk; 0 if none may wait
        self._hashed = 0
        self._ended = False

    def update(self, data: Buffer | DeviceArray) -> None:
        if type(data) is bytes:
            with self._lock:
                if (room := self._room - len(data)) > 0:
                    self._pieces.append(data)
                    self._room = room
                else:
                    self._take(data, len(data))
            return
        try:
            with Borrowed("data", data) as (start, length), self._lock:
                self._take(start, length)
        except OnDeviceError:
            self._flush()
            super().update(data)

    def _take(self, start: Any, length: int) -> None:
        if not self._room or length >= KT_BUFFER_BYTES:
            self._hash_pieces()
            self._hash(start, length)
            return
        data = start if type(start) is bytes else ctypes.string_at(start, length)
        if length >= (room := self._room):
            self._pieces.append(data[:room])
            self._hash_pieces()
            data = data[room:]
        self._pieces.append(data)
        self._room -= len(data)

    def _hash(self, start: Any, length: int) -> None:
        if status := self._calls.update(self._output or self._context, start, length):
            check(status)
        self._hashed += length
        if self._hashed and not self._ended:
            self._pieces, self._room = [], _GATHERED_BYTES - self._hashed % KT_CHUNK_BYTES

    def _hash_pieces(self) -> None:
        if self._pieces:
            joined = b"".join(self._pieces)
            self._hash(joined, len(joined))

    def _flush(self, ending: bool = False) -> None:
        """Brings the context up to date."""
        with self._lock:
            self._hash_pieces()
            if ending:
                self._ended, self._room = True, 0

    def digest(self, length: int | None = None) -> bytes:
        if self._pieces:
            self._flush()
        return Hash.digest(self, length)

    def read(self, n: int) -> bytes:
        self._flush(ending=True)
        return super().read(n)

    def copy(self) -> Hash:
        self._flush()
        twin = cast(_Gathering, super().copy())
        twin._hashed, twin._ended = self._hashed, self._ended
        return twin

    __copy__ = copy

    def wipe(self) -> None:
        self._flush(ending=True)
        super().wipe()


def _ended_with(customization: bytes, call: Any, context: Any, *output: Any) -> int:
    # Once the message has ended, this is refused and changes nothing.
    lib.kt_customize(context, customization, len(customization))
    status: int = call(context, *output)
    return status


def _start(strength: int, customization: bytes, backend: str | None) -> tuple[_Gathering, Context]:
    context, calls = context_type("kt", False)(), calls_of("kt")
    check(lib.kt_init(context, strength, backend_argument(backend)), backend)
    if backend:  # it runs on the host
        calls = calls._replace(update_device=None)
    if customization:
        calls = calls._replace(
            final=partial(_ended_with, customization, calls.final),
            squeeze=partial(_ended_with, customization, calls.squeeze),
        )
    return _Gathering(calls, context, f"kt{strength}", 0, 200 - strength // 4), context


def kt(
    security_bits: int,
    data: Buffer | DeviceArray = b"",
    *,
    customization: Buffer = b"",
    backend: str | None = None,
) -> Hash:
    """KT128 or KT256 (RFC 9861) with the customization string C."""
    strength = integer("security_bits", security_bits, (128, 256))
    with Borrowed("customization", customization) as string:
        xof, _ = _start(strength, ctypes.string_at(*string), host_backend(data, backend))
    xof.update(data)
    return xof


class Tree:
    """A message that threads share: any of them runs `leaves`, and one does the rest, in order."""

    def __init__(self, strength: int, digest_size: int, backend: str | None) -> None:
        self._xof, self._context = _start(strength, b"", backend)
        self._strength, self._digest_size = strength, digest_size
        self._value_bytes, self._backend = strength // 4, backend_argument(backend)
        self.update = self._xof.update  # a method of its own would slow short updates down

    def leaves(self, chunks: Buffer) -> bytes:
        """The chaining values of whole chunks."""
        with Borrowed("chunks", chunks) as (start, length):
            count = length // KT_CHUNK_BYTES
            values = output_buffer(count * self._value_bytes)
            check(lib.kt_leaves(self._strength, start, count, values, self._backend))
        return values.raw

    def update_leaves(self, values: bytes) -> None:
        self._xof._flush()
        check(lib.kt_update_leaves(self._context, values, len(values) // self._value_bytes))

    def digest(self) -> bytes:
        return self._xof.digest(self._digest_size)
