"""The probing proof of each masked core."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_formal.engine.netlist.probing import witness
from gemel_formal.engine.netlist.probing.gates import AS_WRITTEN, read_gates
from gemel_formal.engine.netlist.probing.probes import Probes
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware import core_proofs
from gemel_formal.hardware.masking import exhaustive
from gemel_formal.proof import Proof, Tier, design_proof


def prove_probing(design: Design, folder: Path, commands: str = AS_WRITTEN) -> str:
    probes = Probes(read_gates(design, folder, commands))
    try:
        return probes.prove(folder)
    except NotProved:
        witness.refute(probes, folder)
        raise


def masked_cores() -> list[tuple[Design, Tier]]:
    return [
        (design, tier) for design, tier in core_proofs.designs(Kind.STREAM_CORE) if design.is_masked
    ]


def probing_proof(
    design: Design, tier: Tier, netlist: str = "the RTL's gates", commands: str = AS_WRITTEN
) -> Proof:
    """That the output shows the answer and nothing else is the stream proof's part."""
    property_ = f"no probe on {netlist} learns the key"
    prove = partial(prove_probing, commands=commands)
    proof = design_proof("probing", property_, prove, design, tier)
    return replace(proof, leans_on=[core_proofs.proof_of("stream", design)])


def proofs() -> Iterator[Proof]:
    property_, gadgets = "no probe's distribution depends on the secret", exhaustive.gadgets()
    yield design_proof("probing", property_, exhaustive.prove_exhaustively, gadgets, Tier.DEFAULT)
    yield from (probing_proof(design, tier) for design, tier in masked_cores())
