"""LSH behind the stream ports."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from gemel import golden
from gemel_verif.models.core import HashCore, Settings
from gemel_verif.models.message import Message, blocks, xor


class Model(HashCore):
    VECTOR_FOLDERS = ("lsh",)
    # From KS X 3262's reference code.
    PUBLISHED: ClassVar = {
        Message("lsh-256-256", b""): (
            "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"
        )
    }

    def __init__(self, parameters: Mapping[str, int], rng: Random) -> None:
        self.w = parameters["WORD_WIDTH"]
        self.state_bytes = 2 * self.w
        super().__init__(parameters, rng)

    def primitive(self) -> str:
        return f"lsh{8 * self.w}"

    def supported(self) -> list[str]:
        return [f"lsh-{8 * self.w}-{bits}" for bits in (512, 384, 256, 224) if bits <= 8 * self.w]

    def block_bytes(self, algorithm: str) -> int:
        return 4 * self.w

    def settings(self, message: Message) -> dict[str, int]:
        return {**super().settings(message), "output_bits": int(message.algorithm[8:])}

    def algorithm_of(self, settings: Settings) -> str | None:
        name = f"lsh-{8 * self.w}-{settings['output_bits']}"
        return name if name in self.supported() else None

    def illegal_settings(self) -> list[dict[str, int]]:
        legal = {int(name[8:]) for name in self.supported()}
        near = {bits ^ 1 << place for bits in legal for place in range(10)}
        return [{"output_bits": bits} for bits in sorted((near | {384, 512}) - legal)]

    def monte_carlo_copies(self, algorithm: str, seed: bytes) -> int:
        """A window of digests that is just longer than a block."""
        return self.block_bytes(algorithm) // len(seed) + 1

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
