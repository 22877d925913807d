"""KT128 and KT256 (RFC 9861)."""

import ctypes
from functools import partial
from typing import Any

from ._abi import KT_CHUNK_BYTES
from ._buffers import Borrowed, Buffer, Context, context_type, output_buffer
from ._gpu import DeviceArray, host_backend
from ._hash import Hash, calls_of
from ._library import backend_argument, check, integer, lib


def _ended_with(customization: bytes, call: Any, context: Any, *output: Any) -> int:
    # Once the message has ended, this is refused and changes nothing.
    lib.kt_customize(context, customization, len(customization))
    status: int = call(context, *output)
    return status


def _start(strength: int, customization: bytes, backend: str | None) -> tuple[Hash, Context]:
    context, calls = context_type("kt", False)(), calls_of("kt")
    check(lib.kt_init(context, strength, backend_argument(backend)), backend)
    if backend:  # it runs on the host
        calls = calls._replace(update_device=None)
    if customization:
        calls = calls._replace(
            final=partial(_ended_with, customization, calls.final),
            squeeze=partial(_ended_with, customization, calls.squeeze),
        )
    return Hash(calls, context, f"kt{strength}", 0, 200 - strength // 4), context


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

    def update(self, data: Buffer) -> None:
        self._xof.update(data)

    def leaves(self, chunks: Buffer) -> bytes:
        """The chaining values of whole chunks."""
        with Borrowed("chunks", chunks) as (start, length):
            count = length // KT_CHUNK_BYTES
            values = output_buffer(count * self._value_bytes)
            check(lib.kt_leaves(self._strength, start, count, values, self._backend))
        return values.raw

    def update_leaves(self, values: bytes) -> None:
        check(lib.kt_update_leaves(self._context, values, len(values) // self._value_bytes))

    def digest(self) -> bytes:
        return self._xof.digest(self._digest_size)
