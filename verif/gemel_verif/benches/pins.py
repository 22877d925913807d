"""Runs a described design's protocol on a simulator's pins."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from cocotb.handle import ArrayObject
from cocotb.triggers import Timer

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import Cycle, Routine, Stuck, driven, idle_ports
from gemel_base.designs.protocols.shares import Masks, combined
from gemel_base.designs.wiring import Bits, number
from gemel_verif.benches.checks import Dut

T = TypeVar("T")

_UNKNOWN = 2  # inverted, it is still more than 1


def _elements(signal: Any) -> list[Any]:
    """From the highest bits down. An unpacked array counts as the concatenation of its elements."""
    if not isinstance(signal, ArrayObject):
        return [signal]
    return [leaf for index in signal.range for leaf in _elements(signal[index])]


def _xor(first: Bits, second: Bits) -> Bits:
    return tuple(a ^ b if max(a, b) < _UNKNOWN else _UNKNOWN for a, b in zip(first, second))


@dataclass
class _Sample:
    design: Design
    outputs: Mapping[str, Bits]  # by port
    gate: Mapping[str, Bits]  # by role, as it was before `then`

    def bits(self, role: str) -> Bits:
        return self.gate.get(role) or combined(self.design, role, self.outputs, _xor)

    def flags(self, role: str) -> Bits:
        if max(self.bits(role)) > 1:
            raise AssertionError(f"{self.design.port(role)} is unknown")
        return self.bits(role)


class Pins:
    """It drives the clock too, with a period of 10 ns, and puts noise on all that has no value."""

    def __init__(self, dut: Dut, design: Design, rng: Random) -> None:
        self._design, self._rng = design, rng
        self._signals = {name: _elements(dut[name]) for name in design.module.ports}
        ports = (wire.port for wires in design.roles.values() for wire in wires)
        self._outputs = {name for name in ports if design.module.ports[name].direction == "output"}
        self._masks = Masks(design, self._noise, _xor)
        self.cycles = 0

    async def run(self, script: Routine[T]) -> T:
        try:
            cycle = next(script)
            while True:
                cycle = script.send(await self._cycle(cycle))
        except StopIteration as end:
            result: T = end.value
            return result

    def _noise(self, width: int) -> Bits:
        return number(self._rng.getrandbits(width), width)

    def _drive(self, ports: Mapping[str, Bits]) -> None:
        for name, bits in ports.items():
            digits = "".join(map(str, reversed(bits)))
            for signal in self._signals[name]:
                signal.value, digits = int(digits[: len(signal)], 2), digits[len(signal) :]

    def _read(self) -> dict[str, Bits]:
        texts = {
            n: "".join(str(signal.value) for signal in self._signals[n]) for n in self._outputs
        }
        levels = {"0": 0, "1": 1}
        return {n: tuple(levels.get(d, _UNKNOWN) for d in reversed(t)) for n, t in texts.items()}

    async def _clock(self, level: int, nanoseconds: int) -> None:
        for wire in self._design.roles.get("clock", ()):
            self._drive({wire.port: (level ^ wire.inverted,)})
        await Timer(nanoseconds, "ns")

    async def _cycle(self, cycle: Cycle) -> _Sample:
        design, cycle = self._design, self._masks.on(cycle)
        for _ in range(design.description.cycle_limit):
            idle = idle_ports(design, self._noise)
            self._drive(driven(design, idle, cycle.values))
            await self._clock(0, 3)
            gate = {}
            if cycle.gate:
                gate[cycle.gate] = _Sample(design, self._read(), {}).flags(cycle.gate)
            if is_open := (0,) not in gate.values():
                self._drive(driven(design, idle, cycle.values, cycle.then))
            await Timer(2, "ns")
            sample = _Sample(design, self._read(), gate)
            await self._clock(1, 5)
            self.cycles += 1
            if is_open or not cycle.wait:
                return sample
        raise Stuck(design, f"{design.port(cycle.gate)} is still inactive")
