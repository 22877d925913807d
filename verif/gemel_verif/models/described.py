"""The golden model of any described design."""

from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.message import answer_bits
from gemel_verif.models.message import Values, xor
from gemel_verif.models.simd import Simd


class DescribedModel:
    def __init__(self, design: Design, rng: Random) -> None:
        self.design, self._interface = design, design.description.interface
        self._code = design.code_for_algorithm("gemel_verif.models")
        primitive = self._code.simd_primitive(self._interface)
        self._simd = Simd(primitive, rng) if primitive and design.kind is not Kind.STEP else None
        self.kernel = self._simd.kernel.name if self._simd else "reference (scalar)"
        self.reset()

    def reset(self) -> None:
        self._kept = bytes(self._interface.sizes.get("result", 0) // 8)

    def random_step(self, rng: Random) -> tuple[Values, Values]:
        """The operands and results of one step or round, with a constant that really occurs."""
        operands, results = self._code.random_step(self._interface, self.design.roles, rng)
        if "index" in operands and not self.design.description.has_step(operands["index"][0]):
            return self.random_step(rng)
        return {role: operands[role] for role in operands if role in self.design.roles}, results

    def answer(self, operands: Values) -> bytes:
        if self.design.kind is Kind.MESSAGE:
            bits = answer_bits(self.design, 8 * len(operands["data"]))
            return bytes(self._code.message(self._interface, self._simd, operands, bits))
        if self.design.absorbs:
            operands = {"state": xor(self._kept, operands["block"])}
        self._kept = bytes(self._code.operation(self._interface, self._simd, operands))
        return self._kept
