"""The hash object: hashlib's protocol over a C context."""

import ctypes
from _thread import allocate_lock
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, NoReturn

from ._abi import STATE_MAX_BYTES
from ._buffers import (
    LENGTHS,
    Borrowed,
    Buffer,
    Context,
    OnDeviceError,
    copy_context,
    output_buffer,
    wipe,
)
from ._gpu import DeviceArray, DeviceCall
from ._library import check, integer, lib


class Calls(NamedTuple):
    """The C functions of one kind of context."""

    update: Any
    update_bits: Any
    final: Any
    squeeze: Any
    export: Any
    update_device: Any


@cache
def calls_of(family: str) -> Calls:
    return Calls(*(getattr(lib, f"{family}_{call}", None) for call in Calls._fields))


class Hash:
    """A hash, XOF or MAC in progress, made by `gemel.new` and its siblings.

    Threads may share one: each call is atomic. `digest_size` is 0 for an XOF.
    """

    __slots__ = ("_calls", "_context", "_lock", "_output", "block_size", "digest_size", "name")

    def __init__(
        self, calls: Calls, context: Context, name: str, digest_size: int, block_size: int
    ) -> None:
        self._calls = calls
        self._context = context
        self._output: Context | None = None  # where `read` has got to
        self._lock = allocate_lock()
        self.name = name
        self.digest_size = digest_size
        self.block_size = block_size

    def __repr__(self) -> str:
        return f"<gemel.Hash {self.name}>"

    def update(self, data: Buffer | DeviceArray) -> None:
        """Appends any contiguous buffer to the message. KT takes an array on a GPU too."""
        if type(data) is bytes:  # borrowing would double the time of a short update
            with self._lock:
                status = self._calls.update(self._output or self._context, data, len(data))
        else:
            try:
                with Borrowed("data", data) as extent, self._lock:
                    status = self._calls.update(self._output or self._context, *extent)
            except OnDeviceError:
                if self._calls.update_device is None:
                    raise
                return self._update_on_device(data)
        if status:
            check(status)

    def _update_on_device(self, data: object) -> None:
        with DeviceCall() as call, self._lock:
            context = self._output or self._context
            call.run(self._calls.update_device, context, *call.extent("data", data))

    def update_bits(self, data: Buffer, nbits: int) -> None:
        """Appends the first `nbits` bits of `data`. A partial byte ends the message.

        LSH takes a partial byte's top bits, and Keccak its low bits.
        """
        if self._calls.update_bits is None:
            raise TypeError(f"{self.name} takes whole bytes only; call update()")
        with Borrowed("data", data) as (pointer, length), self._lock:
            nbits = integer("nbits", nbits, range(8 * length + 1))
            check(self._calls.update_bits(self._output or self._context, pointer, nbits))

    def digest(self, length: int | None = None) -> bytes:
        """The digest so far or, for an XOF, its first `length` bytes. The message may go on."""
        if self.digest_size:
            if length is not None:
                raise TypeError(f"{self.name} has a fixed digest, so it takes no length")
            length = self.digest_size
        elif length is None:
            raise TypeError(f"{self.name} needs a length")
        else:
            length = integer("length", length, LENGTHS)
        # C may write to bytes that nothing else has seen, and those are the quickest to make and
        # to pass. It wipes the copy.
        output = bytes(length)
        with self._lock:
            finished = bytes(self._context)
        if status := self._calls.final(finished, output, length):
            check(status)
        return output

    def hexdigest(self, length: int | None = None) -> str:
        return self.digest(length).hex()

    def read(self, n: int) -> bytes:
        """The next `n` bytes of an XOF's output. The first call ends the message."""
        if self.digest_size:
            raise TypeError(f"{self.name} has a fixed digest; call digest()")
        output = output_buffer(integer("n", n, LENGTHS))
        with self._lock:
            self._output = self._output or copy_context(self._context)
            check(self._calls.squeeze(self._output, output, len(output)))
        return output.raw

    def copy(self) -> "Hash":
        with self._lock:
            context = copy_context(self._context)
            twin = type(self)(self._calls, context, self.name, self.digest_size, self.block_size)
            twin._output = self._output and copy_context(self._output)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Hash":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle a gemel.Hash; save it with export_state() instead")

    def export_state(self) -> bytes:
        """The state at a block boundary, for `gemel.import_state` on any machine or release."""
        if self._calls.export is None:
            raise TypeError(f"{self.name} has no saved form")
        saved, length = output_buffer(STATE_MAX_BYTES), ctypes.c_size_t()
        with self._lock:
            context = self._output or self._context
            check(self._calls.export(context, saved, len(saved), ctypes.byref(length)))
        state = saved.raw[: length.value]
        wipe(saved)
        return state

    def wipe(self) -> None:
        """Zeroes the state. Any later use raises ValueError."""
        with self._lock:
            wipe(self._context)
            if self._output:
                wipe(self._output)


def copier(empty: Hash) -> Callable[[], Hash]:
    """Makes hashes like one that nothing else uses, which is quicker than asking C for each."""
    calls, context, name = empty._calls, empty._context, empty.name
    digest_size, block_size = empty.digest_size, empty.block_size
    copy = type(context).from_buffer_copy
    kind = type(empty)
    return lambda: kind(calls, copy(context), name, digest_size, block_size)
