"""The proofs of each accelerator row at both stream widths."""

from collections.abc import Iterator
from dataclasses import replace

from gemel_base.designs.configs import configs
from gemel_base.designs.design import Design
from gemel_formal.hardware.accel.jobs import cover_accel, prove_accel
from gemel_formal.hardware.core_proofs import tier_of
from gemel_formal.proof import Proof, Tier, design_proof

WIDTHS = (32, 64)


def proofs_of(design: Design, tier: Tier = Tier.DEFAULT) -> list[Proof]:
    """The first refutes a fault. The second shows that its assumptions leave room for work."""
    later = Tier.DEFAULT if tier is Tier.QUICK else Tier.ALL
    exact = "AXI rules, every register, exact data path"
    lively = "real traffic flows under those assumptions"
    return [
        design_proof("accel", exact, prove_accel, design, tier),
        design_proof("accel", lively, cover_accel, design, later),
    ]


def proofs() -> Iterator[Proof]:
    for row in (row for row in configs() if row.description.top == "gemel_accel"):
        yield from proofs_of(design := row.design(), tier_of(row))
        for width in WIDTHS:
            if width != design.parameters["STREAM_WIDTH"]:
                other = row.design({"STREAM_WIDTH": width})
                yield from proofs_of(replace(other, name=f"{row.name} at {width} bits"))
