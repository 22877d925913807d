"""The probing proof of each masked core, and the faults that it must refute."""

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
from gemel_formal.hardware.masking import bugs, exhaustive
from gemel_formal.proof import Proof, Tier, design_proof

PLANTED_IN = "hight-masked"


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
    property_, prove = (
        f"no probe on {netlist} learns the key",
        partial(prove_probing, commands=commands),
    )
    proof = design_proof("probing", property_, prove, design, tier)
    return replace(proof, leans_on=[core_proofs.proof_of("stream", design)])


def _of_the_gadgets() -> Iterator[Proof]:
    property_, design = "no probe's distribution depends on the secret", exhaustive.gadgets()
    proof = design_proof("probing", property_, exhaustive.prove_exhaustively, design, Tier.DEFAULT)
    yield proof
    in_gadgets = (bug for bug in bugs.LEAKS if bug.file.startswith("gemel_masked"))
    yield from (proof.planting(bug, Tier.DEFAULT) for bug in in_gadgets)


def proofs() -> Iterator[Proof]:
    yield from _of_the_gadgets()
    for design, tier in masked_cores():
        yield (probing := probing_proof(design, tier))
        (stream,) = probing.leans_on
        if design.name in bugs.IN_STREAM_CORES:
            yield stream.planting(bugs.IN_STREAM_CORES[design.name], Tier.ALL)
        if design.name == PLANTED_IN:
            (iterated,) = stream.leans_on
            (sharing,) = iterated.leans_on
            yield iterated.planting(bugs.WRONG_WITHOUT_MASKS, Tier.ALL)
            yield sharing.planting(bugs.WRONG_WITH_MASKS, Tier.DEFAULT)
            yield from (probing.planting(bug, Tier.DEFAULT) for bug in bugs.LEAKS)
