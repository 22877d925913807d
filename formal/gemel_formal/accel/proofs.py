"""The proofs of each accelerator row at both stream widths, and the bugs that they must reject."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from gemel_dv.designs.configs import configs
from gemel_dv.designs.design import Design
from gemel_formal.accel.bugs import BUGS
from gemel_formal.accel.jobs import cover_accel, prove_accel
from gemel_formal.planted import Bug, with_bug
from gemel_formal.proof import Proof, Tier

WIDTHS = (32, 64)
# It has every path: streams, and words that make up wider beats.
QUICK = "accel-wide"


def proofs_of(design: Design, tier: Tier = Tier.DEFAULT) -> list[Proof]:
    """The first refutes a fault. The second shows that its assumptions leave room for work."""
    proof = partial(Proof, "accel", target=design.name, inputs=[design])
    prove, cover = partial(prove_accel, design), partial(cover_accel, design)
    later = Tier.DEFAULT if tier is Tier.QUICK else Tier.ALL
    return [
        proof("AXI rules, every register, exact data path", run=prove, tier=tier),
        proof("real traffic flows under those assumptions", run=cover, tier=later),
    ]


def _prove_planted(design: Design, bug: Bug, folder: Path) -> str:
    return prove_accel(with_bug(design, bug), folder)


def proofs() -> Iterator[Proof]:
    rows = {row.name: row for row in configs() if row.description.top == "gemel_accel"}
    designs = {name: row.design() for name, row in rows.items()}
    for name, design in designs.items():
        yield from proofs_of(design, Tier.QUICK if name == QUICK else Tier.DEFAULT)
        for width in WIDTHS:
            if width != design.parameters["STREAM_WIDTH"]:
                other = rows[name].design({"STREAM_WIDTH": width})
                yield from proofs_of(replace(other, name=f"{name} at {width} bits"))
    for tier, bug in BUGS:
        run = partial(_prove_planted, designs[QUICK], bug)
        yield Proof("accel", bug.name, QUICK, run, [designs[QUICK]], tier, planted=True)
