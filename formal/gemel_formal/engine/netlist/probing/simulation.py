"""Runs a netlist many times at once: a net's value is a number with a bit for each run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random

from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.netlist.probing.gates import Gates
from gemel_formal.engine.verdicts import NotProved

KEY_BITS = 128
_MAX_CYCLES = 2000
# KMAC takes its key once, and each round shares the state anew. HIGHT takes it for every block.
BEATS = {"hight": 3, "kmac": 1}
# The beats are zeros, under HIGHT in CTR mode or under KMAC128. Every other setting is zero.
_SETTINGS = {
    "hight": {"mode": 2},
    "kmac": {"mode": 2, "output_bits": 64, "key_bytes": KEY_BITS // 8},
}

Function = Callable[[Sequence[int]], int]


class Simulation:
    """It has no delays, so a net changes at most once in a cycle. All flip-flops start at zero."""

    def __init__(self, gates: Gates, runs: int) -> None:
        self.gates, self.runs, self.ones = gates, runs, (1 << runs) - 1
        inputs = (net for nets in gates.inputs.values() for net in nets)
        self.values = dict.fromkeys((0, *inputs, *gates.flops), 0) | {1: self.ones}
        function = cache(self._function)
        self._steps = [(net, g.inputs, function(g.truth)) for net, g in gates.gates.items()]
        for net, pins, evaluate in self._steps:
            self.values[net] = evaluate([self.values[pin] for pin in pins])
        self._after_edge: dict[int, int] = {}

    def _function(self, truth: Bits) -> Function:
        """By cases on the last input, with no work on a case that no run takes."""
        ones, last, half = self.ones, len(truth).bit_length() - 2, len(truth) // 2
        if len(set(truth)) == 1:
            value = ones * truth[0]
            return lambda _: value
        if truth == (0,) * half + (1,) * half:
            return lambda pins: pins[last]
        low, high = self._function(truth[:half]), self._function(truth[half:])
        if truth[:half] == truth[half:]:
            return low
        if all(a != b for a, b in zip(truth[:half], truth[half:])):
            return lambda pins: low(pins) ^ pins[last]

        def choose(pins: Sequence[int]) -> int:
            select = pins[last]
            if not select or select == ones:
                return high(pins) if select else low(pins)
            if_low = low(pins)
            return if_low ^ select & (if_low ^ high(pins))

        return choose

    def everywhere(self, role: str, value: int) -> list[int]:
        """The same value on a port in every run."""
        return [self.ones * (value >> i & 1) for i in range(len(self.gates.inputs[role]))]

    def cycle(self, inputs: Mapping[str, Sequence[int]]) -> dict[int, int]:
        """Ports that are left out stay as they were. Gives the runs in which each net changed."""
        values, changes = self.values, {}
        driven = {
            n: v for r in inputs for n, v in zip(self.gates.inputs[r], inputs[r], strict=True)
        }
        for net, value in (self._after_edge | driven).items():
            if value != values[net]:
                changes[net], values[net] = value ^ values[net], value
        unchanged = changes.keys().isdisjoint
        for net, pins, evaluate in self._steps:
            if (
                not unchanged(pins)
                and (value := evaluate([values[p] for p in pins])) != values[net]
            ):
                changes[net], values[net] = value ^ values[net], value
        self._after_edge = {q: values[d] for q, d in self.gates.flops.items()}
        return changes

    def is_high(self, role: str) -> bool:
        (net,) = (self.gates.inputs | self.gates.outputs)[role]
        if self.values[net] not in (0, self.ones):
            raise NotProved(f"{self.gates.design.port(role)} depends on the key or on the masks")
        return bool(self.values[net])


def count_in_each_run(changes: Iterable[int]) -> list[int]:
    """Adds up single bits in all runs at once. Number i of the result has bit i of each sum."""
    counts, level = [], list(changes)
    while level:
        total, carries = level.pop() if len(level) % 2 else 0, []
        for a, b in zip(level[::2], level[1::2]):
            half = total ^ a
            carries.append(total & a | half & b)
            total = half ^ b
        counts.append(total)
        level = [carry for carry in carries if carry]
    return counts


def exchange(
    simulation: Simulation, key: int | None, rng: Random, masks: bool = True
) -> Iterator[dict[int, int]]:
    """The changes in each cycle of one message through a stream core, up to its answer's last beat.

    With no key, each run draws its own. Without masks, the key's mask and the random port are zero.
    """
    design, ports, runs = simulation.gates.design, simulation.gates.inputs, simulation.runs

    def steady(**values: int) -> dict[str, list[int]]:
        return {role: simulation.everywhere(role, value) for role, value in values.items()}

    def drawn(role: str, bits: int) -> list[int]:
        return [rng.getrandbits(runs) if i < bits else 0 for i in range(len(ports[role]))]

    keys = {"key": drawn("key", KEY_BITS) if key is None else simulation.everywhere("key", key)}
    if design.is_masked:
        keys["key_mask"] = drawn("key_mask", KEY_BITS * masks)
        keys["key"] = [a ^ b for a, b in zip(*keys.values())]

    (reset,) = design.roles["reset"]
    for _ in range(2):
        simulation.cycle(steady(reset=not reset.inverted))
    algorithm = design.description.interface.algorithm
    beats_left = BEATS[algorithm]
    inputs = steady(reset=reset.inverted, settings_valid=1, **_SETTINGS[algorithm]) | keys
    inputs |= steady(input_keep=-1, output_ready=1)
    for _ in range(_MAX_CYCLES):
        inputs |= steady(input_valid=beats_left > 0, input_last=beats_left <= 1)
        if design.is_masked:
            random = drawn("random", len(ports["random"]) * masks)
            inputs |= steady(random_valid=1) | {"random": random}
        yield simulation.cycle(inputs)
        if simulation.is_high("output_last"):
            if simulation.is_high("output_user"):
                raise NotProved(f"{design.name} answers with the error flag")
            return
        beats_left -= simulation.is_high("input_ready")
        inputs = steady(settings_valid=0) if simulation.is_high("settings_ready") else {}
    raise NotProved(f"{design.name} gives no answer in {_MAX_CYCLES} cycles")
