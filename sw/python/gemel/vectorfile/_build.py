"""The checks that a case must pass, whichever format it came from."""

from typing import Any

from .._names import parse_cipher
from ._algorithms import digest_bits, is_keccak, is_mac
from ._cases import CipherCase, HashCase, Location, LongHashCase, Skipped, VectorFileError
from ._order import leading_bits
from ._reading import MAX_VALUE_BYTES

# Of the outputs in a Monte Carlo chain: each must hold the 16 bits that choose the next length.
_CHAIN_OUTPUT_BITS = range(16, (8 << 16) + 1)


def require_size(where: Location, name: str, value: bytes, size: int) -> None:
    if len(value) != size:
        raise VectorFileError(where, f"{name} has {len(value)} bytes where {size} are needed")


def of_length(where: Location, name: str, value: bytes, bits: int | None) -> bytes:
    """A value whose length is stated beside it. Many files write the empty one as 00."""
    if bits == 0 and value == b"\0":
        return b""
    if bits is not None:
        require_size(where, f"{name} of {bits} bits", value, (bits + 7) // 8)
    return value


def chain_limits(where: Location, low: int | None, high: int | None) -> tuple[int, int]:
    if low is None or high is None:
        raise VectorFileError(where, "the limits of the output's length are missing")
    if low not in _CHAIN_OUTPUT_BITS or high not in _CHAIN_OUTPUT_BITS or low > high:
        raise VectorFileError(where, "the limits of the output's length are out of range")
    return low, high


def hash_case(
    where: Location,
    algorithm: str,
    message: bytes,
    expected: bytes | None,
    *,
    message_bits: int | None = None,
    output_bits: int | None = None,
    **parameters: Any,
) -> HashCase | Skipped:
    """Values are in the library's bit order. A length left out is that of the value itself."""
    message = of_length(where, "a message", message, message_bits)
    if message_bits is None:
        message_bits = 8 * len(message)

    full = digest_bits(algorithm)
    if output_bits is None:
        may_be_short = full is None or is_mac(algorithm)
        output_bits = 8 * len(expected) if expected is not None and may_be_short else full
    if output_bits is None:
        raise VectorFileError(where, "nothing gives the length of the output")
    if output_bits < 1 or (full and output_bits > full):
        raise VectorFileError(where, f"{algorithm} has no output of {output_bits} bits")
    if expected is not None:
        require_size(where, f"the {algorithm} answer", expected, (output_bits + 7) // 8)
    if output_bits // 8 + parameters.get("offset", 0) > MAX_VALUE_BYTES:
        return Skipped(where, f"output longer than {MAX_VALUE_BYTES >> 20} MiB")

    if algorithm == "hight-cmac":
        require_size(where, "the key", parameters["key"], 16)
    key_bits = parameters.pop("key_bits", None) or 0
    if algorithm.startswith(("hmac", "hight")) and (message_bits % 8 or key_bits % 8):
        return Skipped(where, "HMAC and CMAC take whole bytes")
    if algorithm.startswith("kt") and message_bits % 8:
        return Skipped(where, "KT128 and KT256 take whole bytes")
    if key_bits % 8:
        parameters["key_bits"] = key_bits
    if not 1 <= parameters.get("domain", 1) <= 0x7F:
        raise VectorFileError(where, "D must be one byte from 01 to 7F")
    message = leading_bits(message, message_bits, top_first=not is_keccak(algorithm))
    return HashCase(where, algorithm, message, message_bits, output_bits, expected, **parameters)


def repeated(case: HashCase | Skipped, count: int) -> LongHashCase | Skipped:
    if isinstance(case, Skipped):
        return case
    if case.key_bits:
        return Skipped(case.where, "Gemel takes a repeated message with a key of whole bytes only")
    return LongHashCase(case.where, case, count)


def cipher_case(
    where: Location,
    algorithm: str,
    key: bytes,
    iv: bytes | None,
    plaintext: bytes | None,
    ciphertext: bytes | None,
    bits: int | None = None,
) -> CipherCase:
    mode = parse_cipher(algorithm).mode
    require_size(where, "the key", key, 16)
    if mode == "ecb":
        iv = None
    elif iv is None:
        raise VectorFileError(where, f"{algorithm} needs an IV")
    else:
        require_size(where, "the IV", iv, 8)

    text = ciphertext if plaintext is None else plaintext
    if text is None:
        raise VectorFileError(where, "the case has neither plaintext nor ciphertext")
    if ciphertext is not None:
        require_size(where, "the ciphertext", ciphertext, len(text))
    if not text or (mode in ("ecb", "cbc") and len(text) % 8):
        raise VectorFileError(where, f"{algorithm} cannot take a text of {len(text)} bytes")
    return CipherCase(where, algorithm, key, iv, plaintext, ciphertext, bits or 8 * len(text))
