"""HIGHT (ISO/IEC 18033-3). Words are bytes, and index i is byte i in memory, as in KISA's code."""

from collections.abc import Sequence

from gemel_formal.spec.word import W

ROUNDS = 32


def f0(x: W) -> W:
    return x.rotl(1) ^ x.rotl(2) ^ x.rotl(7)


def f1(x: W) -> W:
    return x.rotl(3) ^ x.rotl(4) ^ x.rotl(6)


def key_schedule(key: Sequence[W]) -> tuple[list[W], list[W]]:
    """The 8 whitening keys and the 128 subkeys."""
    subkeys, delta = [], 0x5A
    for n in range(4 * ROUNDS):
        subkeys.append(key[(n - n // 16) % 8 + (n & 8)] + delta)
        delta = delta >> 1 | ((delta ^ delta >> 3) & 1) << 6
    return [*key[12:], *key[:4]], subkeys


def whiten(x: Sequence[W], keys: Sequence[W], undo: bool = False) -> list[W]:
    x = list(x)
    for i in (0, 4):
        x[i] = x[i] - keys[i // 2] if undo else x[i] + keys[i // 2]
        x[i + 2] ^= keys[i // 2 + 1]
    return x


def mix(x: Sequence[W], keys: Sequence[W], undo: bool = False) -> list[W]:
    """A round without its byte rotation."""
    x = list(x)
    for i in (0, 4):
        term = f1(x[i]) ^ keys[i // 2]
        x[i + 1] = x[i + 1] - term if undo else x[i + 1] + term
        x[i + 3] ^= f0(x[i + 2]) + keys[i // 2 + 1]
    return x


def rotate(x: Sequence[W], undo: bool = False) -> list[W]:
    return [*x[1:], x[0]] if undo else [x[7], *x[:7]]


def rounds(x: Sequence[W], subkeys: Sequence[W], decrypt: bool) -> list[Sequence[W]]:
    """The state after each round. The last round does not rotate."""
    states = [x]
    for i in range(ROUNDS):
        r = ROUNDS - 1 - i if decrypt else i
        x = mix(states[-1], subkeys[4 * r : 4 * r + 4], undo=decrypt)
        states.append(rotate(x, undo=decrypt) if i < ROUNDS - 1 else x)
    return states[1:]


def whiten_input(block: Sequence[W], whitening: Sequence[W], decrypt: bool) -> list[W]:
    return whiten(block, whitening[4:] if decrypt else whitening[:4], undo=decrypt)


def whiten_output(x: Sequence[W], whitening: Sequence[W], decrypt: bool) -> list[W]:
    return whiten(x, whitening[:4] if decrypt else whitening[4:], undo=decrypt)


def trace(
    block: Sequence[W], whitening: Sequence[W], subkeys: Sequence[W], decrypt: bool = False
) -> list[Sequence[W]]:
    """The state after the first whitening and after each round, and last the result."""
    first = whiten_input(block, whitening, decrypt)
    states = rounds(first, subkeys, decrypt)
    return [first, *states, whiten_output(states[-1], whitening, decrypt)]
