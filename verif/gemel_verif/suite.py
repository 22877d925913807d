"""Which bench a design gets, and one run of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_base.jobs import JobLost
from gemel_base.workspace import Workspace
from gemel_verif.models import model_of
from gemel_verif.plan import Plan
from gemel_verif.simulator import Outcome, Simulator, simulate

# The tests of benches/scenarios.py.
_STREAM_TESTS = (
    "throughput",
    "squeezing",
    "side_by_side",
    "taking_turns",
    "stalled_lane",
    "lengths",
    "tails",
    "errors",
    "saved_states",
    "long_messages",
    "noise",
    "secrets",
    "resharing",
    "interrupts",
    "stalled_abort",
    "second_abort",
    "stops",
    "long_remainder",
    "known_answers",
    "monte_carlo",
)
_SUBSYSTEM_TESTS = (
    "the_map",
    "macs",
    "verified_tags",
    "ciphers",
    "pieces",
    "uses",
    "illegal_jobs",
    "loading",
    "claims",
    "bus_errors",
    "stops",
    "entropy",
    "rates",
)
_BENCHES = {
    Kind.SYSTEM: ("subsystem.scenarios", _SUBSYSTEM_TESTS),
    Kind.STREAM_CORE: ("stream", _STREAM_TESTS),
    Kind.PRIMITIVE: ("primitive", ("requests",)),
    Kind.STEP: ("described", ("steps", "handshakes", "vector_files")),
    Kind.OPERATION: ("described", ("random_data", "handshakes", "vector_files")),
    Kind.MESSAGE: ("described", ("random_data", "handshakes", "vector_files")),
}


def _bench(design: Design) -> tuple[str, Sequence[str]]:
    if design.kind is Kind.SYSTEM and design.description.interface.name != "subsystem":
        raise UsageError(f"{design.name} is {design.kind.value}, which has no bench here")
    return _BENCHES[design.kind]


def _has_extendable_output(design: Design) -> bool:
    if design.kind is not Kind.STREAM_CORE:
        return False
    core = model_of(design, Random(0))
    return any(map(core.is_extendable, core.algorithms))


def tests_of(design: Design, plan: Plan, wanted: re.Pattern[str]) -> list[str]:
    """Leaves out the tests that would have nothing to check, so that they never count as passed."""
    algorithm = design.description.interface.algorithm
    wipes_a_ram = design.description.wipe_cycles and not design.is_interleaved
    idle = {
        "saved_states": not design.parameters.get("SAVE_STATE"),
        "squeezing": not _has_extendable_output(design),
        "resharing": not (
            design.description.is_gemels and design.is_masked and algorithm == "hight"
        ),
        "entropy": not design.parameters.get("MASKED"),
        "rates": not design.parameters.get("HMAC"),
        "second_abort": not wipes_a_ram,
        "stops": design.kind is Kind.STREAM_CORE and not design.parameters.get("EARLY_STOP"),
        "long_remainder": not wipes_a_ram,
        "handshakes": "clock" not in design.roles,
        "vector_files": not plan.vector_files,
        "side_by_side": not design.is_interleaved,
        "taking_turns": not design.is_interleaved,
        "stalled_lane": not design.is_interleaved,
        "monte_carlo": not (plan.every_vector and plan.vectors) or algorithm == "kmac",
    }
    _, tests = _bench(design)
    return [test for test in tests if not idle.get(test) and wanted.search(f"{design.name}.{test}")]


def no_test_matches() -> UsageError:
    known = ", ".join({test: 0 for _, tests in _BENCHES.values() for test in tests})
    return UsageError(f"FILTER matches no CONFIG.TEST that applies; the tests are {known}")


@dataclass(frozen=True)
class Job:
    workspace: Workspace
    design: Design
    tests: Sequence[str]
    plan: Plan
    simulator: Simulator
    run_name: str

    def __str__(self) -> str:
        return f"{self.design.name}.{self.simulator.name}"

    def run(self) -> Outcome:
        bench = f"gemel_verif.benches.{_bench(self.design)[0]}"
        outcome = simulate(
            self.workspace, self.design, bench, self.tests, self.plan, self.simulator, self.run_name
        )
        if outcome.failures or outcome.findings.cases:
            return outcome
        return Outcome(outcome.folder, dict.fromkeys(self.tests, "it checked no case"))

    def lost(self, reason: JobLost) -> Outcome:
        return Outcome(self.workspace.build / "sim", dict.fromkeys(self.tests, str(reason)))
