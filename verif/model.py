"""The golden model of each stream core: a SIMD kernel, checked against the whole library."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any, ClassVar

import gemel
from gemel import golden


class Simd:
    """One SIMD kernel. Each call takes the next lane, and fills the others with random data."""

    def __init__(self, primitive: str, rng: Random) -> None:
        self.kernel = golden.simd_kernel(primitive)
        self._rng, self._lanes = rng, count()

    def _lane(self) -> dict[str, Any]:
        return {"lane": next(self._lanes), "rng": self._rng}

    def compress(self, cv: bytes, block: bytes) -> bytes:
        return self.kernel.compress(cv, block, **self._lane())

    def permute(self, state: bytes, rounds: int | None = None) -> bytes:
        return self.kernel.permute(state, rounds, **self._lane())

    def cipher(self, key: bytes, block: bytes, decrypt: bool = False) -> bytes:
        return self.kernel.cipher(key, block, decrypt=decrypt, **self._lane())


@dataclass(frozen=True)
class Message:
    algorithm: str
    data: bytes
    unused_bits: int = 0  # of the last byte; they may hold anything
    output_bits: int = 0  # SHAKE
    restore: bytes = b""
    save: bool = False
    key: bytes = bytes(16)
    iv: bytes = bytes(8)
    decrypt: bool = False

    def __str__(self) -> str:
        notes = ["decrypting"] * self.decrypt + ["restored"] * bool(self.restore)
        notes += ["saved"] * self.save
        length = f"{len(self.data)} bytes" + f" less {self.unused_bits} bits" * bool(
            self.unused_bits
        )
        return ", ".join([f"{self.algorithm} of {length}", *notes])


def xor(a: bytes, b: bytes) -> bytes:
    """As long as `a`."""
    return (number(a) ^ number(b[: len(a)])).to_bytes(len(a), "little")


def number(value: bytes) -> int:
    """Bytes as they lie on a bus."""
    return int.from_bytes(value, "little")


def blocks(data: bytes, size: int) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


class Core(ABC):
    """What a stream core with these parameters must do."""

    DEFAULTS: ClassVar[dict[str, int]]
    state_bytes = 0  # of a saved state; none for the cipher

    def __init__(self, parameters: Mapping[str, int], rng: Random) -> None:
        self.parameters = {**self.DEFAULTS, **parameters}
        self.lanes = self.parameters["DATA_WIDTH"] // 8
        self.saves = bool(self.parameters.get("SAVE_STATE"))
        self.rng = rng
        self.simd = Simd(self.primitive(), rng)
        self.algorithms = self.supported()

    @abstractmethod
    def primitive(self) -> str: ...

    @abstractmethod
    def supported(self) -> list[str]: ...

    @abstractmethod
    def block_bytes(self, algorithm: str) -> int: ...

    @abstractmethod
    def cycles_per_block(self, message: Message) -> int:
        """Sustained, as the manual gives it."""

    @abstractmethod
    def latency(self) -> int:
        """From the last beat of an eight-byte message to the first beat of its answer."""

    @abstractmethod
    def settings(self, message: Message) -> dict[str, int]:
        """The values of the configuration ports."""

    @abstractmethod
    def illegal_settings(self) -> list[dict[str, int]]:
        """Changes to them that must raise the error flag."""

    @abstractmethod
    def by_kernel(self, message: Message) -> bytes: ...

    @abstractmethod
    def by_library(self, message: Message) -> bytes: ...

    def message(self, algorithm: str, length: int) -> Message:
        return Message(algorithm, self.rng.randbytes(length))

    def expected(self, message: Message) -> bytes:
        result = self.by_kernel(message)
        assert result == self.by_library(message), f"library and kernel disagree on {message}"
        return result


class HashCore(Core):
    @abstractmethod
    def primitive_cycles(self) -> int: ...

    def latency(self) -> int:
        return self.primitive_cycles() + 3 + (self.lanes <= 8)

    def by_library(self, message: Message) -> bytes:
        hasher = gemel.new(message.algorithm)
        if message.restore:
            header = hasher.export_state()[: -self.state_bytes]
            hasher = gemel.import_state(header + message.restore)
        hasher.update_bits(message.data, 8 * len(message.data) - message.unused_bits)
        if message.save:
            return hasher.export_state()[-self.state_bytes :]
        if hasher.digest_size:
            return hasher.digest()
        return _low_bits(hasher.digest(-(-message.output_bits // 8)), message.output_bits)

    def settings(self, message: Message) -> dict[str, int]:
        return {"cfg_restore_i": bool(message.restore), "cfg_save_i": message.save}


def _low_bits(value: bytes, bits: int) -> bytes:
    return (number(value) & ~(-1 << bits)).to_bytes(-(-bits // 8), "little")


class Lsh(HashCore):
    DEFAULTS: ClassVar = {
        "DATA_WIDTH": 64,
        "WORD_WIDTH": 32,
        "MIX_UNITS": 8,
        "DOUBLE_BUFFER": 1,
        "SAVE_STATE": 0,
    }

    def __init__(self, parameters: Mapping[str, int], rng: Random) -> None:
        self.w = parameters.get("WORD_WIDTH", 32)
        self.state_bytes = 2 * self.w
        super().__init__(parameters, rng)

    def primitive(self) -> str:
        return f"lsh{8 * self.w}"

    def supported(self) -> list[str]:
        return [f"lsh-{8 * self.w}-{bits}" for bits in (512, 384, 256, 224) if bits <= 8 * self.w]

    def block_bytes(self, algorithm: str) -> int:
        return 4 * self.w

    def primitive_cycles(self) -> int:
        return lsh_cycles(self.w, self.parameters["MIX_UNITS"])

    def cycles_per_block(self, message: Message) -> int:
        compress, load = self.primitive_cycles(), 4 * self.w // self.lanes + 1
        return max(compress, load) if self.parameters["DOUBLE_BUFFER"] else compress + load

    def settings(self, message: Message) -> dict[str, int]:
        return {**super().settings(message), "cfg_output_bits_i": int(message.algorithm[8:])}

    def illegal_settings(self) -> list[dict[str, int]]:
        legal = {int(name[8:]) for name in self.supported()}
        near = {bits ^ 1 << place for bits in legal for place in range(10)}
        return [{"cfg_output_bits_i": bits} for bits in sorted((near | {384, 512}) - legal)]

    def by_kernel(self, message: Message) -> bytes:
        digest_bits, size = int(message.algorithm[8:]), 4 * self.w
        padded = message.data
        if not message.save:
            bits = 8 * len(padded) - message.unused_bits
            total = bits // (8 * size) * size + size
            value = int.from_bytes(padded, "big") >> message.unused_bits << 1 | 1
            padded = (value << 8 * total - bits - 1).to_bytes(total, "big")
        cv = message.restore or golden.lsh_iv(self.w, digest_bits)
        for block in blocks(padded, size):
            cv = self.simd.compress(cv, block)
        return cv if message.save else xor(cv[: digest_bits // 8], cv[self.w :])


def lsh_cycles(word_bits: int, mix_units: int) -> int:
    steps = 26 if word_bits == 32 else 28
    return steps if mix_units == 8 else (steps + 1) * 8 // mix_units


class Sha3(HashCore):
    DEFAULTS: ClassVar = {"DATA_WIDTH": 64, "MODES": 0x7F, "ROUNDS_PER_CYCLE": 1, "SAVE_STATE": 0}
    # In the order of cfg_mode_i: the rate in bytes, and the byte that follows the message.
    MODES: ClassVar = {
        "sha3-224": (144, 0x06),
        "sha3-256": (136, 0x06),
        "sha3-384": (104, 0x06),
        "sha3-512": (72, 0x06),
        "shake128": (168, 0x1F),
        "shake256": (136, 0x1F),
        "keccak-256": (136, 0x01),
    }
    state_bytes = 200

    def primitive(self) -> str:
        return "keccak1600"

    def supported(self) -> list[str]:
        kept = [
            name for mode, name in enumerate(self.MODES) if self.parameters["MODES"] >> mode & 1
        ]
        return sorted(kept, key=lambda name: name != "sha3-256")

    def block_bytes(self, algorithm: str) -> int:
        return self.MODES[algorithm][0]

    def cycles_per_block(self, message: Message) -> int:
        load = self.block_bytes(message.algorithm) // self.lanes + 1
        return max(self.primitive_cycles(), load)

    def primitive_cycles(self) -> int:
        return 24 // self.parameters["ROUNDS_PER_CYCLE"]

    def message(self, algorithm: str, length: int) -> Message:
        return replace(super().message(algorithm, length), output_bits=self.rng.randint(1, 300))

    def settings(self, message: Message) -> dict[str, int]:
        return {
            **super().settings(message),
            "cfg_mode_i": list(self.MODES).index(message.algorithm),
            "cfg_output_bits_i": message.output_bits,
        }

    def illegal_settings(self) -> list[dict[str, int]]:
        return [{"cfg_mode_i": m} for m in range(16) if not self.parameters["MODES"] >> m & 1]

    def by_kernel(self, message: Message) -> bytes:
        rate, suffix = self.MODES[message.algorithm]
        padded = message.data
        if not message.save:
            bits = 8 * len(padded) - message.unused_bits
            value = number(_low_bits(padded, bits)) | suffix << bits
            total = value.bit_length() // (8 * rate) * rate + rate
            padded = (value | 1 << 8 * total - 1).to_bytes(total, "little")
        state = message.restore or bytes(200)
        for block in blocks(padded, rate):
            state = self.simd.permute(xor(state, block))
        if message.save:
            return state
        wanted = message.output_bits if "shake" in message.algorithm else 4 * (200 - rate)
        output = bytearray(state[:rate])
        while 8 * len(output) < wanted:
            state = self.simd.permute(state)
            output += state[:rate]
        return _low_bits(bytes(output), wanted)


class Hight(Core):
    DEFAULTS: ClassVar = {"DATA_WIDTH": 64, "MODES": 0b111, "PIPELINED": 0}
    MODES: ClassVar = {
        "hight-ecb": gemel.hight.MODE_ECB,
        "hight-cbc": gemel.hight.MODE_CBC,
        "hight-ctr": gemel.hight.MODE_CTR,
    }

    def primitive(self) -> str:
        return "hight"

    def supported(self) -> list[str]:
        return [
            name for mode, name in enumerate(self.MODES) if self.parameters["MODES"] >> mode & 1
        ]

    def block_bytes(self, algorithm: str) -> int:
        return 8

    def cycles_per_block(self, message: Message) -> int:
        pipelined = self.parameters["PIPELINED"]
        if message.algorithm == "hight-cbc" and not message.decrypt:
            return 35 if pipelined else 36 + 8 // self.lanes
        return 2 * (8 // self.lanes) - 1 if pipelined else 32

    def latency(self) -> int:
        return 36 if self.parameters["PIPELINED"] else 38

    def message(self, algorithm: str, length: int) -> Message:
        """ECB and CBC round the length down to whole blocks."""
        rng = self.rng
        data = rng.randbytes(length if algorithm == "hight-ctr" else length // 8 * 8)
        decrypt = rng.random() < 0.5
        return Message(algorithm, data, key=rng.randbytes(16), iv=rng.randbytes(8), decrypt=decrypt)

    def settings(self, message: Message) -> dict[str, int]:
        return {
            "cfg_mode_i": list(self.MODES).index(message.algorithm),
            "cfg_decrypt_i": message.decrypt,
            "cfg_key_i": number(message.key),
            "cfg_iv_i": number(message.iv),
        }

    def illegal_settings(self) -> list[dict[str, int]]:
        return [{"cfg_mode_i": m} for m in range(8) if not self.parameters["MODES"] >> m & 1]

    def by_kernel(self, message: Message) -> bytes:
        key, chain, output = message.key, message.iv, bytearray()
        for block in blocks(message.data, 8):
            if message.algorithm == "hight-ctr":
                output += xor(block, self.simd.cipher(key, chain))
                chain = ((int.from_bytes(chain, "big") + 1) % 2**64).to_bytes(8, "big")
            elif message.algorithm == "hight-ecb":
                output += self.simd.cipher(key, block, message.decrypt)
            elif message.decrypt:
                output += xor(chain, self.simd.cipher(key, block, True))
                chain = block
            else:
                chain = self.simd.cipher(key, xor(chain, block))
                output += chain
        return bytes(output)

    def by_library(self, message: Message) -> bytes:
        iv = None if message.algorithm == "hight-ecb" else message.iv
        cipher = gemel.hight.new(message.key, self.MODES[message.algorithm], iv)
        return (cipher.decrypt if message.decrypt else cipher.encrypt)(message.data)


CORES: dict[str, type[Lsh | Sha3 | Hight]] = {
    "gemel_lsh": Lsh,
    "gemel_sha3": Sha3,
    "gemel_hight": Hight,
}
