"""The proofs of each accelerator row at both stream widths, and the bugs that they must reject."""

from collections.abc import Iterator
from dataclasses import replace

from gemel_base.designs.configs import configs
from gemel_base.designs.design import Design
from gemel_formal.hardware.accel.bugs import BUGS
from gemel_formal.hardware.accel.jobs import cover_accel, prove_accel
from gemel_formal.hardware.core_proofs import tier_of
from gemel_formal.proof import Proof, Tier, design_proof

WIDTHS = (32, 64)
# It has every path: streams, and words that make up wider beats.
PLANTED_IN = "accel-wide"


def proofs_of(design: Design, tier: Tier = Tier.DEFAULT) -> list[Proof]:
    """The first refutes a fault. The second shows that its assumptions leave room for work."""
    later = Tier.DEFAULT if tier is Tier.QUICK else Tier.ALL
    exact, lively = (
        "AXI rules, every register, exact data path",
        "real traffic flows under those assumptions",
    )
    return [
        design_proof("accel", exact, prove_accel, design, tier),
        design_proof("accel", lively, cover_accel, design, later),
    ]


def proofs() -> Iterator[Proof]:
    rows = {row.name: row for row in configs() if row.description.top == "gemel_accel"}
    designs = {name: row.design() for name, row in rows.items()}
    for name, design in designs.items():
        yield from proofs_of(design, tier_of(rows[name]))
        for width in WIDTHS:
            if width != design.parameters["STREAM_WIDTH"]:
                other = rows[name].design({"STREAM_WIDTH": width})
                yield from proofs_of(replace(other, name=f"{name} at {width} bits"))
    yield from (proofs_of(designs[PLANTED_IN])[0].planting(bug, tier) for tier, bug in BUGS)
