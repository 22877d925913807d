"""What a stream core must do: a SIMD kernel gives each answer, and the whole library checks it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import ClassVar

import gemel
from gemel_verif.models.message import Message, StreamError, low_bits
from gemel_verif.models.simd import Simd

Settings = Mapping[str, int]  # the value of each setting's port, by its role


class Core(ABC):
    VECTOR_FOLDERS: ClassVar[tuple[str, ...]]
    PUBLISHED: ClassVar[Mapping[Message, str]]  # answers that are checked with no vector files
    state_bytes = 0  # of a saved state; none for a cipher

    def __init__(self, parameters: Mapping[str, int], rng: Random) -> None:
        self.parameters = parameters
        self.lanes = parameters["DATA_WIDTH"] // 8
        self.saves = bool(parameters.get("SAVE_STATE"))
        self.pipelined = bool(parameters.get("PIPELINED"))
        self.stops = bool(parameters.get("EARLY_STOP"))  # the mode's top bit is then the stop
        self.masked = bool(parameters.get("MASKED"))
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
    def settings(self, message: Message) -> dict[str, int]: ...

    @abstractmethod
    def algorithm_of(self, settings: Settings) -> str | None:
        """None if the settings are illegal."""

    @abstractmethod
    def illegal_settings(self) -> list[dict[str, int]]:
        """Changes to the settings that must raise the error flag."""

    @abstractmethod
    def content_faults(self) -> list[StreamError]:
        """What can be wrong with a well-formed packet under legal settings."""

    @abstractmethod
    def content_fault(self, algorithm: str, settings: Settings, bits: int) -> StreamError | None:
        """Which of those a packet of so many bits has."""

    @abstractmethod
    def by_kernel(self, message: Message) -> bytes: ...

    @abstractmethod
    def by_library(self, message: Message) -> bytes: ...

    def key_settings(self, key: int, bits: int) -> dict[str, int]:
        if not self.masked:
            return {"key": key}
        mask = self.rng.getrandbits(bits)
        return {"key": key ^ mask, "key_mask": mask}

    def whole_blocks_only(self, algorithm: str) -> bool:
        return False

    def is_extendable(self, algorithm: str) -> bool:
        """Whether the settings choose any length of output."""
        return False

    def fits(self, message: Message) -> bool:
        """Whether the core takes this algorithm, with keys and strings of these lengths."""
        return message.algorithm in self.algorithms

    def start_of_answer(self, message: Message, bits: int) -> bytes:
        """For an extendable output that is too long to compute."""
        return self.expected(replace(message, output_bits=bits))

    def corner_cases(self, algorithm: str, thorough: bool) -> list[Message]:
        """Messages that random traffic would seldom hold."""
        return []

    def message(self, algorithm: str, length: int) -> Message:
        return Message(algorithm, self.rng.randbytes(length))

    def expected(self, message: Message) -> bytes:
        result = self.by_kernel(message)
        if result != self.by_library(message):
            raise AssertionError(f"library and kernel disagree on {message}")
        return result


class CipherCore(Core):
    """It answers each block as that arrives, and works in two directions."""

    def content_faults(self) -> list[StreamError]:
        if any(map(self.whole_blocks_only, self.algorithms)):
            return [StreamError.PARTIAL_BYTE, StreamError.PARTIAL_BLOCK]
        return [StreamError.PARTIAL_BYTE]

    def content_fault(self, algorithm: str, settings: Settings, bits: int) -> StreamError | None:
        if bits % 8:
            return StreamError.PARTIAL_BYTE
        if self.whole_blocks_only(algorithm) and bits % (8 * self.block_bytes(algorithm)):
            return StreamError.PARTIAL_BLOCK
        return None


class HashCore(Core):
    """It answers once the message has ended, and may save and restore its state."""

    def settings(self, message: Message) -> dict[str, int]:
        return {"restore": bool(message.restore), "save": message.save}

    def content_faults(self) -> list[StreamError]:
        if self.saves:
            return [StreamError.SHORT_STATE, StreamError.SAVE_INSIDE_BLOCK]
        return [StreamError.NO_SAVE, StreamError.NO_RESTORE]

    def content_fault(self, algorithm: str, settings: Settings, bits: int) -> StreamError | None:
        if not self.saves and (settings["save"] or settings["restore"]):
            return StreamError.NO_SAVE if settings["save"] else StreamError.NO_RESTORE
        if settings["restore"]:
            bits -= 8 * self.state_bytes
        if bits < 0:
            return StreamError.SHORT_STATE
        if settings["save"] and bits % (8 * self.block_bytes(algorithm)):
            return StreamError.SAVE_INSIDE_BLOCK
        return None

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
        return low_bits(hasher.digest(-(-message.output_bits // 8)), message.output_bits)
