"""Proves a described permutation, compression or block function."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from gemel_base.designs.design import Design
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.algorithms.trial import Trial, Values
from gemel_formal.described.code import build, replay
from gemel_formal.described.code.calls import Calls, Mixed, States, Triggered
from gemel_formal.described.code.findings import ALIGNED, CONSTANT_TIME, Findings, Line, refutation
from gemel_formal.described.code.harness import states_of
from gemel_formal.described.code.layout import fitting_words, laid_out
from gemel_formal.described.judge import Answers, judge, passes_one_test
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.logic.bits import Bits, Logic, constant, is_constant, to_bytes
from gemel_formal.engine.logic.circuit import LANE, in_lane, lane_of
from gemel_formal.engine.logic.equivalence import seen_to_differ
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.verdicts import NotProved, Proved, Refuted
from gemel_formal.spec.primitives import Primitives

_ALIGNMENTS = (1, 2, 4, 8, 16, 32, 64)
_PROVED = Proved("", "for any number of calls", is_complete=True)


def _with(design: Design, **keys: Any) -> Design:
    software = replace(design.description.software, **keys)
    return replace(design, description=replace(design.description, software=software))


class _Subject:
    """Puts a trial to each form of the code."""

    def __init__(self, design: Design, findings: Findings, folder: Path) -> None:
        self._design, self._findings, self._folder = design, findings, folder
        self.codes = [build.build(design, form, folder) for form in build.forms_of(design)]

    def __call__(self, design: Design, logic: Logic, asked: Sequence[Trial]) -> list[Answers]:
        (trial,), answers = asked, list[Answers]()
        right = trial.expected["result"]
        try:
            for each in self._answers(design, logic, trial):
                answers.append(each)
                if is_constant(right):  # a mere test
                    return answers
        except (NotProved, Refuted):
            for number, earlier in enumerate(answers, 1):
                if seen_to_differ(logic, earlier.results[0]["result"], right):
                    return answers[:number]  # that call is wrong, which says more
            raise
        if design is self._design:
            self._findings.covered = _PROVED
        return answers

    def _answers(self, design: Design, logic: Logic, trial: Trial) -> Iterator[Answers]:
        numbers = range(design.description.software.states)

        def states(make: Callable[[Bits, int], Bits]) -> States:
            return {
                role: [make(bits, n) for n in numbers] if states_of(design, role) > 1 else [bits]
                for role, bits in trial.operands.items()
            }

        def apart(own: int, bits: Bits, number: int) -> Bits:
            return bits if number == own else logic.inputs(len(bits))

        try:  # with a lane for each, states that are worked out alike share their gates
            yield from self._runs(design, logic, trial, states(_tagged), numbers)
        except Mixed:
            for own in numbers:
                for each in self._runs(design, logic, trial, states(partial(apart, own)), [own]):
                    yield each
                    if seen_to_differ(logic, each.results[0]["result"], trial.expected["result"]):
                        raise NotProved("a state is wrong") from None  # which the caller then shows

    def _runs(
        self, design: Design, logic: Logic, trial: Trial, operands: States, shown: Sequence[int]
    ) -> Iterator[Answers]:
        shared, least = None, 1
        for code, align in product(self.codes, _ALIGNMENTS):
            if align > 1 and (align <= least or not code.sees_addresses):
                continue
            calls = Calls(design, code, logic, align)
            with self._reporting(design, calls, operands):
                if shared is None:
                    shared = calls.shared_globals(operands)
                for results in calls.results(operands, shared, self._folder):
                    least = calls.least_align
                    write = partial(self._replay, design, calls, operands, calls.made, "replay")
                    for state in shown:
                        result = {"result": _untagged(results[state], state)}
                        yield Answers(
                            [trial], [result], write, _context(design, code, calls, state)
                        )

    @contextmanager
    def _reporting(self, design: Design, calls: Calls, operands: States) -> Iterator[None]:
        def again(stem: str, values: list[int] | None = None) -> Path:
            return self._replay(design, calls, operands, max(calls.made, 1), stem, values)

        def report(claim: str, fault: Violation) -> None:
            if design is self._design:
                self._findings.add(claim, self._folder, str(fault), again)

        calls.on_leak = partial(report, CONSTANT_TIME)
        calls.machine.on_misaligned = partial(report, ALIGNED)
        try:
            yield
        except Leak as leak:
            report(CONSTANT_TIME, leak)
            # A leak is no fault in the result, but only a small table's index can be followed.
            raise NotProved(str(leak)) from None
        except Violation as fault:
            if design is not self._design or all(is_constant(v[0]) for v in operands.values()):
                raise  # in a mere test
            write = partial(again, values=fault.values if isinstance(fault, Triggered) else None)
            raise refutation(self._folder, "fault", str(fault), write) from None

    def _replay(
        self,
        design: Design,
        calls: Calls,
        operands: States,
        count: int,
        stem: str,
        values: list[int] | None,
    ) -> Path:
        """Of so many calls. Without each node's value, any operands will do."""
        if design is not self._design:  # another order, tried for a hint
            return self._folder
        rng, interface = Random(0), design.description.interface
        values = values or [0, *(rng.getrandbits(1) for _ in calls.machine.logic.nodes)]
        numbers = {
            role: [constant(concrete(values, bits), len(bits)) for bits in states]
            for role, states in operands.items()
        }
        operation = partial(algorithm_of(design).operation, interface, Primitives(Logic()))
        numbers["result"] = [
            operation({role: numbers[role][state % len(operands[role])] for role in operands})
            for state in range(design.description.software.states)
        ]
        data = {role: to_bytes(laid_out(design, role, each)) for role, each in numbers.items()}
        statements = replay.operations(design, data, count, calls.align)
        return replay.write(design, self._folder, stem, statements)


def _context(design: Design, code: build.Code, calls: Calls, state: int) -> str:
    """What sets this result apart from the first."""
    parts = {
        f"state {state}": design.description.software.states > 1,
        f"call {calls.made}": calls.made > 1,
        f"aligned to {calls.align}": calls.align > 1,
        code.form: code.form == build.OPTIMISED,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _tagged(bits: Bits, state: int) -> Bits:
    return tuple(bit if bit < 2 else bit | (state + 1) * LANE for bit in bits)


def _untagged(bits: Bits, state: int) -> Bits:
    if any(lane_of(bit) not in (0, state + 1) for bit in bits):
        raise Mixed
    return tuple(in_lane(bit, 1) for bit in bits)


def _other_layouts(design: Design, subject: _Subject) -> Iterator[tuple[str, Design]]:
    software = design.description.software
    for interleaved in (software.interleaved, not software.interleaved)[: min(software.states, 2)]:
        plain = _with(design, words={}, interleaved=interleaved)
        lines = [f"interleaved = {interleaved}".lower()] * (interleaved != software.interleaved)

        def run(operands: Values, plain: Design = plain) -> Bits:
            trial = Trial("", operands, {"result": ()})
            return subject(plain, Logic(), [trial])[0].results[0]["result"]

        words = {} if passes_one_test(plain, subject) else fitting_words(plain, run)
        if words is not None:
            table = ", ".join(f"{role} = {order}" for role, order in words.items())
            lines += [f"words = {{ {table} }}"] * (words != software.words)
            yield " and ".join(lines), _with(plain, words=words)


def _layout_hint(design: Design, subject: _Subject, folder: Path) -> list[str]:
    with suppress(Refuted, NotProved):
        for lines, other in _other_layouts(design, subject):
            if lines and passes_one_test(other, subject):
                (work := folder / "other-layout").mkdir()
                judge(other, subject, work)
                return [f"It is proved with {lines}."]
    return []


def _prove(design: Design, findings: Findings, folder: Path) -> Proved:
    subject = _Subject(design, findings, folder)
    try:
        method = judge(design, subject, folder)
    except Refuted as refuted:
        if not any("proved with" in note for note in refuted.notes):
            refuted.notes += _layout_hint(design, subject, folder)
        raise
    return _PROVED._replace(method=f"{subject.codes[0].method}: {method}")


def lines(design: Design) -> Mapping[str, Line]:
    """To be run in this order, and in one process."""
    findings, claim = Findings(), f"computes {design.description.interface.name}"
    return {claim: partial(_prove, design, findings)} | findings.lines()


def stimulus_of(design: Design) -> Iterator[str]:
    software = design.description.software
    each = f", for each of {software.states} states" * (software.states > 1)
    yield f"It covers every value of {', '.join(design.operands)}{each}, in `{software.call}`."
    yield "That may be called any number of times, with its variables aligned alike, to up to 64."
    if software.clobbers:
        yield f"It may overwrite: {', '.join(software.clobbers)}."
