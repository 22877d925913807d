"""Fixed-against-random t-tests on the number of nets that switch: in each cycle, and in each block.

The second asks whether one block's total moves with the next one's. What the blocks have in common
survives when an attacker averages them, so it must not depend on the key.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import copysign, inf
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from gemel_formal.engine.netlist.probing.gates import Gates
from gemel_formal.engine.netlist.probing.simulation import Simulation, count_in_each_run, exchange
from gemel_formal.engine.verdicts import NotProved

FIXED_KEY = 0x0F0E0D0C0B0A09080706050403020100
FALSE_ALARMS = 1e-5  # the chance that a core with no leak passes the threshold anywhere
_BATCH = 50_000  # runs at once, which bounds the memory to about 1 GB

Samples = NDArray[np.float64]  # a number for each run


class TValues(NamedTuple):
    cycles: list[float]
    blocks: list[float]  # for each block and the next


class _Moments:
    def __init__(self) -> None:
        self.runs, self.total, self.squares = 0, 0.0, 0.0

    def add(self, samples: Samples) -> None:
        self.runs += len(samples)
        self.total += float(samples.sum())
        self.squares += float(np.square(samples).sum())

    def summary(self) -> tuple[float, float, int]:
        mean = self.total / self.runs
        return mean, (max(0, self.squares - mean * self.total) / (self.runs - 1)) ** 0.5, self.runs


def _samples(planes: Sequence[int], runs: int) -> Samples:
    """planes[i] has bit i of each run's number."""
    samples = np.zeros(runs)
    for i, plane in enumerate(planes):
        packed = np.frombuffer(plane.to_bytes(-(-runs // 8), "little"), np.uint8)
        samples += 2.0**i * np.unpackbits(packed, count=runs, bitorder="little")
    return samples


def _activity(
    gates: Gates, key: int | None, traces: int, masks: bool, rng: Random
) -> tuple[list[_Moments], list[_Moments]]:
    """The answer differs with the key by design, so the output port's own nets do not count."""
    cycles: dict[int, _Moments] = {}
    pairs: dict[int, _Moments] = {}
    answer = set(gates.outputs["output_data"])
    for done in range(0, traces, _BATCH):
        simulation = Simulation(gates, runs := min(_BATCH, traces - done))
        blocks, total = [], np.zeros(runs)
        for cycle, changes in enumerate(exchange(simulation, key, rng, masks)):
            counts = count_in_each_run(each for net, each in changes.items() if net not in answer)
            cycles.setdefault(cycle, _Moments()).add(samples := _samples(counts, runs))
            total += samples
            if simulation.is_high("output_valid"):
                blocks.append(total - total.mean())
                total = np.zeros(runs)
        for i, (first, second) in enumerate(pairwise(blocks)):
            pairs.setdefault(i, _Moments()).add(first * second)
        values = {simulation.values[net] for net in answer}
        if key is not None and values != {0, simulation.ones}:
            raise NotProved(f"{gates.design.name} does not give one answer for one key")
    return list(cycles.values()), list(pairs.values())


def _welch(fixed: _Moments, random: _Moments) -> float:
    (mean, deviation, _), (other_mean, other_deviation, _) = fixed.summary(), random.summary()
    if not (deviation or other_deviation):
        return 0.0 if mean == other_mean else copysign(inf, mean - other_mean)
    test = stats.ttest_ind_from_stats(*fixed.summary(), *random.summary(), equal_var=False)
    return float(test.statistic)


def t_values(gates: Gates, traces: int, masks: bool, seed: int) -> TValues:
    """Welch's t through one message. Half of the traces have the fixed key."""
    rng = Random(seed)
    fixed, random = (_activity(gates, key, traces // 2, masks, rng) for key in (FIXED_KEY, None))
    return TValues(
        *([_welch(*pair) for pair in zip(*both, strict=True)] for both in zip(fixed, random))
    )


def threshold(points: int, traces: int) -> float:
    """Two-sided, with Bonferroni's correction, at Welch's fewest degrees of freedom."""
    return float(stats.t.isf(FALSE_ALARMS / (2 * points), traces // 2 - 1))
