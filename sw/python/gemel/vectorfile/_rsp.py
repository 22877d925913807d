"""Reads `Name = value` files: NIST's, KCMVP's, the SHA-3 competition's, and their likes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from ._algorithms import digest_bits, is_cipher, is_keccak, is_mac
from ._build import hash_case, of_length, repeated
from ._cases import Case, Location, Skipped, VectorFileError
from ._context import Context, comment_claims
from ._dialects import Dialect, recognise
from ._naming import Algorithm, Claims, is_known
from ._order import leading_bits, rotated_to_low
from ._reading import BitOrder, Reading
from ._records import assignment, records
from ._rsp_cipher import cipher_cases
from ._rsp_monte import chain_cases, starts_a_chain
from ._rsp_response import response
from ._values import Values


def read(reading: Reading) -> None:
    dialect = recognise(reading.source.lines)
    if reason := _reason_to_skip_it_all(reading):
        places = []
        with suppress(VectorFileError):
            places = [record.where for record in records(reading, dialect)]
        for where in places or [Location(reading.source.path)]:
            reading.add(Skipped(where, reason))
        return

    hashes = _HashReader(reading, dialect)
    for (algorithm, is_monte), part in groupby(_entries(reading, dialect), key=itemgetter(0, 1)):
        run = (values for _, _, values in part)
        if not algorithm.is_known:
            for values in run:
                reading.add(Skipped(values.where, algorithm.skip_reason))
        elif is_cipher(algorithm.name):
            cipher_cases(reading, run, algorithm.name, is_monte)
        else:
            hashes.read(run, algorithm.name)
    reading.respond = partial(response, reading, dialect)


def _entries(reading: Reading, dialect: Dialect) -> Iterator[tuple[Algorithm, bool, Values]]:
    """Each record's algorithm, whether it is of HIGHT's Monte Carlo test, and its values."""
    context = Context(reading, dialect)
    for record in records(reading, dialect):
        algorithm = context.enter(record)
        is_monte = is_cipher(algorithm.name) and context.claims.value("test") == "Monte Carlo"
        values = context.values(record) if algorithm.is_known else Values(record.where, {})
        yield algorithm, is_monte, values
    context.finish()


def _chains(run: Iterable[Values]) -> Iterator[list[Values]]:
    """A Monte Carlo chain's records together, and every other record alone."""
    chain: list[Values] = []
    for values in run:
        is_checkpoint = not any(role in values for role in ("seed", "message", "text"))
        if chain and not (is_checkpoint and starts_a_chain(chain[0])):
            yield chain
            chain = []
        chain.append(values)
    yield chain


def _reason_to_skip_it_all(reading: Reading) -> str | None:
    """Decided before the strict reading, since another algorithm's file has rules of its own."""
    source = reading.source
    sources = [source.name_claims]
    declares = False
    for number, line in enumerate(source.lines, start=1):
        if found := assignment(line):
            declares |= found[0].lower() in ("alg", "algo_id", "algorithm")
        elif line:
            claims = comment_claims(line, Location(source.path, number))
            if claims.topics or claims.other:
                sources.append(claims)

    everything = Claims.joined(sources)
    if "byte order" in everything.topics and reading.choices.byte_order == "kisa":
        return "in printed byte order (--byte-order printed reads it)"
    if reading.choices.algorithm:
        return None
    if construction := next(iter(source.name_claims.topics.get("construction", ())), None):
        return Algorithm(construction).skip_reason
    others = [claims.other for claims in sources if claims.other]
    named = {*everything.topics.get("primitive", ()), *everything.topics.get("competition", ())}
    if others and not declares and named <= set(others):
        return Algorithm(others[0]).skip_reason
    return None


class _HashReader:
    def __init__(self, reading: Reading, dialect: Dialect) -> None:
        self._reading, self._dialect = reading, dialect

    def read(self, run: Iterable[Values], algorithm: str) -> None:
        """Consecutive records of one algorithm."""
        for chain in _chains(run):
            for values in chain:
                _check_digest_length(values, algorithm)
            if starts_a_chain(chain[0]):
                chain_cases(self._reading, self._dialect, chain, algorithm)
            else:
                case = self._case(chain[0], algorithm)
                chain[0].require_all_read(algorithm)
                self._reading.add(case)

    def _case(self, values: Values, algorithm: str) -> Case:
        where = values.where
        if algorithm.startswith("lsh"):
            algorithm = _lsh_variant(values, algorithm)
        message_bits = None
        if text := values.take("text"):
            message = text.from_text(text.value)
        else:
            message_bits = values.bits(message_length=1, input_length=1, message_bytes=8)
            message = self._input(values, algorithm, "message", message_bits)
        expected = values.data("answer")
        if expected is None and not self._reading.is_request:
            raise values.missing("answer (a request's name ends .req)")

        parameters = self._parameters(values, algorithm)
        output_bits = self._output_bits(values, algorithm, parameters.get("offset", 0))
        if output_bits and output_bits % 8 and self._is_high(where, algorithm):
            expected = expected and rotated_to_low(expected, output_bits)
            self._reading.high_outputs.add(where)
        case = hash_case(
            where,
            algorithm,
            message,
            expected,
            message_bits=message_bits,
            output_bits=output_bits,
            **parameters,
        )
        if not text:
            return case
        if (count := values.number("repeat")) is None:
            raise values.missing("Repeat")
        return repeated(case, count)

    def _input(self, values: Values, algorithm: str, role: str, bits: int | None) -> bytes:
        value = of_length(values.where, f"a {role}", values.required(role), bits)
        if bits and bits % 8 and value[-1] and self._is_high(values.where, algorithm):
            return rotated_to_low(value, bits)
        return value

    def _parameters(self, values: Values, algorithm: str) -> dict[str, Any]:
        parameters: dict[str, Any] = {}
        if is_mac(algorithm):
            parameters["key_bits"] = bits = values.bits(key_length=1, key_bytes=8)
            key = self._input(values, algorithm, "key", bits)
            parameters["key"] = leading_bits(key, bits, top_first=False) if bits else key
            if "answer" in values:
                asks = self._reading.is_request and "verdict" not in values
                parameters["valid"] = None if asks else values.verdict() is not False
        if algorithm.startswith("cshake"):
            parameters["function_name"] = _string(values, "n")
        if algorithm.startswith(("cshake", "kmac")):
            parameters["customization"] = _string(values, "customization")
        if algorithm.startswith("kt"):
            parameters["customization"] = values.data("tree customization") or b""
        if algorithm.startswith("turboshake") and (domain := values.data("domain")) is not None:
            parameters["domain"] = domain[0] if len(domain) == 1 else 0
        if "output bytes" in values and not digest_bits(algorithm):
            parameters["offset"] = values.number("skipped bytes") or 0
        if parameters.get("offset") and algorithm in ("kmac128", "kmac256"):
            raise values.fields["skipped bytes"].error(f"does not apply to {algorithm}")
        return parameters

    def _output_bits(self, values: Values, algorithm: str, offset: int) -> int | None:
        units = {"output_length": 1, "output_bytes": 8}
        if is_mac(algorithm):
            units["tag_length"] = self._dialect.cmac_tag_unit if algorithm == "hight-cmac" else 8
        bits = values.bits(**units)
        if bits is None:
            return None
        if units.get("tag_length") == 1 and bits <= 8 and "answer" not in values:
            raise VectorFileError(values.where, "Tlen counts bits here, but looks like bytes")
        if not is_mac(algorithm) and digest_bits(algorithm) not in (None, bits):
            raise VectorFileError(values.where, f"{algorithm} has no output of {bits} bits")
        shortest, longest = values.number("shortest output"), values.number("longest output")
        if not (shortest or 0) <= bits <= (longest or bits):
            raise VectorFileError(values.where, "the output's length is outside the stated limits")
        return bits - 8 * offset

    def _is_high(self, where: Location, algorithm: str) -> bool:
        """Whether a partial byte must move from its high bits to the library's low ones."""
        reading, dialect = self._reading, self._dialect
        if not is_keccak(algorithm):
            return False
        reading.open_choices.add("bit_order")
        if reading.choices.bit_order:
            return reading.choices.bit_order == "high"
        # The standard functions use the low bits. Only the older ones often use the high bits.
        usual = {"low", "high"} if algorithm.startswith("keccak") else {"low"}
        order, fits = dialect.bit_order, self._orders_that_fit
        if order in usual and (order in fits or not fits):
            reading.note(f"partial bytes use their {order} bits, as in {dialect.name}")
        elif len(fits) == 1 and fits <= usual and not order:
            (order,) = fits
            reading.note(f"partial bytes use their {order} bits, as the unused bits show")
        else:
            order = "low"
            reading.assume(where, "the bit order", "low bits used", "--bit-order low|high")
        return order == "high"

    @cached_property
    def _orders_that_fit(self) -> set[BitOrder]:
        """Those under which every message's unused bits are clear."""
        orders: set[BitOrder] = {"low", "high"}
        for record in records(self._reading, self._dialect):
            fields = record.fields
            with suppress(KeyError, ValueError):  # reported when the record is read
                used = int(fields["message length"].value[-3:]) % 8
                last = int(fields["message"].value[-2:], 16)
                if used and last >> used:
                    orders.discard("low")
                if used and last & 0xFF >> used:
                    orders.discard("high")
        return orders


def _check_digest_length(values: Values, algorithm: str) -> None:
    bits = digest_bits(algorithm)
    if bits and values.number("digest length") not in (None, bits, (bits + 7) // 8):
        raise values.fields["digest length"].error(f"is not the length of a {algorithm} digest")


def _lsh_variant(values: Values, algorithm: str) -> str:
    if (length := values.number("n")) is None:
        return algorithm
    family = algorithm.rpartition("-")[0]
    variant = f"{family}-{length}"
    if not is_known(variant) or algorithm not in (variant, f"{family}-{family[-3:]}"):
        raise values.fields["n"].error(f"is not a length that {algorithm} can have")
    return variant


def _string(values: Values, role: str) -> bytes:
    bits = values.number(f"{role} length")
    if bits and bits % 8:
        raise values.fields[f"{role} length"].error("must be whole bytes")
    return of_length(values.where, "a string", values.data(role) or b"", bits)
