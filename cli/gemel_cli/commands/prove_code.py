"""The lines that `gemel-dv prove` has for software."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gemel_base.designs.design import Design
from gemel_base.jobs import Runner
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.described.code import operation
from gemel_formal.proof import Proof
from gemel_formal.runner import Result, run_all


def prepare(settings: Settings, design: Design) -> list[str]:
    """Provides the tools, and says in sentences what the proof covers."""
    provide(settings, "yosys", "clang")
    return list(operation.stimulus_of(design))


def results(settings: Settings, runner: Runner, design: Design) -> Iterator[Result]:
    claims = {
        f"computes {design.description.interface.name}": operation.prove_software,
        "runs in constant time": operation.prove_constant_time,
    }
    proofs = [Proof(design.name, c, design.top, partial(run, design)) for c, run in claims.items()]
    for result in run_all(settings.workspace, runner, proofs, fresh=True):
        yield replace(result, bounds=operation.bounds_of(design), is_complete=result.passed)
