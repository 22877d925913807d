"""The calls that every algorithm shares."""

from collections.abc import Iterator

from gemel_formal.engine.logic.bits import constant
from gemel_formal.software.library.session import Case, Session
from gemel_formal.spec.strings import zeros

CONTEXTS = ("lsh", "lsh_hmac", "sponge", "sponge_many", "kt", "sha3_hmac", "hight", "hight_cmac")


def context_size(s: Session, struct: str) -> None:
    """Bindings allocate by it, so memory safety rests on it."""
    _, size = s.layout(struct)
    s.expect(s.machine.call(f"{struct}_size"), constant(size, s.machine.pointer_width))


def wipe(s: Session, length: int) -> None:
    address = s.buffer(s.secret("key", length), writable=True)
    s.machine.call("gemel_wipe", address, length)
    s.expect_at(address, zeros(8 * length))


def cases() -> Iterator[Case]:
    yield from ((context_size, f"gemel_{name}_ctx") for name in CONTEXTS)
    yield from ((wipe, length) for length in range(258))
