"""The Monte Carlo procedures. docs/vector-files.md says where each comes from."""

from collections.abc import Iterator
from dataclasses import replace

from ._constructors import new
from ._engine import Engine, Library
from ._names import parse_cipher
from .vectorfile import CipherCase, HashCase
from .vectorfile._algorithms import digest_bits
from .vectorfile._cases import ITERATIONS, NOWHERE
from .vectorfile._order import leading_bits, rotated_to_high

# Each output, without end, and its length in bits.
_Outputs = Iterator[tuple[bytes, int]]


def hash_checkpoints(
    library: Library,
    algorithm: str,
    procedure: str,
    seed: bytes,
    lengths: range,
    first_bits: int | None = None,
) -> _Outputs:
    """An XOF's outputs have one of `lengths` in bits, the first by default the longest."""
    if algorithm.startswith("cshake"):
        return _cshake(library, algorithm, seed, lengths)
    if algorithm.startswith("shake"):
        return _shake(library, algorithm, seed, lengths, first_bits or lengths[-1])
    if procedure == "competition":
        return _competition(library, algorithm, seed)
    if procedure == "alternate":
        return _alternate(library, algorithm, seed)
    # KCMVP's window of digests is just longer than a block.
    window = 8 * new(algorithm).block_size // (digest_bits(algorithm) or 1) + 1
    return _windowed(library, algorithm, seed, window if procedure == "kcmvp" else 1)


def _windowed(library: Library, algorithm: str, output: bytes, copies: int) -> _Outputs:
    size = len(output)
    while True:
        window = output * copies
        for _ in range(ITERATIONS):
            output = library.digest(algorithm, window, size)
            window = window[size:] + output
        yield output, digest_bits(algorithm) or 0


def _alternate(library: Library, algorithm: str, seed: bytes) -> _Outputs:
    bits, output = digest_bits(algorithm) or 0, seed
    while True:
        for _ in range(ITERATIONS):
            output = library.digest(algorithm, _fitted(output, len(seed)), bits // 8)
        yield output, bits


def _competition(library: Library, algorithm: str, message: bytes) -> _Outputs:
    bits = digest_bits(algorithm) or 0
    while True:
        for _ in range(ITERATIONS):
            case = HashCase(NOWHERE, algorithm, message, 8 * len(message), bits, None)
            output = library.answer(case)
            message = _fitted(output + message, len(message))
        yield output, bits


def _shake(library: Library, algorithm: str, output: bytes, lengths: range, bits: int) -> _Outputs:
    while True:
        for _ in range(ITERATIONS):
            output = library.digest(algorithm, _fitted(output, 16), bits // 8)
            bits = lengths[int.from_bytes(output[-2:], "big") % len(lengths)]
        yield output, 8 * len(output)


def _cshake(library: Library, algorithm: str, seed: bytes, lengths: range) -> _Outputs:
    """ACVP's. It takes bits from either end of an output as ACVP writes it: high bits first."""
    written, customization, next_bits = seed, b"", lengths.stop - 1
    while True:
        for _ in range(ITERATIONS):
            message, bits = _fitted(written, 16), next_bits
            case = HashCase(NOWHERE, algorithm, message, 128, bits, None, b"", b"", customization)
            output = leading_bits(library.answer(case), bits, top_first=False)
            written = rotated_to_high(output, bits)
            last = int.from_bytes(written[-3:], "big") >> -bits % 8 & 0xFFFF
            next_bits = lengths[last % (lengths.stop - lengths.start) // lengths.step]
            customization = bytes(
                ord("A") + byte % 26 for byte in message + last.to_bytes(2, "big")
            )
        yield output, bits


def _fitted(value: bytes, size: int) -> bytes:
    return value[:size].ljust(size, b"\0")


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
    for index in range(ITERATIONS):
        texts.append(encrypt(texts[index], segment_bits))

    key = int.from_bytes(case.key, "big") ^ _last_bits(texts, segment_bits, 128)
    iv = _last_bits(texts, segment_bits, 64)
    if mode == "ctr":
        iv = (int.from_bytes(case.iv or b"", "big") + ITERATIONS) % 2**64
    return texts[-1], replace(
        case,
        key=key.to_bytes(16, "big"),
        iv=case.iv and iv.to_bytes(8, "big"),
        plaintext=texts[ITERATIONS],
        ciphertext=None,
    )
