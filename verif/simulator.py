"""Builds a design for Verilator or Icarus, and runs a cocotb bench on it."""

import contextlib
import fcntl
import hashlib
import json
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from cocotb_tools.runner import Runner, get_runner

from tools import BUILD
from tools.command import UsageError, require_tool
from tools.configs import Config
from verif.plan import PLAN_VARIABLE, Findings, Plan, findings_path, save

SIMULATORS = {"verilator": "verilator", "icarus": "iverilog"}
TIMESCALE = ("1ns", "1ps")
UNFINISHED = "it did not run to its end"


@dataclass(frozen=True)
class Design:
    name: str
    top: str
    sources: list[Path]
    parameters: Mapping[str, int] = field(default_factory=dict)

    @staticmethod
    def of(row: Config) -> "Design":
        return Design(row.name, row.module, row.sources, row.parameters)


@dataclass(frozen=True)
class Simulator:
    name: str = "verilator"
    waves: bool = False
    coverage: bool = False


@dataclass(frozen=True)
class Outcome:
    folder: Path
    tests: dict[str, str | None]  # each test's failure, or None if it passed
    findings: Findings

    @property
    def failures(self) -> dict[str, str]:
        return {test: failure for test, failure in self.tests.items() if failure is not None}

    @property
    def unfinished(self) -> bool:
        return UNFINISHED in self.tests.values()

    @staticmethod
    def read(folder: Path, expected: list[str]) -> "Outcome":
        """The results file decides: a simulator may exit with 0 after a failure, or run nothing."""
        tests: dict[str, str | None] = dict.fromkeys(expected, UNFINISHED)
        with contextlib.suppress(OSError, ElementTree.ParseError):
            for case in ElementTree.parse(folder / "results.xml").iter("testcase"):
                problems = [*case.iter("failure"), *case.iter("error")]
                if problems:
                    tests[case.attrib["name"]] = problems[0].get("message") or "failed"
                elif case.find("skipped") is None:
                    tests[case.attrib["name"]] = None
        found = findings_path(folder / "plan.json")
        return Outcome(
            folder,
            tests,
            Findings(**json.loads(found.read_text())) if found.exists() else Findings(),
        )


def build_folder(design: Design, simulator: Simulator) -> Path:
    variant = simulator.name + "-waves" * simulator.waves + "-coverage" * simulator.coverage
    return BUILD / "sim" / variant / design.name


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _verilator_options(simulator: Simulator) -> list[str]:
    # One translation unit, lightly optimised: Python, not the model, limits the speed.
    options = ["-Wno-fatal", "-Werror-USERFATAL", "--output-split", "0", "-fno-dfg"]
    # Registers start as noise, so that a missing reset shows in two states too.
    options += ["--x-initial", "unique", "--x-assign", "unique"]
    if simulator.coverage:
        options += ["--coverage-line", "--coverage-toggle"]
    if simulator.waves:
        prefix = Path(sys.prefix)
        options += ["--trace-fst", "-CFLAGS", f"-I{prefix}/include"]
        options += ["-LDFLAGS", f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib"]
    return options


def _runner(simulator: Simulator) -> Runner:
    require_tool(SIMULATORS[simulator.name])
    runner = get_runner(simulator.name)
    runner.log.setLevel(logging.CRITICAL)
    return runner


def build(design: Design, simulator: Simulator) -> Path:
    """Build, unless the same sources were already built in the same way."""
    folder = build_folder(design, simulator)
    options = _verilator_options(simulator) if simulator.name == "verilator" else []
    texts = [path.read_bytes() for path in design.sources]
    # A model links to cocotb's libraries by their path, so it goes stale when Python moves.
    tools = Path(require_tool(SIMULATORS[simulator.name])).stat().st_mtime, sys.prefix
    fingerprint = hashlib.sha256(repr((design, options, texts, tools)).encode()).hexdigest()
    model, stamp, log = folder / "model", folder / "model/fingerprint", folder / "build.log"
    with _locked(folder):
        if stamp.exists() and stamp.read_text() == fingerprint:
            return model
        shutil.rmtree(model, ignore_errors=True)
        os.environ["MAKEFLAGS"] = "OPT_FAST=-O1 OPT_GLOBAL=-O1"
        try:
            _runner(simulator).build(
                sources=design.sources,
                hdl_toplevel=design.top,
                parameters=design.parameters,
                build_args=options,
                build_dir=model,
                timescale=TIMESCALE,
                waves=simulator.waves,
                log_file=log,
            )
        except RuntimeError:
            cause = re.search(r"^.*(error|fatal).*$", log.read_text(), re.IGNORECASE | re.MULTILINE)
            reason = cause[0].strip() if cause else "no error was printed"
            raise UsageError(f"{design.top} does not build: {reason} (see {log})") from None
        finally:
            del os.environ["MAKEFLAGS"]
        stamp.write_text(fingerprint)
    return model


def simulate(
    design: Design,
    bench: str,
    plan: Plan,
    simulator: Simulator,
    tests: list[str],
    *,
    run_name: str = "run",
) -> Outcome:
    """Run the named tests of verif/benches/BENCH.py."""
    model = build(design, simulator)
    folder = model.with_name(run_name)
    with _locked(folder):
        for stale in ("results.xml", "findings.json", "coverage.dat"):
            (folder / stale).unlink(missing_ok=True)
        save(plan, folder / "plan.json")
        noise = ["+verilator+rand+reset+2", f"+verilator+seed+{plan.seed % 2**30 + 1}"]
        # The runner raises or exits on some failures; the results file has them all.
        with contextlib.suppress(RuntimeError, SystemExit):
            _runner(simulator).test(
                test_module=f"verif.benches.{bench}",
                hdl_toplevel=design.top,
                hdl_toplevel_lang="verilog",
                test_filter=rf"\.({'|'.join(tests)})$",
                seed=plan.seed,
                plusargs=noise + [f"+dumpfile_path={folder}/dump.fst"] * simulator.waves,
                extra_env={
                    PLAN_VARIABLE: str(folder / "plan.json"),
                    "COCOTB_REWRITE_ASSERTION_FILES": "",
                    "PYTHONWARNINGS": "ignore::DeprecationWarning",
                },
                build_dir=model,
                test_dir=folder,
                results_xml=str(folder / "results.xml"),
                waves=simulator.waves,
                log_file=folder / "sim.log",
            )
        return Outcome.read(folder, tests)
