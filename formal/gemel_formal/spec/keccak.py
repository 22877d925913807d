"""Keccak-p (FIPS 202). Lane (x, y) is word x + 5y, and the word width picks b."""

from collections.abc import Sequence

from gemel_formal.spec.word import W


def full_rounds(width: int) -> int:
    return 12 + 2 * (width.bit_length() - 1)


def rc(t: int) -> int:
    lfsr = 1
    for _ in range(t % 255):
        lfsr = lfsr << 1 ^ (0x171 if lfsr & 0x80 else 0)
    return lfsr & 1


def round_constant(index: int, width: int) -> int:
    return sum(rc(j + 7 * index) << ((1 << j) - 1) for j in range(width.bit_length()))


def theta(a: Sequence[W]) -> list[W]:
    parity = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
    effect = [parity[x - 1] ^ parity[(x + 1) % 5].rotl(1) for x in range(5)]
    return [lane ^ effect[i % 5] for i, lane in enumerate(a)]


def rho(a: Sequence[W]) -> list[W]:
    a, x, y = list(a), 1, 0
    for t in range(24):
        a[x + 5 * y] = a[x + 5 * y].rotl((t + 1) * (t + 2) // 2)
        x, y = y, (2 * x + 3 * y) % 5
    return a


def pi(a: Sequence[W]) -> list[W]:
    return [a[(x + 3 * y) % 5 + 5 * x] for y in range(5) for x in range(5)]


def chi(a: Sequence[W]) -> list[W]:
    rows = (a[y : y + 5] for y in range(0, 25, 5))
    return [row[x] ^ ((row[(x + 1) % 5] ^ -1) & row[(x + 2) % 5]) for row in rows for x in range(5)]


def round_(a: Sequence[W], constant: W | int) -> list[W]:
    a = chi(pi(rho(theta(a))))
    return [a[0] ^ constant, *a[1:]]


def trace(state: Sequence[W], rounds: int | None = None) -> list[Sequence[W]]:
    """The state after each round. Fewer rounds than Keccak-f's are its last ones."""
    width = state[0].width
    end = full_rounds(width)
    states = [state]
    for index in range(0 if rounds is None else end - rounds, end):
        states.append(round_(states[-1], round_constant(index, width)))
    return states[1:]
