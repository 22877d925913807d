"""The checks that a case must pass, whichever format it came from."""

from typing import Any

from .._names import parse_cipher
from ._cases import (
    MAX_VALUE_BYTES,
    CipherCase,
    HashCase,
    Location,
    Skipped,
    VectorFileError,
)
from ._infer import digest_bits, is_mac


def from_hex(where: Location, name: str, text: str) -> bytes:
    digits = "".join(text.split()).lower().removeprefix("0x")
    try:
        return bytes.fromhex(digits)
    except ValueError:
        raise VectorFileError(where, f"{name} is not hex, two digits a byte") from None


def leading_bits(data: bytes, bits: int, *, top_first: bool) -> bytes:
    """The first `bits` bits of `data`, with the rest of the last byte cleared."""
    whole, extra = divmod(bits, 8)
    if not extra:
        return data[:whole]
    mask = 0xFF00 >> extra if top_first else (1 << extra) - 1
    return data[:whole] + bytes([data[whole] & mask])


def _require_size(where: Location, name: str, value: bytes, size: int) -> None:
    if len(value) != size:
        raise VectorFileError(where, f"{name} has {len(value)} bytes where {size} are needed")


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
    """A length left out is that of the value itself."""
    if message_bits is None:
        message_bits = 8 * len(message)
    elif message_bits == 0 and message == b"\0":
        message = b""
    _require_size(where, f"a message of {message_bits} bits", message, (message_bits + 7) // 8)

    full = digest_bits(algorithm)
    if output_bits is None:
        may_be_short = full is None or is_mac(algorithm)
        output_bits = 8 * len(expected) if expected is not None and may_be_short else full
    if output_bits is None:
        raise VectorFileError(where, "nothing gives the length of the output")
    if output_bits < 1 or (full and output_bits > full):
        raise VectorFileError(where, f"{algorithm} has no output of {output_bits} bits")
    if output_bits // 8 + parameters.get("offset", 0) > MAX_VALUE_BYTES:
        return Skipped(where, f"output longer than {MAX_VALUE_BYTES >> 20} MiB")
    if expected is not None:
        _require_size(where, f"the {algorithm} answer", expected, (output_bits + 7) // 8)

    if algorithm == "hight-cmac":
        _require_size(where, "the key", parameters["key"], 16)
    if algorithm.startswith(("hmac", "hight")) and message_bits % 8:
        return Skipped(where, "HMAC and CMAC take whole bytes")
    if not 1 <= parameters.get("domain", 1) <= 0x7F:
        raise VectorFileError(where, "D must be one byte from 01 to 7F")
    message = leading_bits(message, message_bits, top_first=algorithm.startswith("lsh"))
    return HashCase(where, algorithm, message, message_bits, output_bits, expected, **parameters)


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
    _require_size(where, "the key", key, 16)
    if mode == "ecb":
        iv = None
    elif iv is None:
        raise VectorFileError(where, f"{algorithm} needs an IV")
    else:
        _require_size(where, "the IV", iv, 8)

    text = ciphertext if plaintext is None else plaintext
    if text is None:
        raise VectorFileError(where, "the case has neither plaintext nor ciphertext")
    if ciphertext is not None:
        _require_size(where, "the ciphertext", ciphertext, len(text))
    if not text or (mode in ("ecb", "cbc") and len(text) % 8):
        raise VectorFileError(where, f"{algorithm} cannot take a text of {len(text)} bytes")
    return CipherCase(where, algorithm, key, iv, plaintext, ciphertext, bits or 8 * len(text))
