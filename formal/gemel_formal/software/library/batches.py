"""The _many calls: whatever lane takes a message, its digest is that of the message alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits, join
from gemel_formal.software.kernels.table import Kernel
from gemel_formal.software.library import lsh, sponge
from gemel_formal.software.library.session import Case, Session
from gemel_formal.software.library.sponge import SHA3_256, SHAKE128

Hash = lsh.Variant | sponge.Function

WIDE: list[Hash] = [(32, 256), (64, 509), SHA3_256, SHAKE128]
# A suffix of 8 bits can need a block of its own.
LONG_SUFFIX = sponge.Function(1600, 16, 12, 0x80, 260)
MOST_LANES = 16


def _block_bytes(hash_: Hash) -> int:
    return hash_.rate if isinstance(hash_, sponge.Function) else 4 * hash_[0]


def many(s: Session, hash_: Hash, backend: str, lengths: Sequence[int]) -> None:
    messages = [s.secret(f"message {i}", length) for i, length in enumerate(lengths)]
    inputs = (s.array(map(s.buffer, messages)), s.array(lengths), len(lengths))
    digests: Bits
    if isinstance(hash_, sponge.Function):
        bits = hash_.digest_bits or 8 * (hash_.rate + 1)
        digests = join(hash_.specification(s).digest(message, bits) for message in messages)
        output, size = s.output(len(digests) // 8), (bits + 7) // 8
        s.call("gemel_sponge_many", hash_.parameters(s), *inputs, output, size, s.name(backend))
    else:
        digests = join(map(lsh.specification(s, hash_).digest, messages))
        output = s.output(len(digests) // 8)
        s.call("gemel_lsh_many", *hash_, *inputs, output, s.name(backend))
    s.expect_at(output, digests)


def _mixed(block: int, count: int) -> list[int]:
    """Lengths at which lanes end at different times."""
    choices = [*bounds.edges(block), 3 * block + 5]
    return [choices[(count + 4 * i) % len(choices)] for i in range(count)]


def _primitive(hash_: Hash) -> str:
    return f"KECCAK{hash_.width}" if isinstance(hash_, sponge.Function) else f"LSH{8 * hash_[0]}"


def cases(backends: Iterable[str], kernels: Sequence[Kernel], exhaustive: bool) -> Iterator[Case]:
    for hash_ in WIDE:
        block = _block_bytes(hash_)
        counts = range(2 * MOST_LANES + 2) if exhaustive else (0, 1, 2, 5, 9, MOST_LANES + 3)
        yield from ((many, hash_, "", _mixed(block, count)) for count in counts)
        yield from ((many, hash_, backend, _mixed(block, 10)) for backend in backends)
        own = (kernel.name for kernel in kernels if kernel.primitive == _primitive(hash_))
        yield from ((many, hash_, name, (block + 1, 0, block - 1)) for name in own)
        # Every lane has several blocks left when the first one stops.
        yield (many, hash_, "", [(2 + i % 3) * block + i for i in range(MOST_LANES)])
        if exhaustive:
            yield (many, hash_, "", range(block + 1))
    # Equally long messages take a path of their own, up to the first that differs.
    yield from ((many, LONG_SUFFIX, "", [length] * 3) for length in bounds.lengths(16))
    yield (many, SHA3_256, "", [64] * 11)
    yield (many, SHAKE128, "", [175] * 9 + [3])
    for function in (LONG_SUFFIX, *sponge.UNUSUAL):
        yield (many, function, "", range(function.rate + 2))
    if exhaustive:
        # Every schedule of five messages of up to two whole blocks, on a kernel with four lanes.
        yield from ((many, LONG_SUFFIX, "", lengths) for lengths in product((0, 16, 32), repeat=5))
