"""The decision core against truth tables, on random circuits of a few inputs.

A table is worked out with plain integers beside each circuit, and owes nothing to the engine.
"""

from random import Random

import pytest

from gemel_formal.engine.logic import equivalence
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.logic.circuit import LANE, MIXED, in_lane, lane_of, node_of
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.verdicts import NotProved, Refuted

INPUTS = 12
ALL = (1 << (1 << INPUTS)) - 1
COLUMNS = [sum(1 << row for row in range(1 << INPUTS) if row >> i & 1) for i in range(INPUTS)]


def random_gates(rng, count, kinds="^^^&|m"):
    """Each is a kind, and three operands that may be inverted."""
    gates = []
    for size in range(INPUTS, INPUTS + count):
        near = range(max(size - 12, 0), size)  # so that terms meet again, and may cancel
        gates.append((rng.choice(kinds), [(rng.choice(near), rng.random() < 0.3) for _ in "abc"]))
    return gates


def tables_of(gates):
    tables = list(COLUMNS)
    for kind, operands in gates:
        a, b, c = (tables[i] ^ ALL * inverted for i, inverted in operands)
        tables.append({"^": a ^ b, "&": a & b, "|": a | b, "m": a & b | ~a & c}[kind])
    return tables


def bits_of(logic, inputs, gates, rng=None):
    """With `rng`, some gates are made in another way that has the same function."""
    bits = list(inputs)
    for kind, operands in gates:
        a, b, c = (bits[i] ^ inverted for i, inverted in operands)
        way = rng.choice([0] * 8 + [1, 2]) if rng else 0
        if kind == "^":
            by_ands = logic.or_(logic.and_(a, b ^ 1), logic.and_(a ^ 1, b))
            ways = logic.xor(a, b), logic.xor(logic.xor(a, c), logic.xor(c, b)), by_ands
        elif kind == "m":
            ways = logic.mux(a, b, c), logic.mux(a ^ 1, c, b), logic.table((a, b, c), MUX)
        else:
            flip = int(kind == "|")
            a, b = a ^ flip, b ^ flip
            ways = logic.and_(a, b), logic.xor(a, logic.and_(a, b ^ 1)), logic.mux(a, b, 0)
            ways = [bit ^ flip for bit in ways]
        bits.append(ways[way])
    return bits


MUX = (0, 0, 0, 1, 1, 0, 1, 1)


def verdicts(seed, folder):
    """Whether two circuits are equal, and what the engine says. The second may have a bug that
    shows for one input only, at a cut point or after it."""
    rng, logic = Random(seed), Logic()
    inputs, gates = logic.inputs(INPUTS), random_gates(rng, 50)
    rare = [("&", [(0, rng.random() < 0.5), (1, False), (0, False)])]
    for i in range(2, INPUTS):
        rare.append(("&", [(INPUTS + i - 2, False), (i, rng.random() < 0.5), (0, False)]))
    moved = [(kind, [(i + len(rare) * (i >= INPUTS), n) for i, n in ops]) for kind, ops in gates]
    first, second = rare + moved, rare + moved
    if seed % 2:
        at, trigger = rng.randrange(len(rare) + 20, len(first)), INPUTS + len(rare) - 1
        operand = first[at][1][0]
        first[at] = ("^", [operand, (trigger, False), operand])
        second[at] = ("&", [operand] * 3)
    a, b = bits_of(logic, inputs, first), bits_of(logic, inputs, second, rng)
    cuts = [(f"cut {i}", tuple(rng.sample(a[INPUTS:], 6))) for i in range(rng.randrange(4))]
    claim = Claim(logic, {"inputs": inputs}, tuple(a[-8:]), 8, [tuple(b[-8:])], cuts)
    try:
        said = prove(claim, folder)
    except (Refuted, NotProved) as failure:
        said = type(failure).__name__
    return tables_of(first)[-8:] == tables_of(second)[-8:], said


def test_only_equal_circuits_are_proved_and_only_others_are_refuted(tmp_path):
    seen = {verdicts(seed, tmp_path) for seed in range(40)}
    possible = {(True, method) for method in equivalence.METHODS} | {(False, "Counterexample")}
    # Cut points can hide why two sides are equal, or how to reach a difference.
    assert possible <= seen <= possible | {(True, "NotProved"), (False, "NotProved")}


def test_a_normal_form_that_is_too_eager_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(equivalence, "_differing_forms", lambda circuit, pairs: iter(pairs[1:]))
    assert any(verdicts(seed, tmp_path) == (False, "normal form") for seed in range(1, 200, 2))


@pytest.mark.parametrize("seed", range(5))
def test_each_gate_has_its_table_after_all_simplification(seed):
    logic = Logic()
    inputs, gates = logic.inputs(INPUTS), random_gates(Random(seed), 300)
    bits = bits_of(logic, inputs, gates, Random(seed))
    values = logic.simulate(dict(zip(map(node_of, inputs), COLUMNS)), ALL)
    assert [values[node_of(bit)] ^ ALL * (bit & 1) for bit in bits] == tables_of(gates)


def test_a_bit_that_keeps_a_lanes_tag_is_that_function_of_that_lane():
    """Three lanes of three inputs, and three that they share."""
    checked = 0
    for seed in range(200):
        rng, logic = Random(seed), Logic()
        shared, own = logic.inputs(3), logic.inputs(3, LANE)
        inputs = [*shared, *(in_lane(bit, lane) for lane in (1, 2, 3) for bit in own)]
        gates = random_gates(rng, 40, "^^^^^^&")
        bits = bits_of(logic, inputs, gates, rng)
        for lane in range(4):
            columns = COLUMNS[:3] + (COLUMNS[3 * lane :][:3] if lane else [0] * 3)
            values = logic.simulate(dict(zip(map(node_of, shared + own), columns)), ALL)
            for bit, table in list(zip(bits, tables_of(gates)))[INPUTS:]:
                if bit < MIXED and lane_of(bit) == lane:
                    assert values[node_of(bit)] ^ ALL * (bit & 1) == table
                    checked += 1
    assert checked > 1000
