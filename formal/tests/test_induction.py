"""Induction must follow a right loop, and must not prove one that goes wrong at any count."""

import platform
import random
from functools import partial

import pytest

from gemel_formal.engine.code.llvm import interpreter as llvm
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.code.x86 import interpreter as x86
from gemel_formal.engine.logic.bits import invert, shl
from gemel_formal.engine.logic.linear_words import PublicLogic, Sum
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.planted import Bug
from gemel_formal.software.kernels import compilers, every_count, run
from gemel_formal.software.kernels.code import Code, llvm_ir
from gemel_formal.software.kernels.prove import equals_specification
from gemel_formal.software.kernels.run import Case
from gemel_formal.software.kernels.table import kernels

KERNEL = next(row for row in kernels("x86-64") if row.name == "keccak200_portable")
ROLLED = ["-DGEMEL_ROLLED", "-fno-tree-vectorize", "-fno-unroll-loops"]  # quick to compile
ABSORB = "absorb(a, blocks, offset, rate_words);"


def prove(folder, form, right, wrong):
    root = compilers.source_tree(Bug("", "keccak.h", right, wrong), folder)
    source = root / "simd/portable/keccak200_portable.c"
    if form == "IR":
        module, _ = compilers.linked_ir(KERNEL.target, root, [source], folder, ROLLED)
        machine = partial(llvm.Interpreter, module)
    else:
        options = ["-shared", "-fPIC", *ROLLED, *compilers.options(root)]
        compilers.run("cc", *options, source, "-o", folder / "kernel.so")
        machine = partial(x86.Interpreter, Program(folder / "kernel.so"))
    return equals_specification(KERNEL, Code(form, machine), [Case(rate_words=2, rounds=1)], folder)


@pytest.fixture(params=["IR", "binary"])
def form(request):
    if request.param == "binary" and platform.machine() != "x86_64":
        pytest.skip("needs an x86-64 compiler")
    return request.param


def test_a_right_loop_is_proved(tmp_path, form):
    assert "every count" in prove(tmp_path, form, ABSORB, ABSORB)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (ABSORB, ABSORB.replace("offset", "(uint32_t)offset")),
        ("offset = 0; count;", "offset = 0; (uint32_t)count;"),
        (ABSORB, f"{ABSORB} a[0] ^= count == 1000000;"),
        (ABSORB, f"if (offset != 1 << 20) {ABSORB}"),
        (ABSORB, f"{ABSORB} a[0] ^= (uintptr_t)blocks[0] % 64 == 24;"),
    ],
)
def test_a_bug_that_no_short_call_shows_is_not_proved(tmp_path, right, wrong):
    with pytest.raises(NotProved, match="counts 1 to 4 are right, but induction fails"):
        prove(tmp_path, "IR", right, wrong)


def test_stale_data_from_an_earlier_pass_is_refuted(tmp_path, form):
    stale = f"{ABSORB} if (offset) a[1] = load_state(state, 1);"
    with pytest.raises(Refuted):
        prove(tmp_path, form, ABSORB, stale)


def test_a_look_ahead_that_goes_wrong_only_in_a_long_call_is_not_proved(tmp_path):
    kernel = next(row for row in kernels("x86-64") if row.name == "lsh256_avx512_phased")
    right = "        if (!--count)\n            break;\n"
    bug = Bug("", "lsh_phased.h", right, f"{right} t[0] ^= (scalar)(count == 1000000);\n")
    claim = run.specify(kernel, Case(), logic := PublicLogic())
    machine = llvm_ir(kernel, bug, tmp_path).machine(logic, False)
    with pytest.raises(NotProved, match="looks ahead has several lanes, or an unknown result"):
        every_count.run(kernel, Case(), machine, logic, *claim.inputs.values())


def test_public_words_compute_as_their_sums():
    logic, generator = PublicLogic(), random.Random(0)
    values = {name: generator.getrandbits(64) for name in "xy"}
    words = [(logic.encode(Sum.named(name), 64), value) for name, value in values.items()]
    words += [(logic.encode(Sum(value), 64), value) for value in (1, 96, -128)]
    for _ in range(300):
        (a, x), (b, y) = generator.choices(words, k=2)
        choices = [(logic.add(a, b), x + y), (logic.sub(a, b), x - y), (shl(a, 3), x << 3)]
        word, value = generator.choice([*choices, (invert(a), ~x)])
        words.append((word, value))
        for width in (64, 32):
            decoded = logic.decode(word[:width])
            total = decoded.constant + sum(values[name] * c for name, c in decoded.terms)
            assert (total - value) % (1 << width) == 0
    x = words[0][0]
    assert logic.decode(x[:32] + (0,) * 32) is None and logic.decode(x[1:]) is None
