"""Turns a state into one of which it is an instance, and which later states can meet."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from gemel_base.designs.protocols.moves import Neighbours, Word
from gemel_formal.described.search.data import NOISE, ReusedData, with_words
from gemel_formal.described.search.meanings import AnyMeaning, Cut
from gemel_formal.engine.logic.equivalence import ONES

Registers = tuple[Word, ...]
Renaming = Callable[[Word], Word]
_MOST_CUTS = 4  # after one cycle


class _Home:
    """The flip-flops that seem to hold one kind of value."""

    def __init__(self, places: Sequence[tuple[int, int, int]]) -> None:
        """For each bit of the value: its register, its place there, and 1 if it is inverted."""
        self.places = places
        self.registers = sorted({register for register, _, _ in places})


class Generaliser:
    def __init__(
        self,
        data: ReusedData,
        neighbours: Neighbours,
        meaning: AnyMeaning,
        widths: Sequence[int],
        after_idle_cycle: Callable[[Registers], Registers],
    ) -> None:
        self._data, self._neighbours, self._meaning = data, neighbours, meaning
        self._after_idle_cycle = after_idle_cycle
        self.free = tuple(data.word(data.ledger.variables(width, NOISE)) for width in widths)
        self.homes: dict[str, _Home] = {}
        self.may_learn = True
        self._freed = cache(self._freed_register)
        self._back = cache(self._renaming_back)
        self._cuts, self._taken = cache(self._cuts_of), cache(self._take)

    def stop_learning(self) -> None:
        self.may_learn = False
        self._cuts.cache_clear()
        self._taken.cache_clear()

    def _freed_register(self, index: int, word: Word, dead: int) -> Word:
        bits = zip(word.bits, self._data.ledger.supports(word.bits), self.free[index].bits)
        return self._data.word(
            tuple([own if support & dead else bit for bit, support, own in bits])
        )

    def _without_dead_data(self, registers: Registers, board: Any) -> Registers:
        """A free variable is noise too, so it is never in two flip-flops afterwards."""
        dead, support = ~self._data.live(board), self._data.support
        return tuple(
            [
                self._freed(index, word, word.support & dead) if support(word) & dead else word
                for index, word in enumerate(registers)
            ]
        )

    def _find(self, cut: Cut, registers: Registers) -> None:
        patterns = self._data.ledger.patterns
        wanted = {
            pattern: bit for bit, pattern in enumerate(patterns(cut.word.bits[: cut.width or None]))
        }
        if len(wanted.keys() - {0, ONES}) < (cut.width or len(cut.word.bits)):
            return
        found = [
            (wanted[pattern ^ ONES * flip], (index, place, flip))
            for index, word in enumerate(registers)
            if self._data.support(word) & self._data.support(cut.word)
            for place, pattern in enumerate(patterns(word.bits))
            for flip in (0, 1)
            if pattern ^ ONES * flip in wanted
        ]
        # Where a bit is in several places, the register that has the most of them wins.
        shares = Counter(place[0] for _, place in found)
        places = dict(sorted(found, key=lambda each: shares[each[1][0]]))
        if len(places) == len(wanted):
            self.homes[cut.home] = _Home([places[bit] for bit in range(len(wanted))])
            self._cuts.cache_clear()

    def _cuts_of(self, board: Any) -> list[Cut]:
        if not (self.homes or self.may_learn):
            return []
        return list(self._meaning.cuts(self._neighbours.jobs(board), self.homes, self.may_learn))

    def _take(
        self, name: str, word: Word, held: Registers
    ) -> tuple[Word, Renaming, Registers] | None:
        """If the home holds the word: a stand-in for it, how all words change, and the new home."""
        home, data = self.homes[name], self._data
        contents = {index: list(each.bits) for index, each in zip(home.registers, held)}
        bits = tuple([contents[index][place] ^ flip for index, place, flip in home.places])
        if not data.ledger.owe(bits, word.bits[: len(bits)]):
            return None
        new = data.numbered(name, len(word.bits), -1).bits[: len(bits)]
        names = {old: bit for olds in (word.bits, bits) for old, bit in zip(olds, new) if old > 1}
        if name != "block":  # a counter's lowest bit is its old variable, which is still at work
            names = {
                old: bit for old, bit in names.items() if any(data.ledger.logic.nodes[old >> 1])
            }
        renamed = data.renaming(names, data.support(word) | data.support(data.word(bits)))
        contents = {index: list(renamed(each).bits) for index, each in zip(home.registers, held)}
        for (index, place, flip), bit in zip(home.places, new):
            contents[index][place] = bit ^ flip
        stand_in = data.word(new + word.bits[len(new) :])
        return stand_in, renamed, tuple(data.word(tuple(each)) for each in contents.values())

    def _renaming_back(self, stand_in: Word, new: Word) -> Renaming:
        return self._data.renaming(dict(zip(stand_in.bits, new.bits)), self._data.support(stand_in))

    def _is_too_early(self, home: _Home, uncut: Registers, cut: Registers) -> bool:
        """Whether the home is about to load its value again, from something that the cut forgot."""
        coming = self._after_idle_cycle(cut)
        if not any(self._data.support(coming[index]) & NOISE for index in home.registers):
            return False
        coming = self._after_idle_cycle(uncut)
        return all(coming[index] is uncut[index] for index in home.registers)

    def _cut(self, cut: Cut, registers: Registers, board: Any) -> tuple[Registers, Any] | None:
        """The value passes through variables that nothing else has, so it can get its old ones."""
        if self.may_learn and cut.home not in self.homes:
            self._find(cut, registers)
        if not ((home := self.homes.get(cut.home)) and cut.job_with):
            return None
        if not (
            taken := self._taken(cut.home, cut.word, tuple([registers[i] for i in home.registers]))
        ):
            return None
        stand_in, renamed, held = taken
        board = with_words(
            self._neighbours.with_job(board, cut.job, cut.job_with(stand_in)), renamed
        )
        in_home = dict(zip(home.registers, held))
        changed = tuple(in_home.get(index) or renamed(word) for index, word in enumerate(registers))
        changed = self._without_dead_data(changed, board)
        kind, width = "block" if cut.home == "block" else "chain", len(cut.word.bits)
        back = self._back(
            self._data.numbered(cut.home, width, -1), self._data.fresh(kind, width, board)
        )
        changed = tuple(map(back, changed))
        if self._is_too_early(home, registers, changed):
            return None
        return changed, with_words(board, back)

    def __call__(self, registers: Registers, board: Any) -> tuple[Registers, Any]:
        for _ in range(_MOST_CUTS):
            for cut in self._cuts(board):
                if found := self._cut(cut, registers, board):
                    registers, board = found
                    break
            else:
                break
        return self._without_dead_data(registers, board), board
