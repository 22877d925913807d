"""Runs one known-answer case on an engine."""

from ._engine import Engine
from ._library import UnsupportedError
from ._monte import cipher_checkpoint, hash_checkpoint
from .vectorfile import Case, CipherCase, CipherMonteCase, HashCase, HashMonteCase, Skipped
from .vectorfile._build import leading_bits
from .vectorfile._order import in_other_order


def hash_output(engine: Engine, case: HashCase) -> bytes:
    top_first = "lsh" in case.algorithm or "hight" in case.algorithm
    return leading_bits(engine.answer(case), case.output_bits, top_first=top_first)


def cipher_output(engine: Engine, case: CipherCase, *, decrypt: bool) -> bytes:
    text = case.ciphertext if decrypt else case.plaintext
    return engine.crypter(case.algorithm, case.key, case.iv, decrypt)(text or b"", case.bits)


def require_monte_carlo(engine: Engine) -> None:
    if not engine.is_local:
        raise UnsupportedError("a Monte Carlo test needs 100,000 round trips to the device")


def _difference(what: str, expected: bytes | None, found: bytes | None) -> str | None:
    if expected == found:
        return None
    expected, found = expected or b"", found or b""
    first = next((i for i, pair in enumerate(zip(expected, found)) if pair[0] != pair[1]), 0)
    start = first // 32 * 32
    place = f" from byte {start}" if start else ""
    return f"{what}{place} should be {expected[start:][:32].hex()}, got {found[start:][:32].hex()}"


def _cipher_failure(engine: Engine, case: CipherCase) -> str | None:
    return _difference(
        "ciphertext", case.ciphertext, cipher_output(engine, case, decrypt=False)
    ) or _difference("plaintext", case.plaintext, cipher_output(engine, case, decrypt=True))


def _checkpoint_failure(engine: Engine, case: CipherMonteCase) -> str | None:
    ciphertext, derived = cipher_checkpoint(engine, case.start)
    stated = case.following or derived
    return (
        _difference("ciphertext", case.start.ciphertext, ciphertext)
        or _difference("the next key", stated.key, derived.key)
        or _difference("the next IV", stated.iv, derived.iv)
        or _difference("the next plaintext", stated.plaintext, derived.plaintext)
    )


def failure(engine: Engine, case: Case, byte_order: str = "kisa") -> str | None:
    """What is wrong, or None if the case passes. Raises UnsupportedError if it cannot be run."""
    if isinstance(case, Skipped):
        raise UnsupportedError(case.reason)
    if isinstance(case, HashCase):
        problem = _difference("output", case.expected, hash_output(engine, case))
        if case.valid:
            return problem
        return None if problem else "the answer is marked as wrong, but it verifies"
    if isinstance(case, CipherCase):
        problem = _cipher_failure(engine, case)
        if problem and (other := in_other_order(case)) and not _cipher_failure(engine, other):
            cure = "printed" if byte_order == "kisa" else "kisa"
            return f"{problem}; it passes with --byte-order {cure}"
        return problem

    require_monte_carlo(engine)
    if isinstance(case, HashMonteCase):
        return _difference("checkpoint", case.expected, hash_checkpoint(engine, case)[0])
    return _checkpoint_failure(engine, case)
