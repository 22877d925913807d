"""Where a call's states lie in its variables, and the search for a word order that fits."""

from collections.abc import Callable, Sequence
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import in_order
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.algorithms.trial import Values
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join, split
from gemel_formal.spec.primitives import Primitives


def laid_out(design: Design, role: str, states: Sequence[Bits]) -> Bits:
    software, width = design.description.software, design.description.interface.word_bits
    order = software.words.get(role, range(design.size(role) // width))
    rows = [split(in_order(design, role, state), width) for state in states]
    rows = [[words[index] for index in order] for words in rows]
    return join(map(join, zip(*rows) if software.interleaved else rows))


def states_in(design: Design, role: str, cells: Bits) -> list[Bits]:
    """The inverse."""
    size = design.size(role)
    places = laid_out(design, role, split(tuple(range(len(cells))), size))
    return split(tuple(cell for _, cell in sorted(zip(places, cells))), size)


def fitting_words(design: Design, run: Callable[[Values], Bits]) -> dict[str, list[int]] | None:
    """Only a guess, from a few tests of code that is described with no `words`.

    An operand whose words are all alike is the same in any order, which shows the result's order.
    One word that differs then shows where the code takes that word to be.
    """
    interface, rng = design.description.interface, Random(0)
    width, code = interface.word_bits, algorithm_of(design)
    usual, odd = (constant(rng.getrandbits(width), width) for _ in range(2))
    alike = {role: usual * (design.size(role) // width) for role in design.operands}

    def right(operands: Values) -> list[Bits]:
        return split(code.operation(interface, Primitives(Logic()), operands), width)

    got, expected = split(run(alike), width), right(alike)
    if sorted(got) != sorted(expected):
        return None
    words = {"result": [expected.index(word) for word in got]}
    for role, bits in alike.items():
        probes = [
            alike | {role: bits[:low] + odd + bits[low + width :]}
            for low in range(0, len(bits), width)
        ]
        answers = [sorted(right(probe)) for probe in probes]
        seen = (sorted(split(run(probe), width)) for probe in probes)
        words[role] = [answers.index(each) if each in answers else -1 for each in seen]
    if any(sorted(order) != list(range(len(order))) for order in words.values()):
        return None
    return {role: order for role, order in words.items() if order != sorted(order)}
