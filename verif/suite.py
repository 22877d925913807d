"""Which simulations each flow runs. pytest and the report both walk this list."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from tools import variables
from tools.command import UsageError
from tools.configs import PRIMITIVES, STEPS, STREAM_CORES, Config, config, configs
from verif import options
from verif.benches.scenarios import SCENARIOS
from verif.plan import Plan
from verif.simulator import Design, Outcome, Simulator, build_folder, simulate

FLOW_VARIABLE = "GEMEL_FLOW"

BENCHES = {"stream": STREAM_CORES, "primitive": PRIMITIVES, "step": STEPS}
TESTS = {
    "stream": [scenario.__name__ for scenario in SCENARIOS],
    "primitive": ["requests"],
    "step": ["steps"],
}


def bench_of(row: Config) -> str:
    for bench, modules in BENCHES.items():
        if row.module in modules:
            return bench
    raise UsageError(f"{row.name} is not a core, a primitive or a step, so it has no bench here")


@dataclass(frozen=True)
class Job:
    row: Config
    flow: str
    plan: Plan
    simulator: Simulator
    tests: list[str]

    def __str__(self) -> str:
        return f"{self.row.name}.{self.simulator.name}"

    @property
    def folder(self) -> Path:
        return build_folder(Design.of(self.row), self.simulator) / self.flow

    def run(self) -> Outcome:
        design, bench = Design.of(self.row), bench_of(self.row)
        return simulate(design, bench, self.plan, self.simulator, self.tests, run_name=self.flow)

    def explain(self, outcome: Outcome) -> str:
        """Each failure, with the command that repeats it."""
        command = f"make regress CONFIG={self.row.name} SEED={self.plan.seed}"
        command += " QUICK=1" * (not self.plan.thorough)
        command += f" SIM={self.simulator.name}" * (self.simulator.name != "verilator")
        return "\n".join(
            f"{self.row.name}, {test}: {failure}\n"
            f"  log:       {outcome.folder / 'sim.log'}\n"
            f"  reproduce: {command} FILTER={test} WAVES=1"
            for test, failure in outcome.failures.items()
        )


def _tests(row: Config, plan: Plan) -> list[str]:
    try:
        wanted = re.compile(variables.text("FILTER"))
    except re.error as error:
        raise UsageError(f"FILTER is not a regular expression: {error}") from None
    tests = [test for test in TESTS[bench_of(row)] if wanted.search(f"{row.name}.{test}")]
    return runnable(tests, row.parameters.get("SAVE_STATE") == 1, plan)


def runnable(tests: list[str], saves: bool, plan: Plan) -> list[str]:
    """Leaves out the tests that would have nothing to check, so that they never count as passed."""
    idle = {"saved_states": not saves, "monte_carlo": not (plan.every_vector and plan.vectors)}
    return [test for test in tests if not idle.get(test)]


def is_whole(flow: str) -> bool:
    """Whether this is the unnarrowed regression, whose coverage has goals to meet."""
    narrowed = any(map(variables.text, ("CONFIG", "FILTER", "SIM")))
    return flow == "regress" and not (
        narrowed or variables.switch("QUICK") or variables.switch("WAVES")
    )


def jobs(flow: str) -> list[Job]:
    """`flow` is cosim, quick or regress."""
    name, simulator = variables.text("CONFIG"), options.simulator()
    thorough = flow == "regress" and not variables.switch("QUICK")
    found = []
    for row in [config(name)] if name else configs(flow):
        every_vector = thorough and "vectors" in row.flows and simulator.name == "verilator"
        plan = replace(options.plan(), thorough=thorough, every_vector=every_vector)
        measured = replace(simulator, coverage=is_whole(flow))
        found.append(Job(row, flow, plan, measured, _tests(row, plan)))
    if flow != "cosim" and not name and not variables.text("SIM"):
        # Icarus is slow, so it gets the quick traffic: in `make test`, only the test that drives X.
        for row in configs("icarus"):
            tests = _tests(row, options.plan())
            tests = [test for test in tests if flow == "regress" or test == "noise"]
            found.append(Job(row, flow, options.plan(), replace(simulator, name="icarus"), tests))
    if not any(job.tests for job in found):
        known = ", ".join(test for tests in TESTS.values() for test in tests)
        raise UsageError(f"FILTER matches no CONFIG.TEST that applies; the tests are {known}")
    return [job for job in found if job.tests]
