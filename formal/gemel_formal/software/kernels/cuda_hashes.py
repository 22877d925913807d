"""What a thread of a CUDA hash kernel must do: hash its own message, and touch nothing else.

The kernels mark the arguments of each call of their primitive. There they must equal the
specification's, and both sides then go on from free inputs. That is sound wherever the marks stand,
and lets thousands of lengths and alignments share a few circuits for the rounds.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from gemel_formal.engine.code.machine import Violation
from gemel_formal.engine.code.ptx import Entry, Thread
from gemel_formal.engine.logic.bits import Bits, RepeatingLogic, constant, join, resize
from gemel_formal.engine.logic.equivalence import Claim
from gemel_formal.software.kernels.arguments import STANDARD_RATES
from gemel_formal.spec.hashes import LshHash, Sponge
from gemel_formal.spec.primitives import Primitives

THREADS = 128
# Each offset within a word, and words with and without the alignment of a pair.
ALIGNMENTS = (*range(1, 9), 16)
# Thread blocks, and threads in them, from the first to the last that a grid can have.
PLACES = ((0, 0), (3, 31), (0x12345, 77), (2**31 - 2, THREADS - 1))
MAX_MESSAGE_BYTES = 600


@dataclass(frozen=True)
class Case:
    length: int
    alignment: int
    output_bits: int
    rate: int = 0  # this and the rest are a sponge's
    rounds: int = 0
    suffix: int = 0


def _messages(block: int) -> Iterator[tuple[int, int]]:
    """Every length to two words past a block at every alignment, and a block more at one each."""
    yield from product(range(block + 17), ALIGNMENTS)
    for length in range(block + 17, 2 * block + 17):
        yield length, ALIGNMENTS[length % len(ALIGNMENTS)]


def lsh_cases(word_bits: int) -> Iterator[Case]:
    for number, message in enumerate(_messages(4 * word_bits)):
        yield Case(*message, 8 * word_bits - number % (8 * word_bits))


def sponge_cases(rounds: int) -> Iterator[Case]:
    """With four rounds, which is quickest, every message; with more, those of one or two blocks."""
    for rate in STANDARD_RATES:
        messages = _messages(rate) if rounds == 4 else [(3, 1), (rate, 16)]
        for number, message in enumerate(messages):
            yield Case(*message, 256, rate, rounds, 1 + number % 127)
        for size in range(1, 2 * rate + 2) if rounds == 4 else ():
            yield Case(1, 1, 8 * size - size // 2 % 8, rate, rounds, 0x1F)
    for rate in range(8, 169, 8) if rounds == 4 else ():
        for length, alignment in product((rate - 1, rate), (3, 8)):
            yield Case(length, alignment, 8 * rate + 1, rate, rounds, 0x06)


class _Runs:
    """Gathers the pairs of bits that must be equal. `word_bits` is LSH's, or 0 for the sponge."""

    def __init__(self, entries: Mapping[str, Entry], word_bits: int) -> None:
        self.entries, self.word_bits = entries, word_bits
        self.logic = RepeatingLogic()
        self.spec = Primitives(self.logic)
        self.message = self.logic.inputs(8 * MAX_MESSAGE_BYTES)
        self.initial_value = self.logic.inputs(16 * word_bits)
        self.free: list[Bits] = []  # the arguments of the first call, the second, and so on
        self.results: list[Bits] = []
        self.pairs: dict[tuple[int, int], None] = {}
        self.known: dict[Hashable, Bits] = {}

    def specify(self, case: Case) -> tuple[Bits, Bits]:
        """The arguments of all calls of the primitive, and the output."""
        arguments: list[Bits] = []

        def primitive(*parts: Bits) -> Bits:
            arguments.append(join(parts))
            if len(self.free) < len(arguments):
                self.free.append(free := self.logic.inputs(len(arguments[-1])))
                state, block = free[: len(parts[0])], free[len(parts[0]) :]
                self.results.append(
                    self.spec.lsh(state, block) if block else self.spec.keccak(state, case.rounds)
                )
            return self.results[len(arguments) - 1]

        message = self.message[: 8 * case.length]
        if self.word_bits:
            lsh = LshHash(self.logic, primitive, self.word_bits, case.output_bits)
            output = lsh.finish(self.initial_value, message)
        else:
            sponge = Sponge(self.logic, primitive, 1600, 8 * case.rate, case.suffix)
            output = sponge.digest(message, case.output_bits)
        return join(arguments), output

    def _cutter(self, arguments: list[int]) -> Callable[[Bits], Bits]:
        free = join(self.free)

        def cut(value: Bits) -> Bits:
            start = len(arguments)
            arguments.extend(value)
            if len(arguments) > len(free):
                raise Violation("a thread calls its primitive too often")
            return free[start : len(arguments)]

        return cut

    def run(self, case: Case, number: int, idle: bool = False) -> tuple[Bits, Bits]:
        """Memory holds this thread's message, bounds and output, and nothing else. The place, the
        output's alignment and the form of the bounds go round as `number` rises."""
        group, within = PLACES[number % len(PLACES)]
        thread = Thread(self.entries, self.logic, {"%ctaid.x": group, "%tid.x": within})
        arguments: list[int] = []
        thread.known, thread.cut = self.known, self._cutter(arguments)
        index, size = group * THREADS + within, -(-case.output_bits // 8)
        start, lists, length = index * case.length, [0, 0], case.length
        if number % 5 < 2:
            start, length = 7 * index + 1, 1 << 50
            bounds = (constant(bound, 64) for bound in (start, start + case.length))
            lists = [thread.allocate(bound, False, 8) - 8 * index for bound in bounds]
        data = thread.allocate(self.message[: 8 * case.length], False, case.alignment)
        out = thread.reserve(size, 8 if number % 7 < 4 else 1 + number // 7 % 7)
        spare = -case.output_bits % 8
        mask = 0xFF << spare & 0xFF if self.word_bits else 0xFF >> spare

        # struct hash_work
        wide = (data - start, *lists, length, index + (not idle), out - index * size, size)
        narrow = (mask, case.rate // 8, case.rounds, case.suffix)
        work = [*(constant(n, 64) for n in wide), *(constant(n, 32) for n in narrow)]
        (function,) = self.entries
        thread.call(function, join(work) + resize(self.initial_value, 16 * 64))
        if idle and thread.touched:
            raise Violation("a thread past the last message touches memory")
        return tuple(arguments), thread.read(out, 8 * size)


def claim(entries: Mapping[str, Entry], word_bits: int, cases: Iterator[Case]) -> Claim:
    runs = _Runs(entries, word_bits)
    for number, case in enumerate(cases):
        expected, got = join(runs.specify(case)), join(runs.run(case, number))
        if len(expected) != len(got):
            raise Violation(f"a thread calls its primitive too often or too seldom in {case}")
        runs.pairs.update(dict.fromkeys(zip(expected, got)))
        if number < len(PLACES):
            runs.run(case, number, idle=True)
    expected, got = zip(*runs.pairs)
    inputs = {"message": runs.message, "initial value": runs.initial_value}
    inputs |= {f"arguments {i}": free for i, free in enumerate(runs.free)}
    return Claim(runs.logic, inputs, expected, word_bits or 64, [got], runs.spec.cuts)
