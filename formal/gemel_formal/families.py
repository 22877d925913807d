"""Every proof of Gemel's own hardware and software."""

from collections.abc import Sequence

from gemel_dv.designs.design import Design
from gemel_formal.accel import proofs as accel
from gemel_formal.algebra import proofs as algebra
from gemel_formal.kernels import proofs as kernels
from gemel_formal.library import proofs as library
from gemel_formal.masking import proofs as masking
from gemel_formal.proof import Proof
from gemel_formal.rtl import proofs as rtl
from gemel_formal.twins import messages, primitives


def all_proofs(boards: Sequence[Design]) -> list[Proof]:
    others = (masking, accel, kernels, library, primitives, messages)
    return [
        *algebra.proofs(),
        *rtl.proofs(boards),
        *(p for family in others for p in family.proofs()),
    ]
