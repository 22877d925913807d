"""The proofs of each row of the table of configurations, and the bugs that they must reject."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from gemel_dv.designs.configs import configs
from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Kind
from gemel_formal.described.hardware import prove_hardware
from gemel_formal.planted import Bug, with_bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.rtl.bugs import BUGS
from gemel_formal.rtl.by_role import ByRole
from gemel_formal.rtl.explore import Explorer
from gemel_formal.rtl.secrecy import prove_secrecy
from gemel_formal.rtl.stream.jobs import prove_stream

Prover = Callable[[Design, Path], str]

QUICK = ("lsh-256-step", "keccak-round", "hight-round", "keccak-200", "hight-iterative-ecb")


def prove_iterated(design: Design, folder: Path) -> str:
    explorer = Explorer(ByRole(design, folder))
    contract = design.code_for_algorithm("gemel_formal.rtl.algorithms").contract(explorer, design)
    return explorer.prove(contract, folder)


FAMILIES: dict[str, tuple[Kind, str, Prover]] = {
    "step": (Kind.STEP, "equals the specification", prove_hardware),
    "iterated": (Kind.PRIMITIVE, "computes the primitive under any stalls", prove_iterated),
    "stream": (Kind.STREAM_CORE, "AXI rules, exact message, bounded time; cover", prove_stream),
    "secrecy": (Kind.STREAM_CORE, "control ignores data; abort clears secrets", prove_secrecy),
}


@cache
def designs(kind: Kind) -> list[tuple[Design, Tier]]:
    found = []
    for row in configs():
        if row.kind is kind:
            headline = Tier.DEFAULT if "prove" in row.flows else Tier.ALL
            found.append((row.design(), Tier.QUICK if row.name in QUICK else headline))
    return found


def _embedded_primitives() -> Iterator[tuple[Design, Tier]]:
    """A stream core's proof leans on its primitive's, at the parameters that it has there."""
    proved = [(design.top, design.parameters) for design, _ in designs(Kind.PRIMITIVE)]
    for core, tier in sorted(designs(Kind.STREAM_CORE), key=lambda row: row[1]):
        if (primitive := core.primitive) and (primitive.top, primitive.parameters) not in proved:
            proved.append((primitive.top, primitive.parameters))
            yield primitive, max(tier, Tier.DEFAULT)


def _prove_planted(prove: Prover, design: Design, bug: Bug, folder: Path) -> str:
    return prove(with_bug(design, bug), folder)


def proofs() -> Iterator[Proof]:
    for family, (kind, property_, prove) in FAMILIES.items():
        embedded = _embedded_primitives() if kind is Kind.PRIMITIVE else ()
        for design, tier in [*designs(kind), *embedded]:
            yield Proof(family, property_, design.name, partial(prove, design), [design], tier)
        named = {design.name: design for design, _ in designs(kind)}
        for i, (name, bug) in enumerate(BUGS[family]):
            run = partial(_prove_planted, prove, named[name], bug)
            tier = Tier.DEFAULT if i else Tier.QUICK
            yield Proof(family, bug.name, name, run, [named[name]], tier, planted=True)
