"""`gemel-dv prove`, `make prove` and `make prove-step`: prove the user's own design."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from gemel_dv.command.results import ResultFiles
from gemel_dv.command.settings import Settings
from gemel_dv.command.toolchain import provide
from gemel_dv.command.user_rtl import as_step, described_design, user_module
from gemel_dv.designs.design import Design
from gemel_formal.described import hardware, software
from gemel_formal.described.trials import rounds_of_trials
from gemel_formal.proof import Proof
from gemel_formal.runner import run_all

MOST_SHARES = 4  # each takes up to 1 GB


def _proof(design: Design, property_: str, prover: Callable[[Design, Path], str]) -> Proof:
    return Proof("user", property_, design.top, partial(prover, design))


def _shares(design: Design, computes: str, jobs: int) -> Iterator[Proof]:
    """Each length is a proof of its own, so the lengths are shared out among the jobs."""
    rounds = rounds_of_trials(design)
    if min(jobs, len(rounds)) == 1:
        yield _proof(design, computes, hardware.prove_hardware)
        return
    for first in range(min(jobs, len(rounds))):
        lengths = [length for group in rounds[first::jobs] for length in group]
        share = replace(design, description=replace(design.description, lengths=lengths))
        name = f"{computes} at {', '.join(map(str, lengths))} bytes"
        yield _proof(share, name, hardware.prove_hardware)


def _prove(settings: Settings, design: Design) -> int:
    files, runner = ResultFiles(settings), settings.runner()
    settings.refuse_the_rest()
    computes = f"computes {design.description.interface.name}"
    if design.description.is_software:
        provide(settings, "clang", "yosys")
        stimulus = list(software.stimulus_of(design))
        proofs = [
            _proof(design, computes, software.prove_software),
            _proof(design, "runs in constant time", software.prove_constant_time),
        ]
    else:
        provide(settings, "yosys")
        stimulus = list(hardware.stimulus_of(design))
        proofs = list(_shares(design, computes, min(runner.at_once, MOST_SHARES)))
    claim = f"To prove: {design.top} {computes}. {' '.join(stimulus)}"
    print(textwrap.fill(claim, 100, break_long_words=False, break_on_hyphens=False), flush=True)
    results = list(run_all(settings.workspace, runner, proofs, fresh=True))
    for result in results:
        method = f"{result.method}; " if result.passed else ""
        print(f"{design.top} {result.property} ({method}{result.seconds} s): {result.result}")
        if not result.passed:
            print(f"    {result.detail}")
    verdicts = {r.property: None if r.passed else f"{r.result}: {r.detail}" for r in results}
    files.write(design.top, verdicts, {"stimulus": stimulus, "proofs": list(map(asdict, results))})
    return int(any(verdicts.values()))


def prove(settings: Settings) -> int:
    return _prove(settings, described_design(settings))


def prove_step(settings: Settings) -> int:
    return _prove(settings, as_step(user_module(settings), settings))
