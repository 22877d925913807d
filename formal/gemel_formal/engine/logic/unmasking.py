"""Cancels the masks in the XOR of some shares, by algebra alone.

A bit is written as a polynomial over GF(2). Its atoms are the masks, and the largest parts that
depend on no mask. If no mask is left in it, the bit equals a plain function of those parts. That
would grow without bound from round to round. So where the masks of some registers cancel, all but
one of them become atoms too, and that one is their sum and a plain value.

Every step is an identity, and the circuit is never changed. A poor choice only leaves masks in.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import xor

from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.logic.circuit import INPUT, XOR

Polynomial = frozenset[frozenset[int]]  # a sum of products of nodes

_ZERO: Polynomial = frozenset()
_ONE: Polynomial = frozenset([frozenset()])
_MOST_TERMS = 4096  # a larger polynomial becomes an atom


def _atom(node: int) -> Polynomial:
    return frozenset([frozenset([node])])


def _product(first: Polynomial, second: Polynomial) -> Polynomial:
    terms: set[frozenset[int]] = set()
    for a in first:
        for b in second:
            if (term := a | b) in terms:
                terms.remove(term)
            else:
                terms.add(term)
    return frozenset(terms)


def _dependent(parts: Mapping[int, Polynomial]) -> Iterator[list[int]]:
    """Sets of nodes whose parts add up to zero. The last of each is in no other set."""
    nodes, columns, pivots = list(parts), dict[frozenset[int], int](), dict[int, tuple[int, int]]()
    for index, node in enumerate(nodes):
        row = sum(1 << columns.setdefault(term, len(columns)) for term in parts[node])
        members = 1 << index
        while pivot := pivots.get(row.bit_length()):
            row, members = row ^ pivot[0], members ^ pivot[1]
        if row:
            pivots[row.bit_length()] = row, members
        else:
            yield [nodes[i] for i, digit in enumerate(f"{members:b}"[::-1]) if digit == "1"]


class Unmasker:
    def __init__(self, logic: Logic, shares: int) -> None:
        """Every input that the logic gains from now on counts as a mask."""
        self._logic, self._shares = logic, shares
        self._is_masked = bytearray(len(logic.nodes))
        self._masks: set[int] = set()  # the atoms that are, or depend on, one
        self._cuts: dict[int, Polynomial] = {}
        self._known: dict[int, Polynomial] = {}
        self._held: set[int] = set()

    def _catch_up(self) -> None:
        is_masked = self._is_masked
        for kind, a, b in self._logic.nodes[len(is_masked) :]:
            is_masked.append(kind == INPUT or is_masked[a >> 1] or is_masked[b >> 1])

    def _as_mask(self, node: int) -> Polynomial:
        self._masks.add(node)
        return self._cuts.setdefault(node, _atom(node))

    def _polynomial(self, top: int) -> Polynomial:
        nodes, known, pending = self._logic.nodes, self._known, [top]
        while pending:
            kind, a, b = nodes[node := pending[-1]]
            if node in self._cuts:
                known[node] = self._cuts[node]
            elif not self._is_masked[node]:
                known[node] = _atom(node)
            elif kind == INPUT:
                known[node] = self._as_mask(node)
            elif missing := [each for each in (a >> 1, b >> 1) if each not in known]:
                pending += missing
                continue
            else:
                x, y = known[a >> 1], known[b >> 1]
                x, y = x ^ _ONE if a & 1 else x, y ^ _ONE if b & 1 else y
                if (len(x) + len(y) if kind == XOR else len(x) * len(y)) > _MOST_TERMS:
                    known[node] = self._as_mask(node)
                else:
                    known[node] = x ^ y if kind == XOR else _product(x, y)
            pending.pop()
        return known[top]

    def _masked_part(self, node: int) -> Polynomial:
        masks = self._masks
        return frozenset([term for term in self._polynomial(node) if not masks.isdisjoint(term)])

    def _plain(self, terms: Polynomial) -> int:
        logic = self._logic
        products = ([2 * node for node in term] for term in sorted(map(sorted, terms)))
        return logic.parity(reduce(logic.and_, factors, 1) for factors in products)

    def _as_one_term(self, terms: Polynomial) -> Polynomial:
        bit = self._plain(terms)
        return (_atom(bit >> 1) if bit > 1 else _ZERO) ^ (_ONE if bit & 1 else _ZERO)

    def _groups(self, parts: Mapping[int, Polynomial]) -> Iterator[Sequence[int]]:
        firsts: dict[Polynomial, int] = {}
        alone = dict(parts)
        for node, part in parts.items():
            if (first := firsts.setdefault(part, node)) != node:
                alone.pop(first, None)
                del alone[node]
                yield first, node
        if self._shares > 2:
            yield from _dependent(alone)

    def note(self, registers: Iterable[int]) -> None:
        """After each clock edge."""
        self._catch_up()
        held = dict.fromkeys(bit >> 1 for bit in registers)
        new = [
            n for n in held if self._is_masked[n] and n not in self._held and n not in self._cuts
        ]
        self._held = set(held)
        parts = {node: self._masked_part(node) for node in new}
        plain = {node: self._known[node] ^ part for node, part in parts.items()}
        cuts = {n: self._as_one_term(plain[n]) ^ parts.pop(n) for n in new if len(parts[n]) < 2}
        for group in self._groups(parts):
            value = self._as_one_term(reduce(xor, [plain[node] for node in group]))
            cuts[group[-1]] = reduce(xor, map(self._as_mask, group[:-1]), value)
        if cuts:
            self._cuts |= cuts
            self._known = {}

    def unmasked(self, bits: Bits) -> Bits:
        """The same values. A bit whose masks do not cancel stays as it is."""
        self._catch_up()
        return tuple(
            self._plain(self._known[bit >> 1]) ^ bit & 1
            if self._is_masked[bit >> 1] and not self._masked_part(bit >> 1)
            else bit
            for bit in bits
        )
