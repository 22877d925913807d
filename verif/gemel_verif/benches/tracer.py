"""Follows a primitive cycle by cycle, to find the first step that leaves the model."""

from typing import Any

import cocotb
from cocotb.triggers import RisingEdge

from gemel_verif.benches.datapaths import follower_of
from gemel_verif.benches.ports import Ports


class Tracer:
    """Follows every request that `unit` takes from now on. `fault` is the first that it finds."""

    def __init__(self, unit: Ports, clock: Any) -> None:
        self.fault: str | None = None
        self._unit, self._clock = unit, clock
        self._follower = follower_of(unit.design)
        cocotb.start_soon(self._watch())

    async def _watch(self) -> None:
        while True:
            await RisingEdge(self._clock)
            if self._unit.valid.value == 1 and self._unit.ready.value == 1:
                cocotb.start_soon(self._follow())

    async def _follow(self) -> None:
        try:
            await self._follower(self._unit.dut, self._clock)
        except AssertionError as fault:
            self.fault = self.fault or str(fault)
