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
BUG = Bug("planted: the core has SHAKE's suffix for SHA-3", "gemel_sha3_pkg.sv", "8'h06", "8'h1f")


def _prove(design: Design, every: bool, bug: Bug | None, folder: Path) -> str:
    code = twins_of(design)
    core = Core(with_bug(design, bug) if bug else design, code.algorithm, folder)
    return prove_cases(
        library_proofs.build_of(code.SUBJECT, folder), code.messages(core, every), folder
    )


def proofs() -> Iterator[Proof]:
    for design, _ in core_proofs.designs(Kind.STREAM_CORE):
        proof = partial(Proof, "twins", inputs=[design, *kernel_proofs.sources()])
        if design.name in ROWS and design.primitive:
            of_kernel = kernel_proofs.proofs_of(default_kernel(design.primitive))
            parts = [core_proofs.proof_of("stream", design), *of_kernel]
            usual, wider = (partial(_prove, design, every, None) for every in (False, True))
            yield proof(PROPERTY, design.name, usual, leans_on=parts)
            yield proof(
                "the same, at every length", design.name, wider, tier=Tier.ALL, leans_on=parts
            )
        if design.name == "sha3-256":
            yield proof(BUG.name, design.name, partial(_prove, design, False, BUG), planted=True)
