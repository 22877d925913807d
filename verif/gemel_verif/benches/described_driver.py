"""Drives any described design, and checks it against the model."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from gemel_base.designs.description import read_description
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols import exchange
from gemel_base.designs.protocols.cycles import Breach, Stuck, reset, value_of
from gemel_base.designs.protocols.message import can_send
from gemel_base.designs.wiring import Bits, integer, number
from gemel_verif.benches.checks import Failure, first_difference
from gemel_verif.benches.pins import Pins
from gemel_verif.models.described import DescribedModel


def _design(description: "str | PathLike[str] | Design") -> Design:
    if isinstance(description, Design):
        return description
    from gemel_base.designs.loading import load  # the front end is slow to import

    return load(Path(description).stem, read_description(Path(description)))


def _check_operands(design: Design, operands: Mapping[str, bytes]) -> None:
    if design.kind is Kind.STEP:
        raise ValueError("a step has no handshake to drive; compare it with gemel.golden")
    names = [*design.operands, "data"] if design.kind is Kind.MESSAGE else design.operands
    if set(operands) != set(names):
        raise TypeError(f"{design.description.interface.name} takes {', '.join(names)}")
    for name in design.operands:
        if 8 * len(operands[name]) != design.size(name):
            raise ValueError(f"{name} must be {design.size(name) // 8} bytes")


class Model:
    """What the described design must answer, through the widest SIMD kernel that there is."""

    def __init__(self, description: "str | PathLike[str] | Design", *, seed: int = 1) -> None:
        self._model = DescribedModel(_design(description), Random(seed))
        self.kernel = self._model.kernel

    def reset(self) -> None:
        """Zero the state of a design that keeps one."""
        self._model.reset()

    def answer(self, **operands: bytes) -> bytes:
        _check_operands(self._model.design, operands)
        return self._model.answer(operands)


class Driver:
    """Drives every input of the design, its clock too. Bytes are in the standard's order."""

    def __init__(
        self, dut: Any, description: "str | PathLike[str] | Design", *, seed: int = 1
    ) -> None:
        self._design, self._rng = _design(description), Random(seed)
        self._pins = Pins(dut, self._design, self._rng)
        self.model = Model(self._design, seed=seed)

    @property
    def cycles(self) -> int:
        """Clocked so far."""
        return self._pins.cycles

    async def reset(self) -> None:
        await self._pins.run(reset(self._design))
        self.model.reset()

    async def run(self, *, stalls: float = 0, **operands: bytes) -> bytes:
        """The design's answer. `stalls` is the chance of a pause wherever one is allowed."""
        _check_operands(self._design, operands)
        if "data" in operands and not can_send(self._design, len(operands["data"])):
            raise ValueError(f"its ports cannot take data of {len(operands['data'])} bytes")
        return (await self._exchange(operands, stalls))["result"]

    async def check(self, *, stalls: float = 0, **operands: bytes) -> bytes:
        """The same, but raises AssertionError unless that is the model's answer."""
        answer = await self.run(stalls=stalls, **operands)
        self._compare(operands, "result", answer, self.model.answer(**operands))
        return answer

    def _compare(self, operands: Mapping[str, bytes], role: str, got: bytes, right: bytes) -> None:
        if difference := first_difference(got, right, 1, f"{role} byte"):
            raise Failure(difference, {**operands, "expected": right, "got": got})

    def _bits(self, role: str, value: bytes) -> Bits:
        design = self._design
        width = design.width(role) if design.kind is Kind.STEP else 8 * len(value)
        return number(int.from_bytes(value, "little"), width)

    async def _exchange(self, operands: Mapping[str, bytes], stalls: float) -> dict[str, bytes]:
        if not 0 <= stalls < 1:
            raise ValueError("stalls must be at least 0, and less than 1")
        bits = {role: self._bits(role, value) for role, value in operands.items()}
        pauses = iter(lambda: self._rng.random() < stalls, None)
        try:
            results = await self._pins.run(exchange(self._design, bits, pauses))
        except (AssertionError, Breach, Stuck) as problem:
            raise Failure(problem, operands) from None
        answers = {}
        for role, readings in results.items():
            value = value_of(readings)
            if max(value) > 1:
                raise Failure(f"{role} has unknown bits", operands)
            answers[role] = integer(value).to_bytes(len(value) // 8, "little")
        return answers
