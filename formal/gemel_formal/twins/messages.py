"""The C library and a stream core compute the same function.

Both run on the same symbols, above the same uninterpreted primitive. The line also leans on the
proofs that each side's primitive is the standard's, and that stalls change nothing.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Kind
from gemel_formal.kernels import proofs as kernel_proofs
from gemel_formal.library import proofs as library_proofs
from gemel_formal.library.session import prove_cases
from gemel_formal.planted import Bug, with_bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.rtl import proofs as rtl
from gemel_formal.twins.core import Core
from gemel_formal.twins.primitives import default_kernel

PROPERTY = "the C library and the core are the same function"
ROWS = ("lsh-256", "lsh-512", "sha3-full", "hight-iterative")
BUG = Bug("planted: the core has SHAKE's suffix for SHA-3", "gemel_sha3_pkg.sv", "8'h06", "8'h1f")


def _prove(design: Design, every: bool, bug: Bug | None, folder: Path) -> str:
    code = design.code_for_algorithm("gemel_formal.twins")
    core = Core(with_bug(design, bug) if bug else design, code.algorithm, folder)
    return prove_cases(
        library_proofs.build_of(code.SUBJECT, folder), code.messages(core, every), folder
    )


def proofs() -> Iterator[Proof]:
    for design, _ in rtl.designs(Kind.STREAM_CORE):
        proof = partial(Proof, "twins", inputs=[design, *kernel_proofs.sources()])
        if design.name in ROWS and design.primitive:
            of_kernel = kernel_proofs.proofs_of(default_kernel(design.primitive))
            parts = [rtl.proof_of("stream", design), *of_kernel]
            usual, wider = (partial(_prove, design, every, None) for every in (False, True))
            yield proof(PROPERTY, design.name, usual, leans_on=parts)
            yield proof(
                "the same, at every length", design.name, wider, tier=Tier.ALL, leans_on=parts
            )
        if design.name == "sha3-256":
            yield proof(BUG.name, design.name, partial(_prove, design, False, BUG), planted=True)
