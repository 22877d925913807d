"""The C library and a stream core compute the same function.

Both run on the same symbols, above the same uninterpreted primitive. The line also leans on the
proofs that each side's primitive is the standard's, and that stalls change nothing.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.hardware import core_proofs
from gemel_formal.hardware.twins import twins_of
from gemel_formal.hardware.twins.core import Core
from gemel_formal.hardware.twins.primitives import default_kernel
from gemel_formal.planted import Bug, with_bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.kernels import kernel_proofs
from gemel_formal.software.library import library_proofs
from gemel_formal.software.library.session import prove_cases

PROPERTY = "the C library and the core are the same function"
ROWS = ("lsh-256", "lsh-512", "sha3-full", "hight-iterative")


def _prove(design: Design, every: bool, bug: Bug | None, folder: Path) -> str:
    code = twins_of(design)
    core = Core(with_bug(design, bug) if bug else design, code.algorithm, folder)
    return prove_cases(
        library_proofs.build_of(code.SUBJECT, folder), code.messages(core, every), folder
    )


def proofs() -> Iterator[Proof]:
    for design, _ in core_proofs.designs(Kind.STREAM_CORE):
        if design.name in ROWS and design.primitive:
            of_kernel = kernel_proofs.proofs_of(default_kernel(design.primitive))
            parts = [core_proofs.proof_of("stream", design), *of_kernel]
            inputs: list[Design | Path] = [design, *kernel_proofs.sources()]
            proof = partial(Proof, "twins", target=design.name, inputs=inputs, leans_on=parts)
            usual, wider = (partial(_prove, design, every) for every in (False, True))
            yield proof(PROPERTY, run=partial(usual, None), run_with=usual)
            yield proof("the same, at every length", run=partial(wider, None), tier=Tier.ALL)
