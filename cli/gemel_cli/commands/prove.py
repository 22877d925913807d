"""Proves the user's own design."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_cli.commands.core_algorithms import as_messages
from gemel_cli.commands.designs import described_design
from gemel_cli.commands.results import ResultFiles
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


def _claims(design: Design, jobs: int, label: str = "") -> tuple[list[_Line], list[str]]:
    """The lines to prove, and sentences on how the design is driven."""
    computes = f"computes {design.description.interface.name}"
    if design.description.is_software:
        stimulus, bounds = list(software.stimulus_of(design)), software.bounds_of(design)
        lines = [
            _Line(design, computes, software.prove_software, bounds),
            _Line(design, "runs in constant time", software.prove_constant_time, bounds),
        ]
    else:
        stimulus, lines = list(hardware.stimulus_of(design)), list(_shares(design, computes, jobs))
        if hardware.can_keep_waiting(design):
            fixed, bounds = hardware.prove_fixed_latency, hardware.bounds_of(design)
            lines.append(_Line(design, f"takes the same time for all data{label}", fixed, bounds))
    claim = f"To prove: {design.top} {computes}. {' '.join(stimulus)}"
    print(textwrap.fill(claim, 100, break_long_words=False, break_on_hyphens=False), flush=True)
    return lines, stimulus


def prove(settings: Settings) -> int:
    design, files, runner = described_design(settings), ResultFiles(settings), settings.runner()
    settings.refuse_the_rest()
    provide(settings, "yosys", *["clang"] * design.description.is_software)
    if design.kind is Kind.STREAM_CORE:
        each = [_claims(d, 1, f" in {d.description.interface.name}") for d in as_messages(design)]
    else:
        each = [_claims(design, min(runner.at_once, MOST_SHARES))]
    lines = [line for own, _ in each for line in own]
    stimulus = [sentence for _, own in each for sentence in own]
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
