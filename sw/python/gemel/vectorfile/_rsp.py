"""NIST CAVP and KCMVP response and request files, and those modelled on them."""

import re
from collections.abc import Iterator
from pathlib import Path

from .._names import parse_cipher
from ._build import cipher_case, hash_case
from ._cases import (
    MAX_VALUE_BYTES,
    Case,
    CipherCase,
    CipherMonteCase,
    HashMonteCase,
    Location,
    Skipped,
    VectorFileError,
)
from ._infer import algorithm_in, digest_bits, is_cipher, is_mac
from ._records import ANSWER_FIELDS, Record, header, records

_ALGORITHM_FIELDS = ("Alg", "Algo_ID", "Algorithm")
_NAMES_ITS_ALGORITHM = re.compile(
    r"^[ \t]*(alg|algo_id|algorithm)\s*=", re.IGNORECASE | re.MULTILINE
)
# The Keccak team's intermediate values, and records that list the state after each round.
_TRACE = re.compile(r"^[ \t]*(after theta:|[xt]25\s*=)", re.IGNORECASE | re.MULTILINE)
_SETTINGS = {"alg", "algo_id", "algorithm", "l"}


def read(
    path: Path, text: str, forced: str | None, from_name: str | None, byte_order: str
) -> Iterator[Case]:
    titles = header(text)
    description = " ".join([path.name, *titles]).lower()
    algorithm = forced or next(filter(None, map(algorithm_in, titles)), from_name)

    if _TRACE.search(text):
        yield Skipped(Location(path), "a step-by-step trace")
    elif not re.search(r"^[ \t]*\w+\s*=", text, re.MULTILINE):
        return
    elif not algorithm and not _NAMES_ITS_ALGORITHM.search(text):
        reason = "neither its header nor its name gives an algorithm that Gemel has (-a names one)"
        yield Skipped(Location(path), reason)
    elif byte_order == "kisa" and re.search("printed[-_ ]order", description):
        yield Skipped(Location(path), "in printed byte order (--byte-order printed reads it)")
    else:
        found = list(records(path, text))
        monte = re.search("monte|mct(?![a-z])", description) is not None
        if algorithm and is_cipher(algorithm):
            yield from _cipher_cases(_without_settings(found), algorithm, monte)
        else:
            yield from _hash_cases(found, algorithm, forced)


def _without_settings(found: list[Record]) -> list[Record]:
    return [record for record in found if not _SETTINGS.issuperset(record.fields)]


def _require_answer(record: Record) -> None:
    if not record.is_answered() and record.path.suffix.lower() != ".req":
        raise VectorFileError(record.where, "the case has no answer (a request's name ends .req)")


def _hash_cases(found: list[Record], algorithm: str | None, forced: str | None) -> Iterator[Case]:
    named = ""
    checkpoint: HashMonteCase | None = None
    for record in found:
        if not forced and record.has(*_ALGORITHM_FIELDS):
            named = record.text(*_ALGORITHM_FIELDS) or ""
            algorithm = algorithm_in(named)
        if _SETTINGS.issuperset(record.fields):
            continue
        if not algorithm:
            yield Skipped(record.where, f"Gemel does not have {named.upper() or 'its algorithm'}")
        elif is_cipher(algorithm):
            yield _cipher_case(record, algorithm)
        elif _starts_a_chain(record) or (checkpoint and not record.has("Msg")):
            checkpoint = _checkpoint(record, algorithm, checkpoint)
            yield checkpoint
        else:
            yield _hash_case(record, algorithm)


def _hash_case(record: Record, algorithm: str) -> Case:
    _require_answer(record)
    expected = record.data(*ANSWER_FIELDS)
    output_bits = record.number("Outputlen", "OutLen") if not digest_bits(algorithm) else None
    parameters: dict[str, object] = {}

    if algorithm.startswith("lsh") and (length := record.number("N")) is not None:
        family = algorithm.rpartition("-")[0]
        algorithm = f"{family}-{length}"
        if algorithm_in(algorithm) != algorithm:
            raise VectorFileError(record.where, f"{family} has no digest of {length} bits")
    if is_mac(algorithm):
        parameters["key"] = record.required("Key", "K")
        if (tag := record.number("Tlen")) is not None:
            output_bits = tag if algorithm == "hight-cmac" else 8 * tag
        if verdict := record.text("Result"):
            parameters["valid"] = verdict[0] in "Pp"
        elif expected is not None and record.path.suffix.lower() == ".req":
            parameters["valid"] = None
    if algorithm.startswith(("cshake", "kmac")):
        parameters["function_name"] = record.data("N") or b""
        parameters["customization"] = record.data("S") or b""
    if algorithm.startswith("turboshake"):
        parameters["domain"] = int.from_bytes(record.data("D") or b"\x1f", "big")
    if (total := record.number("OutBytes")) is not None:
        parameters["offset"] = offset = record.number("Skip") or 0
        output_bits = 8 * (total - offset)

    return hash_case(
        record.where,
        algorithm,
        record.required("Msg", "In", "M"),
        expected,
        message_bits=record.number("Len", "InLen"),
        output_bits=output_bits,
        **parameters,
    )


def _starts_a_chain(record: Record) -> bool:
    # SHAKE's VariableOut files have the same limits, but also give the input's length.
    is_shake_chain = record.has("Minimum Output Length (bits)") and not record.has("Input Length")
    return record.has("Seed") or (is_shake_chain and record.has("Msg"))


def _checkpoint(record: Record, algorithm: str, previous: HashMonteCase | None) -> HashMonteCase:
    _require_answer(record)
    if _starts_a_chain(record) or not previous or previous.expected is None:
        previous, seed = None, record.required("Seed", "Msg")
    else:
        seed = previous.expected
    expected = record.data(*ANSWER_FIELDS)

    if algorithm.startswith(("lsh", "sha3")):
        size = ((digest_bits(algorithm) or 0) + 7) // 8
        if len(seed) != size or (expected is not None and len(expected) != size):
            raise VectorFileError(
                record.where, f"{algorithm} has seeds and digests of {size} bytes"
            )
        return HashMonteCase(record.where, algorithm, seed, expected)
    if not algorithm.startswith("shake"):
        raise VectorFileError(record.where, f"{algorithm} has no Monte Carlo procedure")

    low = ((record.number("Minimum Output Length (bits)") or 0) + 7) // 8
    high = (record.number("Maximum Output Length (bits)") or 0) // 8
    if not 2 <= low <= high <= MAX_VALUE_BYTES >> 10:
        raise VectorFileError(record.where, "the output limits are missing or out of range")
    first = low + int.from_bytes(seed[-2:], "big") % (high - low + 1) if previous else high
    return HashMonteCase(record.where, algorithm, seed, expected, (low, high), first)


def _bit_string(record: Record, *names: str) -> tuple[bytes | None, int | None]:
    if (digits := record.text(*names)) is None:
        return None, None
    if not re.fullmatch("[01]+", digits):
        raise VectorFileError(record.where, f"{names[0]} in CFB1 must be a string of bits")
    size = (len(digits) + 7) // 8
    return int(digits.ljust(8 * size, "0"), 2).to_bytes(size, "big"), len(digits)


def _cipher_case(record: Record, algorithm: str) -> CipherCase:
    _require_answer(record)
    bits = None
    if algorithm == "hight-cfb1":
        plaintext, bits = _bit_string(record, "PT", "Plaintext")
        ciphertext, ciphertext_bits = _bit_string(record, "CT", "Ciphertext")
        if bits and ciphertext_bits and bits != ciphertext_bits:
            raise VectorFileError(record.where, "PT and CT differ in length")
        bits = bits or ciphertext_bits
    else:
        plaintext, ciphertext = record.data("PT", "Plaintext"), record.data("CT", "Ciphertext")
    key, iv = record.required("KEY"), record.data("IV", "CTR")
    return cipher_case(record.where, algorithm, key, iv, plaintext, ciphertext, bits)


def _cipher_cases(found: list[Record], algorithm: str, monte: bool) -> Iterator[Case]:
    cases = [_cipher_case(record, algorithm) for record in found]
    if not monte:
        yield from cases
        return
    segment = parse_cipher(algorithm).segment_bits
    for index, (record, case) in enumerate(zip(found, cases)):
        if case.bits != segment:
            raise VectorFileError(
                case.where, f"a Monte Carlo text is one segment of {segment} bits"
            )
        if case.plaintext is None or record.text("direction") == "decrypt":
            yield Skipped(case.where, "Gemel runs Monte Carlo tests of encryption only")
        else:
            chained = index + 1 < len(found) and _is_next_checkpoint(record, found[index + 1])
            yield CipherMonteCase(case.where, case, cases[index + 1] if chained else None)


def _is_next_checkpoint(record: Record, following: Record) -> bool:
    count = record.number("COUNT")
    return count is not None and following.number("COUNT") == count + 1
