"""Finds inputs that random ones miss: those that make a gate true which never was."""

import random
from collections.abc import Sequence
from pathlib import Path

from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.circuit import AND, INPUT, Circuit, node_of
from gemel_formal.engine.verdicts import NotProved

TRIES = 8
_SECONDS = 5
# A comparison behind a round or so of logic. Behind many rounds, no solver finds the inputs.
_MAX_DEPTH = 200


def rare_inputs(
    circuit: Circuit, cone: Sequence[int], values: Sequence[int], folder: Path
) -> list[dict[int, int]]:
    """Each sets some inputs. `values` are every node's on random patterns."""
    depth, never, within_larger = [0] * len(circuit.nodes), set(), set()
    for node in cone:
        kind, a, b = circuit.nodes[node]
        if kind != INPUT:
            depth[node] = 1 + max(depth[node_of(a)], depth[node_of(b)])
        if kind == AND and not values[node] and depth[node] <= _MAX_DEPTH:
            never.add(node)
            within_larger |= {node_of(bit) for bit in (a, b) if not bit & 1}
    candidates = sorted(never - within_larger)
    found = []
    for node in random.Random(0).sample(candidates, min(TRIES, len(candidates))):
        try:
            ones = abc.satisfy(circuit, node << 1, folder, _SECONDS)
        except NotProved:
            continue
        if ones is not None:
            inputs = (n for n in circuit.cone([node << 1]) if circuit.nodes[n][0] == INPUT)
            found.append({n: ones.get(n, 0) for n in inputs})
    return found
