"""HIGHT's modes behind the stream ports."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar

import gemel
from gemel import golden
from gemel_base.designs.interfaces import Interface
from gemel_verif.models.core import CipherCore, Settings
from gemel_verif.models.message import Message, Step, Values, blocks, number, operand, xor
from gemel_verif.models.simd import DISAGREE, Simd


def _by_kernel(simd: Simd, message: Message) -> bytes:
    key, chain, output = message.key, message.iv, bytearray()
    for block in blocks(message.data, 8):
        if message.algorithm == "hight-ctr":
            output += xor(block, simd.cipher(key, chain))
            chain = ((int.from_bytes(chain, "big") + 1) % 2**64).to_bytes(8, "big")
        elif message.algorithm == "hight-ecb":
            output += simd.cipher(key, block, message.decrypt)
        elif message.decrypt:
            output += xor(chain, simd.cipher(key, block, True))
            chain = block
        else:
            chain = simd.cipher(key, xor(chain, block))
            output += chain
    return bytes(output)


class Model(CipherCore):
    VECTOR_FOLDERS = ("hight",)
    # From TTAK.KO-12.0040/R1, in KISA's order.
    PUBLISHED: ClassVar = {
        Message(
            "hight-ecb",
            bytes.fromhex("7766554433221100"),
            key=bytes.fromhex("00112233445566778899aabbccddeeff"),
        ): "d8e643e5729fce23"
    }
    MODES: ClassVar = {
        "hight-ecb": gemel.hight.MODE_ECB,
        "hight-cbc": gemel.hight.MODE_CBC,
        "hight-ctr": gemel.hight.MODE_CTR,
    }

    def primitive(self) -> str:
        return "hight"

    def _keeps(self, mode: int) -> bool:
        return bool((0b101 if self.masked else self.parameters["MODES"]) >> mode & 1)

    def supported(self) -> list[str]:
        return [name for mode, name in enumerate(self.MODES) if self._keeps(mode)]

    def block_bytes(self, algorithm: str) -> int:
        return 8

    def whole_blocks_only(self, algorithm: str) -> bool:
        return algorithm != "hight-ctr"

    def message(self, algorithm: str, length: int) -> Message:
        """ECB and CBC round the length down to whole blocks."""
        rng = self.rng
        data = rng.randbytes(length // 8 * 8 if self.whole_blocks_only(algorithm) else length)
        decrypt = rng.random() < 0.5
        return Message(algorithm, data, key=rng.randbytes(16), iv=rng.randbytes(8), decrypt=decrypt)

    def corner_cases(self, algorithm: str, thorough: bool) -> list[Message]:
        """Enough blocks to back a pipeline up, and each carry of the counter."""
        size = 8 * ((90 if thorough else 45) if self.pipelined else 6)
        messages = [replace(self.message(algorithm, size), decrypt=way) for way in (False, True)]
        if algorithm == "hight-ctr":
            for ones in range(0, 65, 1 if thorough else 8):
                counter = (self.rng.getrandbits(64) << 1 << ones | 2**ones - 1) % 2**64
                messages.append(replace(self.message(algorithm, 16), iv=counter.to_bytes(8, "big")))
        return messages

    def settings(self, message: Message) -> dict[str, int]:
        return {
            "mode": list(self.MODES).index(message.algorithm),
            "decrypt": message.decrypt,
            **self.key_settings(number(message.key), 128),
            "iv": number(message.iv),
        }

    def algorithm_of(self, settings: Settings) -> str | None:
        mode = settings["mode"]
        return list(self.MODES)[mode] if self._keeps(mode) else None

    def illegal_settings(self) -> list[dict[str, int]]:
        return [{"mode": m} for m in range(8) if not self._keeps(m)]

    def by_kernel(self, message: Message) -> bytes:
        return _by_kernel(self.simd, message)

    def by_library(self, message: Message) -> bytes:
        iv = None if message.algorithm == "hight-ecb" else message.iv
        cipher = gemel.hight.new(message.key, self.MODES[message.algorithm], iv)
        return (cipher.decrypt if message.decrypt else cipher.encrypt)(message.data)


def simd_primitive(interface: Interface) -> str:
    return "hight"


def steps(interface: Interface, simd: Simd, roles: Collection[str], rng: Random) -> Iterator[Step]:
    key, block = operand(rng, 16), operand(rng, 8)
    decrypt = "decrypt" in roles and rng.random() < 0.5
    trace, subkeys = golden.hight_trace(key, block, decrypt=decrypt), golden.hight_subkeys(key)
    assert trace.result == simd.cipher(key, block, decrypt), DISAGREE
    state, cut = trace.whitened, 1 if decrypt else 7
    for position, traced in enumerate(trace.states):
        index = 31 - position if decrypt else position
        data = {"state": state, "subkeys": subkeys.rounds[4 * index :][:4]}
        mixed = golden.hight_round(31, *data.values(), decrypt=decrypt)  # the last does not rotate
        state = mixed[cut:] + mixed[:cut]
        # The trace's inverse round rotates first, and a design's last.
        assert traced == (mixed if decrypt or position == 31 else state), DISAGREE
        results = {"result": state, "mixed": mixed}
        yield f"HIGHT round {index}", data | {"decrypt": bytes([decrypt])}, results


def operation(interface: Interface, simd: Simd, operands: Values) -> bytes:
    return simd.cipher(operands["key"], operands["block"], interface.decrypts)


def message(interface: Interface, simd: Simd, operands: Values, bits: int) -> bytes:
    mode, key, iv = f"hight-{interface.mode}", operands["key"], operands.get("iv", b"")
    return _by_kernel(
        simd, Message(mode, operands["data"], key=key, iv=iv, decrypt=interface.decrypts)
    )
