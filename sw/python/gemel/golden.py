"""Golden models for test benches: each primitive, its steps, and the kernels that compute it.

Every value is bytes: little-endian words, in the standard's order. That is the RTL vector
`int.from_bytes(value, "little")`, with word 0 in its low bits. The functions run the reference
C code of `gemel/golden.h`; a `Kernel` runs one tuned kernel.
"""

from typing import Any, NamedTuple

from ._abi import KECCAK_MAX_ROUNDS
from ._buffers import Buffer, output_buffer, sized, unwritten_bytes
from ._kernels import (
    Kernel,
    chosen_kernel,
    cpu_features,
    kernel,
    kernels,
    primitives,
    simd_kernel,
)
from ._library import check, integer, lib
from ._permutation import FULL_ROUNDS, keccak_state, round_count

__all__ = [
    "HightSubkeys",
    "HightTrace",
    "KeccakRound",
    "Kernel",
    "LshTrace",
    "chosen_kernel",
    "cpu_features",
    "hight_block",
    "hight_round",
    "hight_subkeys",
    "hight_trace",
    "keccak_p",
    "keccak_round",
    "keccak_trace",
    "kernel",
    "kernels",
    "lsh_compress",
    "lsh_constants",
    "lsh_expand",
    "lsh_iv",
    "lsh_step",
    "lsh_trace",
    "primitives",
    "simd_kernel",
]

_LSH_STEPS = {32: 26, 64: 28}
_LSH_STEP_NUMBERS = {w: range(steps) for w, steps in _LSH_STEPS.items()}
_HIGHT_ROUNDS = 32


class LshTrace(NamedTuple):
    states: list[bytes]  # after each step, word permutation included
    messages: list[bytes]  # M[0] to M[steps]
    result: bytes


class HightSubkeys(NamedTuple):
    whitening: bytes  # WK[0..7]
    rounds: bytes  # SK[0..127]


class HightTrace(NamedTuple):
    whitened: bytes
    states: list[bytes]  # after each round, in the order run
    result: bytes


class KeccakRound(NamedTuple):
    """The state after each step of one round."""

    theta: bytes
    rho: bytes
    pi: bytes
    chi: bytes
    iota: bytes


def _result(size: int, function: Any, *arguments: object) -> bytes:
    result = unwritten_bytes(size)
    if status := function(*arguments, result):
        check(status)
    return result


def _split(values: bytes, size: int) -> list[bytes]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _word_bits(word_bits: int) -> int:
    return integer("word_bits", word_bits, tuple(_LSH_STEPS))


def _sixteen_words(name: str, value: Buffer) -> tuple[int, bytes]:
    words = sized(name, value, 64, 128)
    return len(words) // 2, words


def lsh_iv(word_bits: int, digest_bits: int) -> bytes:
    """The first chaining value. `word_bits` is 32 for LSH-256 and 64 for LSH-512."""
    w = _word_bits(word_bits)
    bits = integer("digest_bits", digest_bits, range(1, 8 * w + 1))
    return _result(2 * w, lib.golden_lsh_iv, w, bits)


def lsh_constants(word_bits: int, step: int) -> bytes:
    """The eight words SC[step]."""
    w = _word_bits(word_bits)
    return _result(w, lib.golden_lsh_constants, w, integer("step", step, _LSH_STEP_NUMBERS[w]))


def lsh_expand(older: Buffer, newer: Buffer) -> bytes:
    """M[j] from M[j - 2] and M[j - 1]. Here and below, the length gives the word size."""
    w, older = _sixteen_words("older", older)
    return _result(2 * w, lib.golden_lsh_expand, w, older, sized("newer", newer, 2 * w))


def lsh_step(step: int, state: Buffer, message: Buffer) -> bytes:
    """Message addition, Mix and word permutation, with the constants and rotations of `step`."""
    state = sized("state", state, 64, 128)
    w = len(state) // 2
    step = integer("step", step, _LSH_STEP_NUMBERS[w])
    return _result(2 * w, lib.golden_lsh_step, w, step, state, sized("message", message, 2 * w))


def lsh_compress(cv: Buffer, block: Buffer) -> bytes:
    w, cv = _sixteen_words("cv", cv)
    return _result(2 * w, lib.golden_lsh_compress, w, cv, sized("block", block, 4 * w))


def lsh_trace(cv: Buffer, block: Buffer) -> LshTrace:
    w, cv = _sixteen_words("cv", cv)
    states, messages = (output_buffer(2 * w * (_LSH_STEPS[w] + 1)) for _ in range(2))
    check(lib.golden_lsh_trace(w, cv, sized("block", block, 4 * w), states, messages))
    *steps, result = _split(states.raw, 2 * w)
    return LshTrace(steps, _split(messages.raw, 2 * w), result)


def hight_subkeys(key: Buffer) -> HightSubkeys:
    whitening, rounds = output_buffer(8), output_buffer(4 * _HIGHT_ROUNDS)
    check(lib.golden_hight_subkeys(sized("key", key, 16), whitening, rounds))
    return HightSubkeys(whitening.raw, rounds.raw)


def hight_round(index: int, state: Buffer, subkeys: Buffer, *, decrypt: bool = False) -> bytes:
    """Round `index` or its inverse, given its four subkeys. Round 31 does not rotate the bytes."""
    index = integer("index", index, range(_HIGHT_ROUNDS))
    inputs = sized("state", state, 8), sized("subkeys", subkeys, 4)
    return _result(8, lib.golden_hight_round, bool(decrypt), index, *inputs)


def hight_block(key: Buffer, block: Buffer, *, decrypt: bool = False) -> bytes:
    inputs = sized("key", key, 16), sized("block", block, 8)
    return _result(8, lib.golden_hight_block, bool(decrypt), *inputs)


def hight_trace(key: Buffer, block: Buffer, *, decrypt: bool = False) -> HightTrace:
    inputs = sized("key", key, 16), sized("block", block, 8)
    trace = _result(8 * (_HIGHT_ROUNDS + 2), lib.golden_hight_trace, bool(decrypt), *inputs)
    whitened, *states, result = _split(trace, 8)
    return HightTrace(whitened, states, result)


def keccak_round(index: int, state: Buffer) -> bytes:
    """Round `index` of Keccak-f, on 25, 50, 100 or 200 bytes. A negative one comes before it."""
    state = keccak_state(state)
    full = FULL_ROUNDS[8 * len(state)]
    index = integer("index", index, range(full - KECCAK_MAX_ROUNDS, full))
    return _result(len(state), lib.golden_keccak_round, 8 * len(state), index, state)


def keccak_p(state: Buffer, rounds: int | None = None) -> bytes:
    """The last `rounds` rounds of Keccak-f; by default, all."""
    state = keccak_state(state)
    return _result(
        len(state), lib.golden_keccak_p, 8 * len(state), round_count(state, rounds), state
    )


def keccak_trace(state: Buffer, rounds: int | None = None) -> list[KeccakRound]:
    state = keccak_state(state)
    size, count = len(state), round_count(state, rounds)
    trace = _result(5 * count * size, lib.golden_keccak_trace, 8 * size, count, state)
    return [KeccakRound(*_split(steps, size)) for steps in _split(trace, 5 * size)]
