"""Runs the stream bench against each planted fault."""

from collections.abc import Sequence
from pathlib import Path

from gemel_base.designs import mutants
from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.workspace import Workspace
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate

GOAL = 0.95  # the share of faults that a run must catch


def catch(
    workspace: Workspace, design: Design, faults: Sequence[mutants.Mutant], seed: int, folder: Path
) -> dict[int, str]:
    """The test that catches each fault, by its number. Quick traffic runs first, then thorough."""
    faulty = mutants.plant(design, faults, folder)
    caught: dict[int, str] = {}
    for thorough in (False, True):
        left = [fault.number for fault in faults if fault.number not in caught]
        if not left:
            break
        # The faultless design runs last: it must pass, and so shows that no failure lingers.
        tests = {f"fault_{number}": number for number in [*left, 0]}
        plan = Plan(seed, thorough, faults=tuple(tests.values()))
        bench = "gemel_verif.benches.faults"
        outcome = simulate(workspace, faulty, bench, list(tests), plan, Simulator())
        if "fault_0" in outcome.failures or outcome.unfinished:
            raise UsageError(f"{design.name} fails with no fault on; see {outcome.folder}/sim.log")
        caught |= {tests[test]: text.split(":")[0] for test, text in outcome.failures.items()}
    return caught
