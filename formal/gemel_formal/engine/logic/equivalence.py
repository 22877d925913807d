"""Decides whether two results in one circuit are equal for all inputs.

The methods run cheapest first, each on what the one before left open: identical structure,
random simulation (which can only refute), a normal form for XORs, and ABC. The last two work one
round at a time, between cut points. Anything short of a proof is a failure.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Bits, Logic, join, split
from gemel_formal.engine.logic.circuit import AND, INPUT, LANE, XOR, Circuit, node_of
from gemel_formal.engine.logic.differences import Simulated, first_difference
from gemel_formal.engine.logic.rare_inputs import TRIES, rare_inputs
from gemel_formal.engine.logic.values import Values, concrete, value_of
from gemel_formal.engine.verdicts import Counterexample, NotProved

PATTERNS = 128
ONES = (1 << PATTERNS) - 1
ABC_SECONDS = 600
MAX_ATOMS = 25_000_000  # in all normal forms, which grow without bound when cut points fail
METHODS = ("identical terms", "normal form", "ABC")

Pair = tuple[int, int]


@dataclass
class Claim:
    """That each of `results` equals `expected`."""

    logic: Logic
    inputs: Mapping[str, Bits]
    expected: Bits
    word_width: int
    results: list[Bits] = field(default_factory=list)
    # Named states on the way. They only guide the search: wrong ones cannot make a proof.
    cuts: Sequence[tuple[str, Bits]] = ()
    stored: Bits = ()  # what a design's registers have held, which helps to locate a fault

    def pairs(self) -> Iterator[Pair]:
        return (pair for bits in self.results for pair in zip(self.expected, bits))


def _difference(values: Values, pair: Pair) -> int:
    """The runs in which the two bits differ."""
    return value_of(values, pair[0], ONES) ^ value_of(values, pair[1], ONES)


def _telling_inputs(
    pairs: Iterable[Pair], patterns: Mapping[int, int], values: Values
) -> dict[int, int] | None:
    """Those of a run in which some pair differs."""
    for pair in pairs:
        if runs := _difference(values, pair):
            return {node: bits >> runs.bit_length() - 1 & 1 for node, bits in patterns.items()}
    return None


def _signature(value: int) -> int:
    """The same for a function and its complement."""
    return value ^ ONES if value & 1 else value


def _refute(
    claim: Claim, inputs: Mapping[int, int], folder: Path, usual: Sequence[int]
) -> Exception:
    """Replay a counterexample, so that a solver's word alone never refutes."""
    values = claim.logic.simulate(inputs, 1)

    def words(bits: Bits) -> list[str]:
        chunks = split(bits, claim.word_width)
        return [f"{concrete(values, word):0{-(-len(word) // 4)}x}" for word in chunks]

    expected = words(claim.expected)
    got = next((got for got in map(words, claim.results) if got != expected), None)
    if got is None:
        # Free cut points can take values that no input gives.
        return NotProved("two states differ at a cut point, but no input that shows it was found")
    rows = {name: words(bits) for name, bits in claim.inputs.items()}
    rows |= {"expected": expected, "got": got}
    trace = folder / "counterexample.txt"
    trace.write_text("".join(f"{name}: {' '.join(row)}\n" for name, row in rows.items()))
    word = next(i for i, (a, b) in enumerate(zip(expected, got)) if a != b)
    reason = f"result word {word} is {got[word]}, not {expected[word]}"
    where = _where(claim, Simulated(claim.logic, usual, ONES, values))
    return Counterexample(reason, trace, values, where)


def _where(claim: Claim, run: Simulated) -> str:
    """A constant, such as an empty message's digest, says nothing of the way to it."""
    pairs = claim.pairs()
    wrong = (a for a, b in pairs if run.behaviour(a)[1] != run.behaviour(b)[1] and run.varies(a))
    first = tuple(islice(wrong, 1))
    found = first_difference(run, claim.cuts, first, join(claim.results), claim.stored)
    return f" (first difference: {found[0]}, word {found[1] // claim.word_width})" if found else ""


def _random_patterns(circuit: Circuit) -> dict[int, int]:
    generator = random.Random(0)
    inputs = (node for node, gate in enumerate(circuit.nodes) if node and gate[0] == INPUT)
    return {node: generator.getrandbits(PATTERNS) for node in inputs}


def seen_to_differ(circuit: Circuit, first: Bits, second: Bits) -> bool:
    """On some random inputs. False proves nothing."""
    values = circuit.simulate(_random_patterns(circuit), ONES)
    return any(_difference(values, pair) for pair in zip(first, second))


class _Rounds:
    """The circuit again, with a free input in place of each cut point.

    Nodes that simulate like a cut point form its class. The first defines the class, and each
    later one owes a proof that it equals the first. By induction on node order, paying all those
    debts, with the classes free, proves the original pairs.
    """

    def __init__(
        self, logic: Logic, pairs: Sequence[Pair], values: Sequence[int], cut_points: set[int]
    ) -> None:
        self.circuit = local = Circuit()
        self.image = image = {0: 0}
        self.classes: dict[int, Pair] = {}  # signature -> (free input, definition)
        debts = []
        for node in logic.cone(join(pairs)):
            kind, a, b = logic.nodes[node]
            if kind == INPUT:
                bit = local.inputs(1)[0]
            else:
                bit = local.gate(kind, image[node_of(a)] ^ a & 1, image[node_of(b)] ^ b & 1)
            signature, flip = _signature(values[node]), values[node] & 1
            if signature in cut_points:
                if signature not in self.classes:
                    free = bit ^ flip if kind == INPUT else local.inputs(1)[0]
                    self.classes[signature] = (free, bit ^ flip)
                free, definition = self.classes[signature]
                if bit ^ flip != free:
                    debts.append((definition, bit ^ flip))
                bit = free ^ flip
            image[node] = bit
        debts += [(image[node_of(a)] ^ a & 1, image[node_of(b)] ^ b & 1) for a, b in pairs]
        self.debts = [(a, b) for a, b in debts if a != b]

    def bad_cut_points(self) -> set[int]:
        """Those that hide a relation on which some debt depends."""
        values = self.circuit.simulate(_random_patterns(self.circuit), ONES)
        false = [pair for pair in self.debts if _difference(values, pair)]
        support = set(self.circuit.cone(join(false))) if false else set()
        return {key for key, (free, _) in self.classes.items() if node_of(free) in support}


def _split_into_rounds(claim: Claim, pairs: Sequence[Pair], values: Sequence[int]) -> _Rounds:
    # The low bits of a sum are linear, and so can recur: only a unique bit makes a good cut.
    nodes = {node_of(bit) for _, bits in claim.cuts for bit in bits}
    counts = Counter(_signature(values[node]) for node in nodes)
    cut_points = {signature for signature, count in counts.items() if signature and count == 1}
    while True:
        rounds = _Rounds(claim.logic, pairs, values, cut_points)
        if not (bad := rounds.bad_cut_points()):
            return rounds
        cut_points -= bad


def _differing_forms(circuit: Circuit, pairs: Sequence[Pair]) -> Iterator[Pair]:
    """The pairs that differ even when each bit is written as an XOR of a set of atoms.

    An atom is an input, or the AND of two such sets. A form is (set, constant).
    """
    nothing: frozenset[int] = frozenset()
    forms = {0: (nothing, 0)}
    products: dict[frozenset[frozenset[int]], frozenset[int]] = {}

    def form(bit: int) -> tuple[frozenset[int], int]:
        atoms, one = forms[bit >> 1]
        return atoms, one ^ bit & 1

    size = 0
    for node in circuit.cone(join(pairs)):
        if size > MAX_ATOMS:
            return iter(pairs)
        kind, a, b = circuit.nodes[node]
        (x, x_one), (y, y_one) = form(a), form(b)
        if kind == XOR:
            forms[node] = (x ^ y, x_one ^ y_one)
        elif kind == AND:
            # (x + p)(y + q) = xy + qx + py + pq
            atoms = x & y
            if x and y and x != y:
                atoms = products.setdefault(frozenset((x, y)), frozenset((node,)))
            forms[node] = (
                atoms ^ (x if y_one else nothing) ^ (y if x_one else nothing),
                x_one & y_one,
            )
        else:
            forms[node] = (frozenset((node,)), 0)
        size += len(forms[node][0])
    return ((a, b) for a, b in pairs if form(a) != form(b))


def miter(circuit: Circuit, pairs: Sequence[Pair]) -> int:
    differences = [circuit.xor(a, b) for a, b in pairs]
    while len(differences) > 1:
        differences = [
            circuit.or_(*pair) for pair in zip(differences[::2], [*differences[1::2], 0])
        ]
    return differences[0]


def _rare_patterns(circuit: Circuit, bits: Bits, folder: Path) -> tuple[dict[int, int], list[int]]:
    """Patterns that set off some rare gates before the bits, and the values on random ones."""
    patterns, share = _random_patterns(circuit), PATTERNS // TRIES
    usual = circuit.simulate(patterns, ONES)
    for i, setting in enumerate(rare_inputs(circuit, circuit.cone(bits), usual, folder)):
        columns = (1 << share) - 1 << i * share
        for node, bit in setting.items():
            patterns[node] = patterns[node] & ~columns | columns * bit
    return patterns, usual


def refute_by_rare_inputs(claim: Claim, folder: Path) -> None:
    """Raise a Counterexample if one is found. Returning proves nothing."""
    patterns, usual = _rare_patterns(claim.logic, join([claim.expected, *claim.results]), folder)
    values = claim.logic.simulate(patterns, ONES)
    if (example := _telling_inputs(claim.pairs(), patterns, values)) is not None:
        raise _refute(claim, example, folder, usual)


def prove(claim: Claim, folder: Path, abc_only: bool = False) -> str:
    """Return the method that proved the claim, or raise Refuted or NotProved."""
    if not claim.results or any(len(bits) != len(claim.expected) for bits in claim.results):
        raise NotProved("the result does not have the expected size")
    if max(join([claim.expected, *claim.results])) >= 2 * LANE:
        raise NotProved("the result depends on another lane or on uninitialised storage")
    pairs = sorted({(a, b) for a, b in claim.pairs() if a != b})
    if not pairs:
        return "identical terms"

    patterns = _random_patterns(claim.logic)
    values = claim.logic.simulate(patterns, ONES)
    if (example := _telling_inputs(claim.pairs(), patterns, values)) is not None:
        raise _refute(claim, example, folder, values)

    rounds = _split_into_rounds(claim, pairs, values)
    local, image, debts = rounds.circuit, rounds.image, rounds.debts
    if not abc_only:
        debts = list(_differing_forms(local, debts))
    if not debts:
        return "identical terms" if abc_only else "normal form"
    # ABC can take minutes to reach a fault that these find at once.
    rare_patterns, _ = _rare_patterns(local, join(debts), folder)
    rare = _telling_inputs(debts, rare_patterns, local.simulate(rare_patterns, ONES))
    found = rare or abc.satisfy(local, miter(local, debts), folder, ABC_SECONDS)
    if found is None:
        return "ABC"
    example = {node: found.get(node_of(image[node]), 0) for node in patterns if node in image}
    verdict = _refute(claim, example, folder, values)
    if isinstance(verdict, NotProved):
        refute_by_rare_inputs(claim, folder)
    raise verdict


def prove_all(claims: Iterable[Claim], folder: Path, abc_only: bool = False) -> str:
    """Return the strongest method that any of the claims needed."""
    return max((prove(claim, folder, abc_only) for claim in claims), key=METHODS.index)
