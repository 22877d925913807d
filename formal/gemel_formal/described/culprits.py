"""Names the free values on which some bits depend. It only explains, and proves nothing."""

from collections.abc import Mapping, Sequence
from random import Random

from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.logic.circuit import INPUT, node_of

_TRIES = 32  # for each suspect
_COLUMNS = (1 << _TRIES) - 1


def culprits(
    logic: Logic, bits: Bits, names: Mapping[int, str], values: Sequence[int] = ()
) -> list[str]:
    """The names of the input nodes that are seen to change the bits, all else being the same.

    That is as in `values`, or else random.
    """
    rng = Random(0)
    inputs = [node for node in logic.cone(bits) if logic.nodes[node][0] == INPUT]
    suspects = list(dict.fromkeys(names[node] for node in inputs if node in names))
    if not suspects:
        return []
    if not values and len(suspects) == 1 and names.keys() >= set(inputs):
        return suspects  # however rarely it shows
    # The lowest columns are for comparison, and each suspect has the same again above them.
    copies = sum(1 << _TRIES * place for place in range(len(suspects) + 1))
    shifts = {name: _TRIES * place for place, name in enumerate(suspects, 1)}
    patterns = {}
    for node in inputs:
        patterns[node] = copies * (_COLUMNS * values[node] if values else rng.getrandbits(_TRIES))
        if node in names:
            patterns[node] ^= rng.getrandbits(_TRIES) << shifts[names[node]]
    simulated = logic.simulate(patterns, copies * _COLUMNS)
    found = [simulated[node_of(bit)] for bit in bits]
    return [n for n in suspects if any((each >> shifts[n] ^ each) & _COLUMNS for each in found)]
