"""HIGHT with the interface of PEP 272, and CMAC. Bytes are in KISA's order.

The modes do not authenticate: a changed ciphertext decrypts to a changed plaintext without any
error. The block has 64 bits, so change the key long before 2^32 blocks. Never reuse an IV.
"""

from _thread import allocate_lock
from typing import overload

from . import _abi
from ._buffers import Borrowed, Buffer, context_type, output_buffer, require_length, sized, wipe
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


class Cipher:
    """One message in progress, made by `new`. Each call goes on where the last one stopped.

    Except in ECB, an object either encrypts or decrypts. Threads may share it: each call is atomic.
    """

    block_size = block_size

    def __init__(
        self, key: Buffer, mode: int, iv: Buffer | None, segment_size: int, backend: str | None
    ) -> None:
        self.mode = integer("mode", mode, (MODE_ECB, MODE_CBC, MODE_CFB, MODE_OFB, MODE_CTR))
        segments = tuple(size for known, size in _C_MODES if known == self.mode)
        self.segment_size = integer("segment_size", segment_size, segments)
        if (iv is None) != (self.mode == MODE_ECB):
            raise ValueError("ECB takes no iv" if self.mode == MODE_ECB else "iv must be 8 bytes")
        self.IV = None if iv is None else sized("iv", iv, block_size)

        self._backend = backend
        self._direction: int | None = None
        self._lock = allocate_lock()
        self._contexts = [context_type("hight", True)() for _ in (_abi.ENCRYPT, _abi.DECRYPT)]
        c_mode, start = _C_MODES[self.mode, self.segment_size], self.IV or b""
        with Borrowed("key", key) as secret:
            require_length("key", secret[1], key_size)
            for direction, context in enumerate(self._contexts):
                status = lib.hight_init(
                    context,
                    c_mode,
                    direction,
                    *secret,
                    start,
                    len(start),
                    backend_argument(backend),
                )
                check(status, backend)

    @overload
    def encrypt(self, data: Buffer) -> bytes: ...
    @overload
    def encrypt(self, data: Buffer, output: Buffer) -> None: ...
    def encrypt(self, data: Buffer, output: Buffer | None = None) -> bytes | None:
        """Returns the ciphertext, or writes it to `output`, which may be `data` itself."""
        return self._run(_abi.ENCRYPT, data, output, None)

    @overload
    def decrypt(self, data: Buffer) -> bytes: ...
    @overload
    def decrypt(self, data: Buffer, output: Buffer) -> None: ...
    def decrypt(self, data: Buffer, output: Buffer | None = None) -> bytes | None:
        """Returns the plaintext, or writes it to `output`, which may be `data` itself."""
        return self._run(_abi.DECRYPT, data, output, None)

    def encrypt_bits(self, data: Buffer, nbits: int) -> bytes:
        """The first `nbits` bits, from the top of each byte. Only CFB1 takes a partial byte."""
        return self._run(_abi.ENCRYPT, data, None, nbits) or b""

    def decrypt_bits(self, data: Buffer, nbits: int) -> bytes:
        return self._run(_abi.DECRYPT, data, None, nbits) or b""

    def wipe(self) -> None:
        """Zeroes the key schedule, as collecting the object does. Later use raises ValueError."""
        with self._lock:
            for context in self._contexts:
                wipe(context)

    def _run(
        self, direction: int, data: Buffer, output: Buffer | None, nbits: int | None
    ) -> bytes | None:
        with Borrowed("data", data) as (source, length), self._lock:
            if self._direction not in (None, direction) and self.mode != MODE_ECB:
                raise TypeError("one cipher object cannot both encrypt and decrypt")
            update, amount = lib.hight_update, length
            if nbits is not None:
                update, amount = (
                    lib.hight_update_bits,
                    integer("nbits", nbits, range(8 * length + 1)),
                )
                if amount % 8 and self.segment_size != 1:
                    raise ValueError("nbits must be a multiple of 8, except in CFB1")
                length = (amount + 7) // 8
            if length % block_size and self.mode in (MODE_ECB, MODE_CBC):
                raise ValueError(
                    f"data must be whole 8-byte blocks in this mode, not {length} bytes"
                )

            context = self._contexts[direction]
            if output is None:
                result = output_buffer(length)
                check(update(context, source, result, amount), self._backend)
            else:
                with Borrowed("output", output, writable=True) as (target, room):
                    require_length("output", room, length)
                    check(update(context, source, target, amount), self._backend)
            self._direction = direction
        return result.raw if output is None else None


def new(
    key: Buffer,
    mode: int,
    iv: Buffer | None = None,
    *,
    segment_size: int = 64,
    backend: str | None = None,
) -> Cipher:
    """A cipher with a 16-byte key. In CTR, `iv` is the first counter: big-endian, wrapping.

    `segment_size` is CFB's, in bits: 1, 8, 32 or 64. ECB and CBC take whole blocks and do not pad.
    """
    return Cipher(key, mode, iv, segment_size, backend)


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
