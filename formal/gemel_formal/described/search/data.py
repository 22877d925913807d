"""The words of a search, and the variables that they are made of."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, Protocol

from gemel_base.designs.protocols.moves import Word
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.logic.ledger import Ledger

# The kinds of variable that last one cycle. Each set of data has a higher bit of its own.
NOISE, SOURCE, SINK = 1, 2, 4
MOST_SETS = 6  # of one kind of data, at once


class TooMuch(Exception):
    """More is under way than a search can follow."""


class Data(Protocol):
    def word(self, bits: Bits) -> Word: ...

    def fresh(self, kind: str, width: int, in_use: object) -> Word:
        """Data that has nothing to do with any word in `in_use`."""


class ExactData:
    """New data is really new."""

    def __init__(self, anything: Callable[[int], Bits]) -> None:
        self._anything = anything
        self.word = cache(Word)

    def fresh(self, kind: str, width: int, in_use: object) -> Word:
        return self.word(self._anything(width))


def words_in(item: object) -> Iterator[Word]:
    """In tuples, at any depth."""
    if isinstance(item, Word):
        yield item
    elif isinstance(item, tuple):
        for part in item:
            yield from words_in(part)


def with_words(item: Any, change: Callable[[Word], Word]) -> Any:
    if isinstance(item, Word):
        return change(item)
    if not isinstance(item, tuple):
        return item
    return getattr(item, "_make", tuple)([with_words(part, change) for part in item])


class ReusedData:
    """Variables that nothing mentions are as good as new. Using them again makes states meet."""

    def __init__(self, ledger: Ledger, word: Callable[[Bits], Word]) -> None:
        self.ledger, self.word = ledger, word
        self._sets: dict[tuple[str, int, int], Word] = {}
        self.live = cache(self._live)

    def support(self, word: Word) -> int:
        if word.support < 0:
            word.support = reduce(or_, set(self.ledger.supports(word.bits)), 0)
        return word.support

    def _live(self, item: object) -> int:
        return reduce(or_, map(self.support, words_in(item)), 0)

    def numbered(self, kind: str, width: int, number: int) -> Word:
        if (key := (kind, width, number)) not in self._sets:
            self._sets[key] = self.word(self.ledger.variables(width, SINK << 1 + len(self._sets)))
        return self._sets[key]

    def fresh(self, kind: str, width: int, in_use: object) -> Word:
        for number in range(MOST_SETS):
            if not self.support(word := self.numbered(kind, width, number)) & self.live(in_use):
                return word
        raise TooMuch(f"over {MOST_SETS} values of {kind} can be under way at once")

    def renaming(self, names: Mapping[int, int], support: int) -> Callable[[Word], Word]:
        """Replaces those very bits, and leaves alone what has been made from them."""
        both = {**names, **{old ^ 1: new ^ 1 for old, new in names.items()}}

        @cache
        def renamed(word: Word) -> Word:
            if not self.support(word) & support:
                return word
            return self.word(tuple([both.get(bit, bit) for bit in word.bits]))

        return renamed
