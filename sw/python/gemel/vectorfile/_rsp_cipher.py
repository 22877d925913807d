"""HIGHT's records in a `Name = value` file."""

from collections.abc import Iterable

from .._names import parse_cipher
from ._build import cipher_case, of_length
from ._cases import CipherCase, CipherMonteCase, Skipped, VectorFileError
from ._reading import Reading
from ._values import Values


def _direction(values: Values) -> str | None:
    field = values.take("direction")
    return field.name.lower() if field else None


def _case(reading: Reading, values: Values, algorithm: str) -> CipherCase:
    where, bits = values.where, None
    if algorithm == "hight-cfb1":
        plaintext, bits = values.bit_string("plaintext")
        ciphertext, ciphertext_bits = values.bit_string("ciphertext")
        if bits and ciphertext_bits and bits != ciphertext_bits:
            raise VectorFileError(where, "PT and CT differ in length")
        bits = bits or ciphertext_bits
    else:
        plaintext, ciphertext = values.data("plaintext"), values.data("ciphertext")
    if (plaintext is None) != (ciphertext is None) and not reading.is_request:
        raise values.missing("answer (a request's name ends .req)")
    direction = _direction(values)
    if direction and {"encrypt": plaintext, "decrypt": ciphertext}[direction] is None:
        raise values.missing(f"text to {direction}")

    key = of_length(where, "a key", values.required("key"), values.bits(key_length=1, key_bytes=8))
    iv = None
    if algorithm != "hight-ecb":
        iv = values.data("counter" if algorithm == "hight-ctr" and "iv" not in values else "iv")
    values.require_all_read(algorithm)
    return cipher_case(where, algorithm, key, iv, plaintext, ciphertext, bits)


def _is_next_checkpoint(values: Values, following: Values) -> bool:
    count = values.number("count")
    return count is not None and following.number("count") == count + 1


def cipher_cases(reading: Reading, run: Iterable[Values], algorithm: str, is_monte: bool) -> None:
    if is_monte:
        _chain(reading, list(run), algorithm)
    else:
        for values in run:
            reading.add(_case(reading, values, algorithm))


def _chain(reading: Reading, run: list[Values], algorithm: str) -> None:
    segment = parse_cipher(algorithm).segment_bits
    cases = []
    for values in run:
        cases.append(case := _case(reading, values, algorithm))
        if case.bits != segment:
            problem = f"a Monte Carlo text is one segment of {segment} bits"
            raise VectorFileError(case.where, problem)

    for index, (values, case) in enumerate(zip(run, cases)):
        if case.plaintext is None or _direction(values) == "decrypt":
            reading.add(Skipped(case.where, "Gemel runs Monte Carlo tests of encryption only"))
            continue
        if case.ciphertext is None and (index or values.number("count")):
            raise VectorFileError(case.where, "a Monte Carlo request holds only its first case")
        chained = index + 1 < len(run) and _is_next_checkpoint(values, run[index + 1])
        reading.add(CipherMonteCase(case.where, case, cases[index + 1] if chained else None))
