"""Every proof of Gemel's own hardware and software."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_formal.hardware import core_proofs, searched
from gemel_formal.hardware.accel import accel_proofs
from gemel_formal.hardware.masking import mapped, masking_proofs
from gemel_formal.hardware.subsystem import subsystem_proofs
from gemel_formal.hardware.twins import messages, primitives
from gemel_formal.planted import TABLE, planted_bugs
from gemel_formal.proof import Proof, Tier, with_supports
from gemel_formal.software.algebra import algebra_proofs
from gemel_formal.software.kernels import kernel_proofs
from gemel_formal.software.library import library_proofs


def source_proofs(boards: Sequence[Design]) -> Iterator[Proof]:
    """Those that need no synthesis for an FPGA."""
    yield from algebra_proofs.proofs()
    yield from core_proofs.proofs(boards)
    yield from searched.proofs()
    yield from subsystem_proofs.proofs()
    for family in masking_proofs, accel_proofs, kernel_proofs, library_proofs, primitives, messages:
        yield from family.proofs()


def _planted(sound: Sequence[Proof]) -> Iterator[Proof]:
    for bug in planted_bugs():
        if bug.caught_by.startswith(("regress: ", "leakage: ")):
            continue
        if "(x86-64 binary)" in bug.caught_by and not kernel_proofs.READS_MACHINE_CODE:
            continue
        start = bug.caught_by if bug.caught_by.count(": ") > 1 else f"{bug.caught_by}: "
        if not (catcher := next((p for p in sound if p.name().startswith(start)), None)):
            raise UsageError(f"{TABLE}: there is no proof {bug.caught_by}")
        yield catcher.planting(bug, Tier[bug.tier.upper()])


def all_proofs(boards: Sequence[Design]) -> list[Proof]:
    sound = [*source_proofs(boards), *mapped.proofs()]
    return [*sound, *_planted(with_supports(sound))]


def proofs_of(design: Design) -> list[Proof]:
    """The proofs of one design's RTL, at any of its parameters."""
    if design.kind is Kind.SYSTEM:
        own = accel_proofs.proofs_of(design, Tier.QUICK) if design.top == "gemel_accel" else []
        if design.top == "gemel_subsystem":
            own = subsystem_proofs.proofs_of(design, Tier.DEFAULT)
        return [core_proofs.system_proof(design), *own]
    families = [name for name, (kind, _, _) in core_proofs.FAMILIES.items() if kind is design.kind]
    found = [replace(core_proofs.proof_of(name, design), tier=Tier.DEFAULT) for name in families]
    if design.is_masked and design.kind is Kind.STREAM_CORE:
        found.append(masking_proofs.probing_proof(design, Tier.DEFAULT))
        found += [mapped.proof_of(design, family, Tier.ALL) for family in mapped.MODELS]
    return found
