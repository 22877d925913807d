"""LSH's compression function (KS X 3262)."""

from collections.abc import Sequence
from dataclasses import dataclass

from gemel_formal.spec.word import Integer, W, pick


@dataclass(frozen=True)
class Lsh:
    width: int
    steps: int
    alpha: tuple[int, int]  # for even and odd steps
    beta: tuple[int, int]
    gamma: Sequence[int]
    first_constants: str
    tau: Sequence[int] = (3, 2, 0, 1, 7, 4, 5, 6, 11, 10, 8, 9, 15, 12, 13, 14)
    sigma: Sequence[int] = (6, 4, 5, 7, 12, 15, 14, 13, 2, 0, 1, 3, 8, 11, 10, 9)

    def constants(self) -> list[list[int]]:
        rows = [[Integer(int(word, 16), self.width) for word in self.first_constants.split()]]
        while len(rows) < self.steps:
            rows.append([word + word.rotl(8) for word in rows[-1]])
        return [[int(word) for word in row] for row in rows]

    def expand(self, older: Sequence[W], newer: Sequence[W]) -> list[W]:
        return [a + b for a, b in zip(newer, pick(older, self.tau))]

    def schedule(self, block: Sequence[W]) -> list[Sequence[W]]:
        messages = [block[:16], block[16:]]
        while len(messages) <= self.steps:
            messages.append(self.expand(*messages[-2:]))
        return messages

    def step(
        self, state: Sequence[W], message: Sequence[W], constants: Sequence[W | int], odd: int
    ) -> list[W]:
        words = [t ^ m for t, m in zip(state, message)]
        for i in range(8):
            x, y = words[i], words[i + 8]
            x = (x + y).rotl(self.alpha[odd]) ^ constants[i]
            y = (x + y).rotl(self.beta[odd])
            words[i], words[i + 8] = x + y, y.rotl(self.gamma[i])
        return pick(words, self.sigma)

    def trace(self, chain: Sequence[W], block: Sequence[W]) -> list[Sequence[W]]:
        """The state after each step, and last the new chaining value."""
        messages = self.schedule(block)
        states = [chain]
        for j, constants in enumerate(self.constants()):
            states.append(self.step(states[-1], messages[j], constants, j % 2))
        return [*states[1:], [t ^ m for t, m in zip(states[-1], messages[-1])]]

    def initial_value(self, digest_bits: int) -> Sequence[Integer]:
        words = [Integer(value, self.width) for value in (self.width, digest_bits, *[0] * 46)]
        return self.trace(words[:16], words[16:])[-1]


LSH = {
    32: Lsh(
        width=32,
        steps=26,
        alpha=(29, 5),
        beta=(1, 17),
        gamma=(0, 8, 16, 24, 24, 16, 8, 0),
        first_constants="917caf90 6c1b10a2 6f352943 cf778243 2ceb7472 29e96ff2 8a9ba428 2eeb2642",
    ),
    64: Lsh(
        width=64,
        steps=28,
        alpha=(23, 7),
        beta=(59, 3),
        gamma=(0, 16, 32, 48, 8, 24, 40, 56),
        first_constants="""97884283c938982a ba1fca93533e2355 c519a2e87aeb1c03 9a0fc95462af17b1
                           fc3dda8ab019a82b 02825d079a895407 79f2d0a7ee06a6f7 d76d15eed9fdf5fe""",
    ),
}
