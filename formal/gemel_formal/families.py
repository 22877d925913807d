"""Every proof of Gemel's own hardware and software."""

from gemel_formal import twins
from gemel_formal.accel import proofs as accel
from gemel_formal.algebra import proofs as algebra
from gemel_formal.kernels import proofs as kernels
from gemel_formal.library import proofs as library
from gemel_formal.proof import Proof
from gemel_formal.rtl import proofs as rtl

FAMILIES = (algebra, rtl, accel, kernels, library, twins)


def all_proofs() -> list[Proof]:
    return [proof for family in FAMILIES for proof in family.proofs()]
