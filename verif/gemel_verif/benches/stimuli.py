"""Drives a primitive."""

from random import Random

from cocotb.triggers import RisingEdge

from gemel_verif.benches.datapaths import cycles_of
from gemel_verif.benches.ports import Ports
from gemel_verif.models.message import number


def _set(ports: Ports, values: dict[str, bytes | int]) -> None:
    for role, value in values.items():
        ports[role].value = number(value) if isinstance(value, bytes) else value


class Pace:
    """Clocks a primitive. Each stretch of cycles has its own rate of requests and of stalls."""

    def __init__(self, ports: Ports, rng: Random, calm: bool) -> None:
        self.ports, self.rng, self.calm = ports, rng, calm
        self.latency = cycles_of(ports.design)
        self.stretch = 3 * self.latency
        self.cycle, self.demand, self.drain, self.clearing = 0, 1.0, 1.0, False

    async def edge(self, **values: bytes | int) -> None:
        rng = self.rng
        self.clearing = not self.calm and rng.random() < 0.1 / self.stretch
        _set(self.ports, {**values, "clear": self.clearing})
        await RisingEdge(self.ports.clock)
        self.cycle += 1
        if self.cycle % self.stretch == 0 and not self.calm:
            self.demand, self.drain = rng.choice([1, 0.5, 0.02]), rng.choice([1, 0.5, 0.02])

    def request(self) -> bool:
        return self.rng.random() < self.demand

    def check_flags(self, busy_for: int) -> None:
        flags = int(self.ports.ready.value), int(self.ports.idle.value)
        assert flags == (busy_for <= 1, busy_for == 0), (
            f"(ready, idle) is {flags} with {busy_for} cycles to go"
        )
