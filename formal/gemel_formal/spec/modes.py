"""The modes of SP 800-38A, and the CMAC of SP 800-38B, on any cipher with a 64-bit block."""

from collections.abc import Callable
from dataclasses import dataclass

from gemel_formal.spec.strings import Algebra, String, number, padded, pieces, top_first, zeros

BLOCK_BITS = 64
ZERO_BLOCK = zeros(BLOCK_BITS)
SEGMENT_BITS = {
    "ECB": 64,
    "CBC": 64,
    "CFB1": 1,
    "CFB8": 8,
    "CFB32": 32,
    "CFB64": 64,
    "OFB": 64,
    "CTR": 64,
}


@dataclass(frozen=True)
class Cipher:
    algebra: Algebra
    encrypt: Callable[[String], String]
    decrypt: Callable[[String], String]

    def run(
        self, mode: str, decrypt: bool, register: String, data: String, length: int | None = None
    ) -> tuple[String, String]:
        """The output, and the IV with which a message goes on. `length` is in bits."""
        output: list[int] = []
        register = top_first(register)
        for segment in pieces(top_first(data)[:length], SEGMENT_BITS[mode]):
            result, register = self._segment(mode, decrypt, register, segment)
            output += result
        return top_first(tuple(output)), top_first(register)

    def _block(self, block: String, decrypt: bool = False) -> String:
        return top_first((self.decrypt if decrypt else self.encrypt)(top_first(block)))

    def _segment(
        self, mode: str, decrypt: bool, register: String, segment: String
    ) -> tuple[String, String]:
        """As in the standard, these strings start with their most significant bit."""
        xor = self.algebra.bit_xor
        if mode == "ECB":
            return self._block(segment, decrypt), register
        if mode == "CBC" and decrypt:
            return xor(self._block(segment, decrypt), register), segment
        if mode == "CBC":
            result = self._block(xor(segment, register))
            return result, result
        stream = self._block(register)
        result = xor(segment, stream[: len(segment)])
        if mode == "OFB":
            return result, stream
        if mode == "CTR":
            return result, self.algebra.add(register[::-1], number(1, 8))[::-1]
        return result, register[len(segment) :] + (segment if decrypt else result)

    def _doubled(self, block: String) -> String:
        carry, *rest = top_first(block)
        reduction = tuple(carry if bit else 0 for bit in top_first(number(0x1B, 8, "big")))
        return top_first(self.algebra.bit_xor((*rest, 0), reduction))

    def cmac_absorb(self, chain: String, message: String) -> tuple[String, String]:
        """The chain before the message's last block, which may be whole, and that block."""
        *blocks, last = pieces(message, BLOCK_BITS) or [()]
        for block in blocks:
            chain = self.encrypt(self.algebra.bit_xor(chain, block))
        return chain, last

    def cmac(self, message: String, chain: String = ZERO_BLOCK) -> String:
        chain, last = self.cmac_absorb(chain, message)
        subkey = self._doubled(self.encrypt(ZERO_BLOCK))
        if len(last) < BLOCK_BITS:
            last, subkey = padded(last + number(0x80, 1), BLOCK_BITS), self._doubled(subkey)
        return self.encrypt(self.algebra.bit_xor(self.algebra.bit_xor(chain, last), subkey))
