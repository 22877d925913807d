"""A board behind a serial port, as an engine for the command."""

import struct
from typing import TYPE_CHECKING, NamedTuple

from .._buffers import Buffer
from .._engine import Crypter, Hasher
from .._library import UnsupportedError
from . import frames, registers
from .link import DATA, FIRST, LAST, MAX_OUTPUT_BYTES, VERSION, Link, LinkError

if TYPE_CHECKING:
    from ..vectorfile import HashCase

# Where the capabilities have each core's bit, and its mask of modes.
_CORE_SHIFT = {
    registers.CORE_LSH256: registers.CAPABILITIES_LSH256_SHIFT,
    registers.CORE_LSH512: registers.CAPABILITIES_LSH512_SHIFT,
    registers.CORE_SHA3: registers.CAPABILITIES_SHA3_SHIFT,
    registers.CORE_HIGHT: registers.CAPABILITIES_HIGHT_SHIFT,
}
_MODES_SHIFT = {
    registers.CORE_SHA3: registers.CAPABILITIES_SHA3_MODES_SHIFT,
    registers.CORE_HIGHT: registers.CAPABILITIES_HIGHT_MODES_SHIFT,
}
_DECRYPT = 1 << registers.CONFIG_DECRYPT_SHIFT
_REQUEST_OVERHEAD = 2 + 4 + 24 + frames.CRC_BYTES


class _Setting(NamedTuple):
    core: int
    mode: int = 0

    @property
    def config(self) -> int:
        return self.core << registers.CONFIG_CORE_SHIFT | self.mode << registers.CONFIG_MODE_SHIFT

    def is_in(self, capabilities: int) -> bool:
        has_mode = (
            self.core not in _MODES_SHIFT or capabilities >> _MODES_SHIFT[self.core] + self.mode & 1
        )
        return bool(capabilities >> _CORE_SHIFT[self.core] & 1 and has_mode)


_SETTINGS = {
    **{f"lsh-256-{bits}": _Setting(registers.CORE_LSH256) for bits in (224, 256)},
    **{f"lsh-512-{bits}": _Setting(registers.CORE_LSH512) for bits in (224, 256, 384, 512)},
    "sha3-224": _Setting(registers.CORE_SHA3, registers.MODE_SHA3_224),
    "sha3-256": _Setting(registers.CORE_SHA3, registers.MODE_SHA3_256),
    "sha3-384": _Setting(registers.CORE_SHA3, registers.MODE_SHA3_384),
    "sha3-512": _Setting(registers.CORE_SHA3, registers.MODE_SHA3_512),
    "shake128": _Setting(registers.CORE_SHA3, registers.MODE_SHAKE128),
    "shake256": _Setting(registers.CORE_SHA3, registers.MODE_SHAKE256),
    "keccak-256": _Setting(registers.CORE_SHA3, registers.MODE_KECCAK256),
    "hight-ecb": _Setting(registers.CORE_HIGHT, registers.MODE_ECB),
    "hight-cbc": _Setting(registers.CORE_HIGHT, registers.MODE_CBC),
    "hight-ctr": _Setting(registers.CORE_HIGHT, registers.MODE_CTR),
}


def _checked(link: Link, output: bytes, size: int) -> bytes:
    if len(output) != size:
        raise LinkError(f"{link.name}: the board sent {len(output)} bytes of output, not {size}")
    return output


class _Message:
    """A hash in progress. The last bytes are held back, to travel with the end of the message."""

    def __init__(self, link: Link, header: bytes, digest_size: int, chunk_bytes: int) -> None:
        self._link = link
        self._header = header
        self._digest_size = digest_size
        self._chunk_bytes = chunk_bytes
        self._held = bytearray()

    def update(self, data: Buffer) -> None:
        self._held += data
        while len(self._held) > self._chunk_bytes:
            self._send(0, self._held[: self._chunk_bytes], 0)
            del self._held[: self._chunk_bytes]

    def digest(self, unused_bits: int = 0) -> bytes:
        return self._send(LAST | unused_bits, self._held, self._digest_size)

    def _send(self, flags: int, data: bytearray, size: int) -> bytes:
        header, self._header = self._header, b""
        output = self._link.request(DATA | flags | (FIRST if header else 0), header + data, size)
        return _checked(self._link, output, size)


class _Cipher:
    """Each request is a whole message to the board; the chain between them is kept here."""

    def __init__(
        self, link: Link, algorithm: str, key: bytes, iv: bytes, decrypt: bool, chunk_bytes: int
    ) -> None:
        config = _SETTINGS[algorithm].config | (_DECRYPT if decrypt else 0)
        self._link = link
        self._header = struct.pack("<HH", config, 0) + key
        self._algorithm, self._iv, self._decrypt = algorithm, iv, decrypt
        self._chunk_bytes = chunk_bytes

    def __call__(self, data: bytes, nbits: int | None = None) -> bytes:
        starts = range(0, len(data), self._chunk_bytes)
        return b"".join(self._run(data[start : start + self._chunk_bytes]) for start in starts)

    def _run(self, text: bytes) -> bytes:
        output = self._link.request(DATA | FIRST | LAST, self._header + self._iv + text, len(text))
        _checked(self._link, output, len(text))
        if self._algorithm == "hight-ctr":
            counter = int.from_bytes(self._iv, "big") + len(text) // 8
            self._iv = (counter % 2**64).to_bytes(8, "big")
        else:
            self._iv = (text if self._decrypt else output)[-8:]
        return output


class Device:
    is_local = False
    read_bytes = 1 << 12

    def __init__(self, link: Link) -> None:
        identity = link.identify()
        if identity.version != VERSION:
            raise LinkError(
                f"{link.name}: the board speaks protocol {identity.version}; update gemel"
            )
        if not identity.self_test_passed:
            raise LinkError(f"{link.name}: the board failed its power-on self-test")
        self._link = link
        self.chunk_bytes = (identity.frame_bytes - _REQUEST_OVERHEAD) // 8 * 8
        self.algorithms = [n for n, each in _SETTINGS.items() if each.is_in(identity.capabilities)]

    def hasher(self, algorithm: str, digest_size: int) -> Hasher:
        return self._message(algorithm, digest_size)

    def crypter(self, algorithm: str, key: bytes, iv: bytes | None, decrypt: bool) -> Crypter:
        self._require(algorithm)
        return _Cipher(self._link, algorithm, key, iv or bytes(8), decrypt, self.chunk_bytes)

    def answer(self, case: "HashCase") -> bytes:
        message = self._message(case.algorithm, case.offset + (case.output_bits + 7) // 8)
        message.update(case.message)
        return message.digest(-case.message_bits % 8)[case.offset :]

    def _message(self, algorithm: str, digest_size: int) -> _Message:
        self._require(algorithm)
        if digest_size > MAX_OUTPUT_BYTES:
            raise UnsupportedError(f"a board gives at most {MAX_OUTPUT_BYTES} bytes of output")
        header = struct.pack("<HH", _SETTINGS[algorithm].config, 8 * digest_size)
        return _Message(self._link, header, digest_size, self.chunk_bytes)

    def _require(self, algorithm: str) -> None:
        if algorithm not in self.algorithms:
            offered = ", ".join(self.algorithms)
            raise UnsupportedError(f"the board lacks {algorithm}; it has {offered}")
