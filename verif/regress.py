"""`make` and `make regress`: run a flow's benches under pytest, then tabulate what they found."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from tools import ROOT, variables
from tools.command import run_main
from tools.reports import REPORTS, format_table, write_report
from verif import coverage, options, suite
from verif.simulator import Outcome

Results = list[tuple[suite.Job, Outcome]]


def _row(job: suite.Job, outcome: Outcome) -> dict[str, Any]:
    found = outcome.findings
    return {
        "config": job.row.name,
        "module": job.row.module,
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


def _table(rows: list[dict[str, Any]]) -> str:
    return format_table(
        ("core", "golden kernel", "cases", "cycles a block", "result"),
        (
            (
                row["config"] + " (Icarus)" * (row["simulator"] == "icarus"),
                row["kernel"] or "-",
                row["cases"],
                f"{row['cycles_per_block']:g}" if row["cycles_per_block"] else "-",
                row["result"],
            )
            for row in rows
        ),
    )


def _write_junit(results: Results, path: Path) -> None:
    """One suite a simulation, one case a cocotb test."""
    root = ElementTree.Element("testsuites")
    for job, outcome in results:
        counts = {"tests": str(len(outcome.tests)), "failures": str(len(outcome.failures))}
        parent = ElementTree.SubElement(root, "testsuite", counts, name=str(job))
        for test, failure in outcome.tests.items():
            case = ElementTree.SubElement(parent, "testcase", classname=str(job), name=test)
            if failure is not None:
                ElementTree.SubElement(case, "failure", message=failure).text = job.explain(outcome)
    ElementTree.ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)


def _report_coverage(results: Results) -> bool:
    """Whether every bin and every line was reached."""
    merged = coverage.merge({job.row.name: got for job, got in results if job.simulator.coverage})
    path = write_report("coverage", merged)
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


def main() -> int:
    flow = sys.argv[1]
    options.require_simd()
    jobs = suite.jobs(flow)
    for job in jobs:
        shutil.rmtree(job.folder, ignore_errors=True)
    workers = min(variables.jobs(), len(jobs))
    print(f"Building and simulating {len(jobs)} configuration{'s' * (len(jobs) > 1)}", flush=True)
    command = [sys.executable, "-m", "pytest", "-q", "-rN", "--tb=short", "--show-capture=no"]
    command += ["-n", str(workers), "--maxschedchunk=1"] * (workers > 1)
    status = subprocess.run(
        [*command, "verif/tests/test_benches.py"],
        cwd=ROOT,
        env=os.environ | {suite.FLOW_VARIABLE: flow},
    ).returncode

    results = [(job, Outcome.read(job.folder, job.tests)) for job in jobs]
    rows = [_row(*result) for result in results]
    write_report(flow, rows)
    _write_junit(results, REPORTS / f"{flow}.xml")
    for job in jobs:
        for waves in job.folder.glob("dump.fst"):
            print(f"Waves: {waves}")
    print(f"\n{_table(rows)}")
    if flow == "regress" and not jobs[0].plan.vectors:
        print("Skipped: the known-answer files; set GEMEL_VECTORS to their folder.")
    if status or any(outcome.failures for _, outcome in results):
        return 1
    return int(suite.is_whole(flow) and not _report_coverage(results))


if __name__ == "__main__":
    run_main(main)
