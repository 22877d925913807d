"""SHA-3, SHAKE and Keccak-256 behind the stream ports."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar

from gemel import golden
from gemel_base.designs.interfaces import Interface
from gemel_verif.models.core import HashCore, Settings
from gemel_verif.models.message import Message, Step, Values, blocks, low_bits, number, operand, xor
from gemel_verif.models.simd import DISAGREE, Simd


def sponge(simd: Simd, rate: int, suffix: int, message: Message) -> bytes:
    padded = message.data
    if not message.save:
        bits = 8 * len(padded) - message.unused_bits
        value = number(low_bits(padded, bits)) | suffix << bits
        total = value.bit_length() // (8 * rate) * rate + rate
        padded = (value | 1 << 8 * total - 1).to_bytes(total, "little")
    state = message.restore or bytes(200)
    for block in blocks(padded, rate):
        state = simd.permute(xor(state, block))
    if message.save:
        return state
    is_extendable = suffix in (0x1F, 0x04) or message.algorithm == "keccak"
    wanted = message.output_bits if is_extendable else 4 * (200 - rate)
    output = bytearray(state[:rate])
    while 8 * len(output) < wanted:
        state = simd.permute(state)
        output += state[:rate]
    return low_bits(bytes(output), wanted)


class Model(HashCore):
    VECTOR_FOLDERS = ("sha3", "shake", "keccak-legacy")
    # From FIPS 202's examples.
    PUBLISHED: ClassVar = {
        Message("sha3-256", b""): "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a"
    }
    # In the order of the mode setting: the rate in bytes, and the byte that follows the message.
    MODES: ClassVar = {
        "sha3-224": (144, 0x06),
        "sha3-256": (136, 0x06),
        "sha3-384": (104, 0x06),
        "sha3-512": (72, 0x06),
        "shake128": (168, 0x1F),
        "shake256": (136, 0x1F),
        "keccak-256": (136, 0x01),
    }
    state_bytes = 200

    def primitive(self) -> str:
        return "keccak1600"

    def supported(self) -> list[str]:
        kept = [
            name for mode, name in enumerate(self.MODES) if self.parameters["MODES"] >> mode & 1
        ]
        return sorted(kept, key=lambda name: name != "sha3-256")

    def block_bytes(self, algorithm: str) -> int:
        return self.MODES[algorithm][0]

    def is_extendable(self, algorithm: str) -> bool:
        return algorithm.startswith("shake")

    def message(self, algorithm: str, length: int) -> Message:
        return replace(super().message(algorithm, length), output_bits=self.rng.randint(1, 300))

    def corner_cases(self, algorithm: str, thorough: bool) -> list[Message]:
        """Outputs that end around a beat and around a block."""
        if not self.is_extendable(algorithm):
            return []
        rate = 8 * self.block_bytes(algorithm)
        sizes = [0, 1, 8 * self.lanes, rate - 1, rate, rate + 1]
        sizes.append(2 * rate + self.rng.randrange(rate))
        if thorough:
            sizes += range(2, 66)
        return [replace(self.message(algorithm, 3), output_bits=bits) for bits in sizes]

    def settings(self, message: Message) -> dict[str, int]:
        mode = list(self.MODES).index(message.algorithm)
        return {**super().settings(message), "mode": mode, "output_bits": message.output_bits}

    def algorithm_of(self, settings: Settings) -> str | None:
        mode = settings["mode"] % (8 if self.stops else 16)
        return list(self.MODES)[mode] if self.parameters["MODES"] >> mode & 1 else None

    def illegal_settings(self) -> list[dict[str, int]]:
        modes = range(8 if self.stops else 16)
        return [{"mode": m} for m in modes if not self.parameters["MODES"] >> m & 1]

    def by_kernel(self, message: Message) -> bytes:
        return sponge(self.simd, *self.MODES[message.algorithm], message)


def simd_primitive(interface: Interface) -> str:
    return f"keccak{25 * interface.word_bits}"


def steps(interface: Interface, simd: Simd, roles: Collection[str], rng: Random) -> Iterator[Step]:
    w = interface.word_bits
    zero = bytes(25 * w // 8)
    state = start = operand(rng, len(zero))
    for index in range(10 + 2 * w.bit_length()):
        constant = golden.keccak_round(index, zero)[: w // 8]
        packed = sum((number(constant) >> 2**j - 1 & 1) << j for j in range(w.bit_length()))
        operands = {"state": state, "constant": constant, "packed_constant": bytes([packed])}
        operands |= {"index": bytes([index]), "enable": b"\1"}
        state = golden.keccak_round(index, state)
        yield f"Keccak round {index}", operands, {"result": state}
    assert state == simd.permute(start), DISAGREE
    if "enable" in roles:
        yield "a disabled round", operands | {"enable": b"\0"}, {"result": zero}


def operation(interface: Interface, simd: Simd, operands: Values) -> bytes:
    return simd.permute(operands["state"])


def message(interface: Interface, simd: Simd, operands: Values, bits: int) -> bytes:
    sent = Message(interface.name, operands["data"], output_bits=bits)
    return sponge(simd, interface.block_bytes, interface.suffix, sent)
