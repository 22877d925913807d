"""What the specification makes of the data that a design is sent, a block at a time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols import neighbours
from gemel_base.designs.protocols.cycles import Sample
from gemel_base.designs.protocols.moves import Neighbours, Operands, Word
from gemel_base.designs.protocols.operation_moves import Request
from gemel_formal.described.algorithms import algorithm_of, hight, keccak
from gemel_formal.described.search.data import Data
from gemel_formal.described.trials import trials
from gemel_formal.engine.logic.bits import Bits, from_bytes, is_constant, resize
from gemel_formal.spec.hashes import LshHash
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.primitives import Primitives
from gemel_formal.spec.word import to_bytes

Compare = Callable[[Sample, str, Bits, Word, int], None]


class Cut(NamedTuple):
    """A value that the registers may hold by now. Choosing a poor one cannot make a proof."""

    home: str
    word: Word
    job: int  # its place in the board's list
    job_with: Callable[[Word], Any] | None  # the job that has got this far; None only shows a home
    width: int = 0  # of the low part that is cut, if that is not all


class _Meaning:
    def __init__(self, design: Design, data: Data, spec: Primitives, compare: Compare) -> None:
        self.design, self.interface = design, design.description.interface
        self.data, self.spec, self.compare = data, spec, compare

    def is_plain(self, word: Word) -> bool:
        """Whether it is only variables, apart from the closing bit of a sponge's padding."""
        nodes = self.spec.logic.nodes
        return all(bit > 1 and not any(nodes[bit >> 1]) for bit in word.bits[:-1])


class OperationMeaning(_Meaning):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._request = cache(self._one_request)
        self._steps: list[Request] = []

    def _words(self, values: Any) -> Operands:
        return tuple((role, self.data.word(bits)) for role, bits in values.items())

    def _one_request(self, memory: Word | None, operands: Operands) -> Request:
        given = {role: word.bits for role, word in operands}
        if self.design.absorbs:
            block = resize(given["block"], self.interface.sizes["result"])
            given = {"state": self.spec.logic.bit_xor(memory.bits, block) if memory else block}
        result = self.data.word(
            algorithm_of(self.design).operation(self.interface, self.spec, given)
        )
        return Request(
            "start", operands, (("result", result),), result if self.design.absorbs else None
        )

    def requests(self, memory: Word | None, given: Operands, in_use: object) -> Sequence[Request]:
        if self.design.kind is Kind.OPERATION:
            new = (
                (r, self.data.fresh(r, self.design.size(r), in_use)) for r in self.design.operands
            )
            return [self._request(memory, given or tuple(new))]
        # One step is followed at a time, so the same variables serve them all. Those before and
        # after it are among the values that idle ports can have.
        numbers = iter(range(99))
        self._steps = self._steps or [
            Request(
                trial.label or "start",
                self._words(trial.operands),
                self._words(trial.expected),
                None,
            )
            for trial in trials(
                self.design,
                self.spec,
                lambda n: self.data.fresh(f"{next(numbers)}", n, ()).bits,
                (),
            )
        ]
        return self._steps

    def cuts(self, jobs: Sequence[Any], homes: Collection[str], may_learn: bool) -> Iterator[Cut]:
        if jobs[0] and not self.is_plain(jobs[0]):
            yield Cut("chain", jobs[0], 0, lambda word: word)


class Job(NamedTuple):
    key: Word | None
    chain: Word | None
    is_due: bool = False  # a sponge's permutation is yet to be applied to the chain
    blocks: tuple[Word, ...] = ()  # not yet in the chain
    filling: Word | None = None  # the next block, of which `filled` bytes have been sent
    filled: int = 0
    ended: bool = False
    ahead: Word | None = None  # the part of the answer that comes before what the chain gives
    received: int = 0  # bytes of the answer, counted from there


class _StreamMeaning(_Meaning):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.answer, self._whole_answer = cache(self._answer), cache(self.whole_answer)
        self.received = cache(self._received)

    def whole_answer(self, job: Job, size: int) -> Bits:
        """At least so many bytes of what follows `ahead`."""
        raise NotImplementedError

    def settled(self, job: Job) -> Job:
        """After all the work that needs no cut."""
        return job

    def closed(self, job: Job) -> Job:
        raise NotImplementedError

    def operands(self, in_use: object) -> Operands:
        sizes = self.interface.sizes
        return tuple(
            (role, self.data.fresh(role, sizes[role], in_use)) for role in self.design.operands
        )

    def send(self, job: Job, size: int, last: bool, in_use: object) -> tuple[Job, Word]:
        sent: Bits = ()
        while size:
            block = job.filling or self.data.fresh(
                "block", 8 * self.interface.block_bytes, (in_use, job)
            )
            part = block.bits[8 * job.filled :][: 8 * size]
            sent, size = sent + part, size - len(part) // 8
            job = job._replace(filling=block, filled=job.filled + len(part) // 8)
            if job.filled == self.interface.block_bytes:
                job = job._replace(blocks=(*job.blocks, block), filling=None, filled=0)
        return self.settled(self.closed(job)._replace(ended=True) if last else job), self.data.word(
            sent
        )

    def _answer(self, job: Job, size: int) -> Word:
        bits, end = job.ahead.bits if job.ahead else (), 8 * (job.received + size)
        if len(bits) < end:
            rest = job._replace(ahead=None, received=0)
            blocks = -(-(end - len(bits)) // 8 // self.interface.block_bytes)
            bits += self._whole_answer(rest, blocks * self.interface.block_bytes)
        return self.data.word(bits[8 * job.received : end])

    def _received(self, job: Job, size: int) -> Job:
        return self.with_more(job._replace(received=job.received + size), ())

    def with_more(self, job: Job, answer: Bits) -> Job:
        """More of the answer is known. What has been received is forgotten."""
        bits = (job.ahead.bits if job.ahead else ()) + answer
        gone = min(job.received, len(bits) // 8)
        ahead = self.data.word(bits[8 * gone :]) if bits[8 * gone :] else None
        return job._replace(ahead=ahead, received=job.received - gone)


class CipherMeaning(_StreamMeaning):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._run = cache(self._one_block)

    def begin(self, operands: Operands) -> Job:
        return Job(dict(operands)["key"], dict(operands).get("iv"))

    def closed(self, job: Job) -> Job:
        return job

    def _one_block(self, key: Word, chain: Word | None, block: Word) -> tuple[Bits, Word | None]:
        iv = chain.bits if chain else ()
        output, register = hight.run_mode(self.interface, self.spec, key.bits, iv, block.bits)
        return output, chain and self.data.word(register)

    def _advanced(self, job: Job) -> Job:
        output, chain = self._run(job.key, job.chain, job.blocks[0])
        return self.with_more(job._replace(chain=chain, blocks=job.blocks[1:]), output)

    def whole_answer(self, job: Job, size: int) -> Bits:
        answer, chain = tuple[int, ...](), job.chain
        for block in filter(None, (*job.blocks, job.filling)):
            output, chain = self._run(job.key, chain, block)
            answer += output
        return answer

    def settled(self, job: Job) -> Job:
        while job.blocks and (self.interface.mode == "ecb" or self.interface.decrypts):
            job = self._advanced(job)
        return job

    def cuts(self, jobs: Sequence[Job], homes: Collection[str], may_learn: bool) -> Iterator[Cut]:
        for index, job in enumerate(jobs):
            # A step seems to leave a counter's high bits alone, so its home is found by the IV.
            if may_learn and self.interface.mode == "ctr" and job.chain:
                yield Cut("chain", job.chain, index, None)
            if job.blocks and not job.ended and (after := self._advanced(job)).chain:
                yield Cut("chain", after.chain, index, partial(_with_chain, after))


def _with_chain(job: Job, chain: Word) -> Job:
    return job._replace(chain=chain)


def _with_last_block(job: Job, block: Word) -> Job:
    return job._replace(blocks=(*job.blocks[:-1], block))


class HashMeaning(_StreamMeaning):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._is_sponge = self.interface.algorithm == "keccak"
        self._rate = 8 * self.interface.block_bytes
        self._steps = cache(self._step)
        self.is_plain = cache(super().is_plain)  # type: ignore[method-assign]

    def _lsh(self) -> LshHash:
        interface, spec = self.interface, self.spec
        return LshHash(spec.logic, spec.lsh, interface.word_bits, interface.sizes["result"])

    def begin(self, operands: Operands) -> Job:
        if self._is_sponge:
            return Job(None, self.data.word((0,) * 1600))
        first = LSH[self.interface.word_bits].initial_value(self.interface.sizes["result"])
        return Job(None, self.data.word(from_bytes(to_bytes(first))))

    def closed(self, job: Job) -> Job:
        rest = job.filling.bits[: 8 * job.filled] if job.filling else ()
        hash_ = keccak.sponge(self.interface, self.spec) if self._is_sponge else self._lsh()
        block = hash_.pad(rest)
        return job._replace(blocks=(*job.blocks, self.data.word(block)), filling=None, filled=0)

    def _step(self, chain: Word, block: Word | None) -> Word:
        if not block:
            return self.data.word(self.spec.keccak(chain.bits))
        if not self._is_sponge:
            return self.data.word(self.spec.lsh(chain.bits, block.bits))
        return self.data.word(self.spec.logic.bit_xor(chain.bits, resize(block.bits, 1600)))

    def _advanced(self, job: Job) -> Job:
        """By a compression, by a sponge's XOR, or by its permutation."""
        if job.is_due:
            return job._replace(chain=self._steps(job.chain, None), is_due=False)
        chain = self._steps(job.chain, job.blocks[0])
        return job._replace(chain=chain, blocks=job.blocks[1:], is_due=self._is_sponge)

    def whole_answer(self, job: Job, size: int) -> Bits:
        while job.blocks or job.is_due:
            job = self._advanced(job)
        assert job.chain
        if not self._is_sponge:
            return self._lsh().output(job.chain.bits)
        answer = job.chain.bits[: self._rate]
        return answer + (
            self.whole_answer(job._replace(is_due=True), size - self._rate // 8)
            if 8 * size > self._rate
            else ()
        )

    def _resumed(self, job: Job, chain: Word) -> Job:
        """An endless answer moves on to its next block as soon as the last one is in the chain."""
        job = job._replace(chain=chain)
        if not (self.design.description.endless and job.ended) or job.blocks or job.is_due:
            return job
        return self.with_more(job, chain.bits[: self._rate])._replace(is_due=True)

    def _is_cheap(self, job: Job, homes: Collection[str]) -> bool:
        """A primitive is costly, so it waits for a cut that gives it an argument it has had."""
        assert job.chain
        if job.is_due:
            return self.is_plain(job.chain) or "argument" not in homes
        is_plain = self.is_plain(job.blocks[0]) or "block" not in homes
        return is_plain or (self._is_sponge and "argument" in homes)

    def cuts(self, jobs: Sequence[Job], homes: Collection[str], may_learn: bool) -> Iterator[Cut]:
        width = self._rate - self._is_sponge  # many cores add the closing bit on the way
        waiting = [
            (i, job)
            for i, job in enumerate(jobs)
            if job.blocks and not self.is_plain(job.blocks[-1])
        ]
        for index, job in waiting[:1]:
            yield Cut("block", job.blocks[-1], index, partial(_with_last_block, job), width)
        busy = [(i, job) for i, job in enumerate(jobs) if job.blocks or job.is_due]
        for index, job in busy[: 1 + self.design.description.endless]:
            assert job.chain
            if may_learn and job.blocks and not is_constant(job.chain.bits):
                yield Cut("block", job.blocks[0], index, None, width)
            for _ in range(2 if self._is_sponge else 1):
                if not (job.blocks or job.is_due) or not self._is_cheap(job, homes):
                    break
                job = self._advanced(job)
                assert job.chain
                yield Cut(
                    "argument" if job.is_due else "chain",
                    job.chain,
                    index,
                    partial(self._resumed, job),
                )


AnyMeaning = OperationMeaning | CipherMeaning | HashMeaning


def neighbours_of(
    design: Design, data: Data, spec: Primitives, compare: Compare
) -> tuple[Neighbours, AnyMeaning]:
    kind: type[AnyMeaning] = OperationMeaning
    if design.kind is Kind.MESSAGE:
        kind = CipherMeaning if design.description.interface.mode else HashMeaning
    meaning = kind(design, data, spec, compare)
    return neighbours(design, meaning), meaning
