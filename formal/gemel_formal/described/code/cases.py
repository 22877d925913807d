"""The sequences of calls that a whole hash or cipher is put through, and what they cover."""

from collections.abc import Iterator
from itertools import product

from gemel_base.designs.design import Design
from gemel_formal.calling import bounds
from gemel_formal.described.code.session import WELL_ALIGNED, Call, Case
from gemel_formal.engine.logic.bits import Bits, from_bytes

_ALIGNMENTS = (1, WELL_ALIGNED)
_USUAL_OUTPUT = 32
_CIPHER_BLOCKS = (5, 9, 17, 33)  # beyond the widths of vectors


class Cases:
    def __init__(self, design: Design) -> None:
        interface, software = design.description.interface, design.description.software
        self._steps, self._most = software.steps, software.max_length
        self.block, self.is_cipher = interface.block_bytes, bool(interface.mode)
        self.is_streaming = "call" not in self._steps
        self._unit = self.block if interface.mode in ("ecb", "cbc") else 1
        self._digest = interface.sizes.get("result", 0) // 8
        self._is_extendable = not interface.sizes
        self.longest = 5 * self.block + 3
        # Of a huge buffer, so much exists. Data that overruns a context must get that far.
        self.part = 160 if self.is_cipher else max(4 * self.block, 512)

    def existing(self, call: Call) -> int:
        """The bytes of its data that exist."""
        return self.part if self.is_huge(call) and call.taken > self.part else call.taken

    def is_huge(self, call: Call) -> bool:
        return max(call.taken, call.given) >= self._whole(min(self._most, 1 << 20))

    def _whole(self, length: int) -> int:
        return length - length % self._unit

    def ending(self, *lengths: int) -> Case:
        """With output of those lengths, if it has no fixed one."""
        lengths = lengths or (_USUAL_OUTPUT,)
        if "squeeze" in self._steps:
            final = [Call("final")] * ("final" in self._steps)
            return (*final, *(Call("squeeze", 0, length) for length in lengths))
        given = sum(lengths) if self._is_extendable else self._digest
        return (Call("final", 0, given),) * ("final" in self._steps)

    def _update(self, length: int) -> Call:
        return Call("update", self._whole(length), self._whole(length) * self.is_cipher)

    def of(self, updates: tuple[int, ...], outputs: tuple[int, ...] = (), align: int = 1) -> Case:
        if self.is_streaming:
            case = (Call("init"), *map(self._update, updates), *self.ending(*outputs))
        else:
            taken = self._whole(sum(updates))
            given = taken if self.is_cipher else self._digest or sum(outputs or (_USUAL_OUTPUT,))
            case = (Call("call", taken, given),)
        first, *rest = case
        rest = [c._replace(align=align) if c.taken or c.given else c for c in rest]
        return first._replace(align=align), *rest

    def tests(self, align: int = 1) -> list[Case]:
        longer = self.block + 22
        return [self.of((2 * self.block,), (9,), align), self.of((1, longer), (1, longer), align)]

    def completed(self, case: Case) -> Iterator[Case]:
        """With calls after it that show what it left, and with a block before it."""
        if not self.is_streaming or self.is_cipher:
            yield case
            return
        for start in (case, (case[0], self._update(self.block), *case[1:])):
            if start[-1].step in ("init", "update"):
                yield start + self.ending()
                yield (*start, self._update(self.block + 1), *self.ending(self.block + 1))
            else:
                yield (*start, *[Call("squeeze", 0, self.block + 1)] * ("squeeze" in self._steps))

    def of_cipher(self, every: bool) -> Iterator[Case]:
        """A third update shows what the second left."""
        positions = range(0, self.block if self.is_streaming else 1, self._unit)
        lengths = bounds.lengths(self.block) if every else bounds.edges(self.block)
        cases = [*product(positions, sorted({*map(self._whole, lengths), 3 * self.block}))]
        cases += [(0, self.block * blocks + 3) for blocks in _CIPHER_BLOCKS]
        for (position, length), align in product(cases, _ALIGNMENTS[: 1 + every]):
            updates = (position, length, self.block + 1) if self.is_streaming else (length,)
            yield self.of(updates, align=align)

    def counters(self) -> Iterator[Bits]:
        """Each soon carries through one more byte."""
        start = bytes.fromhex("0123456789abcdef")
        return (from_bytes(start[: 8 - n] + b"\xff" * (n - 1) + b"\xfe") for n in range(1, 9))

    def reach_of_cipher(self, with_counters: bool = False) -> str:
        lengths = "whole blocks" if self._unit > 1 else "every length"
        calls = (
            "three updates, the second from every position and" if self.is_streaming else "a call"
        )
        reach = f"for {calls} with {lengths} up to {2 * self.block + self._unit} bytes"
        if with_counters:
            return (
                "only for 8 counters that carry, as the code branches on its counter: "
                f"with one of them {reach}, and with the others for a few lengths"
            )
        return f"only {reach}" if self.is_streaming else reach

    def _few(self) -> list[int]:
        return sorted({*range(9), *bounds.edges(self.block)})

    def of_one_call(self, every: bool) -> Iterator[Case]:
        lengths = [*bounds.lengths(self.block), self.longest] if every else self._few()
        for align in _ALIGNMENTS:
            yield from (self.of((length,), align=align) for length in lengths)
            if self._is_extendable:
                yield from (self.of((1,), (length,), align) for length in lengths)

    def reach_of_one_call(self, every: bool) -> str:
        lengths = f"every length up to {2 * self.block + 1} bytes"
        reach = f"for {lengths if every else 'the lengths ' + ', '.join(map(str, self._few()))}"
        if self._is_extendable:
            reach += f", of the data with {_USUAL_OUTPUT} bytes out"
            reach += " and of the output with 1 byte in"
        reach += "" if every else ". Name the primitive for the rest"
        return reach if every and not self._is_extendable else f"only {reach}"

    def of_stream(self) -> Iterator[Case]:
        for position, align in product((0, 1, self.block - 1), _ALIGNMENTS):
            for length in bounds.edges(self.block, position):
                yield self.of((position, length), align=align)
                if self._is_extendable:
                    yield self.of((1,), (position, length, 1), align)

    def reach_of_stream(self, every: bool) -> str:
        lengths = f"from every position and with every length up to {2 * self.block + 1} bytes"
        reach = f"only for two updates, the second {lengths if every else 'of a few lengths'}"
        outputs = f", with {_USUAL_OUTPUT} bytes out, and for a few other lengths with 1 byte in"
        return reach + outputs * self._is_extendable

    def reach_of_induction(self) -> str:
        calls = "updates and squeezes" if "squeeze" in self._steps else "updates"
        lengths = f"0 to {2 * self.block + 1} bytes"
        output = f", and {lengths} out" * (self._is_extendable and "squeeze" not in self._steps)
        return f"for any number of {calls}, each of {lengths}{output}"

    def huge(self) -> list[Case]:
        """The last call of each has a huge length."""
        found = list[Case]()
        for position in (0, 1, self.block - 1) if self.is_streaming and self._unit == 1 else (0,):
            near = {*bounds.huge(self.block, position), self._most}
            for length in sorted({self._whole(n) for n in near if n <= self._most}):
                taking = self.of((position, length))
                found.append(taking[:3])
                if self._is_extendable and (not position or "squeeze" in self._steps):
                    found.append(self.of((1,), (position, length)))
        return found
