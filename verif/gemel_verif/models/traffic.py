"""Random data for a design's neighbours to send, and the SIMD model's answers to it."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols import neighbours
from gemel_base.designs.protocols.cycles import Breach, Sample
from gemel_base.designs.protocols.moves import Neighbours, Operands, Word
from gemel_base.designs.protocols.operation_moves import Request
from gemel_base.designs.wiring import Bits, integer, number
from gemel_verif.models.described import DescribedModel
from gemel_verif.models.message import Values, operand


def _word(value: bytes, width: int = 0) -> Word:
    return Word(number(int.from_bytes(value, "little"), width or 8 * len(value)))


def _bytes(bits: Bits) -> bytes:
    return integer(bits).to_bytes(-(-len(bits) // 8), "little")


def _values(operands: Operands) -> Values:
    return {role: _bytes(word.bits) for role, word in operands}


class _Job(NamedTuple):
    operands: Values
    data: bytes = b""
    received: int = 0


class _Meaning:
    def __init__(self, design: Design, rng: Random) -> None:
        self._design, self._rng, self._model = design, rng, DescribedModel(design, rng)
        self._steps = (step for _ in count() for step in self._model.steps(rng))

    def compare(self, sample: Sample, role: str, places: Bits, right: Word, first: int) -> None:
        bits, expected = sample.bits(role), right.bits[first:][: len(places)]
        if (got := tuple(bits[place] for place in places)) != expected:
            seen = "unknown bits" if max(got) > 1 else _bytes(got).hex()
            raise Breach(f"{self._design.port(role)} has {seen}, not {_bytes(expected).hex()}")

    def operands(self, in_use: object) -> Operands:
        sizes = {role: self._design.size(role) // 8 for role in self._design.operands}
        return tuple((role, _word(operand(self._rng, size))) for role, size in sizes.items())

    def requests(self, memory: bytes | None, given: Operands, in_use: object) -> Sequence[Request]:
        if self._design.kind is Kind.STEP:
            _, operands, results = next(self._steps)
            inputs = tuple(
                (r, _word(value, self._design.width(r))) for r, value in operands.items()
            )
            return [
                Request("start", inputs, tuple((r, _word(v)) for r, v in results.items()), None)
            ]
        given = given or self.operands(in_use)
        result = self._model.result(_values(given), memory or b"")
        return [Request("start", given, (("result", _word(result)),), result)]

    def begin(self, operands: Operands) -> _Job:
        return _Job(_values(operands))

    def send(self, job: _Job, size: int, last: bool, in_use: object) -> tuple[_Job, Word]:
        more = operand(self._rng, size)
        return job._replace(data=job.data + more), _word(more)

    def answer(self, job: _Job, size: int) -> Word:
        data = job.data + bytes(-len(job.data) % 8 * ("key" in job.operands))
        whole = self._model.message({**job.operands, "data": data}, 8 * (job.received + size))
        return _word(whole[job.received :][:size])

    def received(self, job: _Job, size: int) -> _Job:
        return job._replace(received=job.received + size)


def neighbours_of(design: Design, rng: Random) -> Neighbours:
    return neighbours(design, _Meaning(design, rng))
