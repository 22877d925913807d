"""Keccak-p by itself."""

import ctypes

from ._abi import KECCAK_MAX_ROUNDS
from ._buffers import Buffer, sized
from ._library import backend_argument, check, integer, lib

FULL_ROUNDS = {200: 18, 400: 20, 800: 22, 1600: 24}


def keccak_state(state: Buffer) -> bytes:
    return sized("state", state, *(width // 8 for width in FULL_ROUNDS))


def round_count(state: bytes, rounds: int | None) -> int:
    if rounds is None:
        return FULL_ROUNDS[8 * len(state)]
    return integer("rounds", rounds, range(KECCAK_MAX_ROUNDS + 1))


def keccak_p(state: Buffer, rounds: int | None = None, *, backend: str | None = None) -> bytes:
    """Keccak-p on 25, 50, 100 or 200 bytes; by default, with the round count of Keccak-f."""
    before = keccak_state(state)
    after = ctypes.create_string_buffer(before, len(before))
    count = round_count(before, rounds)
    check(lib.keccak_p(after, len(after), count, backend_argument(backend)), backend)
    return after.raw
