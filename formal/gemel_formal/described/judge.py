"""Compares what a design answered with the specification, and explains a difference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.described.algorithms.trial import Trial, Values
from gemel_formal.described.other_orders import other_readings
from gemel_formal.described.trials import rounds_of_trials, trials
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join, split
from gemel_formal.engine.logic.equivalence import METHODS, Claim, prove
from gemel_formal.engine.logic.values import concrete, in_hex
from gemel_formal.engine.verdicts import Counterexample, NotProved, Refuted
from gemel_formal.spec.primitives import Primitives


@dataclass(frozen=True)
class Answers:
    """What a design made of some trials, in one run."""

    trials: Sequence[Trial]
    results: Sequence[Values]
    # Given each node's value in a counterexample, writes a program that replays it.
    replay: Callable[[list[int]], Path]
    stimulus: str = ""
    # Given the same values and some wrong bits, says why these prove nothing, if that is so.
    doubt: Callable[[list[int], Bits], str] = lambda values, bits: ""
    stored: Bits = ()  # what its registers have held


# Puts the trials to a design, perhaps in several ways.
Subject = Callable[[Design, Logic, Sequence[Trial]], Sequence[Answers]]
Prover = Callable[[Design, Path], str]


def _difference(design: Design, got: Bits, right: Bits, values: list[int]) -> str:
    width = design.description.interface.word_bits
    digits = f"0{width // 4}x"
    for word, pair in enumerate(zip(split(got, width), split(right, width))):
        a, b = (concrete(values, bits) for bits in pair)
        if a != b:
            return f"word {word} is {a:{digits}}, not {b:{digits}}"
    return ""


def _explained(design: Design, runs: Sequence[Answers], found: Counterexample) -> Exception:
    """The trace has every trial up to the first that goes wrong."""
    values = found.values
    for run in runs:
        lines = []
        for trial, results in zip(run.trials, run.results):
            operands = [f"{name}: {in_hex(values, bits)}" for name, bits in trial.operands.items()]
            lines += operands
            for role, got in results.items():
                right = trial.expected[role]
                lines += [f"expected: {in_hex(values, right)}", f"got: {in_hex(values, got)}"]
                if difference := _difference(design, got, right, values):
                    if doubt := run.doubt(values, got):
                        return NotProved(doubt)
                    found.trace.write_text("\n".join([*lines, ""]))
                    context = ", ".join(filter(None, [trial.label, run.stimulus]))
                    reason = ": ".join(filter(None, [context, f"{role} {difference}{found.where}"]))
                    return Refuted(
                        reason, found.trace, [*operands, f"replay: {run.replay(values)}"]
                    )
    return NotProved("a counterexample does not replay")


def compare_with_specification(design: Design, subject: Subject, folder: Path) -> str:
    methods = []
    for lengths in rounds_of_trials(design):
        spec = Primitives(Logic())
        runs = subject(design, spec.logic, trials(design, spec, spec.logic.inputs, lengths))
        pairs = [
            (trial.expected[role], bits)
            for run in runs
            for trial, results in zip(run.trials, run.results, strict=True)
            for role, bits in results.items()
        ]
        expected, got = map(join, zip(*pairs))
        width = design.description.interface.word_bits
        claim = Claim(spec.logic, {}, expected, width, [got], spec.cuts, runs[0].stored)
        try:
            methods.append(prove(claim, folder))
        except Counterexample as found:
            raise _explained(design, runs, found) from None
    return max(methods, key=METHODS.index)


def judge(design: Design, subject: Subject, folder: Path, prove_other: Prover | None = None) -> str:
    """The method that proved it. A refutation also says if another description would prove."""
    try:
        return compare_with_specification(design, subject, folder)
    except Refuted as refuted:
        if not passes_one_test(design, subject):
            prover = prove_other or (
                lambda other, work: compare_with_specification(other, subject, work)
            )
            refuted.notes += _hint(design, subject, prover, folder / "other-orders")
        raise


def passes_one_test(design: Design, subject: Subject, logic: Logic | None = None) -> bool:
    spec, rng = Primitives(logic or Logic()), Random(0)
    block = design.description.interface.block_bytes
    lengths = [length for group in rounds_of_trials(design) for length in group]
    longest = [length for length in lengths if length <= 2 * block][-1:] or lengths[:1]
    tests = trials(design, spec, lambda bits: constant(rng.getrandbits(bits), bits), longest)
    tests = tests[: 2 if design.kind is Kind.STEP else 1]  # an even step and an odd one
    try:
        run = subject(design, spec.logic, tests)[0]
    except (Refuted, NotProved):
        return False
    pairs = zip(tests, run.results)
    return all(bits == test.expected[role] for test, got in pairs for role, bits in got.items())


def without_pauses(design: Design) -> Design:
    """For a quicker test."""
    return replace(design, description=replace(design.description, gaps=False))


def _hint(design: Design, subject: Subject, prover: Prover, folder: Path) -> list[str]:
    for lines, other in other_readings(design):
        if passes_one_test(without_pauses(other), subject):
            folder.mkdir()
            try:
                prover(other, folder)
            except (Refuted, NotProved):
                return [f"With {lines} it passes a random test, but not the proof."]
            return [f"It is proved with {lines}."]
    return []
