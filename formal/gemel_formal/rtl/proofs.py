"""The proofs of each row of the table of configurations, and the bugs that they must reject."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gemel_formal.engine.netlist import Netlist
from gemel_formal.planted import Bug, plant
from gemel_formal.proof import Proof, Tier
from gemel_formal.rtl import bugs, contracts, step
from gemel_formal.rtl.explore import Contract, Explorer
from gemel_formal.rtl.secrecy import prove_secrecy
from gemel_formal.rtl.stream.jobs import prove_stream
from tools import ROOT
from tools.configs import PRIMITIVES, STEPS, STREAM_CORES, TABLE, Config, config, configs

Prover = Callable[[Config, Bug | None, Path], str]

QUICK = ("lsh-256-step", "keccak-round", "hight-round", "keccak-200", "hight-iterative-ecb")


def elaborate(row: Config, bug: Bug | None, folder: Path) -> Netlist:
    return Netlist(plant(bug, row.sources, folder), row.module, row.parameters, folder)


def _step(row: Config, bug: Bug | None, folder: Path) -> str:
    netlist = elaborate(row, bug, folder)
    width = len(netlist.outputs["state_o"])
    (shape,) = (shape for shape in step.SHAPES.values() if shape.inputs["state"] == width)
    return step.prove_step(netlist, shape, step.port_map(netlist, shape, {}), folder)


def _iterated(row: Config, bug: Bug | None, folder: Path) -> str:
    explorer = Explorer(elaborate(row, bug, folder))
    contract: Contract
    if row.module == "gemel_lsh_compress":
        contract = contracts.LshCompress(explorer)
    elif row.module == "gemel_keccak_permute":
        contract = contracts.KeccakPermute(explorer, row.parameters.get("ROUNDS"))
    elif row.parameter("PIPELINED"):
        contract = contracts.HightPipeline(explorer)
    else:
        contract = contracts.HightIterative(explorer)
    return explorer.prove(contract, folder)


def _secrecy(row: Config, bug: Bug | None, folder: Path) -> str:
    return prove_secrecy(elaborate(row, bug, folder), folder)


FAMILIES: dict[str, tuple[tuple[str, ...], str, Prover]] = {
    "step": (STEPS, "equals the specification", _step),
    "iterated": (PRIMITIVES, "computes the primitive under any stalls", _iterated),
    "stream": (STREAM_CORES, "AXI rules, exact message, bounded time; cover", prove_stream),
    "secrecy": (STREAM_CORES, "control ignores data; abort clears secrets", _secrecy),
}


def rows(modules: tuple[str, ...]) -> Iterator[tuple[Config, Tier]]:
    for row in configs():
        if row.module in modules:
            headline = Tier.DEFAULT if "prove" in row.flows else Tier.ALL
            yield row, Tier.QUICK if row.name in QUICK else headline


def inputs_of(row: Config) -> list[Path]:
    return [ROOT / "formal/gemel_formal/rtl", TABLE, *row.sources]


def proofs() -> Iterator[Proof]:
    for family, (modules, property_, prove) in FAMILIES.items():
        for row, tier in rows(modules):
            yield Proof(
                family, property_, row.name, partial(prove, row, None), inputs_of(row), tier
            )
        for i, (name, bug) in enumerate(bugs.BUGS[family]):
            row, tier = config(name), Tier.DEFAULT if i else Tier.QUICK
            run = partial(prove, row, bug)
            yield Proof(family, bug.name, name, run, inputs_of(row), tier, planted=True)
