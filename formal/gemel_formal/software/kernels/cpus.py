"""The CPUs that the table of kernels tells apart, and the kernels that each gets by default."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from gemel_formal.software.kernels.table import MODELS, Kernel, kernels

# The models that cpu.c can name on each architecture. Any other has only the first.
_MODELS_OF = {
    "x86-64": ("OTHER", "INTEL", "ZEN4", "ZEN5"),
    "aarch64": ("OTHER", "A55", "A72", "N1", "V1", "V2", "APPLE"),
}


@dataclass(frozen=True)
class Cpu:
    target: str
    model: str
    features: frozenset[str]

    def __repr__(self) -> str:
        return f"{self.model} with {', '.join(sorted(self.features)) or 'no features'}"

    def runs(self, kernel: Kernel) -> bool:
        return kernel.features <= self.features

    def fewest_inputs(self, kernel: Kernel) -> int:
        return kernel.fewest_inputs.get(self.model, kernel.fewest_inputs[""])

    def candidates(self, primitive: str) -> list[Kernel]:
        rows = (row for row in kernels(self.target) if row.primitive == primitive)
        return [r for r in rows if r.constant_time and self.runs(r) and self.model in r.models]

    def default(self, primitive: str, inputs: int) -> Kernel:
        """The rule at the top of kernels.def."""
        rows = self.candidates(primitive)
        return next((row for row in rows if self.fewest_inputs(row) <= max(inputs, 1)), rows[-1])

    def defaults(self, primitive: str) -> dict[int, Kernel]:
        """By the fewest inputs for which each is taken."""
        counts = {1, *map(self.fewest_inputs, self.candidates(primitive))}
        first = {self.default(primitive, n).name: n for n in sorted(counts, reverse=True)}
        return {n: self.default(primitive, n) for n in sorted(first.values())}


def primitives(target: str) -> list[str]:
    return list(dict.fromkeys(row.primitive for row in kernels(target)))


def _feature_sets(target: str) -> Iterator[frozenset[str]]:
    features = sorted(frozenset[str]().union(*(row.features for row in kernels(target))))
    for count in range(len(features), -1, -1):
        yield from map(frozenset, combinations(features, count))


@cache
def cpus(target: str) -> list[Cpu]:
    """Every model with every set of features. The first is an unknown one that has them all."""
    if unknown := set(MODELS).difference(*_MODELS_OF.values()):
        raise ValueError(f"no architecture is known for the CPU models {sorted(unknown)}")
    models = _MODELS_OF.get(target, ("OTHER",))
    return [Cpu(target, model, each) for model in models for each in _feature_sets(target)]


@cache
def default_kernels(target: str) -> set[str]:
    pairs = ((cpu, primitive) for cpu in cpus(target) for primitive in primitives(target))
    return {row.name for cpu, primitive in pairs for row in cpu.defaults(primitive).values()}
