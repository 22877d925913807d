"""Runs a loop for every count, in three passes.

The count and the pointers are public symbols, so a run stops by itself at the loop's latch: the
branch that asks whether the count is used up. The state there is cut down to an invariant:

- the value that the loop carries is any value, held in the same places;
- all other data that a pass has touched is unknown;
- each pointer and counter moves by a fixed step for each pass.

The first two passes show what those places and steps are, which is only a guess. The third starts
from the invariant after any number of passes, and must end in the invariant after one more. If it
does not, the words at fault become unknown too, and that pass runs again.

A loop that looks ahead asks about its count before a pass's work is done, so the carried value is
nowhere at its latch. There all data is any value, and the carried value is whatever the way out
would make of it. The next pass must then give a result that depends on that data only through the
carried value.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap
from typing import Protocol

from gemel_formal.engine.code.machine import UNSET, Fork, Machine, Snapshot
from gemel_formal.engine.logic.bits import Bits, join
from gemel_formal.engine.logic.circuit import INPUT, LANE, MIXED, XOR, in_lane, lane_of, node_of
from gemel_formal.engine.logic.linear_words import PublicLogic, Sum, trailing_zeros
from gemel_formal.engine.verdicts import NotProved

COUNT = Sum.named("count")
MAX_PEELED = 3  # the first passes may have code of their own
MAX_GUESSES = 4
MAX_STEP = 1 << 20  # a number that moves further in a pass is no pointer and no counter
_SKIP = 4096  # bits that are compared at once, since most of a stack is never touched

_Names = dict[int, int]  # for some uncomplemented bits, the bits that stand for them
_Word = tuple[str | int, slice]  # part of a register, or of the region at an address


class Body(Protocol):
    """What a pass works on. Its data and the carried value must be in lanes, and nothing else."""

    @property
    def carried(self) -> Bits:
        """The carried value as a pass finds it: free inputs."""

    def open(self, done: Sum) -> None:
        """Provide the buffers of the pass that follows `done` others, with the same symbols."""

    def close(self) -> None:
        """Take them away again."""

    def returned(self) -> Bits:
        """The function has returned. Give the carried value that it left."""

    def claim(self, carried: Bits) -> None:
        """The last pass made this of `self.carried`. It is for the caller to prove it right."""


@dataclass(frozen=True)
class _Latch:
    state: Snapshot
    again: int  # the way that the branch takes to run another pass


def _forgetting(state: Snapshot, words: Iterable[_Word]) -> Snapshot:
    cells = {key: list(bits) for key, bits in state.words.items()}
    for key, word in words:
        cells[key][word] = [UNSET] * len(cells[key][word])
    return Snapshot(state.place, {key: tuple(bits) for key, bits in cells.items()})


def _run_to_fork(start: Callable[[], Bits]) -> Fork:
    try:
        start()
    except Fork as fork:
        return fork
    raise NotProved("the function returns without asking whether its count is used up")


class Loop:
    def __init__(self, machine: Machine, logic: PublicLogic, stride: int) -> None:
        """The count is at least 1, and count * stride bytes fit in memory."""
        self.machine, self.logic, self.width = machine, logic, machine.pointer_width
        self._count_bits = self.width - max(stride.bit_length() - 1, 0)
        self._views: dict[object, int] = {}
        self._share = cache(lambda _: logic.inputs(1, LANE)[0])
        self._any_bit = cache(lambda *_: logic.inputs(1, LANE)[0])  # one for each place
        self._looks_ahead = False
        machine.locate = self._locate

    def bits(self, value: Sum) -> Bits:
        return self.logic.encode(value, self.width)

    def view(self, pointer: Sum, address: int) -> None:
        """Let accesses near a pointer, which may have any alignment, go to a region."""
        pointer = pointer.wrapped(self.width)
        self._views[pointer.terms] = address - pointer.constant

    def _locate(self, address: Bits, align: int) -> int | None:
        value = self.logic.decode(address)
        if value is None or value.terms not in self._views:
            return None
        if align > 1:
            raise self.machine.fault(f"an address that need not be a multiple of {align}")
        return self._views[value.terms] + value.constant

    def run(self, body: Body, function: str, arguments: Sequence[int | Bits]) -> None:
        latch = self._pass(body, Sum(0), partial(self.machine.call, function, *arguments))
        for done in range(1, MAX_PEELED + 2):
            following = self._pass_after(latch, body, Sum(done))
            if (following.state.place, following.again) == (latch.state.place, latch.again):
                break
            latch = following
        else:
            raise NotProved("the loop does not come back to the same branch")
        more = Sum.named("more passes")
        for _ in range(MAX_GUESSES):
            start = replace(latch, state=self._extrapolate(latch.state, following.state, more))
            reached = self._pass_after(start, body, Sum(done) + more)
            expected = self._extrapolate(latch.state, following.state, more + Sum(1))
            lost = expected.words.keys() - reached.state.words.keys()
            if lost or (reached.state.place, reached.again) != (expected.place, latch.again):
                break
            if not (wrong := list(self._uncovered(expected, reached.state))):
                return
            # A vector's idle half, for one, holds numbers that follow no rule.
            latch = replace(latch, state=_forgetting(latch.state, wrong))
        raise NotProved("a pass through the loop does not keep its invariant")

    def _pass_after(self, latch: _Latch, body: Body, done: Sum) -> _Latch:
        names = None
        if self._looks_ahead:
            self.machine.restore(latch.state)
            self.machine.resume(latch.again ^ 1)
            names = self._names(set(), body.returned(), body.carried)
        self.machine.restore(latch.state)
        return self._pass(body, done, partial(self.machine.resume, latch.again), names)

    def _pass(
        self, body: Body, done: Sum, start: Callable[[], Bits], names: _Names | None = None
    ) -> _Latch:
        """Run one more pass, and from its latch also the way out. `names` says where the carried
        value is, if the pass does not find it under its own name."""
        body.open(done)
        fork = _run_to_fork(start)
        while (not_zero := self._way_unless(fork, Sum(0))) is not None:
            fork = _run_to_fork(partial(self.machine.resume, not_zero))
        again = self._way_unless(fork, done + Sum(1))
        if again is None:
            raise NotProved(f"{fork}, or on the count in a way that induction cannot follow")
        body.close()
        state = self.machine.snapshot()
        self.machine.resume(again ^ 1)
        result = body.returned()
        body.claim(self._renamed(result, names) if names else result)
        return _Latch(self._abstract(state, result, body.carried), again)

    def _way_unless(self, fork: Fork, passes: Sum) -> int | None:
        """If the branch asks exactly whether count == passes, the way that it goes if not."""
        if fork.condition & ~1 not in self.logic.tests:
            return None
        value, width = self.logic.tests[fork.condition & ~1]
        factor = dict(value.terms).get("count", 0)
        # count - passes is less than 2^count_bits, so the product cannot wrap round to zero.
        exact = factor != 0 and width - trailing_zeros(factor) >= self._count_bits
        if exact and value == ((COUNT - passes) * factor).wrapped(width):
            return 1 ^ fork.condition & 1
        return None

    def _names(self, held: set[int], result: Bits, carried: Bits) -> _Names:
        """The next pass's name for each bit that holds the result."""
        names: _Names = {}
        for bit, name in zip(result, carried, strict=True):
            kind, *operands = self.logic.nodes[node_of(bit)]
            a, b = (in_lane(operand, lane_of(name)) for operand in operands)
            if lane_of(bit) != lane_of(name) or bit & ~1 in names:
                raise NotProved("the result depends on another lane or on uninitialised storage")
            if bit & ~1 in held:
                names[bit & ~1] = name ^ bit & 1
            elif kind == XOR and min(a, b) >= LANE and names.keys().isdisjoint((a, b)):
                # The last XOR is left to the way out, so the bit is carried as any two shares.
                names[a] = share = in_lane(self._share(node_of(name)), lane_of(name))
                names[b] = self.logic.xor(share, name ^ bit & 1)
        return names

    def _renamed(self, bits: Bits, names: _Names) -> Bits:
        """The same circuit, with the names in place of the named bits."""
        image = dict(names)

        def renamed(bit: int) -> int:
            return image.get(bit & ~1, bit & ~1) ^ bit & 1

        if any(lane_of(bit) != 1 for bit in (*bits, *names)):
            raise NotProved("a loop that looks ahead has several lanes, or an unknown result")
        for node in self.logic.cone(bits):
            kind, a, b = self.logic.nodes[node]
            bit = LANE | node << 1
            if bit not in names and (renamed(a), renamed(b)) != (a, b):
                image[bit] = self.logic.gate(kind, renamed(a), renamed(b))
        return tuple(map(renamed, bits))

    def _abstract(self, state: Snapshot, result: Bits, carried: Bits) -> Snapshot:
        """Name the result as the next pass's carried value, and forget all other data. If the
        result is not there yet, make each bit of data a variable of its own."""
        held = {bit & ~1 for bits in state.words.values() for bit in set(bits)}
        names = self._names(held, result, carried)
        self._looks_ahead |= not held.issuperset(names)
        nodes = self.logic.nodes

        def abstract(key: str | int, place: int, bit: int) -> int:
            if bit < LANE or (bit >= MIXED and nodes[node_of(bit)][0] == INPUT):
                return bit
            if self._looks_ahead:
                return self._any_bit(key, place) if lane_of(bit) == 1 else UNSET
            return names[bit & ~1] ^ bit & 1 if bit & ~1 in names else UNSET

        def pieces(key: str | int, bits: Bits) -> Iterator[Bits]:
            for first in range(0, len(bits), _SKIP):
                x = bits[first : first + _SKIP]
                yield (
                    x
                    if max(x) < LANE
                    else tuple(starmap(partial(abstract, key), enumerate(x, first)))
                )

        return Snapshot(state.place, {key: join(pieces(key, x)) for key, x in state.words.items()})

    def _changes(self, key: str | int, a: Bits, b: Bits) -> Iterator[slice]:
        """The words in which a register, or a region at the address `key`, differs."""
        first = -(8 * key % self.width) if isinstance(key, int) else 0
        for block in range(first, len(a), _SKIP):
            if a[max(block, 0) : block + _SKIP] != b[max(block, 0) : block + _SKIP]:
                for start in range(block, block + _SKIP, self.width):
                    word = slice(max(start, 0), start + self.width)
                    if a[word] != b[word]:
                        yield word

    def _number(self, word: Bits) -> Sum | None:
        return self.logic.decode(word) if len(word) == self.width and UNSET not in word else None

    def _extrapolate(self, first: Snapshot, second: Snapshot, passes: Sum) -> Snapshot:
        """The state so many passes after `first`, if `second` is one pass after it. For no passes,
        that is `first` with some bits forgotten."""
        words: dict[str | int, Bits] = {}
        for key in filter(second.words.__contains__, first.words):
            a, b, bits = first.words[key], second.words[key], list(first.words[key])
            for word in self._changes(key, a, b):
                x, y = self._number(a[word]), self._number(b[word])
                if x is None or y is None:
                    bits[word] = [p if p == q else UNSET for p, q in zip(a[word], b[word])]
                elif (step := (y - x).wrapped(self.width)).terms or abs(step.constant) > MAX_STEP:
                    bits[word] = [UNSET] * self.width
                else:
                    bits[word] = self.bits(x + passes * step.constant)
            words[key] = tuple(bits)
        return Snapshot(first.place, words)

    def _uncovered(self, general: Snapshot, state: Snapshot) -> Iterator[_Word]:
        """The words that keep a state from being one of those that `general` stands for."""
        for key, a in general.words.items():
            b = state.words[key]
            for word in self._changes(key, a, b):
                value = self._number(a[word])
                same_number = value is not None and value == self._number(b[word])
                if not same_number and any(p not in (UNSET, q) for p, q in zip(a[word], b[word])):
                    yield key, word
