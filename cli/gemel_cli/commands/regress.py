"""Runs the benches of a flow on Gemel's cores, and tabulates what they found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gemel_base.designs.configs import config, configs
from gemel_base.designs.design import Design
from gemel_base.reports import format_table, write_junit, write_report
from gemel_cli.commands.designs import chosen_configs
from gemel_cli.commands.simulation import HEADER, chosen_plan, chosen_simulator, require_simd
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_verif import coverage, suite
from gemel_verif.plan import Plan
from gemel_verif.simulator import SIMULATORS, Outcome, Simulator
from gemel_verif.suite import Job

Results = list[tuple[Job, Outcome]]


def _is_narrowed(settings: Settings, flow: str) -> bool:
    narrowing = [settings.text(name) for name in ("CONFIG", "FILTER", "SIM")]
    lighter = [settings.switch(name) for name in ("QUICK", "WAVES")]
    return any(narrowing) or (flow == "regress" and any(lighter))


def _runs(settings: Settings, flow: str) -> Iterator[tuple[Design, Plan, Simulator]]:
    name, simulator = settings.text("CONFIG"), chosen_simulator(settings)
    thorough = flow == "regress" and not settings.switch("QUICK")
    measured = flow == "regress" and not _is_narrowed(settings, flow)
    plan = chosen_plan(settings)
    for design in chosen_configs(settings, flow):
        row = config(design.name)
        every_vector = thorough and "vectors" in row.flows and simulator.name == "verilator"
        own = replace(plan, thorough=thorough, every_vector=every_vector, coverage=measured)
        yield design, own, simulator
    if flow != "cosim" and not name and not settings.text("SIM"):
        # Icarus is slow, so it gets the quick traffic.
        icarus = replace(simulator, name="icarus")
        yield from ((row.design(), plan, icarus) for row in configs("icarus"))


def _jobs(settings: Settings, flow: str) -> list[Job]:
    wanted, seeds = settings.pattern("FILTER"), settings.integer("SEEDS")
    runs = list(_runs(settings, flow))
    jobs = []
    for later in range(seeds):
        for design, plan, simulator in runs:
            if later:  # the files give the same cases on every seed, so one runs them all
                plan = replace(plan, seed=plan.seed + later, every_vector=False)
            tests = suite.tests_of(design, plan, wanted)
            if flow == "quick" and simulator != chosen_simulator(settings):
                tests = [test for test in tests if test == "noise"]  # the one that drives X
            run_name = f"{flow}-{plan.seed}" if later else flow
            if tests:
                jobs.append(Job(settings.workspace, design, tests, plan, simulator, run_name))
    if not jobs:
        raise suite.no_test_matches()
    return jobs


def _explained(settings: Settings, job: Job, outcome: Outcome, test: str) -> str:
    """A failure, with the command that repeats it."""
    again = settings.command_line(
        "regress",
        CONFIG=job.design.name,
        PARAMS=settings.text("PARAMS"),
        SEED=str(job.plan.seed),
        QUICK=int(not job.plan.thorough),
        SIM=job.simulator.name != "verilator" and job.simulator.name,
        FILTER=test,
        WAVES=1,
    )
    return (
        f"{job.design.name}, {test}: {outcome.failures[test]}\n"
        f"  log:       {outcome.folder / 'sim.log'}\n"
        f"  reproduce: {again}"
    )


def _row(job: Job, outcome: Outcome) -> dict[str, Any]:
    found = outcome.findings
    return {
        "config": job.design.name,
        "module": job.design.top,
        "simulator": job.simulator.name,
        "seed": job.plan.seed,
        "kernel": found.kernel,
        "cases": found.cases,
        "cycles_per_block": None,
        **found.measured,
        "tests": list(outcome.tests),
        "failures": outcome.failures,
        "result": "FAIL" if outcome.failures else "pass",
    }


def _label(row: dict[str, Any], with_seed: bool) -> str:
    label = f"{row['config']} (Icarus)" if row["simulator"] == "icarus" else row["config"]
    return f"{label}, seed {row['seed']}" if with_seed else label


def _report(settings: Settings, flow: str, results: Results) -> None:
    rows = [_row(*result) for result in results]
    with_seed = len({row["seed"] for row in rows}) > 1
    path = settings.report(flow, rows, narrowed=_is_narrowed(settings, flow))
    suites = {
        f"{job}.{job.plan.seed}" if with_seed else str(job): {
            test: failure and _explained(settings, job, outcome, test)
            for test, failure in outcome.tests.items()
        }
        for job, outcome in results
    }
    write_junit(path.with_suffix(".xml"), suites)
    lines = (
        (
            _label(row, with_seed),
            row["kernel"] or "-",
            row["cases"],
            f"{row['cycles_per_block']:g}" if row["cycles_per_block"] else "-",
            row["result"],
        )
        for row in rows
    )
    print(f"\n{format_table(HEADER, lines)}")


def _report_coverage(settings: Settings, results: Results) -> bool:
    """Whether every bin and every line was reached."""
    merged = coverage.merge((job.design, got.findings.bins, got.points) for job, got in results)
    path = write_report(settings.workspace, "coverage", merged)
    shares = (
        (kind, found["hit"], found["total"], f"{1000 * found['hit'] // found['total'] / 10}%")
        for kind, found in merged.items()
    )
    print(f"\n{format_table(('coverage', 'hit', 'of', 'share'), shares)}\nDetails: {path}")
    for reason, count in Counter(merged["line"]["waived"].values()).items():
        print(f"waived, {count} line points: {reason}")
    missed = merged["bins"]["missed"] + merged["line"]["missed"]
    for name in missed:
        print(f"not reached: {name}")
    return not missed


def _run(settings: Settings, flow: str) -> int:
    require_simd()
    narrowed, jobs, runner = _is_narrowed(settings, flow), _jobs(settings, flow), settings.runner()
    settings.refuse_the_rest()
    provide(settings, *{SIMULATORS[job.simulator.name] for job in jobs})
    print(f"Building and simulating; runs to do: {len(jobs)}", flush=True)
    results = []
    for job, outcome in zip(jobs, runner.map(Job.run, jobs, Job.lost), strict=True):
        results.append((job, outcome))
        print(f"  {job}: {'FAIL' if outcome.failures else 'pass'}", flush=True)
        for test in outcome.failures:
            print(_explained(settings, job, outcome, test), flush=True)
        if job.simulator.waves:
            print(f"Waves: {outcome.folder / 'dump.fst'}")
    _report(settings, flow, results)
    if flow == "regress" and not jobs[0].plan.vectors:
        print("Skipped: the known-answer files; set GEMEL_VECTORS to their folder.")
    failed = any(outcome.failures for _, outcome in results)
    if flow != "regress" or narrowed:
        return int(failed)
    if failed:
        # The coverage on disk is that of some earlier design.
        (settings.workspace.reports / "coverage.json").unlink(missing_ok=True)
        return 1
    return int(not _report_coverage(settings, results))


def cosim_cores(settings: Settings) -> int:
    return _run(settings, "cosim")


def quick(settings: Settings) -> int:
    return _run(settings, "quick")


def regress(settings: Settings) -> int:
    return _run(settings, "regress")
