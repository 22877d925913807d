"""Finds where a wrong result parts from the specification. It only explains, and proves nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from gemel_formal.engine.logic.bits import Bits, Logic, join
from gemel_formal.engine.logic.circuit import INPUT, node_of
from gemel_formal.engine.logic.values import value_of

State = tuple[str, dict[int, int]]  # a name, and bits by their place


@dataclass(frozen=True)
class Simulated:
    logic: Logic
    usual: Sequence[int]  # each node's values on random inputs
    ones: int
    example: Sequence[int]  # each node's value in the counterexample

    def behaviour(self, bit: int) -> tuple[int, int]:
        return value_of(self.usual, bit, self.ones), value_of(self.example, bit, 1)

    def up_to_inversion(self, bit: int) -> tuple[int, int]:
        return self.behaviour(bit ^ self.behaviour(bit)[0] & 1)

    def varies(self, bit: int) -> bool:
        return self.usual[node_of(bit)] not in (0, self.ones)


def _newly_inverted(
    run: Simulated, states: Sequence[State], stored: Bits
) -> tuple[str, int] | None:
    """A wrong constant only inverts bits, but so does a design that always stores them that way."""
    held = set(map(run.behaviour, stored))

    def polarity(bit: int) -> tuple[bool, bool]:
        return run.behaviour(bit) in held, run.behaviour(bit ^ 1) in held

    before: dict[int, tuple[bool, bool]] = {}
    for name, bits in states:
        for place, bit in bits.items():
            if {before.get(place), polarity(bit)} == {(True, False), (False, True)}:
                return name, place
            before[place] = polarity(bit)
    return None


def first_difference(
    run: Simulated, cuts: Sequence[tuple[str, Bits]], wrong: Bits, results: Bits, stored: Bits
) -> tuple[str, int] | None:
    """The state and the bit, on the way to the `wrong` bits of the specification's answer.

    `stored` is what the design's registers have held.
    """
    logic, needed = run.logic, set(run.logic.cone(wrong))
    states = [
        (name, {i: bit for i, bit in enumerate(bits) if node_of(bit) in needed and run.varies(bit)})
        for name, bits in cuts
    ]
    states = [(name, bits) for name, bits in states if bits]
    computed = {run.up_to_inversion(2 * node) for node in logic.cone(results)}

    def is_computed(bit: int) -> bool:
        """A fault on rare inputs leaves a node that is usually this bit, but not in the example."""
        usual, example = run.up_to_inversion(bit)
        return (usual, example) in computed and (usual, example ^ 1) not in computed

    right = [bits for _, bits in states if all(map(is_computed, bits.values()))]
    # A design need not have each state on a wire, so one before a right one is right too.
    explained = set(logic.cone(join(tuple(bits.values()) for bits in right)))
    for index, (name, bits) in enumerate(states):
        for place, bit in bits.items():
            if node_of(bit) not in explained and not is_computed(bit):
                return _newly_inverted(run, states[:index], stored) or (name, place)
    if found := _newly_inverted(run, states, stored):
        return found
    name, last = states[-1] if states else ("", {})
    made = {node for node in map(node_of, wrong) if logic.nodes[node][0] != INPUT}
    return next(((name, place) for place, bit in last.items() if node_of(bit) in made), None)
