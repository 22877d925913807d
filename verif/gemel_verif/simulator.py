"""Builds a design for Verilator or Icarus, and runs a cocotb bench on it."""

import contextlib
import json
import logging
import os
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from gemel_base.cache import Snapshot, cached
from gemel_base.designs.design import Design
from gemel_base.designs.module import USER_FOLDER, Module
from gemel_base.errors import UsageError
from gemel_base.tools import ToolError, identity, require_tool
from gemel_base.workspace import Workspace, private_folder
from gemel_verif.coverage import Points, read_points
from gemel_verif.plan import FINDINGS_FILE, REQUEST_FILE, Findings, Plan

SIMULATORS = {"verilator": "verilator", "icarus": "iverilog"}
TIMESCALE = ("1ns", "1ps")
UNFINISHED = "it did not run to its end"

_CODE = Snapshot.of_code(Path(__file__))


@dataclass(frozen=True)
class Simulator:
    name: str = "verilator"
    waves: bool = False


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tests: Mapping[str, str | None]  # each test's failure, or None if it passed
    findings: Findings = field(default_factory=Findings)
    points: Points = field(default_factory=dict)

    @property
    def failures(self) -> dict[str, str]:
        return {test: failure for test, failure in self.tests.items() if failure is not None}

    @property
    def unfinished(self) -> bool:
        return UNFINISHED in self.tests.values()

    @staticmethod
    def read(folder: Path, expected: Sequence[str]) -> "Outcome":
        """The results file decides: a simulator may exit with 0 after a failure, or run nothing."""
        tests: dict[str, str | None] = dict.fromkeys(expected, UNFINISHED)
        with contextlib.suppress(OSError, ElementTree.ParseError):
            for case in ElementTree.parse(folder / "results.xml").iter("testcase"):
                problems = [*case.iter("failure"), *case.iter("error")]
                if problems:
                    tests[case.attrib["name"]] = problems[0].get("message") or "failed"
                elif case.find("skipped") is None:
                    tests[case.attrib["name"]] = None
        if not (folder / FINDINGS_FILE).exists():
            return Outcome(folder, tests)
        return Outcome(folder, tests, Findings(**json.loads((folder / FINDINGS_FILE).read_text())))


def _verilator_options(simulator: Simulator, coverage: bool) -> list[str]:
    # One translation unit, lightly optimised: Python, not the model, limits the speed.
    options = ["-Wno-fatal", "-Werror-USERFATAL", "--output-split", "0", "-fno-dfg"]
    options.append("--no-timing")  # older Verilog has delays, which synthesis ignores too
    # Registers start as noise, so that a missing reset shows in two states too.
    options += ["--x-initial", "unique", "--x-assign", "unique"]
    if coverage:
        options += ["--coverage-line", "--coverage-toggle"]
    if simulator.waves:
        prefix = Path(require_tool("verilator")).resolve().parents[1]  # where lz4 is, if fetched
        options += ["--trace-fst", "-CFLAGS", f"-I{prefix}/include"]
        options += ["-LDFLAGS", f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib"]
    return options


def _runner(simulator: Simulator) -> Any:
    from cocotb_tools.runner import get_runner  # slow to import, and only a job needs it

    runner = get_runner(simulator.name)
    runner.log.setLevel(logging.CRITICAL)
    return runner


def _build(module: Module, simulator: Simulator, coverage: bool, folder: Path) -> None:
    is_verilator, log = simulator.name == "verilator", folder / "build.log"
    os.environ["MAKEFLAGS"] = "OPT_FAST=-O1 OPT_GLOBAL=-O1"  # the runner has no other way in
    try:
        _runner(simulator).build(
            sources=module.sources.write(folder),
            includes=[folder / USER_FOLDER],
            defines=module.sources.defines,
            hdl_toplevel=module.top,
            parameters=module.overrides,
            build_args=_verilator_options(simulator, coverage) if is_verilator else [],
            build_dir=folder / "objects",
            timescale=TIMESCALE,
            waves=simulator.waves,
            log_file=log,
        )
    except RuntimeError:
        cause = module.sources.in_users_terms(ToolError(simulator.name, log).cause, folder)
        raise UsageError(f"{module.top} does not build: {cause} (see {log})") from None
    finally:
        del os.environ["MAKEFLAGS"]


def simulate(
    workspace: Workspace,
    design: Design,
    bench: str,
    tests: Sequence[str],
    plan: Plan,
    simulator: Simulator,
    run_name: str = "run",
) -> Outcome:
    """Run the named tests of the Python module `bench`."""
    program = SIMULATORS[simulator.name]
    require_tool(program)
    variant, plusargs = simulator.name, ["+verilator+rand+reset+2"]
    plusargs.append(f"+verilator+seed+{plan.seed % 2**30 + 1}")
    if simulator.waves:
        variant += "-waves"
        plusargs.append("+dumpfile_path=dump.fst")
    if plan.coverage:
        variant += "-coverage"
    home = workspace.build / "sim" / variant / design.name
    key = [design.module, variant, identity(program, "cocotb"), _CODE]
    build = partial(_build, design.module, simulator, plan.coverage)
    with cached(home / "model", key, build) as model, private_folder(home / run_name) as folder:
        (folder / REQUEST_FILE).write_bytes(pickle.dumps((design, plan)))
        if design.module.sources.origins:  # for $readmemh
            (folder / USER_FOLDER).symlink_to(model.folder / USER_FOLDER)
        # The runner raises or exits on some failures; the results file has them all.
        with contextlib.suppress(RuntimeError, SystemExit):
            _runner(simulator).test(
                test_module=bench,
                hdl_toplevel=design.top,
                hdl_toplevel_lang="verilog",
                test_filter=rf"\.({'|'.join(tests)})$",
                seed=plan.seed,
                plusargs=plusargs,
                extra_env={
                    "COCOTB_REWRITE_ASSERTION_FILES": "",
                    "PYTHONWARNINGS": "ignore::DeprecationWarning",
                },
                build_dir=model.folder / "objects",
                test_dir=folder,
                results_xml=str(folder / "results.xml"),
                waves=simulator.waves,
                log_file=folder / "sim.log",
            )
        outcome = Outcome.read(folder, tests)
        if plan.coverage and simulator.name == "verilator" and not outcome.failures:
            return replace(outcome, points=read_points(folder / "coverage.dat", model.folder))
        return outcome
