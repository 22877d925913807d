"""A second proof of some stream cores, by the search that users' cores get.

It has no monitor, no contract and no cut at the primitive, so it shares no claim with the first.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gemel_base.designs.configs import configs
from gemel_base.designs.core_algorithms import as_messages
from gemel_base.designs.design import Design
from gemel_formal.described.hardware import subject_of
from gemel_formal.described.search.graph import Unfinished
from gemel_formal.described.verdict import search
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.proof import Proof, Tier, design_proof

_STATES = 250_000  # CBC decryption has the most, about 180,000
# Whether the search closes, by mode; a hash has none. CTR's outgrows the limit on memory.
_CLOSES = {"": True, "ecb": True, "cbc": True, "ctr": False}


def _prove(design: Design, folder: Path) -> str:
    try:
        return search(design, subject_of(design, folder), folder).method
    except Unfinished as obstacle:
        raise NotProved(f"the search did not close, because {obstacle}") from None


def proofs() -> Iterator[Proof]:
    for row in configs("search"):
        tier = Tier.DEFAULT if "prove-quick" in row.flows else Tier.ALL
        core = row.design()
        core = replace(core, description=replace(core.description, state_limit=_STATES))
        for design in as_messages(core):
            interface = design.description.interface
            if _CLOSES[interface.mode]:
                property_ = f"{interface.name}, every length and handshake"
                yield design_proof("search", property_, _prove, design, tier)
