"""The library's table of kernels, for any target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from gemel_formal.engine.bits import Bits, join, split
from gemel_formal.kernels.compilers import SW, clang

SCHEDULE_BITS = 8 * 136


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    primitive: str
    backend: str
    lanes: int
    constant_time: bool
    target: str
    chained: bool = False  # whether it has the entry for CBC encryption

    @property
    def family(self) -> str:
        return self.primitive.rstrip("0123456789")

    @property
    def word_width(self) -> int:
        size = int(self.primitive.removeprefix(self.family) or 8)
        return size // {"LSH": 8, "KECCAK": 25, "HIGHT": 1}[self.family]

    @property
    def state_bits(self) -> int:
        """Of one lane."""
        return {"LSH": 16, "KECCAK": 25, "HIGHT": 0}[self.family] * self.word_width

    def entry(self, decrypt: bool = False) -> str:
        if self.family != "HIGHT":
            return f"gemel_{self.name}"
        return f"gemel_{self.name}_{'decrypt' if decrypt else 'encrypt'}"

    @property
    def chained_entry(self) -> str:
        return f"gemel_{self.name}_cbc"

    def interleave(self, states: Sequence[Bits]) -> Bits:
        """Word i of lane k is word i * lanes + k."""
        if self.lanes == 1:
            return states[0]
        return join(map(join, zip(*(split(state, self.word_width) for state in states))))

    def separate(self, interleaved: Bits) -> list[Bits]:
        if self.lanes == 1:
            return [interleaved]
        words = split(interleaved, self.word_width)
        return [join(words[lane :: self.lanes]) for lane in range(self.lanes)]


@cache
def kernels(target: str) -> list[Kernel]:
    table = clang(target, "-E", "-P", "-DCHAINED=CHAINED", "-x", "c", SW / "src/kernels.def")
    rows = []
    for kind, row in re.findall(r"^(\w+)\((.*)\)", table, re.MULTILINE):
        name, source, primitive, backend, _, lanes, _, safe, _, _ = (
            x.strip(' "') for x in row.split(",")
        )
        facts = (int(lanes), safe == "1", target, kind == "CHAINED")
        rows.append(Kernel(name, source, primitive, backend, *facts))
    return rows
