"""Reads bits from a simulation, which gives each node a number with one bit for each run."""

from collections.abc import Mapping, Sequence
from random import Random

from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.logic.circuit import INPUT, Circuit, node_of

Values = Mapping[int, int] | Sequence[int]  # by node


def value_of(values: Values, bit: int, ones: int) -> int:
    return values[node_of(bit)] ^ (ones if bit & 1 else 0)


def concrete(values: Values, bits: Bits) -> int:
    """The number that the bits make, in a simulation of one run."""
    return sum(value_of(values, bit, 1) << place for place, bit in enumerate(bits))


def in_hex(values: Values, bits: Bits) -> str:
    """Bytes in the standard's order, whatever the ports' order is."""
    return concrete(values, bits).to_bytes(-(-len(bits) // 8), "little").hex() or "(empty)"


class RandomRuns:
    """Of a circuit that may still grow. Each input keeps the values that it first gets."""

    def __init__(self, circuit: Circuit, runs: int) -> None:
        self._circuit, self._runs, self._ones = circuit, runs, (1 << runs) - 1
        self._random, self._values = Random(0), [0]

    def of(self, bits: Bits) -> tuple[int, ...]:
        new = enumerate(self._circuit.nodes[len(self._values) :], len(self._values))
        patterns = {n: self._random.getrandbits(self._runs) for n, gate in new if gate[0] == INPUT}
        values = self._circuit.simulate(patterns, self._ones, self._values)
        return tuple([value_of(values, bit, self._ones) for bit in bits])
