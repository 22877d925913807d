"""The symbols that thousands of cases share."""

from gemel_formal.engine.code.every_length import LengthLogic
from gemel_formal.engine.logic.bits import Bits, Logic, join, split


class PiecewiseLogic(LengthLogic):
    """Thousands of cases XOR strings that start alike, so those go a piece at a time."""

    def bit_xor(self, a: Bits, b: Bits) -> Bits:
        if len(a) <= 128:
            return super().bit_xor(a, b)
        return join(map(self.bit_xor, split(a, 128), split(b, 128)))


class Symbols:
    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.secrets: dict[str, Bits] = {}

    def secret(self, name: str, length: int) -> Bits:
        """`length` bytes of any value. Cases share their symbols, and so their gates."""
        bits = self.secrets.get(name, ())
        if len(bits) < 8 * length:
            bits = self.secrets[name] = bits + self.logic.inputs(8 * length - len(bits))
        return bits[: 8 * length]
