"""The golden model of any described design."""

from collections.abc import Iterator
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_verif.models import ALGORITHMS
from gemel_verif.models.message import Step, Values, xor
from gemel_verif.models.simd import Simd


class DescribedModel:
    def __init__(self, design: Design, rng: Random) -> None:
        self.design, self._interface = design, design.description.interface
        self._code = design.for_algorithm(ALGORITHMS)
        self._simd = Simd(self._code.simd_primitive(self._interface), rng)
        self.kernel = self._simd.name
        self.reset()

    def reset(self) -> None:
        self._kept = b""

    def steps(self, rng: Random) -> Iterator[Step]:
        """Those of one random operation that the design serves."""
        roles = self.design.roles
        for name, operands, results in self._code.steps(self._interface, self._simd, roles, rng):
            if "index" not in operands or self.design.description.has_step(operands["index"][0]):
                yield name, {role: operands[role] for role in operands if role in roles}, results

    def message(self, operands: Values, bits: int) -> bytes:
        return self._code.message(self._interface, self._simd, operands, bits)

    def result(self, operands: Values, kept: bytes) -> bytes:
        """`kept` is the last result, to which a design that absorbs adds its block."""
        if self.design.absorbs:
            state = kept or bytes(self._interface.sizes["result"] // 8)
            operands = {"state": xor(state, operands["block"])}
        return self._code.operation(self._interface, self._simd, operands)

    def answer(self, operands: Values) -> bytes:
        if self.design.kind is Kind.MESSAGE:
            return self.message(
                operands, self.design.description.answer_bits(8 * len(operands["data"]))
            )
        self._kept = self.result(operands, self._kept)
        return self._kept
