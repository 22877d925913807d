"""The proofs of each subsystem row, and of its other widths and choices of cores."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gemel_base.designs.configs import config, configs
from gemel_base.designs.design import Design
from gemel_formal.hardware.core_proofs import tier_of
from gemel_formal.hardware.subsystem import jobs
from gemel_formal.hardware.subsystem.key_paths import prove_key_paths
from gemel_formal.proof import Proof, Tier, design_proof

_CLAIMS = {
    "reader": "the DMA reads each byte once, by AXI's rules",
    "writer": "the DMA writes each byte once, by AXI's rules",
    "top": "every register, key, HMAC and tag; exact data path",
}
_VARIANTS = {
    "at 32 bits": {"AXI_DATA_WIDTH": 32, "AXI_ADDR_WIDTH": 40, "BURST_BEATS": 2, "LSH512": 1},
    "at 128 bits": {"AXI_DATA_WIDTH": 128, "KMAC": 0},
}


def _half(half: str, design: Design, tier: Tier) -> Proof:
    """Rows that have the same DMA share the proof of the first."""
    parameters = design.module.instances[f"u_{half}"].parameters
    first = config("subsystem").design()
    if first.module.instances[f"u_{half}"].parameters == parameters:
        design = first
    return design_proof("subsystem", _CLAIMS[half], partial(jobs.prove, half), design, tier)


def proofs_of(design: Design, tier: Tier) -> list[Proof]:
    halves = [_half(half, design, tier) for half in jobs.HALVES]
    top = design_proof("subsystem", _CLAIMS["top"], partial(jobs.prove, "top"), design, tier)
    paths = "no key has a path out but through an answer"
    lively = "real traffic flows under those assumptions"
    return [
        replace(top, leans_on=halves),
        design_proof("subsystem", paths, prove_key_paths, design, tier),
        design_proof("subsystem", lively, jobs.cover, design, Tier.ALL),
    ]


def proofs() -> Iterator[Proof]:
    for row in (row for row in configs() if row.description.top == "gemel_subsystem"):
        yield from proofs_of(row.design(), tier_of(row))
    for name, parameters in _VARIANTS.items():
        design = replace(config("subsystem").design(parameters), name=f"subsystem {name}")
        yield from proofs_of(design, Tier.ALL)
