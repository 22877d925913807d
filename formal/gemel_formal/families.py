"""Every proof of Gemel's own hardware and software."""

from collections.abc import Iterator, Sequence

from gemel_base.designs.design import Design
from gemel_formal.hardware import core_proofs
from gemel_formal.hardware.accel import accel_proofs
from gemel_formal.hardware.masking import mapped, masking_proofs
from gemel_formal.hardware.twins import messages, primitives
from gemel_formal.proof import Proof
from gemel_formal.software.algebra import algebra_proofs
from gemel_formal.software.kernels import kernel_proofs
from gemel_formal.software.library import library_proofs


def source_proofs(boards: Sequence[Design]) -> Iterator[Proof]:
    """Those that need no synthesis for an FPGA."""
    yield from algebra_proofs.proofs()
    yield from core_proofs.proofs(boards)
    for family in masking_proofs, accel_proofs, kernel_proofs, library_proofs, primitives, messages:
        yield from family.proofs()


def all_proofs(boards: Sequence[Design]) -> list[Proof]:
    return [*source_proofs(boards), *mapped.proofs()]
