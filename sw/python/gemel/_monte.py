"""The Monte Carlo procedures of NIST's SHA3VS and of KCMVP, one checkpoint at a time."""

from dataclasses import replace

from ._engine import Engine
from ._names import parse_cipher, parse_hash
from .vectorfile import CipherCase, HashMonteCase

CHECKPOINTS = 100
_ITERATIONS = 1000


def _digest(engine: Engine, algorithm: str, message: bytes, size: int) -> bytes:
    hasher = engine.hasher(algorithm, size)
    hasher.update(message)
    return hasher.digest()


def hash_checkpoint(engine: Engine, case: HashMonteCase) -> tuple[bytes, HashMonteCase]:
    """The checkpoint's answer, and the inputs of the next."""
    algorithm = parse_hash(case.algorithm)
    output, size = case.seed, case.first_length

    if algorithm.family == "shake":
        low, high = case.output_range
        for _ in range(_ITERATIONS):
            output = _digest(engine, case.algorithm, output[:16].ljust(16, b"\0"), size)
            size = low + int.from_bytes(output[-2:], "big") % (high - low + 1)
    else:
        # LSH hashes a window of digests that is just longer than its block; SHA-3 hashes one.
        is_lsh = algorithm.family == "lsh"
        window = output * (4 * algorithm.size // algorithm.digest_bits + 1 if is_lsh else 1)
        for _ in range(_ITERATIONS):
            output = _digest(engine, case.algorithm, window, len(output))
            window = window[len(output) :] + output
    return output, replace(case, seed=output, first_length=size, expected=None)


def _last_bits(segments: list[bytes], segment_bits: int, bits: int) -> int:
    joined = 0
    for segment in segments[-bits // segment_bits :]:
        joined = joined << segment_bits | int.from_bytes(segment, "big") >> -segment_bits % 8
    return joined


def _segments_of(block: bytes, segment_bits: int) -> list[bytes]:
    if segment_bits == 1:
        return [bytes([byte << bit & 0x80]) for byte in block for bit in range(8)]
    return [block[start : start + segment_bits // 8] for start in range(0, 8, segment_bits // 8)]


def cipher_checkpoint(engine: Engine, case: CipherCase) -> tuple[bytes, CipherCase]:
    """The 1000th ciphertext segment, and the inputs of the next checkpoint."""
    _, mode, segment_bits = parse_cipher(case.algorithm)
    encrypt = engine.crypter(case.algorithm, case.key, case.iv, False)

    # Each output joins the queue of inputs, which in the chained modes starts with the IV.
    feedback = _segments_of(case.iv, segment_bits) if case.iv and mode != "ctr" else []
    texts = [case.plaintext or b"", *feedback]
    for index in range(_ITERATIONS):
        texts.append(encrypt(texts[index], segment_bits))

    key = int.from_bytes(case.key, "big") ^ _last_bits(texts, segment_bits, 128)
    iv = _last_bits(texts, segment_bits, 64)
    if mode == "ctr":
        iv = (int.from_bytes(case.iv or b"", "big") + _ITERATIONS) % 2**64
    return texts[-1], replace(
        case,
        key=key.to_bytes(16, "big"),
        iv=case.iv and iv.to_bytes(8, "big"),
        plaintext=texts[_ITERATIONS],
        ciphertext=None,
    )
