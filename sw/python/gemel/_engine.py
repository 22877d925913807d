"""What the command computes with: the C library here, or a board behind a serial port."""

import re
from typing import TYPE_CHECKING, Protocol

from . import _constructors as hashes
from . import hight
from ._buffers import Buffer
from ._digest import digest
from ._hash import Hash
from ._kt import Tree, kt
from ._names import parse_cipher

if TYPE_CHECKING:
    from .vectorfile import HashCase


class Hasher(Protocol):
    def update(self, data: Buffer) -> None: ...
    def digest(self) -> bytes: ...


class Crypter(Protocol):
    def __call__(self, data: bytes, nbits: int | None = None) -> bytes:
        """The next part of the message. Only the last may end inside a block."""


class Engine(Protocol):
    is_local: bool  # if not, it takes one job at a time and every call is slow
    read_bytes: int  # how much of a file to hand over at once; whole cipher blocks

    def hasher(self, algorithm: str, digest_size: int) -> Hasher: ...
    def crypter(self, algorithm: str, key: bytes, iv: bytes | None, decrypt: bool) -> Crypter: ...
    def answer(self, case: "HashCase") -> bytes:
        """The output of a case, in whole bytes."""


class _XofHasher:
    def __init__(self, xof: Hash, digest_size: int) -> None:
        self._xof, self._digest_size = xof, digest_size

    def update(self, data: Buffer) -> None:
        self._xof.update(data)

    def digest(self) -> bytes:
        return self._xof.digest(self._digest_size)


def _left_encode(number: int) -> bytes:
    size = max(1, (number.bit_length() + 7) // 8)
    return bytes([size]) + number.to_bytes(size, "big")


class Library:
    is_local = True
    read_bytes = 1 << 20

    def __init__(self, backend: str | None = None) -> None:
        self._backend = backend

    def hasher(self, algorithm: str, digest_size: int) -> Hasher:
        if algorithm.startswith("kt"):
            return Tree(int(algorithm[-3:]), digest_size, self._backend)
        hasher = hashes.new(algorithm, backend=self._backend)
        return hasher if hasher.digest_size else _XofHasher(hasher, digest_size)

    def crypter(self, algorithm: str, key: bytes, iv: bytes | None, decrypt: bool) -> Crypter:
        _, mode, segment = parse_cipher(algorithm)
        mode_number = getattr(hight, f"MODE_{mode.upper()}")
        cipher = hight.new(key, mode_number, iv, segment_size=segment, backend=self._backend)
        run = cipher.decrypt_bits if decrypt else cipher.encrypt_bits
        return lambda data, nbits=None: run(data, 8 * len(data) if nbits is None else nbits)

    def digest(self, algorithm: str, data: bytes, size: int) -> bytes:
        return digest(algorithm, data, length=size, backend=self._backend)

    def answer(self, case: "HashCase", repeat: int = 1) -> bytes:
        size = (case.output_bits + 7) // 8
        if case.key_bits is not None:
            xof = self._kmac_by_definition(case, case.key_bits)
            return xof.digest(case.offset + size)[case.offset :]

        hasher = self._start(case)
        if case.message_bits % 8:
            hasher.update_bits(case.message, case.message_bits)
        elif case.message:
            copies = max(1, min(repeat, self.read_bytes // len(case.message)))
            chunk = case.message * copies
            for _ in range(repeat // copies):
                hasher.update(chunk)
            hasher.update(case.message * (repeat % copies))
        if hasher.digest_size:
            return hasher.digest()[:size]
        return hasher.digest(case.offset + size)[case.offset :]

    def _kmac_by_definition(self, case: "HashCase", key_bits: int) -> Hash:
        """The library would clear the high bits of the key's last byte, where ACVP keeps them."""
        strength, s = int(case.algorithm[-3:]), case.customization
        xof = hashes.cshake(strength, function_name=b"KMAC", customization=s, backend=self._backend)
        block = _left_encode(xof.block_size) + _left_encode(key_bits) + case.key
        xof.update(block + bytes(-len(block) % xof.block_size))

        left = _left_encode(0 if "xof" in case.algorithm else case.output_bits)
        right = left[1:] + left[:1]
        tail = int.from_bytes(right, "little") << case.message_bits
        joined = int.from_bytes(case.message, "little") | tail
        data = joined.to_bytes(len(case.message) + len(right), "little")
        xof.update_bits(data, case.message_bits + 8 * len(right))
        return xof

    def _start(self, case: "HashCase") -> Hash:
        name, backend = case.algorithm, self._backend
        if name == "hight-cmac":
            return hashes.hight_cmac(case.key, backend)
        if name.startswith("hmac-"):
            return hashes.hmac(name.removeprefix("hmac-"), case.key, backend=backend)
        if name.startswith("turboshake"):
            return hashes.turboshake(int(name[-3:]), domain=case.domain, backend=backend)
        if name.startswith("kt"):
            return kt(int(name[-3:]), customization=case.customization, backend=backend)
        if name.startswith("cshake"):
            n, s = case.function_name, case.customization
            return hashes.cshake(int(name[-3:]), function_name=n, customization=s, backend=backend)
        if name.startswith("kmac"):
            bits, s = 0 if "xof" in name else case.output_bits, case.customization
            return hashes.kmac(
                int(name[-3:]), case.key, digest_bits=bits, customization=s, backend=backend
            )
        if plain := re.fullmatch(r"keccak-r(\d+)-c(\d+)", name):
            rate, capacity = map(int, plain.groups())
            return hashes.sponge(rate // 8, width_bits=rate + capacity, backend=backend)
        if name in ("keccak-224", "keccak-384", "keccak-512"):
            size = int(name[-3:]) // 8
            return hashes.sponge(200 - 2 * size, digest_size=size, backend=backend)
        return hashes.new(name, backend=backend)
