"""What a proof is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from gemel_dv.designs.design import Design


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
    run: Callable[[Path], str]
    # What it reads, besides the prover's own files: designs, and files or folders.
    inputs: Sequence[Design | Path] = ()
    tier: Tier = Tier.DEFAULT
    # The target holds a planted bug: only a refutation passes.
    planted: bool = False
