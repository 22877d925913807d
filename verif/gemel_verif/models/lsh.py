"""LSH behind the stream ports."""

from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from itertools import pairwise, zip_longest
from random import Random
from typing import ClassVar

from gemel import golden
from gemel_base.designs.interfaces import Interface
from gemel_verif.models.core import HashCore, Settings
from gemel_verif.models.message import Message, Step, Values, blocks, operand, xor
from gemel_verif.models.simd import DISAGREE, Simd


def _blocks(w: int, message: Message) -> list[bytes]:
    size, padded = 4 * w, message.data
    if not message.save:
        bits = 8 * len(padded) - message.unused_bits
        total = bits // (8 * size) * size + size
        value = int.from_bytes(padded, "big") >> message.unused_bits << 1 | 1
        padded = (value << 8 * total - bits - 1).to_bytes(total, "big")
    return list(blocks(padded, size))


def _first_cv(w: int, message: Message) -> bytes:
    return message.restore or golden.lsh_iv(w, int(message.algorithm[8:]))


def _answer(w: int, message: Message, cv: bytes) -> bytes:
    return cv if message.save else xor(cv[: int(message.algorithm[8:]) // 8], cv[w:])


def _by_kernel(simd: Simd, w: int, message: Message) -> bytes:
    return _answer(w, message, reduce(simd.compress, _blocks(w, message), _first_cv(w, message)))


class Model(HashCore):
    VECTOR_FOLDERS = ("lsh",)
    # From KS X 3262's reference code.
    PUBLISHED: ClassVar = {
        Message("lsh-256-256", b""): (
            "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"
        )
    }

    def __init__(self, parameters: Mapping[str, int], rng: Random) -> None:
        self.w = parameters["WORD_WIDTH"]
        self.state_bytes = 2 * self.w
        super().__init__(parameters, rng)

    def primitive(self) -> str:
        return f"lsh{8 * self.w}"

    def supported(self) -> list[str]:
        return [f"lsh-{8 * self.w}-{bits}" for bits in (512, 384, 256, 224) if bits <= 8 * self.w]

    def block_bytes(self, algorithm: str) -> int:
        return 4 * self.w

    def settings(self, message: Message) -> dict[str, int]:
        return {**super().settings(message), "output_bits": int(message.algorithm[8:])}

    def algorithm_of(self, settings: Settings) -> str | None:
        name = f"lsh-{8 * self.w}-{settings['output_bits']}"
        return name if name in self.supported() else None

    def illegal_settings(self) -> list[dict[str, int]]:
        legal = {int(name[8:]) for name in self.supported()}
        near = {bits ^ 1 << place for bits in legal for place in range(10)}
        return [{"output_bits": bits} for bits in sorted((near | {384, 512}) - legal)]

    def by_kernel(self, message: Message) -> bytes:
        return _by_kernel(self.simd, self.w, message)

    def side_by_side(self, messages: list[Message]) -> list[bytes]:
        """Message i stays in the kernel's lane i, and each call takes a block of every one."""
        w, cvs = self.w, [_first_cv(self.w, message) for message in messages]
        for row in zip_longest(*(_blocks(w, message) for message in messages)):
            results = self.simd.compress_lanes(cvs, [block or bytes(4 * w) for block in row])
            cvs = [new if block else old for old, new, block in zip(cvs, results, row)]
        return [_answer(w, message, cv) for message, cv in zip(messages, cvs)]


def simd_primitive(interface: Interface) -> str:
    return f"lsh{8 * interface.word_bits}"


def steps(interface: Interface, simd: Simd, roles: Collection[str], rng: Random) -> Iterator[Step]:
    w = interface.word_bits
    cv, block = operand(rng, 2 * w), operand(rng, 4 * w)
    trace = golden.lsh_trace(cv, block)
    assert xor(trace.states[-1], trace.messages[-1]) == simd.compress(cv, block), DISAGREE
    for j, (state, result) in enumerate(pairwise([cv, *trace.states])):
        data = {
            "state": state,
            "message": trace.messages[j],
            "constants": golden.lsh_constants(w, j),
        }
        yield (
            f"LSH step {j}",
            data | {"odd": bytes([j % 2]), "index": bytes([j])},
            {"result": result},
        )


def operation(interface: Interface, simd: Simd, operands: Values) -> bytes:
    return simd.compress(operands["chain"], operands["block"])


def message(interface: Interface, simd: Simd, operands: Values, bits: int) -> bytes:
    return _by_kernel(simd, interface.word_bits, Message(interface.name, operands["data"]))
