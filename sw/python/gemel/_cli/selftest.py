"""`gemel selftest`: random messages through every algorithm of a board, and through the library."""

import random
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from .. import new
from .._device import Device
from .._device.link import Link
from .._engine import Library
from .._kat import cipher_output, failure, hash_output
from ..vectorfile import Case, CipherCase, HashCase
from ..vectorfile._cases import NOWHERE
from ..vectorfile._order import leading_bits
from .output import say


def _hash_cases(name: str, rng: random.Random, longest: int) -> Iterator[HashCase]:
    hasher = new(name)
    block_bits, output_bits = 8 * hasher.block_size, 8 * (hasher.digest_size or 200)
    for bits in (0, rng.randrange(1, block_bits), block_bits - 8, block_bits, 8 * longest):
        message = leading_bits(rng.randbytes(bits // 8 + 1), bits, top_first="lsh" in name)
        inputs = (NOWHERE, name, message, bits, output_bits)
        yield HashCase(*inputs, hash_output(Library(), HashCase(*inputs, None)))


def _cipher_cases(name: str, rng: random.Random, longest: int) -> Iterator[CipherCase]:
    for length in (8, 21 if name == "hight-ctr" else 24, longest):
        iv = None if name == "hight-ecb" else rng.randbytes(8)
        inputs = (NOWHERE, name, rng.randbytes(16), iv, rng.randbytes(length))
        ciphertext = cipher_output(Library(), CipherCase(*inputs, None, 8 * length), decrypt=False)
        yield CipherCase(*inputs, ciphertext, 8 * length)


def run(options: Namespace) -> int:
    seed = random.getrandbits(32) if options.seed is None else options.seed
    rng, failures = random.Random(seed), 0
    with closing(Link(options.device, options.baud)) as link:
        device = Device(link)
        say(f"{options.device}: the power-on self-test passed")
        for name in device.algorithms:
            generate = _cipher_cases if name.startswith("hight") else _hash_cases
            cases: list[Case] = [*generate(name, rng, device.chunk_bytes + 8)]
            problems = [found for case in cases if (found := failure(device, case))]
            say(f"{name:12} {f'FAILED: {problems[0]}' if problems else f'{len(cases)} cases OK'}")
            failures += len(problems)
    if failures:
        raise ValueError(f"{failures} cases differ from the library; --seed {seed} repeats them")
    return 0
