"""HIGHT with the interface of PEP 272, and CMAC. Bytes are in KISA's order.

The modes do not authenticate: a changed ciphertext decrypts to a changed plaintext without any
error. The block has 64 bits, so change the key long before 2^32 blocks. Never reuse an IV.
"""

import ctypes
from _thread import allocate_lock
from collections.abc import Callable
from typing import Any, NoReturn, overload

from . import _abi
from ._buffers import (
    Borrowed,
    Buffer,
    OnDeviceError,
    context_type,
    copy_context,
    output_buffer,
    require_length,
    sized,
    unwritten_bytes,
    wipe,
)
from ._gpu import DeviceArray, DeviceCall
from ._library import backend_argument, check, integer, lib

__all__ = [
    "MODE_CBC",
    "MODE_CFB",
    "MODE_CTR",
    "MODE_ECB",
    "MODE_OFB",
    "Cipher",
    "block_size",
    "cmac",
    "cmac_verify",
    "key_size",
    "new",
]

MODE_ECB, MODE_CBC, MODE_CFB, MODE_OFB, MODE_CTR = 1, 2, 3, 5, 6
block_size = 8
key_size = 16

_C_MODES = {
    (MODE_ECB, 64): _abi.HIGHT_ECB,
    (MODE_CBC, 64): _abi.HIGHT_CBC,
    (MODE_CFB, 1): _abi.HIGHT_CFB1,
    (MODE_CFB, 8): _abi.HIGHT_CFB8,
    (MODE_CFB, 32): _abi.HIGHT_CFB32,
    (MODE_CFB, 64): _abi.HIGHT_CFB64,
    (MODE_OFB, 64): _abi.HIGHT_OFB,
    (MODE_CTR, 64): _abi.HIGHT_CTR,
}
_Data = Buffer | DeviceArray
_HOST_ONLY = {_abi.ERROR_BACKEND_ALGORITHM: "data on a GPU needs ECB or CTR with backend='cuda'"}
_DIRECTION_OFFSET = _abi.OFFSETS["gemel_hight_ctx", "direction"]
_CHAIN_OFFSET = _abi.OFFSETS["gemel_hight_ctx", "chain"]


class Cipher:
    """One message in progress, made by `new`. Each call goes on where the last one stopped.

    Except in ECB, an object either encrypts or decrypts. Threads may share it: each call is atomic.
    """

    block_size = block_size

    def __init__(
        self, key: Buffer, mode: int, iv: Buffer | None, segment_size: int, backend: str | None
    ) -> None:
        # A short message costs less than a full check, so the usual arguments get a brief one.
        if not type(mode) is type(segment_size) is int or (mode, segment_size) not in _C_MODES:
            mode = integer("mode", mode, (MODE_ECB, MODE_CBC, MODE_CFB, MODE_OFB, MODE_CTR))
            segments = tuple(size for known, size in _C_MODES if known == mode)
            segment_size = integer("segment_size", segment_size, segments)
        if (iv is None) != (mode == MODE_ECB):
            raise ValueError("ECB takes no iv" if mode == MODE_ECB else "iv must be 8 bytes")
        start = b"" if iv is None else sized("iv", iv, block_size)

        self.mode, self.segment_size = mode, segment_size
        self._backend = backend
        self._direction: int | None = None  # the message's
        self._facing = _abi.ENCRYPT  # the context's
        self._lock = allocate_lock()
        self._context = context = context_type("hight", True)()
        c_mode, chosen = _C_MODES[mode, segment_size], backend_argument(backend)
        if type(key) is bytes and len(key) == key_size:
            status = lib.hight_init(
                context, c_mode, _abi.ENCRYPT, key, key_size, start, len(start), chosen
            )
        else:
            with Borrowed("key", key) as secret:
                require_length("key", secret[1], key_size)
                status = lib.hight_init(
                    context, c_mode, _abi.ENCRYPT, *secret, start, len(start), chosen
                )
        if status:
            check(status, backend)

    @property
    def IV(self) -> bytes | None:
        """The feedback so far: after whole blocks, the `iv` that would continue the message."""
        if self.mode == MODE_ECB:
            return None
        with self._lock:
            return ctypes.string_at(ctypes.byref(self._context, _CHAIN_OFFSET), block_size)

    def copy(self) -> "Cipher":
        """An independent cipher at the same place in the message."""
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self))
            twin._context = copy_context(self._context)
        twin._lock = allocate_lock()
        return twin

    def __copy__(self) -> "Cipher":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Cipher":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle a gemel.hight.Cipher, which holds a key")

    @overload
    def encrypt(self, data: _Data, *, stream: object = None) -> bytes: ...
    @overload
    def encrypt(self, data: _Data, output: _Data, *, stream: object = None) -> None: ...
    def encrypt(
        self, data: _Data, output: _Data | None = None, *, stream: object = None
    ) -> bytes | None:
        """Returns the ciphertext, or writes it to `output`, which may be `data` itself."""
        return self._run_anywhere(_abi.ENCRYPT, data, output, stream)

    @overload
    def decrypt(self, data: _Data, *, stream: object = None) -> bytes: ...
    @overload
    def decrypt(self, data: _Data, output: _Data, *, stream: object = None) -> None: ...
    def decrypt(
        self, data: _Data, output: _Data | None = None, *, stream: object = None
    ) -> bytes | None:
        """Returns the plaintext, or writes it to `output`, which may be `data` itself."""
        return self._run_anywhere(_abi.DECRYPT, data, output, stream)

    def encrypt_bits(self, data: Buffer, nbits: int) -> bytes:
        """The first `nbits` bits, from the top of each byte. Only CFB1 takes a partial byte."""
        return self._run(_abi.ENCRYPT, data, None, nbits) or b""

    def decrypt_bits(self, data: Buffer, nbits: int) -> bytes:
        return self._run(_abi.DECRYPT, data, None, nbits) or b""

    def wipe(self) -> None:
        """Zeroes the key schedule, as collecting the object does. Later use raises ValueError."""
        with self._lock:
            wipe(self._context)

    def _turn(self, direction: int) -> None:
        ctypes.c_uint8.from_buffer(self._context, _DIRECTION_OFFSET).value = direction
        self._facing = direction

    def _run_anywhere(
        self, direction: int, data: _Data, output: _Data | None, stream: object
    ) -> bytes | None:
        if type(data) is bytes and output is stream is None and type(self) is Cipher:
            # As `_run` would, which then takes over from any refusal to name its cause.
            length = len(data)
            with self._lock:
                if self._direction in (None, direction):
                    if self._facing != direction:
                        self._turn(direction)
                    result = unwritten_bytes(length)
                    if not lib.hight_update(self._context, data, result, length):
                        self._direction = direction
                        return result
        if stream is None:
            try:
                return self._run(direction, data, output, None)
            except OnDeviceError:
                pass
        with DeviceCall(stream) as call:
            return self._run(direction, data, output, None, call)

    def _run(
        self,
        direction: int,
        data: _Data,
        output: _Data | None,
        nbits: int | None,
        call: DeviceCall | None = None,
    ) -> bytes | None:
        borrow = Borrowed if call is None else call.borrow
        with borrow("data", data) as (source, length), self._lock:
            if self._direction not in (None, direction) and self.mode != MODE_ECB:
                raise TypeError("one cipher object cannot both encrypt and decrypt")
            bits = 8 * length if nbits is None else integer("nbits", nbits, range(8 * length + 1))
            if bits % 8 and self.segment_size != 1:
                raise ValueError("nbits must be a multiple of 8, except in CFB1")
            length = (bits + 7) // 8
            if length % block_size and self.mode in (MODE_ECB, MODE_CBC):
                raise ValueError(
                    f"data must be whole 8-byte blocks in this mode, not {length} bytes"
                )

            if output is None:
                result = unwritten_bytes(length)
                self._update(direction, source, result, bits, call)
            else:
                with borrow("output", output, writable=True) as (target, room):
                    require_length("output", room, length)
                    self._update(direction, source, target, bits, call)
            self._direction = direction
        return result if output is None else None

    def _update(
        self, direction: int, source: Any, target: Any, bits: int, call: DeviceCall | None
    ) -> None:
        context = self._context
        if self._facing != direction:
            self._turn(direction)
        if call is not None:
            call.run(lib.hight_update_device, context, source, target, bits // 8, causes=_HOST_ONLY)
            return
        if bits % 8:
            status = lib.hight_update_bits(context, source, target, bits)
        else:
            status = lib.hight_update(context, source, target, bits // 8)
        check(status, self._backend)


class _CallbackCounter(Cipher):
    """CTR as PEP 272 has it: the caller's function gives each counter block."""

    def __init__(
        self, key: Buffer, counter: Callable[[], Buffer], segment_size: int, backend: str | None
    ) -> None:
        super().__init__(key, MODE_ECB, None, segment_size, backend)
        self.mode = MODE_CTR
        self._counter = counter
        self._keystream = b""  # what is left of the last block

    @property
    def IV(self) -> None:
        return None

    def copy(self) -> NoReturn:
        raise TypeError("cannot copy a cipher that calls a counter; give it an iv instead")

    def wipe(self) -> None:
        self._keystream = b""
        super().wipe()

    def _update(
        self, direction: int, source: Any, target: Any, bits: int, call: DeviceCall | None
    ) -> None:
        if call is not None:
            raise TypeError("data on a GPU needs an iv, not a counter function")
        length = bits // 8
        blocks = range(len(self._keystream), length, block_size)
        counters = b"".join(sized("each counter", self._counter(), block_size) for _ in blocks)
        fresh = output_buffer(len(counters))
        super()._update(_abi.ENCRYPT, counters, fresh, 8 * len(counters), None)
        keystream = self._keystream + fresh.raw
        text = int.from_bytes(ctypes.string_at(source, length), "big")
        text ^= int.from_bytes(keystream[:length], "big")
        ctypes.memmove(target, text.to_bytes(length, "big"), length)
        self._keystream = keystream[length:]


def new(
    key: Buffer,
    mode: int,
    iv: Buffer | None = None,
    *,
    IV: Buffer | None = None,
    counter: Callable[[], Buffer] | None = None,
    segment_size: int = 64,
    backend: str | None = None,
) -> Cipher:
    """A cipher with a 16-byte key. In CTR, `iv` is the first counter: big-endian, wrapping.

    `IV` is PEP 272's name for `iv`. In CTR, `counter` may replace it: a function that returns the
    next 8-byte counter block. `segment_size` is CFB's, in bits: 1, 8, 32 or 64. ECB and CBC take
    whole blocks and do not pad.
    """
    if sum(start is not None for start in (iv, IV, counter)) > 1:
        raise TypeError("give only one of iv, IV and counter")
    if counter is None:
        return Cipher(key, mode, IV if iv is None else iv, segment_size, backend)
    if not callable(counter):
        raise TypeError(f"counter must be a function, not {type(counter).__name__}")
    if mode != MODE_CTR:
        raise ValueError("counter goes with MODE_CTR only")
    return _CallbackCounter(key, counter, segment_size, backend)


def cmac(key: Buffer, data: Buffer, *, length: int = 8, backend: str | None = None) -> bytes:
    """The leading `length` bytes of the CMAC tag (SP 800-38B)."""
    tag = output_buffer(integer("length", length, range(1, block_size + 1)))
    with Borrowed("key", key) as secret, Borrowed("data", data) as message:
        require_length("key", secret[1], key_size)
        check(lib.hight_cmac(*secret, *message, tag, len(tag), backend_argument(backend)), backend)
    return tag.raw


def cmac_verify(
    key: Buffer, data: Buffer, tag: Buffer, *, length: int = 8, backend: str | None = None
) -> bool:
    """Compares in constant time. A tag of other than `length` bytes is false, not shortened."""
    expected = cmac(key, data, length=length, backend=backend)
    with Borrowed("tag", tag) as (given, size):
        return size == len(expected) and not lib.verify(given, expected, size)
