"""The specification on flat bits, as memory and ports hold them, with its states as cut points."""

from collections.abc import Sequence

from gemel_formal.engine.logic.bits import Bits, Logic, Symbol, flatten
from gemel_formal.spec import hight, keccak
from gemel_formal.spec.lsh import LSH


class Primitives:
    def __init__(self, logic: Logic, cuts: list[tuple[str, Bits]] | None = None) -> None:
        self.logic = logic
        self.cuts = [] if cuts is None else cuts

    def record(self, name: str, states: Sequence[Sequence[Symbol]]) -> Bits:
        self.cuts += [(f"{name} {i}", flatten(state)) for i, state in enumerate(states)]
        return flatten(states[-1])

    def lsh(self, chain: Bits, block: Bits) -> Bits:
        lsh = LSH[len(chain) // 16]
        words = self.logic.words(block, lsh.width)
        self.record("message", lsh.schedule(words))
        return self.record("step", lsh.trace(self.logic.words(chain, lsh.width), words))

    def keccak(self, state: Bits, rounds: int | None = None) -> Bits:
        return self.record("round", keccak.trace(self.logic.words(state, len(state) // 25), rounds))

    def hight_schedule(self, key: Bits) -> Bits:
        whitening, subkeys = hight.key_schedule(self.logic.words(key, 8))
        return flatten([*whitening, *subkeys])

    def hight(self, schedule: Bits, block: Bits, decrypt: bool) -> Bits:
        keys = self.logic.words(schedule, 8)
        return self.record(
            "state", hight.trace(self.logic.words(block, 8), keys[:8], keys[8:], decrypt)
        )
