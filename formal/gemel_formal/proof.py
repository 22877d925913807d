"""What a proof is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_formal.engine.verdicts import Proved
from gemel_formal.planted import Bug, with_bug


class Tier(IntEnum):
    QUICK = 0  # make test
    DEFAULT = 1  # make formal
    ALL = 2  # make formal ALL=1


@dataclass(frozen=True)
class Proof:
    family: str
    property: str
    target: str
    # Works in the given empty folder. Returns its method, or raises Refuted or NotProved.
    run: Callable[[Path], str | Proved]
    # What it reads, besides the prover's own files: designs, and files or folders.
    inputs: Sequence[Design | Path] = ()
    tier: Tier = Tier.DEFAULT
    # The target holds a planted bug: only a refutation passes.
    planted: bool = False
    # It assumes what these prove. They run with it, and it passes only if they do.
    leans_on: Sequence["Proof"] = ()
    # The same as `run`, on a copy of its inputs that holds a bug.
    run_with: Callable[[Bug, Path], str | Proved] | None = None

    def name(self) -> str:
        return f"{self.family}: {self.target}: {self.property}"

    def planting(self, bug: Bug, tier: Tier) -> "Proof":
        if not self.run_with:
            raise ValueError(f"no bug can be planted in {self.name()}")
        run = partial(self.run_with, bug)
        return Proof(self.family, bug.name, self.target, run, self.inputs, tier, planted=True)


def design_proof(
    family: str, property_: str, prove: Callable[[Design, Path], str], design: Design, tier: Tier
) -> Proof:
    run, run_with = partial(prove, design), partial(_prove_with_bug, prove, design)
    return Proof(family, property_, design.name, run, [design], tier, run_with=run_with)


def _prove_with_bug(
    prove: Callable[[Design, Path], str], design: Design, bug: Bug, folder: Path
) -> str:
    return prove(with_bug(design, bug), folder)


def with_supports(proofs: Iterable[Proof]) -> list[Proof]:
    """Each once, and after all that it leans on."""
    found: dict[str, Proof] = {}
    for proof in proofs:
        for needed in (*with_supports(proof.leans_on), proof):
            known = found.setdefault(needed.name(), needed)
            if repr(known.inputs) != repr(needed.inputs):
                raise UsageError(f"two proofs have the name {needed.name()}")
    return list(found.values())
