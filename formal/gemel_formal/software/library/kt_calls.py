"""KT128 and KT256, a call at a time, from contexts that no message of a workable size reaches.

A context stands for the bytes so far, and for the states of the trunk and of the current leaf.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits, from_bytes
from gemel_formal.software.library.kt import STRUCT
from gemel_formal.software.library.session import NULL, Case, Members, Session
from gemel_formal.software.library.sponge import standard
from gemel_formal.spec import hashes
from gemel_formal.spec.hashes import KT_CHUNK_BYTES as CHUNK
from gemel_formal.spec.strings import zeros

SINGLE_NODE, LEAF, FINAL_NODE = 0x07, 0x0B, 0x06
MARKER, TERMINATOR = from_bytes(b"\x03" + bytes(7)), from_bytes(b"\xff\xff")


@dataclass(frozen=True)
class _Node:
    """A sponge whose last `position` bytes are XORed into its state already."""

    s: Session
    security: int
    state: Bits
    position: int

    def _sponge(self, domain: int) -> hashes.Sponge:
        return standard(self.security, domain, rounds=12).specification(self.s)

    def absorbing(self, data: Bits) -> "_Node":
        sponge = self._sponge(LEAF)
        state, rest = sponge.absorb(self.state, zeros(8 * self.position) + data)
        return replace(self, state=sponge.add(state, rest), position=len(rest) // 8)

    def output(self, domain: int) -> Bits:
        sponge = self._sponge(domain)
        return sponge.squeeze(sponge.end(self.state, zeros(8 * self.position)), 2 * self.security)


@dataclass(frozen=True)
class _Tree:
    length: int
    trunk: _Node
    leaf: _Node

    def members(self) -> Members:
        return {
            "length": self.length,
            "trunk_state": self.trunk.state,
            "trunk_position": self.trunk.position,
            "leaf_state": self.leaf.state,
            "leaf_position": self.leaf.position,
        }

    def _with_leaf_ended(self) -> "_Tree":
        empty = replace(self.leaf, state=zeros(1600), position=0)
        return _Tree(self.length, self.trunk.absorbing(self.leaf.output(LEAF)), empty)

    def absorbing(self, data: Bits) -> "_Tree":
        tree = self
        while data:
            room = 8 * (CHUNK - tree.length % CHUNK)
            part, data, length = data[:room], data[room:], tree.length + len(data[:room]) // 8
            if tree.length < CHUNK:
                tree = _Tree(length, tree.trunk.absorbing(part), tree.leaf)
                continue
            trunk = tree.trunk.absorbing(MARKER) if tree.length == CHUNK else tree.trunk
            tree = _Tree(length, trunk, tree.leaf.absorbing(part))
            tree = tree if length % CHUNK else tree._with_leaf_ended()
        return tree

    def output(self) -> Bits:
        """With no customization string."""
        tree = self.absorbing(hashes.length_encode(0))
        if tree.length <= CHUNK:
            return tree.trunk.output(SINGLE_NODE)
        tree = tree._with_leaf_ended() if tree.length % CHUNK else tree
        ending = hashes.length_encode((tree.length - 1) // CHUNK) + TERMINATOR
        return tree.trunk.absorbing(ending).output(FINAL_NODE)


def _start(s: Session, address: int, security: int) -> None:
    s.call("gemel_kt_init", address, security, NULL)


def _any_tree(s: Session, security: int, length: int) -> _Tree:
    """The positions follow from the length."""
    rate, leaves = 200 - security // 4, max(length // CHUNK - 1, 0)
    in_trunk = min(length, CHUNK) + len(MARKER) // 8 * (length > CHUNK) + leaves * security // 4
    in_leaf = length % CHUNK if length > CHUNK else 0
    trunk = _Node(s, security, s.secret("trunk", 200) if length else zeros(1600), in_trunk % rate)
    leaf = _Node(s, security, s.secret("leaf", 200) if in_leaf else zeros(1600), in_leaf % rate)
    return _Tree(length, trunk, leaf)


def update(s: Session, security: int, done: int, length: int) -> None:
    """And then the end of the message."""
    tree, context = _any_tree(s, security, done), s.context(STRUCT, _start, security)
    address, data = context.holding(tree.members()), s.secret("data", length)
    s.call("gemel_kt_update", address, s.buffer(data), length)
    context.expect(address, (tree := tree.absorbing(data)).members())
    s.call("gemel_kt_final", address, output := s.output(security // 4), security // 4)
    s.expect_at(output, tree.output())


def cases(widest: int) -> Iterator[Case]:
    for security in (128, 256):
        rate = 200 - security // 4
        # From every position in a block: of the first chunk, of a leaf, and just before their ends.
        for position in range(rate):
            for done in (position, CHUNK + position):
                yield from ((update, security, done, n) for n in (1, rate + 1 - position))
            for done in (CHUNK - position, 3 * CHUNK - position):
                yield from ((update, security, done, n) for n in (position, position + 2))
        # Every lane in use and one leaf more, from every position that leaves bring the trunk to.
        yield from (
            (update, security, n * CHUNK, (widest + 1) * CHUNK) for n in range(1, rate // 8 + 2)
        )
        for done in (0, CHUNK):  # the first chunk, and a last one that is cut, each take a lane
            yield from ((update, security, done, n * CHUNK + 400) for n in (widest - 1, widest))
        # Just short of where the count of bytes, or of leaves, needs another byte or word.
        for edge in (2**32, *(CHUNK * (256**digits + 1) for digits in range(1, 7))):
            yield from ((update, security, edge - 2, length) for length in bounds.edges(2))
        yield (update, security, 2**32 - CHUNK - 5, (widest + 1) * CHUNK)
        yield (update, security, 2**64 - (widest + 2) * CHUNK, (widest + 2) * CHUNK - 2)
