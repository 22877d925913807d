"""The engine must refuse what it cannot prove."""

from itertools import product

import pytest

from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.code.machine import Leak
from gemel_formal.engine.logic import equivalence
from gemel_formal.engine.logic.bits import Logic, constant, join
from gemel_formal.engine.logic.circuit import LANE, MIXED, in_lane
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.proof import Proof
from gemel_formal.runner import attempt


def sum_claim(logic, wrong_at=None):
    """a + b against (a ^ b) + 2(a & b), which only ABC can prove."""
    a, b = logic.inputs(32), logic.inputs(32)
    result = logic.add(logic.bit_xor(a, b), (0, *logic.bit_and(a, b)[:-1]))
    if wrong_at is not None:
        trigger = logic.equal(a, constant(0x5EED1E55, 32))
        result = tuple(logic.xor(bit, trigger * (i == wrong_at)) for i, bit in enumerate(result))
    return Claim(logic, {"a": a, "b": b}, logic.add(a, b), 32, [result])


def test_abc_proves_what_structure_cannot(tmp_path):
    assert prove(sum_claim(Logic()), tmp_path) == "ABC"


@pytest.mark.parametrize("bit", [0, 17, 31])
def test_a_rare_difference_in_any_bit_is_found(tmp_path, bit):
    with pytest.raises(Refuted) as refuted:
        prove(sum_claim(Logic(), bit), tmp_path)
    assert "a: 5eed1e55" in refuted.value.trace.read_text()


def test_a_cut_point_cannot_hide_a_rare_difference(tmp_path):
    claim = sum_claim(Logic(), 5)
    claim.cuts = [("sum", claim.expected)]
    with pytest.raises(Refuted):
        prove(claim, tmp_path)


def test_a_time_out_or_a_missing_solver_is_not_a_proof(monkeypatch, tmp_path):
    def run(folder):
        return prove(sum_claim(Logic()), folder)

    with monkeypatch.context() as patch:
        patch.setattr(equivalence, "ABC_SECONDS", 0)
        result = attempt(Proof("test", "times out", "sum", run), tmp_path)
    assert (result.result, result.passed) == ("NOT PROVED", False) and "timed out" in result.detail

    monkeypatch.setenv("PATH", "")
    for planted in (False, True):
        result = attempt(Proof("test", "has no solver", "sum", run, planted=planted), tmp_path)
        assert not result.passed and "yosys-abc is not on PATH" in result.detail


def test_a_planted_bug_that_is_proved_fails(tmp_path):
    result = attempt(Proof("test", "is missed", "sum", lambda _: "method", planted=True), tmp_path)
    assert (result.result, result.passed) == ("BUG MISSED", False)


def test_lanes_share_circuits_and_mixing_them_is_refused(tmp_path):
    logic = Logic()
    (key,), (x,) = logic.inputs(1), logic.inputs(1, LANE)
    second = in_lane(x, 2)
    assert logic.and_(second, key) == in_lane(logic.and_(x, key), 2)
    assert logic.xor(logic.xor(x, second), x) == second
    assert logic.xor(x, second) >= MIXED
    (y,), (z,) = logic.inputs(1, LANE), logic.inputs(1, LANE)
    mixed = logic.parity([second, x, y, z])
    assert logic.xor(mixed, logic.parity([z, y, x])) == second
    assert logic.xor(mixed, logic.parity([z, x])) >= MIXED
    for stray in (second, logic.and_(x, second), *logic.unknown(1)):
        with pytest.raises(NotProved, match="another lane"):
            prove(Claim(logic, {}, (x,), 1, [(stray,)]), tmp_path)


@pytest.mark.parametrize("period", [1, 8, 64])
def test_the_shortcut_for_repeated_lanes_changes_nothing(period):
    logic = Logic()

    def vector(lanes):
        word = logic.inputs(period, LANE)
        return tuple(in_lane(bit, lane) for lane in lanes for bit in word)

    lanes = range(1, 256 // period + 1)
    words = [vector(lanes), vector(lanes), vector(lanes[::-1]), logic.inputs(period) * len(lanes)]
    words += [constant(-1, 256), constant(0x0F, 8) * 32, logic.unknown(1) * 256]
    for a, b in product(words, repeat=2):
        for gate in (logic.xor, logic.and_):
            assert logic.bitwise(gate, a, b) == tuple(map(gate, a, b))


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        ("%3 = fadd float 1, 1", NotProved, "unknown instruction"),
        ("%3 = call i32 @rand(i8 %2)", NotProved, "unknown function"),
        ("%3 = load i64, ptr %0, align 1", NotProved, "out of bounds"),
        ("%3 = getelementptr i8, ptr %0, i8 %2\n  %4 = load i8, ptr %3", Leak, "an address"),
        ("%3 = icmp eq i8 %2, 7\n  br i1 %3, label %4, label %4\n\n4:", Leak, "a branch"),
        ("%3 = udiv i8 %2, 3", Leak, "a dividend"),
    ],
)
def test_the_interpreter_refuses(body, error, message):
    text = f"define void @f(ptr %0) {{\n  %2 = load i8, ptr %0\n  {body}\n  ret void\n}}\n"
    machine = Interpreter(Module(text), Logic())
    with pytest.raises(error, match=message):
        machine.call("f", machine.allocate(join([machine.logic.inputs(8)] * 4)))
