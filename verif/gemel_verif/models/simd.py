"""The SIMD kernel that every expected value goes through."""

from itertools import count
from random import Random
from typing import Any

from gemel import golden

DISAGREE = "the reference trace and the kernel disagree"


class Simd:
    """One SIMD kernel. Each call takes the next lane, and fills the others with random data."""

    def __init__(self, primitive: str, rng: Random) -> None:
        # Only the widest of Keccak's permutations has SIMD kernels.
        is_narrow = primitive in ("keccak200", "keccak400", "keccak800")
        self.kernel = (golden.chosen_kernel if is_narrow else golden.simd_kernel)(primitive)
        self.name = "reference (scalar)" if is_narrow else self.kernel.name
        self._rng, self._lanes = rng, count()

    def _lane(self) -> dict[str, Any]:
        return {"lane": next(self._lanes), "rng": self._rng}

    def compress(self, cv: bytes, block: bytes) -> bytes:
        return self.kernel.compress(cv, block, **self._lane())

    def compress_lanes(self, cvs: list[bytes], blocks: list[bytes]) -> list[bytes]:
        return self.kernel.compress_lanes(cvs, blocks)

    def permute(self, state: bytes, rounds: int | None = None) -> bytes:
        return self.kernel.permute(state, rounds, **self._lane())

    def cipher(self, key: bytes, block: bytes, decrypt: bool = False) -> bytes:
        return self.kernel.cipher(key, block, decrypt=decrypt, **self._lane())
