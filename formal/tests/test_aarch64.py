"""The AArch64 interpreter is trusted code: each instruction that it models must do what QEMU does.

The cases are generated from its handlers.
"""

import os
import subprocess
from random import Random

import pytest

from gemel_base.errors import UsageError
from gemel_base.tools import require_tool
from gemel_formal.engine.code.aarch64 import cpu, memory, scalar, vector
from gemel_formal.engine.code.aarch64.interpreter import Interpreter
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.logic.bits import Logic, split
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.software.kernels.compilers import aarch64_tool

ARCHITECTURE = ".arch armv8.2-a+sha3"
CONDITIONS = list(cpu._CONDITIONS)
# A state is 128 bytes of memory at x0, v0 to v3, and x1 to x3.
STATE_BYTES = 128 + 4 * 16 + 3 * 8
SLOTS = [(f"q{n}", 128 + 16 * n) for n in range(4)] + [(f"x{n}", 184 + 8 * n) for n in (1, 2, 3)]
ARRANGEMENTS = {"8b": 8, "16b": 8, "4h": 16, "8h": 16, "2s": 32, "4s": 32, "2d": 64}
# What no single instruction shows.
SEQUENCES = [
    "tbz w2,2,1f; add x1,x1,1; tbnz x3,40,1f; add x1,x1,2; 1:",
    "cbnz w2,1f; add x1,x1,1; cbz x2,1f; add x1,x1,2; cbz w3,1f; mov x1,0; 1:",
    "mov w2,#3; 1: add x1,x1,x3; subs w2,w2,1; b.ne 1b; b 2f; mov x1,0; 2: nop",
    "mov x4,x30; bl 1f; mov x30,x4; b 2f; 1: add x1,x1,1; ret; 2:",
    "adrp x4,table; ldr q0,[x4,:lo12:table]; adr x4,table; ldrb w1,[x4,5]",
    "stp x1,x2,[sp,-32]!; str x3,[sp,16]; ldp x2,x3,[sp,8]; ldr x1,[sp],32",
    "prfm pldl1keep,[x0,64]",
    "mov x4,x30; adr x5,1f; blr x5; mov x30,x4; adr x5,2f; br x5; 1: add x1,x1,1; ret; 2: bti c",
    "paciasp; ldr x1,=0x123456789abcdef1; ldr w2,=0x89abcdef; autiasp; b 1f; .ltorg; 1:",
    *(f"orr x3,x3,1; {name} x1,x2,x3; {name} w2,w2,w3" for name in ("udiv", "sdiv")),
    *(f"cmp w2,w3; b.{code} 1f; mvn x1,x1; 1:" for code in CONDITIONS),
]
REFUSED = {
    "clz w1,w2": (NotProved, "unknown instruction"),
    "fmov d0,#1.0": (NotProved, "unknown instruction"),
    "ldar x1,[x0]": (NotProved, "unknown instruction"),
    "prfm pldl1keep,[x0,x1]": (Leak, "an address"),
    "cbz x1,1f; 1:": (Leak, "a branch"),
    "lsl x1,x2,x3": (Leak, "a shift count"),
    "str x1,[sp,-8]": (Violation, "below the stack pointer"),
    "sub sp,sp,8; str x1,[sp]": (Violation, "multiple of 16"),
    "brk 1": (Violation, "a trap"),
    "mov x19,x1": (Violation, "the caller's x19"),
    "movi d8,0": (Violation, "the caller's v8"),
}


def scalar_forms(name):
    rng, shapes = Random(name), ["x1,w2", "x1,w2,w3", "x1,w2,w3,x1"]
    for r, width in (("w", 32), ("x", 64)):
        low, count = rng.randrange(width), rng.randrange(width)
        size, half = rng.randint(1, width - low), rng.getrandbits(16)
        numbers = [f"#{n}" for n in (count, -half, half >> 4, (1 << size) - 1 << low)]
        shifts = [f"{r}3,{kind} {rng.randrange(width)}" for kind in ("lsl", "lsr", "asr", "ror")]
        widened = [f"w3,{s}xt{part} {rng.randrange(5)}" for s in "us" for part in "bhw"]
        last = [f"{r}3", f"{r}zr", *numbers, *shifts, *widened, f"#{half >> 4},lsl 12"]
        shapes += [f"{r}1,{each}" for each in [*last, f"#{half},lsl 16", *CONDITIONS]]
        last += CONDITIONS + [f"#{rng.randrange(16)},{code}" for code in CONDITIONS]
        last += [f"#{low},#{size}", f"{r}3,#{count}", f"{r}3,{r}1"]
        shapes += [f"{r}1,{r}2,{each}" for each in last + [f"{r}3,{code}" for code in CONDITIONS]]
    for shape in shapes:  # the flags are set before, and some are read after
        first, second = rng.sample(CONDITIONS, 2)
        yield f"cmp w2,w3; {name} {shape}; cset w2,{first}; cset w3,{second}"


def vector_forms(name):
    rng = Random(name)
    shapes = ["d0,x1", "x1,d1", "s0,w1", "w1,s1", "s0,s1", "d0,d1,d2", "d0,d1,9", "d0,0xff00"]
    shapes += [f"v0.{wide},v1.{narrow}" for wide in ARRANGEMENTS for narrow in ARRANGEMENTS]
    shapes += [f"{shape},{count}" for shape in shapes[8:] for count in (5, 8, 16, 32)]
    for kind, size in ARRANGEMENTS.items():
        a, b, c, d = (f"v{i}.{kind}" for i in range(4))
        lane, byte = f".{kind[-1]}[{rng.randrange(128 // size)}]", rng.getrandbits(8)
        general = "x1" if size == 64 else "w1"
        rest = [f"{b},{c}", f"{b},{c},{d}", f"{b},{c},{rng.randrange(size)}", general, f"v1{lane}"]
        rest += [f"{b},{count}" for count in (0, rng.randrange(1, size), size)]
        rest += [f"{byte}", f"{byte},lsl 8", f"{byte},msl 8", "0xff0000ff00ffff00"]
        rest += [f"{{v1.16b}},{d}", f"{{v1.16b,v2.16b}},{d}", f"{{v0.16b-v2.16b}},{d}"]
        shapes += [f"{a},{each}" for each in rest]
        shapes += [f"v0{lane},{general}", f"v0{lane},v1{lane}", f"{general},v1{lane}"]
        shapes.append(f"{kind[-1]}0,v1{lane}")
    return (f"{name} {shape}" for shape in dict.fromkeys(shapes))


def memory_forms(name):
    rng = Random(name)
    moved = ["w1", "x1", "wzr", "b0", "h0", "s0", "d0", "q0", "w1,w2", "x1,x2", "d0,d1", "q0,q1"]
    for kind, size in ARRANGEMENTS.items():
        for last in range(4):
            moved.append(f"{{v0.{kind}-v{last}.{kind}}}")
            moved.append(f"{{v0.{kind[-1]}-v{last}.{kind[-1]}}}[{rng.randrange(128 // size)}]")
    for registers in moved:
        near, far = rng.randint(-16, 16), rng.choice([-32, -16, 16, 32])
        places = ["[x4]", f"[x4,{near}]", f"[x4,{far}]!", f"[x4],{abs(far)}", "[x4],x5"]
        for place in [*places, "[x4,x5]", "[x4,w6,sxtw 3]", "[x4,x5,lsl 2]"]:
            yield f"add x4,x0,48; mov x5,3; mov w6,-1; {name} {registers},{place}; sub x3,x4,x0"


@pytest.fixture(scope="module")
def compiler():
    try:
        require_tool("qemu-aarch64", "on Debian, install qemu-user")
        return aarch64_tool("gcc")
    except UsageError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


def executable_of(compiler, texts, states, folder):
    """It runs each case on so many states, from its input to its output."""

    def system_call(number, descriptor):
        return f"mov x0,{descriptor}; mov x1,sp; mov x2,{STATE_BYTES}; mov x8,{number}; svc 0"

    lines = [ARCHITECTURE, ".section .rodata", ".balign 16", "table: .quad 77777, -9"]
    lines += [".text", ".globl _start", "_start: sub sp,sp,256"]
    for i in range(len(texts)):
        once = f"{system_call(63, 0)}; mov x0,sp; bl f{i}; {system_call(64, 1)}"
        lines.append(f"mov x19,{states}; 3: {once}; subs x19,x19,1; b.ne 3b")
    lines.append(system_call(93, 0))
    for i, text in enumerate(texts):
        lines += [f"f{i}:", *(f"ldr {name},[x0,{at}]" for name, at in SLOTS), text]
        lines += [*(f"str {name},[x0,{at}]" for name, at in SLOTS), "ret"]
    (folder / "all.s").write_text("\n".join([*lines, ""]))
    subprocess.run([compiler, "-static", "-nostdlib", "-o", "all", "all.s"], cwd=folder, check=True)
    return folder / "all"


def compare(instructions, compiler, forms, folder):
    """Gives the names that the assembler knows, and that have no form that is modelled."""
    names = {text: name for name, texts in forms.items() for text in texts}
    texts = instructions.assembled(compiler, ARCHITECTURE, list(names), folder)
    executable = executable_of(compiler, texts, instructions.states, folder)
    states = [instructions.inputs(text, STATE_BYTES) for text in texts]
    (folder / "input").write_bytes(b"".join(map(b"".join, states)))
    with (folder / "input").open() as source:
        output = subprocess.check_output(["qemu-aarch64", "-cpu", "max", executable], stdin=source)
    answers = split(split(output, STATE_BYTES), instructions.states)
    program, untried = Program(executable, aarch64_tool("objdump")), {names[t] for t in texts}
    assert untried
    for i, (text, given, real) in enumerate(zip(texts, states, answers, strict=True)):
        if results := instructions.modelled(Interpreter, program, f"f{i}", given):
            assert [result.hex() for result in results] == [each.hex() for each in real], text
            untried.discard(names[text])
    return untried


def test_general_instructions(instructions, compiler, tmp_path):
    names = instructions.cased_in(scalar).union(scalar.ALIASES) - {"adr", "adrp", "udiv", "sdiv"}
    forms = {name: scalar_forms(name) for name in sorted(names)} | {s: [s] for s in SEQUENCES}
    assert not compare(instructions, compiler, forms, tmp_path)


def test_vector_instructions(instructions, compiler, tmp_path):
    forms = {name: vector_forms(name) for name in sorted(instructions.cased_in(vector))}
    assert not compare(instructions, compiler, forms, tmp_path)


def test_loads_and_stores(instructions, compiler, tmp_path):
    names = instructions.matching(f"{memory.STRUCTURES}|{memory.REGISTERS}")
    forms = {name: memory_forms(name) for name in sorted(names)}
    assert not compare(instructions, compiler, forms, tmp_path)


def test_a_wrong_handler_is_caught(instructions, compiler, tmp_path, monkeypatch):
    monkeypatch.setattr(vector, "rotl", lambda bits, _: bits)
    with pytest.raises(AssertionError, match="xar"):
        compare(instructions, compiler, {"xar": vector_forms("xar")}, tmp_path)


@pytest.mark.parametrize("text", REFUSED)
def test_the_interpreter_refuses(compiler, text, tmp_path):
    program = Program(executable_of(compiler, [text], 1, tmp_path), aarch64_tool("objdump"))
    machine = Interpreter(program, Logic())
    with pytest.raises(REFUSED[text][0], match=REFUSED[text][1]):
        machine.call("f0", machine.allocate(machine.logic.inputs(8 * STATE_BYTES)))
