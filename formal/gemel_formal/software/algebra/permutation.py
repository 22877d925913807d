"""LSH with its words permuted by P: the derived tables, and the identities that justify them.

A kernel holds word P[i] in position i. Where P changes from step to step, `before` is the P of
this step and `after` that of the next.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_formal.software.algebra import identity
from gemel_formal.spec.lsh import Lsh
from gemel_formal.spec.word import W, pick

Table = tuple[int, ...]
Sides = tuple[list[W], list[W]]


def parse_numbers(name: str, text: str, counts: Sequence[int]) -> Table:
    fields = re.findall(r"[^\s,]+", text.strip().strip("()[]{}"))
    for field in fields:
        if not re.fullmatch(r"[0-9]{1,4}", field):
            raise UsageError(f"{name} holds {field!r}, which is not a number from 0 to 9999")
    if len(fields) not in counts:
        raise UsageError(f"{name} needs {' or '.join(map(str, counts))} numbers, not {len(fields)}")
    return tuple(map(int, fields))


def parse_permutation(text: str) -> Table:
    p = parse_numbers("P", text, (8, 16))
    if missing := sorted(set(range(len(p))) - set(p)):
        raise UsageError(f"P is not a permutation of 0 to {len(p) - 1}: it lacks {missing[0]}")
    if len(p) == 8:
        return (*p, *(word + 8 for word in p))
    for i in range(8):
        if p[i + 8] != p[i] + 8:
            raise UsageError(
                f"P splits a Mix pair: P[{i}] = {p[i]} and P[{i + 8}] = {p[i + 8]}, "
                f"but P[{i + 8}] must be P[{i}] + 8"
            )
    return p


def inverse(p: Table) -> Table:
    return tuple(p.index(word) for word in range(len(p)))


def conjugate(table: Sequence[int], before: Table, after: Table) -> Table:
    return tuple(pick(inverse(before), pick(table, after)))


@dataclass(frozen=True)
class Permuted:
    """One step of LSH under P, with the tables that a kernel would use."""

    lsh: Lsh
    earlier: Table
    before: Table
    after: Table
    sigma: Table
    tau: Table
    gamma: Table

    @classmethod
    def derive(cls, lsh: Lsh, phases: Sequence[Table], phase: int = 0) -> "Permuted":
        earlier, before, after = (phases[(phase + i) % len(phases)] for i in (-1, 0, 1))
        sigma, tau = conjugate(lsh.sigma, before, after), conjugate(lsh.tau, earlier, after)
        return cls(lsh, earlier, before, after, sigma, tau, tuple(pick(lsh.gamma, before[:8])))

    @property
    def primed(self) -> Lsh:
        return replace(self.lsh, sigma=self.sigma, tau=self.tau, gamma=self.gamma)

    def steps(self, state: list[W], message: list[W], constants: list[W]) -> Sides[W]:
        """An even and an odd step, for any step constants."""
        permuted = (
            pick(state, self.before),
            pick(message, self.before),
            pick(constants, self.before[:8]),
        )
        plain: list[W] = []
        round_trip: list[W] = []
        for odd in (0, 1):
            plain += self.lsh.step(state, message, constants, odd)
            round_trip += pick(self.primed.step(*permuted, odd), inverse(self.after))
        return plain, round_trip

    def expansion(self, older: list[W], newer: list[W]) -> Sides[W]:
        # With one P throughout, this reordering of the newer words is the identity.
        reordered = pick(pick(newer, self.before), conjugate(range(16), self.before, self.after))
        expanded = self.primed.expand(pick(older, self.earlier), reordered)
        return self.lsh.expand(older, newer), pick(expanded, inverse(self.after))

    def round_trip(self, state: list[W]) -> Sides[W]:
        return state, pick(pick(state, self.before), inverse(self.before))

    def prove_steps(self, folder: Path) -> str:
        inputs = {"state": 16, "message": 16, "constants": 8}
        return identity.prove(inputs, self.lsh.width, self.steps, folder)

    def prove_expansion(self, folder: Path) -> str:
        return identity.prove({"older": 16, "newer": 16}, self.lsh.width, self.expansion, folder)

    def prove_round_trip(self, folder: Path) -> str:
        return identity.prove({"state": 16}, self.lsh.width, self.round_trip, folder)


PROPERTIES = {
    "P^-1 . Step' . P = Step, even and odd": Permuted.prove_steps,
    "P^-1 . Expand' . P = Expand": Permuted.prove_expansion,
    "P^-1 . P = id": Permuted.prove_round_trip,
}
