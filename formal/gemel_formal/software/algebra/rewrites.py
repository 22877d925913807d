"""The other identities: each function returns the two sides of one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from gemel_formal.software.algebra.identity import gather
from gemel_formal.spec import hight, keccak
from gemel_formal.spec.lsh import Lsh
from gemel_formal.spec.word import W, pick

Sides = tuple[Sequence[Any], Sequence[Any]]


def gamma_as_byte_shuffle(lsh: Lsh, y: list[W]) -> Sides:
    size = lsh.width // 8
    shuffled = []
    for i, amount in enumerate(lsh.gamma):
        sources = (size * i + (byte - amount // 8) % size for byte in range(size))
        shuffled.append(gather(y, [8 * source + bit for source in sources for bit in range(8)]))
    return [word.rotl(amount) for word, amount in zip(y, lsh.gamma)], shuffled


def gamma_as_shift_and_insert(left: int, right: int, y: list[W]) -> Sides:
    """NEON's `shl #left` and then `sri #right`, as a rotation by `left`."""
    width = y[0].width
    shifted = [None] * left + list(range(width - left))
    return [y[0].rotl(left)], [gather(y, [*range(right, width), *shifted[width - right :]])]


def tau_as_pshufd(lsh: Lsh, controls: Sequence[int], older: list[W], newer: list[W]) -> Sides:
    """The expansion with one SSE shuffle control for each group of four words."""
    tau = [
        4 * group + (control >> 2 * i & 3)
        for group, control in enumerate(controls)
        for i in range(4)
    ]
    return lsh.expand(older, newer), [word + older[source] for word, source in zip(newer, tau)]


@dataclass(frozen=True)
class Interleaved:
    """A 64-bit lane as its even and its odd bits, so that a rotation is two 32-bit ones."""

    even: Any
    odd: Any
    width: int = 64
    # A planted bug leaves this out.
    carry: int = 1

    def _pair(self, even: Any, odd: Any) -> Interleaved:
        return Interleaved(even, odd, carry=self.carry)

    def __xor__(self, other: Interleaved | int) -> Interleaved:
        if isinstance(other, int):
            even, odd = (
                sum((other >> 2 * i + half & 1) << i for i in range(32)) for half in (0, 1)
            )
            return self._pair(self.even ^ even, self.odd ^ odd)
        return self._pair(self.even ^ other.even, self.odd ^ other.odd)

    def __and__(self, other: Interleaved | int) -> Interleaved:
        assert isinstance(other, Interleaved)
        return self._pair(self.even & other.even, self.odd & other.odd)

    def __add__(self, other: Interleaved | int) -> NoReturn:
        raise TypeError("Keccak does not add")

    __sub__ = __add__

    def rotl(self, amount: int) -> Interleaved:
        half = amount // 2
        if amount % 2:
            return self._pair(self.odd.rotl(half + self.carry), self.even.rotl(half))
        return self._pair(self.even.rotl(half), self.odd.rotl(half))


def interleaved_round(carry: int, state: list[W], constant: list[W]) -> Sides:
    *lanes, iota = (
        Interleaved(gather([w], range(0, 64, 2)), gather([w], range(1, 64, 2)), carry=carry)
        for w in (*state, *constant)
    )
    merge = [i // 2 + 32 * (i % 2) for i in range(64)]
    result = [gather([lane.even, lane.odd], merge) for lane in keccak.round_(lanes, iota)]
    return keccak.round_(state, constant[0]), result


def hight_round_trip(order: Sequence[int], block: list[W], key: list[W]) -> Sides:
    """Decryption takes the subkeys in the given order."""
    whitening, subkeys = hight.key_schedule(key)
    ciphertext = hight.trace(block, whitening, subkeys)[-1]
    return block, hight.trace(ciphertext, whitening, pick(subkeys, order), decrypt=True)[-1]
