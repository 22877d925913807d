"""Proves a described C function from clang's IR: that it is right, and in constant time."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import in_order
from gemel_formal.described.algorithms.trial import Trial, Values
from gemel_formal.described.code import harness
from gemel_formal.described.code.calls import Calls
from gemel_formal.described.judge import Answers, judge
from gemel_formal.described.session import concrete
from gemel_formal.engine.code.machine import Leak, refuting_faults
from gemel_formal.engine.logic.bits import Bits, Logic, split
from gemel_formal.engine.logic.equivalence import seen_to_differ
from gemel_formal.engine.verdicts import NotProved


class _Software:
    def __init__(self, design: Design, folder: Path) -> None:
        self._folder, self._compilations = folder, harness.compilations(design, folder)
        self.compiler = self._compilations[0].compiler

    def results(
        self, design: Design, logic: Logic, operands: Values, allow_tables: bool
    ) -> Iterator[tuple[str, int, Bits]]:
        """Each with the form of the code that gave it, and the number of its call."""
        first = Calls(design, self._compilations[0], logic, allow_tables)
        shared = first.shared_globals(operands, self._folder)
        for code in self._compilations:
            results = Calls(design, code, logic, allow_tables).results(
                operands, shared, self._folder
            )
            for number, result in enumerate(results, 1):
                yield "" if code.as_written else "once optimised", number, result

    def __call__(self, design: Design, logic: Logic, asked: Sequence[Trial]) -> list[Answers]:
        (trial,), answers = asked, list[Answers]()
        right = trial.expected["result"]
        with refuting_faults(self._folder):
            try:
                for form, number, result in self.results(design, logic, trial.operands, True):
                    context = ", ".join(filter(None, [f"call {number}" * (number > 1), form]))
                    replay = partial(self._replay, design, trial, number)
                    answers.append(Answers(asked, [{"result": result}], replay, context))
            except NotProved as error:
                for number, earlier in enumerate(answers, 1):
                    if seen_to_differ(logic, earlier.results[0]["result"], right):
                        return answers[:number]  # that call is wrong, which says more
                # A leak is no fault in the result, but only a small table's index can be followed.
                raise (NotProved(str(error)) if isinstance(error, Leak) else error) from None
        return answers

    def _replay(self, design: Design, trial: Trial, calls: int, values: list[int]) -> Path:
        def numbers(role: str, bits: Bits) -> list[int]:
            return [concrete(values, byte) for byte in split(in_order(design, role, bits), 8)]

        path = self._folder / "replay.c"
        if not path.exists():  # a later one is of another order, tried for a hint
            operands = {role: numbers(role, trial.operands[role]) for role in design.operands}
            expected = numbers("result", trial.expected["result"])
            path.write_text(harness.replay(design, operands, expected, calls))
        return path


def prove_software(design: Design, folder: Path) -> str:
    software = _Software(design, folder)
    return f"{software.compiler}: {judge(design, software, folder)}"


def prove_constant_time(design: Design, folder: Path) -> str:
    software, logic = _Software(design, folder), Logic()
    operands = {role: logic.inputs(design.size(role)) for role in design.operands}
    with refuting_faults(folder):
        list(software.results(design, logic, operands, allow_tables=False))
    return f"{software.compiler}: symbolic execution"


def bounds_of(design: Design) -> str:
    return f"for any number of calls, as written and at {_flags(design)}"


def _flags(design: Design) -> str:
    return " ".join(["-O2", *design.description.software.flags])


def stimulus_of(design: Design) -> Iterator[str]:
    """What exactly a proof of it covers, in sentences."""
    software = design.description.software
    yield f"It covers every value of {', '.join(design.operands)}, in `{software.call}`."
    yield "That may be called any number of times, and no code outside the sources writes a global."
    if software.clobbers:
        yield f"It may overwrite: {', '.join(software.clobbers)}."
    yield f"The proof is of clang's IR for this machine, as written and at {_flags(design)},"
    yield "and not of machine code."
    yield "In constant time, no branch, choice, address, shift count or division depends on data."
