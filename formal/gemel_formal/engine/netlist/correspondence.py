"""Proves that a bit of a sequential circuit stays 0, by finding which registers are always equal.

Simulation guesses that a register equals a constant, another register, or a small function of
others, as one does whose encoding synthesis has changed. Guesses that a step can break are dropped.
The rest hold at the start, and are proved by induction together with the bit.
"""

import random
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.logic.circuit import INPUT, XOR, Circuit, node_of
from gemel_formal.engine.logic.equivalence import miter
from gemel_formal.engine.logic.values import Values, value_of

PATTERNS = 4096
ONES = (1 << PATTERNS) - 1
_SMALL_DEPTH = 3
_QUIET_STEPS = 4  # that break no guess, before the solver is asked
_MAX_SOLVER_CALLS = 64


def random_inputs(ports: Iterable[Bits]) -> Iterator[dict[int, int]]:
    """A cycle at a time, for many runs at once.

    In each run a port is noise, or stays all zeros or all ones, so that some runs do real work.
    """
    bits = partial(random.Random(0).getrandbits, PATTERNS)
    habits = [(port, bits() & bits(), bits()) for port in ports]
    while True:
        yield {
            node_of(bit): noisy & bits() | ~noisy & level
            for port, noisy, level in habits
            for bit in port
        }


class Correspondence:
    """The latches start at zero."""

    def __init__(self, circuit: Circuit, latches: abc.Latches) -> None:
        self._circuit = circuit
        self._next = {node_of(q): d for q, d in latches.items()}
        depth = {0: 0}
        for node, (kind, a, b) in enumerate(circuit.nodes):
            below = max(depth.get(node_of(bit), _SMALL_DEPTH) for bit in (a, b))
            if node in self._next:
                depth[node] = 0
            elif kind != INPUT and below < _SMALL_DEPTH:
                depth[node] = below + 1
        # The latches and their small functions, each with a class. All begin in one.
        self._classes = dict.fromkeys(depth, 0)
        self._at_start = self._evaluate(dict.fromkeys(self._next, 0), {})

    def _evaluate(self, latches: Mapping[int, int], guesses: Mapping[int, int]) -> dict[int, int]:
        values = {0: 0}
        for node in self._classes:
            kind, a, b = self._circuit.nodes[node]
            if node in guesses:
                values[node] = value_of(values, guesses[node], ONES)
            elif node in latches:
                values[node] = latches[node]
            elif node:
                x, y = value_of(values, a, ONES), value_of(values, b, ONES)
                values[node] = x ^ y if kind == XOR else x & y
        return values

    def observe(self, values: Values) -> bool:
        """Split the classes by a state that can follow. True if that changes a guess."""
        before, numbers = self._guesses(), dict[Hashable, int]()
        for node, old in self._classes.items():
            key = old, values[node] ^ self._at_start[node]
            self._classes[node] = numbers.setdefault(key, len(numbers))
        return self._guesses() != before

    def _guesses(self) -> dict[int, int]:
        """For a latch, the earliest bit of its class, inverted if the two differ at the start."""
        first: dict[int, int] = {}
        for node, number in self._classes.items():
            first.setdefault(number, node)
        pairs = ((latch, first[self._classes[latch]]) for latch in self._next)
        return {q: 2 * node + (self._at_start[node] & 1) for q, node in pairs if node != q}

    def _breaks_a_guess(self, patterns: Mapping[int, int]) -> bool:
        state = self._evaluate({q: patterns[q] for q in self._next}, self._guesses())
        values = self._circuit.simulate({**patterns, **state}, ONES)
        after = {q: value_of(values, d, ONES) for q, d in self._next.items()}
        return self.observe(self._evaluate(after, {}))

    def _step(self, output: int) -> tuple[Circuit, int, dict[int, int]]:
        """A cycle from any state that fits the guesses; the bit that it fails; its inputs' bits."""
        step, guesses, now, after = Circuit(), self._guesses(), {0: 0}, {0: 0}

        def image(bits: Mapping[int, int], bit: int) -> int:
            return bits[node_of(bit)] ^ bit & 1

        def gate(bits: Mapping[int, int], kind: int, a: int, b: int) -> int:
            return step.gate(kind, image(bits, a), image(bits, b))

        inputs = {}
        for node, (kind, a, b) in list(enumerate(self._circuit.nodes))[1:]:
            if node in guesses:
                now[node] = image(now, guesses[node])
            elif kind == INPUT:
                inputs[node] = now[node] = step.inputs(1)[0]
            else:
                now[node] = gate(now, kind, a, b)
        for node in list(self._classes)[1:]:
            is_latch = node in self._next
            after[node] = (
                image(now, self._next[node])
                if is_latch
                else gate(after, *self._circuit.nodes[node])
            )
        pairs = [(after[q], image(after, bit)) for q, bit in guesses.items()]
        return step, miter(step, [(image(now, output), 0), *pairs]), inputs

    def proves_zero(self, output: int, ports: Iterable[Bits], folder: Path, seconds: int) -> bool:
        """False says only that this method cannot."""
        noise, generator = random_inputs(ports), random.Random(0)
        for _ in range(_MAX_SOLVER_CALLS):
            quiet = 0
            while quiet < _QUIET_STEPS:
                state = {q: generator.getrandbits(PATTERNS) for q in self._next}
                quiet = 0 if self._breaks_a_guess(next(noise) | state) else quiet + 1
            step, fails, inputs = self._step(output)
            if (found := abc.satisfy(step, fails, folder, seconds)) is None:
                return True
            example = {node: ONES * found.get(node_of(bit), 0) for node, bit in inputs.items()}
            if not self._breaks_a_guess(dict.fromkeys(self._next, 0) | example):
                break
        return False
