"""Proves the user's own design."""

import textwrap
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from gemel_base.designs.core_algorithms import as_messages
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.jobs import Runner
from gemel_base.workspace import Workspace
from gemel_cli.commands import prove_code
from gemel_cli.commands.designs import described_design
from gemel_cli.commands.results import ResultFiles
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.described import hardware
from gemel_formal.described.search.graph import PROGRESS
from gemel_formal.described.verdict import prove_described
from gemel_formal.engine.verdicts import Proved
from gemel_formal.proof import Proof
from gemel_formal.runner import Result, run_all

_PROGRESS_SECONDS = 10


def _proof(design: Design, claim: str, prover: Callable[[Design, Path], str | Proved]) -> Proof:
    return Proof(design.name, claim, design.top, partial(prover, design))


def _computes(design: Design) -> str:
    return f"computes {design.description.interface.name}"


@contextmanager
def _showing_progress(folder: Path) -> Iterator[None]:
    ended = threading.Event()

    def show() -> None:
        shown = set[str]()
        while not ended.wait(_PROGRESS_SECONDS):
            with suppress(OSError):  # a job may be emptying its folder
                lines = {path.read_text() for path in folder.rglob(PROGRESS)} - {""}
                for line in sorted(lines - shown):
                    print(f"  {line}", flush=True)
                shown |= lines

    (thread := threading.Thread(target=show)).start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _hardware(workspace: Workspace, runner: Runner, designs: Sequence[Design]) -> Iterator[Result]:
    proofs = [_proof(design, _computes(design), prove_described) for design in designs]
    for design, result in zip(designs, run_all(workspace, runner, proofs, fresh=True)):
        yield result
        if not hardware.can_keep_waiting(design):
            continue
        claim = "takes the same time for all data"
        claim += f" in {design.description.interface.name}" * (len(designs) > 1)
        if result.is_complete:  # no handshake of a search depends on data
            yield replace(result, property=claim, method="the same search", seconds=0)
        elif result.passed:
            timing = [_proof(design, claim, hardware.prove_fixed_latency)]
            (found,) = run_all(workspace, runner, timing, fresh=True)
            yield replace(found, bounds=f"only {hardware.bounds_of(design)}")


def _outcome(result: Result) -> str:
    if result.passed:
        return f"({result.method}; {result.seconds} s): proved {result.bounds}"
    return f"({result.seconds} s): {result.result}\n    {result.detail}"


def prove(settings: Settings) -> int:
    design, files, runner = described_design(settings), ResultFiles(settings), settings.runner()
    settings.refuse_the_rest()
    is_software, workspace = design.description.is_software, settings.workspace
    designs = list(as_messages(design)) if design.kind is Kind.STREAM_CORE else [design]
    if is_software:
        stimulus = prove_code.prepare(settings, design)
    else:
        provide(settings, "yosys")
        stimulus = list(hardware.stimulus_of(designs[0]))
    names = ", ".join(each.description.interface.name for each in designs)
    claim = f"To prove: {design.top} computes {names}. {' '.join(stimulus)}"
    print(textwrap.fill(claim, 100, break_long_words=False, break_on_hyphens=False), flush=True)

    results = []
    with _showing_progress(workspace.build / "formal" / design.name):
        for result in (
            prove_code.results(settings, runner, design)
            if is_software
            else _hardware(workspace, runner, designs)
        ):
            results.append(result)
            print(design.top, result.property, _outcome(result), flush=True)
    verdicts = {r.property: None if r.passed else f"{r.result}: {r.detail}" for r in results}
    files.write(design.top, verdicts, {"stimulus": stimulus, "proofs": list(map(asdict, results))})
    return int(any(verdicts.values()))
