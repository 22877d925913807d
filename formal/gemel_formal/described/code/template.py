"""What some cells of memory hold, in terms of bits that the specification names.

A template is only a guess at a layout. It makes no proof until the cells are shown to fit it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gemel_formal.described.code.session import Session
from gemel_formal.engine.code.machine import UNSET
from gemel_formal.engine.logic.bits import Bits, invert, join


@dataclass(frozen=True, eq=False)
class Template:
    # For each cell: 0 or 1; 2 + 2n for source n, and one more for its complement; or UNSET.
    codes: Bits

    @staticmethod
    def learnt(session: Session, cells: Sequence[int], sources: Bits) -> "Template":
        """Of several sources that are alike, a cell is taken to hold the first."""
        known = dict[int | None, int]()
        for code, signature in enumerate(session.signatures(_coded(sources)[:-1])):
            known.setdefault(signature, code)
        known[None] = UNSET
        return Template(tuple(known.get(each, UNSET) for each in session.signatures(cells)))

    @cached_property
    def _runs(self) -> list[slice]:
        """Of the cells about which it says something."""
        marks = bytes(code != UNSET for code in self.codes)
        return [slice(*run.span()) for run in re.finditer(b"\1+", marks)]

    @cached_property
    def held(self) -> set[int]:
        """The sources that some cell holds."""
        return {code // 2 - 1 for code in self.codes if code > 1}

    def filled(self, sources: Bits) -> Bits:
        return tuple(map(_coded(sources).__getitem__, self.codes))

    def said_of(self, cells: Bits) -> Bits:
        return join(map(cells.__getitem__, self._runs))

    def widened(self, session: Session, cells: Bits, sources: Bits) -> "Template":
        """It says nothing of the cells that do not seem to fit. If all do, it is this very one."""
        pairs = zip(self.codes, *map(session.signatures, (cells, self.filled(sources))))
        codes = tuple(code if got == expected else UNSET for code, got, expected in pairs)
        return self if codes == self.codes else Template(codes)


def _coded(sources: Bits) -> list[int]:
    """Each code's bit. The last entry is that of UNSET, which is -1."""
    bits = [0, 1] * (len(sources) + 1) + [UNSET]
    bits[2:-1:2], bits[3:-1:2] = sources, invert(sources)
    return bits
