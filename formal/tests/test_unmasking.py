"""Cancelling masks never changes a value."""

from random import Random

import pytest

from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.logic.circuit import INPUT
from gemel_formal.engine.logic.unmasking import Unmasker


def truth_tables(logic, bits):
    inputs = [node for node, gate in enumerate(logic.nodes) if node and gate[0] == INPUT]
    rows = range(1 << len(inputs))
    patterns = {node: sum((row >> i & 1) << row for row in rows) for i, node in enumerate(inputs)}
    values = logic.simulate(patterns, ones := (1 << len(rows)) - 1)
    return [values[bit >> 1] ^ ones * (bit & 1) for bit in bits]


@pytest.mark.parametrize("shares", [2, 3])
@pytest.mark.parametrize("is_faulty", [False, True])
def test_random_masked_circuits(shares, is_faulty):
    for seed in range(40):
        rng, logic = Random(seed), Logic()
        data = logic.inputs(3)
        unmasker, values = Unmasker(logic, shares), []
        for bit in data:
            masks = logic.inputs(shares - 1)
            values.append([logic.parity([bit, *masks]), *masks])
        for _ in range(8):
            a, b, c = (rng.choice(values) for _ in range(3))
            new = [logic.xor(z, logic.parity(logic.and_(x, y) for y in b)) for x, z in zip(a, c)]
            new[rng.randrange(shares)] ^= rng.getrandbits(1)
            if is_faulty and rng.random() < 0.3:
                new[0] = logic.and_(new[0], b[1])
            values[rng.randrange(3)] = new
            unmasker.note(bit for value in values for bit in value)
        combined = tuple(map(logic.parity, values))
        plain = unmasker.unmasked(combined)
        assert truth_tables(logic, plain) == truth_tables(logic, combined)


def test_masks_leave_a_long_chain_of_products():
    logic = Logic()
    data = logic.inputs(5)
    unmasker = Unmasker(logic, 2)
    b = logic.inputs(5)
    a = logic.bit_xor(data, b)

    def chi(own, other, random):
        products = (logic.and_(own[i - 1], logic.xor(own[i - 2], other[i - 2])) for i in range(5))
        return logic.bit_xor(logic.bit_xor(own, tuple(products)), random)

    for _ in range(30):
        random = logic.inputs(5)
        a, b = chi(a, b, random), chi(b, a, random)
        unmasker.note(a + b)
    cone = logic.cone(unmasker.unmasked(logic.bit_xor(a, b)))
    assert {2 * node for node in cone if logic.nodes[node][0] == INPUT} == set(data)
