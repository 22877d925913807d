"""What the specification answers, in one file for each algorithm."""

from collections.abc import Iterator
from typing import Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Interface
from gemel_formal.described.algorithms import hight, keccak, lsh
from gemel_formal.described.algorithms.trial import Fresh, Trial, Values
from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.spec.primitives import Primitives


class Algorithm(Protocol):
    def step_trials(self, design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
        """The cases of its step or round."""

    def step_scope(self, design: Design) -> str:
        """What those cover, in words."""

    def operation(self, interface: Interface, spec: Primitives, operands: Values) -> Bits: ...

    def message(
        self, interface: Interface, spec: Primitives, operands: Values, bits: int
    ) -> Bits: ...


ALGORITHMS: dict[str, Algorithm] = {"hight": hight, "keccak": keccak, "lsh": lsh}


def algorithm_of(design: Design) -> Algorithm:
    return design.for_algorithm(ALGORITHMS)
