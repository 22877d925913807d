"""The LLVM interpreter must not be more forgiving than the language."""

import pytest

from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.logic.bits import Logic, constant
from gemel_formal.engine.logic.circuit import MIXED
from gemel_formal.engine.verdicts import NotProved

PRELUDE = """
@table = constant [32 x i8] zeroinitializer, align 4
@kept = global i8 0
define ptr @local() {
  %1 = alloca i32, align 4
  ret ptr %1
}
"""


def call(*body):
    """%0 points to 32 secret bytes at an odd address, and %2 is the first. %9 is the result."""
    lines = "\n  ".join(["%2 = load i8, ptr %0, align 1", *body, "ret i8 %9"])
    machine = Interpreter(Module(f"{PRELUDE}define i8 @f(ptr %0) {{\n  {lines}\n}}\n"), Logic())
    return machine.call("f", machine.allocate(machine.logic.inputs(256)))


INDEX = "%3 = getelementptr i8, ptr %0, i8 %2"
COPY = "call void @llvm.memcpy.p0.p0.i64"


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        (["%3 = load <4 x i32>, ptr %0, align 16"], Violation, "multiple of 16"),
        (["store i16 0, ptr %0, align 2"], Violation, "multiple of 2"),
        (["%3 = load i64, ptr @table, align 8"], Violation, "multiple of 8"),
        (["%3 = alloca i64, align 4", "store i64 0, ptr %3, align 8"], Violation, "multiple of 8"),
        ([f"{COPY}(ptr align 4 %0, ptr @table, i64 4, i1 false)"], Violation, "multiple of 4"),
        (
            ['call void @llvm.assume(i1 true) [ "align"(ptr %0, i64 8) ]'],
            Violation,
            "multiple of 8",
        ),
        ([INDEX, "call void @llvm.prefetch.p0(ptr %3, i32 0, i32 3, i32 1)"], Leak, "an address"),
        ([INDEX, f"{COPY}(ptr %3, ptr %0, i64 0, i1 false)"], Leak, "an address"),
        (
            ["%3 = getelementptr i8, ptr %0, i64 1", f"{COPY}(ptr %3, ptr %0, i64 2, i1 false)"],
            Violation,
            "overlapping",
        ),
        (
            ["%3 = getelementptr i8, ptr %0, i64 8192", "store i8 0, ptr %3"],
            Violation,
            "out of bounds",
        ),
        (
            [
                "%3 = getelementptr i16, ptr %0, <2 x i64> <i64 15, i64 16>",
                "%4 = extractelement <2 x ptr> %3, i32 1",
                "%5 = load i8, ptr %4, align 1",
            ],
            Violation,
            "out of bounds",
        ),
        (["%3 = call ptr @local()", "store i8 0, ptr %3"], Violation, "out of bounds"),
        (
            ["%3 = alloca i8", "call void @llvm.lifetime.end.p0(ptr %3)", "store i8 0, ptr %3"],
            Violation,
            "block has ended",
        ),
        (["%9 = load i8, ptr @kept"], NotProved, "the global variable kept"),
        (["%9 = call i8 @llvm.umin.i8(i8 %2, i8 9)"], Leak, "a minimum"),
        (["store i8 0, ptr @table"], Violation, "read-only"),
        (["%3 = udiv i8 1, 0"], Violation, "division"),
        (["%3 = sdiv i8 -128, -1"], Violation, "division"),
        (["call void @llvm.assume(i1 false)"], Violation, "assumption"),
        (["%3 = extractelement <2 x i8> zeroinitializer, i32 2"], Violation, "past the end"),
        (["%3 = load i8, ptr %0 seq_cst, align 1"], NotProved, "cannot read"),
        (['call void asm sideeffect "nop", ""()'], NotProved, "inline assembly"),
        (['call void asm sideeffect ".rept 2; ud2; .endr", ""()'], NotProved, "inline assembly"),
    ],
)
def test_the_interpreter_refuses(body, error, message):
    with pytest.raises(error, match=message):
        call(*body)


@pytest.mark.parametrize(
    "body",
    [
        ["%9 = shl i8 %2, 8"],
        ["%9 = add nsw i8 127, 1"],
        ["%9 = xor i8 undef, undef"],
        ["%9 = call i8 @llvm.ctlz.i8(i8 0, i1 true)"],
        [
            "%3 = alloca i8",
            "store i8 0, ptr %3",
            "call void @llvm.lifetime.end.p0(i64 1, ptr %3)",
            "call void @llvm.lifetime.start.p0(ptr %3)",
            "%9 = load i8, ptr %3",
        ],
    ],
)
def test_an_undefined_value_is_no_particular_one(body):
    assert min(call(*body)) >= MIXED


def test_a_function_gives_its_result():
    assert call("%3 = add nsw i8 126, 1", "%9 = lshr i8 %3, 1") == constant(63, 8)
    assert call("%9 = call i8 @llvm.ctlz.i8(i8 5, i1 true)") == constant(5, 8)


def test_a_call_must_fit_the_stand_in():
    """As when dispatch takes one primitive's kernel for another's."""
    text = "declare void @g(i8)\ndefine void @f() {\n  call void @g(i8 1)\n  ret void\n}\n"
    machine = Interpreter(Module(text), Logic())
    machine.externals["g"] = lambda first, second: ()
    with pytest.raises(Violation, match="a call of g with 1 arguments"):
        machine.call("f")
