"""Any described design: random data under random stalls, and the user's vector files."""

from collections.abc import Iterator
from itertools import count, product
from random import Random

from gemel import vectorfile
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.cycles import Breach, Routine, Stuck
from gemel_base.designs.protocols.message import can_send, lengths_of
from gemel_base.designs.protocols.moves import play_at_random
from gemel_verif.benches.checks import Failure
from gemel_verif.benches.context import amount, bench_test, design, findings, plan
from gemel_verif.benches.described_driver import Driver
from gemel_verif.benches.known_answers import answers_of
from gemel_verif.benches.ports import Ports
from gemel_verif.models.described import DescribedModel
from gemel_verif.models.message import Values, operand
from gemel_verif.models.traffic import neighbours_of

_STALLS = (0, 0.2, 0.7)
_MOST_RUNS = 500


class _Bench(Driver):
    def __init__(self, ports: Ports, rng: Random) -> None:
        super().__init__(ports.dut, design(), seed=rng.getrandbits(32))
        findings.kernel, self._number = self.model.kernel, count()

    async def follow(self, script: Routine[int]) -> int:
        try:
            return await self._pins.run(script)
        except (AssertionError, Breach, Stuck) as problem:
            raise Failure(problem, {}) from None

    async def case(self, operands: Values, stalls: float, known: Values | None = None) -> None:
        # A design that needs a reset between operations says so with `operations = 1`.
        number = next(self._number)
        if number == 0 or design().operations == 1 or self._rng.random() < 0.1:
            await self.reset()
        may_pause = design().description.gaps and design().description.backpressure
        results = await self._exchange(operands, stalls * may_pause)
        expected = known or {"result": self.model.answer(**operands)}
        for role, value in results.items():
            self._compare(operands, role, value, expected[role])
        findings.cases += 1


def _lengths(rng: Random) -> list[int]:
    lengths = lengths_of(design())
    if design().description.lengths is None:
        longest = 4 * max(design().description.interface.block_bytes, 32)
        allowed = [length for length in range(longest + 1) if can_send(design(), length)]
        lengths += rng.choices(allowed, k=amount(3, 30))
    return lengths


@bench_test
async def steps(ports: Ports, rng: Random) -> None:
    bench, model = _Bench(ports, rng), DescribedModel(design(), rng)
    for _ in range(amount(10, 100)):
        for name, operands, results in model.steps(rng):
            try:
                await bench.case(operands, 0, results)
            except Failure as failure:
                failure.problem = f"{name}: {failure.problem}"
                raise


@bench_test
async def random_data(ports: Ports, rng: Random) -> None:
    bench, kind = _Bench(ports, rng), design().kind
    lengths = _lengths(rng) if kind is Kind.MESSAGE else [0] * amount(4, 40)
    for stalls, length in product(_STALLS, lengths):
        operands = {role: operand(rng, design().size(role) // 8) for role in design().operands}
        if kind is Kind.MESSAGE:
            operands["data"] = operand(rng, length)
        await bench.case(operands, stalls)


@bench_test
async def handshakes(ports: Ports, rng: Random) -> None:
    """The moves of the prover's search, at random. The next run's reset cuts each one short."""
    bench, answers = _Bench(ports, rng), 0
    for run in range(_MOST_RUNS if "reset" in design().roles else 1):
        cycles = rng.randrange(100, 1000) if "reset" in design().roles else 5000
        script = play_at_random(neighbours_of(design(), rng), rng, cycles, drains=run % 2 == 0)
        answers += await bench.follow(script) + design().description.endless
        if answers and run >= amount(3, 20):
            break
    assert answers, "no answer came"
    findings.cases += answers


def _applicable(design: Design, case: vectorfile.Case) -> Iterator[tuple[Values, bytes]]:
    interface = design.description.interface
    for message, answer in answers_of(case):
        way = "-decrypt" if message.decrypt else "-encrypt"
        names = (message.algorithm, message.algorithm + way)
        if design.kind is Kind.OPERATION:
            if interface.name == f"hight{way}" and message.algorithm == "hight-ecb":
                for low in range(0, len(answer), 8):
                    yield {"key": message.key, "block": message.data[low:][:8]}, answer[low:][:8]
        elif interface.name in names and not message.unused_bits:
            bits = design.description.answer_bits(8 * len(message.data))
            if can_send(design, len(message.data)) and bits <= (message.output_bits or bits):
                secrets = {role: getattr(message, role) for role in design.operands}
                yield {**secrets, "data": message.data}, answer[: bits // 8]


@bench_test
async def vector_files(ports: Ports, rng: Random) -> None:
    bench, skipped = _Bench(ports, rng), 0
    for path in plan().vector_files:
        cases = [list(_applicable(design(), case)) for case in vectorfile.read(path)]
        assert any(cases), f"{path} has no case that {design().top} can be sent"
        skipped += cases.count([])
        for operands, answer in (pair for pairs in cases for pair in pairs):
            await bench.case(operands, rng.choice(_STALLS), {"result": answer})
    findings.measured["skipped"] = skipped
