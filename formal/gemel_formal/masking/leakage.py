"""A fixed-against-random t-test on the number of nets that switch in each cycle."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, inf, sqrt
from random import Random

from scipy import stats

from gemel_formal.engine.verdicts import NotProved
from gemel_formal.masking.gates import Gates
from gemel_formal.masking.simulation import Simulation, count_in_each_run, exchange

FIXED_KEY = 0x0F0E0D0C0B0A09080706050403020100
FALSE_ALARMS = 1e-5  # the chance that a core with no leak passes the threshold in any cycle
_BATCH = 50_000  # runs at once, which bounds the memory to about 1 GB


@dataclass
class _Moments:
    runs: int = 0
    total: int = 0
    squares: int = 0

    def add(self, runs: int, counts: Sequence[int]) -> None:
        """counts[i] has bit i of each run's number."""
        self.runs += runs
        for i, plane in enumerate(counts):
            self.total += plane.bit_count() << i
            self.squares += sum(
                (plane & other).bit_count() << i + j for j, other in enumerate(counts)
            )

    def summary(self) -> tuple[float, float, int]:
        variance = (self.runs * self.squares - self.total**2) / (self.runs * (self.runs - 1))
        return self.total / self.runs, sqrt(variance), self.runs


def _activity(
    gates: Gates, key: int | None, traces: int, masks: bool, rng: Random
) -> list[_Moments]:
    """The answer differs with the key by design, so the output port's own nets do not count."""
    cycles: dict[int, _Moments] = {}
    answer = set(gates.outputs["output_data"])
    for done in range(0, traces, _BATCH):
        simulation = Simulation(gates, min(_BATCH, traces - done))
        for cycle, changes in enumerate(exchange(simulation, key, rng, masks)):
            counts = count_in_each_run(runs for net, runs in changes.items() if net not in answer)
            cycles.setdefault(cycle, _Moments()).add(simulation.runs, counts)
        values = {simulation.values[net] for net in answer}
        if key is not None and values != {0, simulation.ones}:
            raise NotProved(f"{gates.design.name} does not give one answer for one key")
    return list(cycles.values())


def _welch(fixed: _Moments, random: _Moments) -> float:
    (mean, deviation, _), (other_mean, other_deviation, _) = fixed.summary(), random.summary()
    if not (deviation or other_deviation):
        return 0.0 if mean == other_mean else copysign(inf, mean - other_mean)
    test = stats.ttest_ind_from_stats(*fixed.summary(), *random.summary(), equal_var=False)
    return float(test.statistic)


def t_values(gates: Gates, traces: int, masks: bool, seed: int) -> list[float]:
    """Welch's t for each cycle of one message. Half of the traces have the fixed key."""
    rng = Random(seed)
    groups = [_activity(gates, key, traces // 2, masks, rng) for key in (FIXED_KEY, None)]
    return [_welch(*pair) for pair in zip(*groups, strict=True)]


def threshold(points: int, traces: int) -> float:
    """Two-sided, with Bonferroni's correction, at Welch's fewest degrees of freedom."""
    return float(stats.t.isf(FALSE_ALARMS / (2 * points), traces // 2 - 1))
