"""Looks for a probe that really tells two keys apart, where the proof has only found a doubt.

Half of the simulated runs choose a test on what the probe sees in two cycles, and the other half
measure it. If the keys looked alike, then by Hoeffding's inequality one test would do as well as is
asked here with a chance of exp(-RUNS / 2 * ADVANTAGE^2), which is under 10^-17.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from gemel_formal.engine.netlist.probing.gates import Nets
from gemel_formal.engine.netlist.probing.probes import Probes
from gemel_formal.engine.netlist.probing.simulation import KEY_BITS, Simulation, exchange
from gemel_formal.engine.verdicts import Refuted

RUNS = 8192
ADVANTAGE = 0.1
_KEYS = (0, (1 << KEY_BITS) - 1)
_CYCLES = 16  # from the first in which the primitive works on the key
_MAX_SUSPECTS = 300
_BYTE_A_BIT = bytes.maketrans(b"01", b"\0\1")


def _suspects(probes: Probes) -> dict[Nets, int]:
    """Up to eight of the nearest things that a doubtful net's probe sees, and that net.

    Those next to a gadget come first, and the narrower before the wider.
    """
    gates, views = probes.gates, probes.views
    in_gadgets = {*probes.blinding.line_of, *probes.blinding.unblinded}
    answer = set(gates.outputs["output_data"])
    nets = [net for net in views if views[net] and net not in answer]
    nets.sort(key=lambda net: (in_gadgets.isdisjoint(views[net]), len(views[net])))
    suspects: dict[Nets, int] = {}
    for net in nets:
        if len(suspects) < _MAX_SUSPECTS and not probes.is_safe(views[net]):
            nearest = [seen for seen in gates.cone([net]) if seen in views[net]]
            suspects.setdefault(tuple(sorted(nearest[:8])), net)
    return suspects


def _trace(
    probes: Probes, key: int, nets: set[int], rng: Random
) -> Iterator[tuple[int, dict[int, int]]]:
    simulation, has_key = Simulation(probes.gates, RUNS), False
    for cycle, _ in enumerate(exchange(simulation, key, rng)):
        has_key |= simulation.is_high("input_ready")
        if has_key and simulation.is_high("random_ready"):
            yield cycle, {net: simulation.values[net] for net in nets}


def _seen(values: dict[int, int], nets: Nets) -> bytes:
    """A byte for each run."""
    spread = (f"{values[net]:0{RUNS}b}".encode().translate(_BYTE_A_BIT) for net in nets)
    return sum(int.from_bytes(bits) << i for i, bits in enumerate(spread)).to_bytes(RUNS)


def _advantage(first: Sequence[tuple[int, int]], second: Sequence[tuple[int, int]]) -> float:
    half = RUNS // 2
    favours_first = Counter(first[:half]) - Counter(second[:half])
    hits = [sum(map(favours_first.__contains__, runs[half:])) for runs in (first, second)]
    return (hits[0] - hits[1]) / half


def refute(probes: Probes, folder: Path) -> None:
    """Raise Refuted if such a probe is found. Returning proves nothing."""
    suspects, rng, name = _suspects(probes), Random(0), probes.gates.name
    wanted = set[int]().union(*suspects)
    traces = [dict(islice(_trace(probes, key, wanted, rng), _CYCLES)) for key in _KEYS]
    for nets, probed in suspects.items():
        seen = [{c: _seen(values, nets) for c, values in trace.items()} for trace in traces]
        for before, cycle in pairwise(traces[0]):
            advantage = _advantage(*(list(zip(each[before], each[cycle])) for each in seen))
            if advantage >= ADVANTAGE:
                reason = f"a probe on {name(probed)} tells two keys apart in cycle {cycle}"
                lines = [
                    f"{reason}, with an advantage of {advantage:.2f}.",
                    "The keys are all zeros and all ones. In that cycle and the last, it sees:",
                    *map(name, nets),
                ]
                (folder / "leak.txt").write_text("\n".join([*lines, ""]))
                raise Refuted(reason, folder / "leak.txt")
