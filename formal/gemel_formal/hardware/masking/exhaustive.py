"""Counts what each probe on the gadgets sees, over every sharing and every random word.

This is the definition of probing security, with no argument in between. It reaches only a few
cycles of a small circuit, where it also serves as a check on the argument in probes.py.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from gemel_base.designs.description import Description
from gemel_base.designs.design import Design
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import Interface, Kind, Role
from gemel_base.designs.loading import load
from gemel_formal.engine.netlist.probing.gates import Gates, read_gates
from gemel_formal.engine.netlist.probing.simulation import Simulation
from gemel_formal.engine.verdicts import Refuted

CYCLES = 4

Trace = list[dict[int, int]]  # every net's value in each cycle


def gadgets() -> Design:
    inputs = ("clock", "random_valid", "key", "key_mask", "random")
    roles = dict.fromkeys(inputs, Role("input")) | {"random_ready": Role("output")}
    interface = Interface("gadgets", Kind.SYSTEM, "", roles | {"sum": Role("output")})
    ports = {r: r for r in interface.roles}
    files = FileSet([Path(__file__).with_name("gadgets.sv")])
    return load("masking gadgets", Description("gadgets.sv", interface, "gadgets", ports, files))


def _columns(count: int) -> Iterator[int]:
    """Of the truth table on so many variables."""
    ones = (1 << (1 << count)) - 1
    return (ones // ((1 << (1 << i)) + 1) for i in range(count))


def _trace(gates: Gates, secret: int, offers: Sequence[int]) -> Trace:
    """A word that is not valid has the same bits as the next, as from a source that is late."""
    width, lines = len(gates.inputs["key"]), len(gates.inputs["random"])
    variables = width + lines * len(offers)
    simulation, columns = Simulation(gates, 1 << variables), _columns(variables)
    mask = [next(columns) for _ in range(width)]
    words = [[next(columns) for _ in range(lines)] for _ in offers]
    key = [a ^ b for a, b in zip(simulation.everywhere("key", secret), mask)]
    trace = [dict(simulation.values)]
    for cycle, valid in enumerate(offers):
        word = {"random_valid": [simulation.ones * valid], "random": words[sum(offers[:cycle])]}
        simulation.cycle({"key": key, "key_mask": mask, **word})
        trace.append(dict(simulation.values))
    return trace


def _distribution(seen: Sequence[int], all_runs: int) -> dict[int, int]:
    """In how many runs these bits take each value."""
    runs_with = {0: all_runs}
    for ones in seen:
        split = ((v, (runs & ~ones, runs & ones)) for v, runs in runs_with.items())
        runs_with = {
            2 * v + bit: part for v, parts in split for bit, part in enumerate(parts) if part
        }
    return {value: runs.bit_count() for value, runs in runs_with.items()}


def leak(gates: Gates, offers: Sequence[int]) -> str | None:
    """`offers` is random_valid in each cycle. A probe sees two cycles of its net's sources."""
    traces = [_trace(gates, secret, offers) for secret in range(1 << len(gates.inputs["key"]))]
    outputs = (net for nets in gates.outputs.values() for net in nets)
    for probed in (*gates.flops, *gates.flops.values(), *outputs):
        sources = [net for net in gates.cone([probed]) if net not in gates.gates]
        for cycle in range(len(offers)):
            first, *others = (
                _distribution(
                    [values[n] for values in t[cycle : cycle + 2] for n in sources], t[0][1]
                )
                for t in traces
            )
            if any(other != first for other in others):
                return f"a probe on {gates.name(probed)} depends on the secret in cycle {cycle}"
    return None


def prove_exhaustively(design: Design, folder: Path) -> str:
    gates = read_gates(design, folder)
    for offers in product((1, 0), repeat=CYCLES):
        if reason := leak(gates, offers):
            (folder / "leak.txt").write_text(f"With random_valid at {offers}, {reason}.\n")
            raise Refuted(reason, folder / "leak.txt")
    return f"every run of {CYCLES} cycles"
