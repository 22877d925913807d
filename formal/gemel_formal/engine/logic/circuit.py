"""A graph of AND and XOR gates in which equal structure has equal identity.

A bit is an int: a node number, with a complement flag below it and a lane tag above it. 0 and 1
are the constants. Lane k's bits reuse lane 1's nodes and mean "this function, of lane k's
inputs", so 512 lanes that compute alike cost one circuit. Tag 0 marks what the lanes share, such
as a key. A gate between two lanes is tagged MIXED, and no proof accepts such a bit as a result.
"""

from collections.abc import Iterable, Mapping
from functools import reduce

LANE = 1 << 28
NODE_MASK = LANE - 1
MIXED = 0xFFFF * LANE

INPUT, AND, XOR = range(3)
MAX_OPENED = 8


def node_of(bit: int) -> int:
    return (bit & NODE_MASK) >> 1


def lane_of(bit: int) -> int:
    return bit // LANE


def in_lane(bit: int, lane: int) -> int:
    """The same function of another lane's inputs. `bit` must not be MIXED."""
    return bit if bit < LANE else bit & NODE_MASK | lane * LANE


class Circuit:
    def __init__(self) -> None:
        # Operands come before their gate, so node order is evaluation order. Node 0 is "false".
        self.nodes: list[tuple[int, int, int]] = [(INPUT, 0, 0)]
        self._known: dict[tuple[int, int, int], int] = {}

    def inputs(self, count: int, tag: int = 0) -> tuple[int, ...]:
        first = len(self.nodes)
        self.nodes += [(INPUT, 0, 0)] * count
        return tuple(tag | node << 1 for node in range(first, first + count))

    def xor(self, a: int, b: int) -> int:
        if a < 2 or b < 2 or a ^ b < 2:
            return a ^ b
        return self._gate(XOR, a & ~1, b & ~1) ^ ((a ^ b) & 1)

    def and_(self, a: int, b: int) -> int:
        if a < 2 or b < 2:
            return a * b
        if a ^ b < 2:
            return a if a == b else 0
        return self._gate(AND, a, b)

    def or_(self, a: int, b: int) -> int:
        return self.and_(a ^ 1, b ^ 1) ^ 1

    def mux(self, select: int, if_set: int, if_clear: int) -> int:
        if select < 2:
            return if_set if select else if_clear
        return self.xor(if_clear, self.and_(select, self.xor(if_set, if_clear)))

    def gate(self, kind: int, a: int, b: int) -> int:
        return self.xor(a, b) if kind == XOR else self.and_(a, b)

    def _gate(self, kind: int, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        tag = b & ~NODE_MASK
        if tag == MIXED or LANE <= a < tag:
            return self._intern((kind, a, b), MIXED)
        if tag <= LANE:
            return self._intern((kind, a, b), tag)
        offset = tag - LANE
        bit = self._intern((kind, a if a < LANE else a - offset, b - offset), LANE)
        return bit if bit < LANE else bit + offset

    def _intern(self, gate: tuple[int, int, int], tag: int) -> int:
        bit = self._known.get(gate)
        if bit is None:
            bit = self._cancelled(gate, tag) if gate[0] == XOR else None
            if bit is None and gate[0] == XOR and tag == MIXED:
                bit = self._unmixed(gate[1:])
            if bit is None:
                bit = tag | len(self.nodes) << 1
                self.nodes.append(gate)
            self._known[gate] = bit
        return bit

    def _cancelled(self, gate: tuple[int, int, int], tag: int) -> int | None:
        """(x ^ y) ^ y is x, which lets a masked swap move bits between lanes and mix none."""
        for outer, other in (gate[1:], gate[:0:-1]):
            kind, x, y = self.nodes[node_of(outer)]
            # Only with the gate's own tag are `outer`'s operands named as `other` is.
            if kind == XOR and other in (x, y) and outer & ~NODE_MASK == tag:
                return x if other == y else y
        return None

    def _unmixed(self, operands: Iterable[int]) -> int | None:
        """The XOR of the operands as one lane's bit, if every other lane's terms cancel."""
        terms: dict[int, set[int]] = {}
        pending = list(operands)
        for seen, bit in enumerate(pending):
            if seen > 8 * MAX_OPENED:
                return None
            kind, a, b = self.nodes[node_of(bit)]
            if bit >= MIXED and kind == XOR:
                pending += (a, b)
            else:
                terms.setdefault(lane_of(bit), set()).symmetric_difference_update((bit,))
        left = terms.pop(0, set())
        for bits in terms.values():
            left ^= self._without_lane(bits)
        lanes = {lane_of(bit) for bit in left} - {0}
        if len(lanes) > 1 or lane_of(MIXED) in lanes:
            return None
        return reduce(self.xor, sorted(left), 0)

    def _without_lane(self, terms: set[int]) -> set[int]:
        """One lane's terms as shared ones with the same XOR, if that is plain; else as they are."""
        bits = set(terms)
        for _ in range(MAX_OPENED):
            newest = max(bits, default=0)  # it must cancel, or else be opened up
            if newest < LANE:
                return bits
            kind, a, b = self.nodes[node_of(newest)]
            if kind != XOR or newest >= MIXED:
                break
            bits ^= {newest, in_lane(a, lane_of(newest)), in_lane(b, lane_of(newest))}
        return terms

    def cone(self, bits: Iterable[int]) -> list[int]:
        """The nodes that the bits depend on, in evaluation order."""
        needed = bytearray(len(self.nodes))
        for bit in bits:
            needed[node_of(bit)] = 1
        for node in range(len(needed) - 1, 0, -1):
            if needed[node]:
                _, a, b = self.nodes[node]
                needed[(a & NODE_MASK) >> 1] = needed[(b & NODE_MASK) >> 1] = 1
        return [node for node, flag in enumerate(needed) if flag and node]

    def simulate(
        self, patterns: Mapping[int, int], ones: int, values: list[int] | None = None
    ) -> list[int]:
        """Evaluate every node on many inputs at once, one in each bit of `ones`.

        Given the `values` of an earlier call, this adds those of the nodes that are newer.
        """
        values = [] if values is None else values
        known = len(values)
        values += [0] * (len(self.nodes) - known)
        for node, (kind, a, b) in enumerate(self.nodes[known:], known):
            if kind == INPUT:
                values[node] = patterns.get(node, 0)
                continue
            x, y = values[(a & NODE_MASK) >> 1], values[(b & NODE_MASK) >> 1]
            if kind == XOR:
                values[node] = x ^ y
            else:
                values[node] = (x ^ ones if a & 1 else x) & (y ^ ones if b & 1 else y)
        return values
