"""The primitives as uninterpreted functions."""

from collections.abc import Callable
from functools import cache

from gemel_formal.engine.logic.bits import Bits, flatten, from_bytes, is_constant, split, to_int
from gemel_formal.engine.logic.functions import Uninterpreted
from gemel_formal.spec import keccak
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import Integer, to_bytes


@cache
def _true_compression(chain: Bits, block: Bits) -> Bits:
    width = len(chain) // 16
    words = [Integer(to_int(word), width) for word in split(chain + block, width)]
    return from_bytes(to_bytes(LSH[width].trace(words[:16], words[16:])[-1]))


class Opaque:
    """What the code's stand-ins and the specification's constructions both call."""

    def __init__(self, functions: Uninterpreted) -> None:
        self.functions, self.logic = functions, functions.logic

    def compress(self, chain: Bits, block: Bits) -> Bits:
        if is_constant(chain) and is_constant(block):
            return _true_compression(chain, block)  # code has a table of initial values
        return self.functions.apply("lsh", chain + block, len(chain))

    def permute(self, state: Bits, rounds: int) -> Bits:
        width = len(state) // 25
        full = keccak.full_rounds(width)
        # Gemel makes the rounds before Keccak-f's first from single ones, so both are real.
        for index in [full - 1] if rounds == 1 else range(full - rounds, 0):
            lanes = self.logic.words(state, width)
            state = flatten(keccak.round_(lanes, keccak.round_constant(index, width)))
        if rounds <= 1:
            return state
        return self.functions.apply(("keccak", min(rounds, full)), state, len(state))

    def cipher(self, schedule: Bits, decrypt: bool) -> Callable[[Bits], Bits]:
        # Hashing the schedule once, and not for each block, makes long messages affordable.
        key = self.functions.apply("schedule", schedule, 1)
        return lambda block: self.functions.apply(("hight", key, decrypt), block, 64)
