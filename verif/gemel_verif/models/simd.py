"""The SIMD kernel that every expected value goes through."""

from itertools import count
from random import Random
from typing import Any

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

    def compress_lanes(self, cvs: list[bytes], blocks: list[bytes]) -> list[bytes]:
        return self.kernel.compress_lanes(cvs, blocks)

    def permute(self, state: bytes, rounds: int | None = None) -> bytes:
        return self.kernel.permute(state, rounds, **self._lane())

    def cipher(self, key: bytes, block: bytes, decrypt: bool = False) -> bytes:
        return self.kernel.cipher(key, block, decrypt=decrypt, **self._lane())
