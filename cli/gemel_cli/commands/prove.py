"""`gemel-dv prove`, `make prove` and `make prove-step`: prove the user's own design."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_cli.commands.results import ResultFiles
from gemel_cli.commands.user_rtl import as_step, described_design, user_module
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.described import hardware, software
from gemel_formal.described.trials import rounds_of_trials
from gemel_formal.proof import Proof
from gemel_formal.runner import run_all

MOST_SHARES = 4  # each takes up to 1 GB


@dataclass(frozen=True)
class _Line:
    design: Design
    claim: str
    prover: Callable[[Design, Path], str]
    bounds: str

    def proof(self) -> Proof:
        return Proof(
            self.design.name, self.claim, self.design.top, partial(self.prover, self.design)
        )


def _shares(design: Design, computes: str, jobs: int) -> Iterator[_Line]:
    """Each length is a proof of its own, so the lengths are shared out among the jobs."""
    rounds = rounds_of_trials(design)
    if min(jobs, len(rounds)) == 1:
        yield _Line(design, computes, hardware.prove_hardware, hardware.bounds_of(design))
        return
    for first in range(min(jobs, len(rounds))):
        lengths = [length for group in rounds[first::jobs] for length in group]
        share = replace(design, description=replace(design.description, lengths=lengths))
        name = f"{computes} at {', '.join(map(str, lengths))} bytes"
        yield _Line(share, name, hardware.prove_hardware, hardware.bounds_of(share))


def _prove(settings: Settings, design: Design) -> int:
    files, runner = ResultFiles(settings), settings.runner()
    settings.refuse_the_rest()
    computes = f"computes {design.description.interface.name}"
    if design.description.is_software:
        provide(settings, "clang", "yosys")
        stimulus, bounds = list(software.stimulus_of(design)), software.bounds_of(design)
        lines = [
            _Line(design, computes, software.prove_software, bounds),
            _Line(design, "runs in constant time", software.prove_constant_time, bounds),
        ]
    else:
        provide(settings, "yosys")
        stimulus = list(hardware.stimulus_of(design))
        lines = list(_shares(design, computes, min(runner.at_once, MOST_SHARES)))
        if hardware.can_keep_waiting(design):
            fixed, bounds = hardware.prove_fixed_latency, hardware.bounds_of(design)
            lines.append(_Line(design, "takes the same time for all data", fixed, bounds))
    claim = f"To prove: {design.top} {computes}. {' '.join(stimulus)}"
    print(textwrap.fill(claim, 100, break_long_words=False, break_on_hyphens=False), flush=True)
    proofs = [line.proof() for line in lines]
    results = list(run_all(settings.workspace, runner, proofs, fresh=True))
    for line, result in zip(lines, results):
        start = f"{design.top} {result.property}"
        if result.passed:
            print(f"{start} ({result.method}; {result.seconds} s): proved {line.bounds}")
        else:
            print(f"{start} ({result.seconds} s): {result.result}\n    {result.detail}")
    verdicts = {r.property: None if r.passed else f"{r.result}: {r.detail}" for r in results}
    records = [asdict(result) | {"bounds": line.bounds} for line, result in zip(lines, results)]
    files.write(design.top, verdicts, {"stimulus": stimulus, "proofs": records})
    return int(any(verdicts.values()))


def prove(settings: Settings) -> int:
    return _prove(settings, described_design(settings))


def prove_step(settings: Settings) -> int:
    return _prove(settings, as_step(user_module(settings), settings))
