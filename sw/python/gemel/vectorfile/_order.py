"""HIGHT has two byte orders: the standard prints the highest index first, KISA stores it last."""

from dataclasses import replace

from ._cases import Case, CipherCase, Skipped

# The other modes read a block as a number, so their results in the two orders are unrelated.
BLOCKWISE_MODES = ("hight-ecb", "hight-cbc", "hight-ofb", "hight-cfb64")


def reverse_blocks(data: bytes | None) -> bytes | None:
    if data is None:
        return None
    return b"".join(data[start : start + 8][::-1] for start in range(0, len(data), 8))


def in_other_order(case: CipherCase) -> CipherCase | None:
    if case.algorithm not in BLOCKWISE_MODES or case.bits % 64:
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
    converted = in_other_order(case) if isinstance(case, CipherCase) else None
    reason = "printed order applies only to plain cases of whole blocks in ECB, CBC, OFB and CFB64"
    return converted or Skipped(case.where, reason)
