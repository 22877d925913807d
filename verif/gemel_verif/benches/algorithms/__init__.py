"""The checks below the stream layer, in one file for each algorithm."""

from collections.abc import Mapping
from typing import Protocol

from gemel_base.designs.design import Design
from gemel_verif.benches.algorithms import hight, keccak, lsh
from gemel_verif.benches.stimuli import Pace
from gemel_verif.models.message import Message


class Checks(Protocol):
    @property
    def GATE_LEVEL(self) -> Mapping[Message, str | None]:
        """The few messages for a gate-level simulation, each with its published answer if any."""

    async def check_primitive(self, pace: Pace, cycles: int) -> None: ...


_CHECKS: dict[str, Checks] = {"hight": hight, "keccak": keccak, "lsh": lsh}


def checks_of(design: Design) -> Checks:
    return design.for_algorithm(_CHECKS)
