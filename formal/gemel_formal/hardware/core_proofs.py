"""The proofs that the rows, the accelerator and the boards call for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from gemel_base.designs.configs import Config, configs
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.described.hardware import prove_hardware
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.hierarchy import Identity, identity, loose_primitives, parts_of
from gemel_formal.hardware.interleaved.ring import prove_ring
from gemel_formal.hardware.operation import prove_operation
from gemel_formal.hardware.refinement import prove_refinement
from gemel_formal.hardware.secrecy import prove_secrecy
from gemel_formal.hardware.serial import prove_serial
from gemel_formal.hardware.sharing import prove_sharing
from gemel_formal.hardware.stream.jobs import prove_stream
from gemel_formal.proof import Proof, Tier, design_proof

Prover = Callable[[Design, Path], str]


def _prove_primitive(design: Design, folder: Path) -> str:
    if design.is_interleaved:
        return prove_ring(design, folder)
    return (prove_serial if design.is_serial else prove_refinement)(design, folder)


FAMILIES: dict[str, tuple[Kind, str, Prover]] = {
    "step": (Kind.STEP, "equals the specification", prove_hardware),
    "operation": (Kind.OPERATION, "equals the specification, from any state", prove_operation),
    "iterated": (Kind.PRIMITIVE, "keeps its contract under any stalls", _prove_primitive),
    "stream": (Kind.STREAM_CORE, "AXI rules, exact message, exact timing; cover", prove_stream),
    "secrecy": (Kind.STREAM_CORE, "control ignores data; abort clears secrets", prove_secrecy),
}


def tier_of(row: Config) -> Tier:
    if "prove-quick" in row.flows:
        return Tier.QUICK
    return Tier.DEFAULT if "prove" in row.flows else Tier.ALL


@cache
def designs(kind: Kind) -> list[tuple[Design, Tier]]:
    return [(row.design(), tier_of(row)) for row in configs() if row.kind is kind]


@cache
def _rows() -> dict[Identity, tuple[Design, Tier]]:
    kinds = {kind for kind, _, _ in FAMILIES.values()}
    return {identity(design): (design, tier) for kind in kinds for design, tier in designs(kind)}


def proof_of(family: str, design: Design) -> Proof:
    """A design that is no row of the table is proved when a chosen proof leans on it."""
    _, property_, prove = FAMILIES[family]
    design, tier = _rows().get(identity(design), (design, Tier.ALL))
    proof = design_proof(family, property_, prove, design, tier)
    if family == "stream":
        primitives = parts_of(design, Kind.PRIMITIVE)
        return replace(proof, leans_on=[proof_of("iterated", part) for part in primitives])
    if family == "iterated" and design.is_masked:
        property_ = "its shares combine alike under any masks"
        shared = design_proof("sharing", property_, prove_sharing, design, tier)
        return replace(proof, leans_on=[shared])
    return proof


def _holds_only_proved_cores(system: Design, folder: Path) -> str:
    for path in loose_primitives(system):
        raise NotProved(f"{path} is outside any stream core, so no proof covers its caller")
    if not (cores := list(parts_of(system, Kind.STREAM_CORE))):
        raise NotProved(f"vacuous: {system.name} holds no stream core")
    return f"elaborated hierarchy, {len(cores)} cores"


def system_proof(system: Design, tier: Tier = Tier.DEFAULT) -> Proof:
    parts = [
        proof_of(family, core)
        for core in parts_of(system, Kind.STREAM_CORE)
        for family in ("stream", "secrecy")
    ]
    property_, run = "each core in it is proved at its own parameters", _holds_only_proved_cores
    return Proof(
        "system", property_, system.name, partial(run, system), [system], tier, leans_on=parts
    )


def proofs(boards: Sequence[Design] = ()) -> Iterator[Proof]:
    for family, (kind, _, _) in FAMILIES.items():
        yield from (proof_of(family, design) for design, _ in designs(kind))
    yield from (system_proof(d, max(tier, Tier.DEFAULT)) for d, tier in designs(Kind.SYSTEM))
    yield from map(system_proof, boards)
