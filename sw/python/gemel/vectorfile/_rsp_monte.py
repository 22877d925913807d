"""A hash's Monte Carlo chain in a `Name = value` file."""

from ._algorithms import digest_bits
from ._build import chain_limits, require_size
from ._cases import Checkpoint, HashChainCase, HashMonteCase, Location, Skipped, VectorFileError
from ._dialects import Dialect
from ._reading import Reading
from ._values import Values

_COMPETITION_SEED_BYTES = 128
_SHA3_PROCEDURES = {
    "nist": "NIST's Monte Carlo procedure, which hashes one digest",
    "kcmvp": "KCMVP's Monte Carlo procedure, which hashes a window of digests",
}


def starts_a_chain(values: Values) -> bool:
    # SHAKE's VariableOut files have the same limits, but also give the input's length.
    is_shake_chain = "shortest output" in values and "input length" not in values
    return "seed" in values or (is_shake_chain and "message" in values)


def _procedure(reading: Reading, dialect: Dialect, where: Location, algorithm: str) -> str | None:
    if algorithm.startswith("shake"):
        return "nist"
    if algorithm.startswith("sha3"):
        reading.open_choices.add("monte")
        if reading.choices.monte:
            return reading.choices.monte
    if algorithm.startswith("keccak") or dialect.monte == "competition":
        return "competition" if digest_bits(algorithm) and "mac" not in algorithm else None
    if algorithm.startswith("lsh"):
        return "kcmvp"
    if not algorithm.startswith("sha3"):
        return None
    if dialect.monte:
        reading.note(f"{_SHA3_PROCEDURES[dialect.monte]} (--monte chooses)")
    else:
        reading.assume(where, "the Monte Carlo procedure", "NIST's used", "--monte nist|kcmvp")
    return dialect.monte or "nist"


def _checkpoint(reading: Reading, values: Values, algorithm: str) -> Checkpoint:
    expected = values.data("answer")
    if expected is None and not reading.is_request:
        raise values.missing("answer (a request's name ends .req)")
    bits = digest_bits(algorithm)
    if expected is not None:
        bits = bits or values.number("output length") or 8 * len(expected)
        size = (bits + 7) // 8 if digest_bits(algorithm) else bits / 8
        if len(expected) != size:
            raise VectorFileError(values.where, f"the answer does not have {bits} bits")
    if not digest_bits(algorithm):
        values.pass_over("shortest output", "longest output")
    values.require_all_read(f"a Monte Carlo test of {algorithm}")
    return Checkpoint(values.where, expected, bits or 0)


def chain_cases(reading: Reading, dialect: Dialect, chain: list[Values], algorithm: str) -> None:
    start = chain[0]
    procedure = _procedure(reading, dialect, start.where, algorithm)
    if procedure is None:
        for values in chain:
            reading.add(Skipped(values.where, f"Gemel has no Monte Carlo test of {algorithm}"))
        return

    if reading.choices.monte not in (None, procedure):
        problem = f"--monte does not apply to {algorithm}, which has only one procedure"
        if reading.is_request:
            raise VectorFileError(start.where, problem)
        reading.note(problem)

    seed = start.required("seed" if "seed" in start else "message")
    low = high = 0
    if bits := digest_bits(algorithm):
        size = _COMPETITION_SEED_BYTES if procedure == "competition" else (bits + 7) // 8
        require_size(start.where, "the seed", seed, size)
    else:
        require_size(start.where, "the seed", seed, 16)
        stated = start.number("shortest output"), start.number("longest output")
        shortest, longest = chain_limits(start.where, *stated)
        low, high = (shortest + 7) // 8, longest // 8
        chain_limits(start.where, 8 * low, 8 * high)

    if reading.is_request and "count" not in start and "answer" not in start:
        _checkpoint(reading, start, algorithm)
        chain = chain[1:]
    checkpoints = [_checkpoint(reading, values, algorithm) for values in chain]
    if not checkpoints:
        reading.add(HashMonteCase(start.where, algorithm, seed, None, (low, high), high, procedure))
    elif procedure == "competition" or any(each.expected is None for each in checkpoints):
        for number, values in enumerate(chain):
            if values.number("count") not in (None, number):
                raise values.fields["count"].error(f"should be {number}")
        limits = range(8 * low, 8 * high + 1, 8)
        case = HashChainCase(start.where, algorithm, procedure, seed, tuple(checkpoints), limits)
        reading.add(case)
    else:
        first = high
        for where, expected, _ in checkpoints:
            reading.add(
                HashMonteCase(where, algorithm, seed, expected, (low, high), first, procedure)
            )
            seed = expected or b""
            first = low + int.from_bytes(seed[-2:], "big") % (high - low + 1)
