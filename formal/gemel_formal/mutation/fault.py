"""A planted fault, and what the proofs make of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.runner import Result, attempt

_NO_ANSWER = "TIMEOUT|timed out|no verdict"


class Fires(Enum):
    ALWAYS = "always"
    VALUE = "on one value in 2^32"
    LANE = "in one lane"
    PARAMETER = "at one parameter value"


@dataclass(frozen=True)
class Fault:
    subject: str
    bug: Bug
    proofs: Sequence[Proof]  # all that read the faulty code


def bug_at(file: str, text: str, span: slice, wrong: str, effect: str) -> Bug:
    """`wrong` replaces the span, and holds {} where the old text goes."""
    right, line = text[span], text.count("\n", 0, span.start) + 1
    name = f"{Path(file).name}:{line}: `{' '.join(right.split())[:50]}` {effect}"
    return Bug(name, file, right, wrong.replace("{}", right), span.start)


def first_objection(fault: Fault, folder: Path) -> tuple[Proof, Result] | None:
    """The first proof that no longer says `proved`. A solver's silence catches nothing."""
    for number, proof in enumerate(fault.proofs):
        (work := folder / str(number)).mkdir()
        result = attempt(proof.planting(fault.bug, Tier.ALL), work)
        if result.result != "BUG MISSED" and not re.search(_NO_ANSWER, result.detail):
            return proof, result
    return None
