"""Runs one known-answer case on an engine, or solves one of a request."""

from collections.abc import Iterator
from dataclasses import replace

from ._engine import Engine, Library
from ._library import UnsupportedError
from ._monte import cipher_checkpoint, hash_checkpoints
from .vectorfile import (
    Case,
    Checkpoint,
    CipherCase,
    CipherMonteCase,
    HashCase,
    HashChainCase,
    HashMonteCase,
    Location,
    LongHashCase,
    Skipped,
    VectorFileError,
)
from .vectorfile._algorithms import is_keccak
from .vectorfile._cases import CHECKPOINTS
from .vectorfile._order import leading_bits


def _library(engine: Engine) -> Library:
    if not isinstance(engine, Library):
        raise UnsupportedError("Monte Carlo tests and long messages are too slow on a device")
    return engine


def hash_output(engine: Engine, case: HashCase, repeat: int = 1) -> bytes:
    output = engine.answer(case) if repeat == 1 else _library(engine).answer(case, repeat)
    return leading_bits(output, case.output_bits, top_first=not is_keccak(case.algorithm))


def cipher_output(engine: Engine, case: CipherCase, *, decrypt: bool) -> bytes:
    text = case.ciphertext if decrypt else case.plaintext
    return engine.crypter(case.algorithm, case.key, case.iv, decrypt)(text or b"", case.bits)


def _chain(engine: Engine, case: HashMonteCase | HashChainCase) -> Iterator[tuple[bytes, int]]:
    inputs = _library(engine), case.algorithm, case.procedure, case.seed
    if isinstance(case, HashChainCase):
        return hash_checkpoints(*inputs, case.output_bits)
    low, high = case.output_range
    return hash_checkpoints(*inputs, range(8 * low, 8 * high + 1, 8), 8 * case.first_length)


def _difference(what: str, expected: bytes | None, found: bytes | None) -> str | None:
    if expected == found:
        return None
    expected, found = expected or b"", found or b""
    first = next((i for i, pair in enumerate(zip(expected, found)) if pair[0] != pair[1]), 0)
    start = first // 32 * 32
    place = f" from byte {start}" if start else ""
    return f"{what}{place} should be {expected[start:][:32].hex()}, got {found[start:][:32].hex()}"


def _hash_failure(engine: Engine, case: HashCase, repeat: int) -> str | None:
    problem = _difference("output", case.expected, hash_output(engine, case, repeat))
    if case.valid:
        return problem
    return None if problem else "the answer is marked as wrong, but it verifies"


def _cipher_failure(engine: Engine, case: CipherCase) -> str | None:
    return _difference(
        "ciphertext", case.ciphertext, cipher_output(engine, case, decrypt=False)
    ) or _difference("plaintext", case.plaintext, cipher_output(engine, case, decrypt=True))


def _checkpoint_failure(engine: Engine, case: CipherMonteCase) -> str | None:
    ciphertext, derived = cipher_checkpoint(_library(engine), case.start)
    stated = case.following or derived
    return (
        _difference("ciphertext", case.start.ciphertext, ciphertext)
        or _difference("the next key", stated.key, derived.key)
        or _difference("the next IV", stated.iv, derived.iv)
        or _difference("the next plaintext", stated.plaintext, derived.plaintext)
    )


def _chain_failure(stated: Checkpoint, output: bytes, bits: int) -> str | None:
    if stated.bits != bits:
        return f"checkpoint should have {stated.bits} bits, got {bits}"
    return _difference("checkpoint", stated.expected, output)


def record_count(case: Case) -> int:
    return len(case.checkpoints) if isinstance(case, HashChainCase) else 1


def verdicts(engine: Engine, case: Case) -> list[tuple[Location, str | None]]:
    """For each of the case's records, what is wrong or None. May raise UnsupportedError."""
    if isinstance(case, Skipped):
        raise UnsupportedError(case.reason)
    if isinstance(case, HashChainCase):
        pairs = zip(case.checkpoints, _chain(engine, case))
        return [(stated.where, _chain_failure(stated, *found)) for stated, found in pairs]

    if isinstance(case, HashCase):
        problem = _hash_failure(engine, case, 1)
    elif isinstance(case, LongHashCase):
        problem = _hash_failure(engine, case.piece, case.repeat)
    elif isinstance(case, CipherCase):
        problem = _cipher_failure(engine, case)
    elif isinstance(case, HashMonteCase):
        problem = _difference("checkpoint", case.expected, next(_chain(engine, case))[0])
    else:
        problem = _checkpoint_failure(engine, case)
    return [(case.where, problem)]


def failure(engine: Engine, case: Case) -> str | None:
    """The first thing that is wrong, or None if the case passes."""
    return next((problem for _, problem in verdicts(engine, case) if problem), None)


def solved(engine: Engine, case: Case) -> list[Case]:
    """A request's case with its answer: for HIGHT's Monte Carlo test, one for each checkpoint.

    An answer that the request already holds is checked, since the response will repeat it.
    """
    if isinstance(case, HashCase) and (case.expected is None or case.valid is None):
        return [_solved_hash(engine, case, 1)]
    if isinstance(case, LongHashCase) and (case.piece.expected is None or case.piece.valid is None):
        return [replace(case, piece=_solved_hash(engine, case.piece, case.repeat))]
    if isinstance(case, CipherCase) and case.ciphertext is None:
        return [replace(case, ciphertext=cipher_output(engine, case, decrypt=False))]
    if isinstance(case, CipherCase) and case.plaintext is None:
        return [replace(case, plaintext=cipher_output(engine, case, decrypt=True))]
    if isinstance(case, CipherMonteCase) and case.start.ciphertext is None:
        return _solved_cipher_chain(_library(engine), case.start)
    if isinstance(case, HashChainCase) or (isinstance(case, HashMonteCase) and not case.expected):
        return [_solved_hash_chain(engine, case)]
    _require_right(case.where, failure(engine, case))
    return [case]


def _require_right(where: Location, problem: str | None) -> None:
    if problem:
        raise VectorFileError(where, f"the request holds a wrong answer: {problem}")


def _solved_hash(engine: Engine, case: HashCase, repeat: int) -> HashCase:
    output = hash_output(engine, case, repeat)
    if case.expected is None:
        return replace(case, expected=output)
    return replace(case, valid=output == case.expected)


def _solved_hash_chain(engine: Engine, case: HashMonteCase | HashChainCase) -> HashChainCase:
    asked = (Checkpoint(case.where, None, 0),) * CHECKPOINTS
    if isinstance(case, HashChainCase):
        asked = case.checkpoints
    checkpoints = []
    for stated, found in zip(asked, _chain(engine, case)):
        if stated.expected is not None:
            _require_right(stated.where, _chain_failure(stated, *found))
        checkpoints.append(Checkpoint(stated.where, *found))
    return HashChainCase(case.where, case.algorithm, case.procedure, case.seed, tuple(checkpoints))


def _solved_cipher_chain(engine: Engine, case: CipherCase) -> list[Case]:
    chain: list[Case] = []
    for _ in range(CHECKPOINTS):
        ciphertext, following = cipher_checkpoint(engine, case)
        chain.append(replace(case, ciphertext=ciphertext))
        case = following
    return chain
