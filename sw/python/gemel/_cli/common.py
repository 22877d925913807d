"""Flags that several subcommands read alike."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from .._engine import Engine, Library
from .._kernels import chosen_kernel
from .._names import HashName


@contextmanager
def open_engine(options: Namespace) -> Iterator[Engine]:
    if options.device is None:
        chosen_kernel("hight", backend=options.backend)  # refuses a bad name before any work
        yield Library(options.backend)
        return

    from .._device import Device
    from .._device.link import Link

    with closing(Link(options.device, options.baud)) as link:
        yield Device(link)


def digest_size(algorithm: HashName, length_bits: int | None) -> int:
    """In bytes, given what --length says."""
    if algorithm.digest_bits:
        if length_bits not in (None, algorithm.digest_bits):
            raise ValueError(f"--length is for an XOF; {algorithm.name} has a fixed length")
        return (algorithm.digest_bits + 7) // 8
    if length_bits and length_bits % 8:
        raise ValueError("--length is in bits, and must be a multiple of 8")
    return (length_bits or 2 * algorithm.size) // 8
