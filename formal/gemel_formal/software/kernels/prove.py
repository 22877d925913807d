"""Proves that a kernel's code equals the specification."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from gemel_formal.engine.code.machine import refuting_faults
from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.logic.equivalence import METHODS, Claim, prove, prove_all
from gemel_formal.engine.logic.linear_words import PublicLogic
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.software.kernels import every_count, run
from gemel_formal.software.kernels.code import Code
from gemel_formal.software.kernels.run import Case
from gemel_formal.software.kernels.table import Kernel

FEW_COUNTS = (1, 2, 3, 4)


def claims(
    kernel: Kernel, code: Code, cases: Iterable[Case], allow_tables: bool = False
) -> Iterator[Claim]:
    for case in cases:
        claim = run.specify(kernel, case, Logic())
        machine = code.machine(claim.logic, allow_tables)
        claim.results = run.run(kernel, case, machine, *claim.inputs.values())
        yield claim


def _for_few_counts(kernel: Kernel, code: Code, case: Case, folder: Path, tables: bool) -> str:
    placements = (False, True) if kernel.family == "HIGHT" else (False,)
    cases = (replace(case, count=n, in_place=same) for n in FEW_COUNTS for same in placements)
    with refuting_faults(folder):
        return prove_all(claims(kernel, code, cases, tables), folder)


def _alike(
    kernel: Kernel, code: Code, cases: Sequence[Case], folder: Path, tables: bool
) -> Iterator[str]:
    """Cases that differ at most in their rates. A circuit that one has proved serves the others."""
    gc.collect()  # the last cases' machines and circuit, which hold cycles
    logic = PublicLogic()
    shared = run.OneBlock(kernel, cases[0].rounds, logic) if cases[0].rounds else None
    proved: set[Bits] = set()
    plain = cache(lambda: code.machine(logic, tables))  # an induction needs one to itself
    for case in cases:
        claim = shared.specify(case) if shared else run.specify(kernel, case, logic)
        inputs = claim.inputs.values()
        try:
            if case.every_count:
                results = every_count.run(kernel, case, code.machine(logic, tables), logic, *inputs)
            else:
                results = run.run(kernel, case, plain(), *inputs)
            if not results or not proved.issuperset(results):
                yield prove(replace(claim, results=results), folder)
        except NotProved as error:
            # An invariant also holds states that no call reaches, so only a real call can refute.
            _for_few_counts(kernel, code, case, folder, tables)
            raise NotProved(f"counts 1 to 4 are right, but induction fails: {error}") from None
        except Refuted as refuted:
            if case.rounds:
                refuted.reason = f"rate {case.rate_words}, {case.rounds} rounds: {refuted.reason}"
            raise
        proved.update(results)


def equals_specification(
    kernel: Kernel, code: Code, cases: Sequence[Case], folder: Path, tables: bool = False
) -> str:
    groups = defaultdict(list)
    for case in cases:
        groups[replace(case, rate_words=0, every_count=True)].append(case)
    methods = [
        each for group in groups.values() for each in _alike(kernel, code, group, folder, tables)
    ]
    return f"{code.description}, every count: {max(methods, key=METHODS.index)}"


def second_opinion(kernel: Kernel, code: Code, cases: Sequence[Case], folder: Path) -> str:
    """Without induction, and with ABC in place of the normal form."""
    with refuting_faults(folder):
        if prove_all(claims(kernel, code, cases), folder, abc_only=True) != "ABC":
            raise NotProved("the terms are identical, so ABC gave no opinion")
    return f"{code.description}, count {cases[0].count}: ABC"
