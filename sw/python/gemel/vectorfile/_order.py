"""The orders in which files write a partial byte, and HIGHT's bytes.

HIGHT's standard prints the highest index first, while KISA stores it last.
"""

from dataclasses import replace

from ._cases import Case, CipherCase, Skipped

# The other modes read a block as a number, so their results in the two orders are unrelated.
_BLOCKWISE_MODES = ("hight-ecb", "hight-cbc", "hight-ofb", "hight-cfb64")


def leading_bits(data: bytes, bits: int, *, top_first: bool) -> bytes:
    """The first `bits` bits of `data`, with the rest of the last byte cleared."""
    whole, extra = divmod(bits, 8)
    if not extra:
        return data[:whole]
    mask = 0xFF00 >> extra if top_first else (1 << extra) - 1
    return data[:whole] + bytes([data[whole] & mask])


def rotated_to_low(data: bytes, bits: int) -> bytes:
    """Moves a partial last byte. A shift would hide an answer's stray bits from the comparison."""
    doubled = data[-1] << 8 | data[-1]
    return data[:-1] + bytes([doubled >> -bits % 8 & 0xFF])


def rotated_to_high(data: bytes, bits: int) -> bytes:
    return rotated_to_low(data, -bits)


def reverse_blocks(data: bytes | None) -> bytes | None:
    if data is None:
        return None
    return b"".join(data[start : start + 8][::-1] for start in range(0, len(data), 8))


def _in_other_order(case: CipherCase) -> CipherCase | None:
    if case.algorithm not in _BLOCKWISE_MODES or case.bits % 64:
        return None
    return replace(
        case,
        key=case.key[::-1],
        iv=reverse_blocks(case.iv),
        plaintext=reverse_blocks(case.plaintext),
        ciphertext=reverse_blocks(case.ciphertext),
    )


def from_printed_order(case: Case) -> Case:
    if isinstance(case, Skipped) or not case.algorithm.startswith("hight"):
        return case
    converted = _in_other_order(case) if isinstance(case, CipherCase) else None
    reason = "printed order applies only to plain cases of whole blocks in ECB, CBC, OFB and CFB64"
    return converted or Skipped(case.where, reason)
