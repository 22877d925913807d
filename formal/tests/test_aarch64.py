"""The AArch64 interpreter is trusted code: its circuits must give what QEMU gives."""

import random
import shutil
import subprocess

import pytest
from formal.tests.test_against_cpu import ALPHABETS, evaluate

from gemel_dv.base.errors import UsageError
from gemel_formal.engine.aarch64.interpreter import Interpreter
from gemel_formal.engine.bits import Logic, split
from gemel_formal.engine.machine import Fault, Leak
from gemel_formal.engine.program import Program
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.kernels.compilers import aarch64_tool

# Each case reads v0 to v3, x1 to x3 and the memory at x0, and all of those are compared.
INSTRUCTIONS = """
    mov w1,w2; mov x1,#-77; mov w1,#0x55550000; movk x1,#0x1234,lsl 32; movk w1,#7; mov x1,xzr
    add w1,w2,w3,uxtb; add x1,x2,w3,sxtw 2; sub x1,x2,w3,uxtw; sub x1,x2,#3,lsl 12; neg w1,w2,lsr 3
    add x1,x2,x3,asr 9; and w1,w2,#0xff00; bic w1,w2,w3,ror 5; orr x1,x2,x3,lsl 7; orn w1,w2,w3
    eor x1,x2,x3,lsr 60; eon x1,x2,x3; mvn w1,w2; lsl w1,w2,5; lsr x1,x2,33; asr w1,w2,31
    ror x1,x2,9; mov w3,#37 / ror w1,w2,w3 / lsl x2,x2,x3; sxtb w1,w2; sxth x1,w2; sxtw x1,w2
    ubfx w1,w2,3,9; sbfx x1,x2,30,9; ubfiz x1,x2,5,32; sbfiz x1,x2,3,32; bfi w1,w2,8,9
    bfxil x1,x2,8,9; extr w1,w2,w3,7; mul w1,w2,w3; madd w1,w2,w3,w1; rev w1,w2; rev x1,x2
    umull x1,w2,w3; umaddl x1,w2,w3,x1; umsubl x1,w2,w3,x1; msub w1,w2,w3,w1
    rev16 w1,w2; subs x1,x2,x3 / cset w2,cc / cset w3,hi; adds w1,w2,w3 / cset w2,cs / cset w3,ls
    cmp w1,w2 / cset w1,lt / cset w2,gt / cset w3,mi
    cmn x1,x2 / cset w1,ge / cset w2,le / cset w3,pl
    tst w1,#3 / csel x2,x2,x3,ne / cset w1,eq / cset w3,cs; ands x1,x2,x3 / cset w2,lt / cset w3,hi
    mov w2,#4 / tbz w2,2,1f / add x1,x1,1 / tbnz w2,2,1f / add x1,x1,2 / 1: nop
    mov x2,#1<<32 / cbnz w2,1f / add x1,x1,1 / cbz x2,1f / add x1,x1,2 / cbz w2,1f / mov x1,0 / 1:
    mov w2,#3 / 1: add x1,x1,x3 / subs w2,w2,1 / b.ne 1b / b 2f / mov x1,0 / 2: nop
    mov x4,x30 / bl 1f / mov x30,x4 / b 2f / 1: add x1,x1,1 / ret / 2: nop
    adrp x4,table / ldr q0,[x4,:lo12:table] / adr x4,table / ldrb w1,[x4,5]
    ldr w1,[x0,4]; ldur x1,[x0,3]; ldrb w1,[x0,9]; ldurh w1,[x0,9]; ldrsb x1,[x0,1]; ldrsh w1,[x0,2]
    ldrsw x1,[x0,4]; ldr b0,[x0,3]; ldr d0,[x0,8]; ldp w1,w2,[x0,4]; ldp q0,q1,[x0,16]
    mov w4,#-1 / add x5,x0,24 / ldr x1,[x5,w4,sxtw 3] / mov x4,2 / ldr s0,[x5,x4,lsl 2]
    mov x4,x0 / ldr x1,[x4,8]! / ldr q0,[x4],16 / ldp s1,s2,[x4,-8]! / sub x2,x4,x0
    strb w1,[x0,3]; sturh w1,[x0,3]; str wzr,[x0,4]
    stur q0,[x0,5]; stp d0,d1,[x0,8]; stp w1,w2,[x0]
    stp x1,x2,[sp,-32]! / str x3,[sp,16] / ldp x2,x3,[sp,8] / ldr x1,[sp],32
    ld1 {v0.s}[2],[x0]; ld1 {v0.16b-v2.16b},[x0]; ld1r {v0.2s},[x0]; ld2 {v0.4s,v1.4s},[x0]
    ld3 {v0.8b-v2.8b},[x0]; ld4 {v0.8h-v3.8h},[x0]; ld2 {v0.h,v1.h}[3],[x0]; st1 {v0.b}[9],[x0]
    st1 {v0.2d,v1.2d},[x0]; st2 {v0.4s,v1.4s},[x0]; st4 {v0.16b-v3.16b},[x0]; prfm pldl1keep,[x0,64]
    mov x4,x0 / mov x5,3 / ld1r {v0.2d},[x4],8 / ld1 {v1.d}[1],[x4],x5 / sub x1,x4,x0
    mov v0.8b,v1.8b; mov v0.b[3],w1; mov v0.s[1],v1.s[3]; mov x1,v1.d[1]; umov w1,v1.b[9]
    mov d0,v1.d[1]; fmov d0,x1; fmov w1,s1; fmov v0.d[1],x1; fmov x1,v1.d[1]; fmov s0,s1
    movi v0.16b,15; movi v0.4s,3,msl 8; movi v0.4h,3,lsl 8; movi v0.2d,0xff00ff; movi d0,0xff00
    mvni v0.4s,9,lsl 16; mvn v0.8b,v1.8b; dup v0.16b,v1.b[5]; dup v0.2s,w1; dup v0.8h,w1
    bic v0.8h,0xff,lsl 8; orr v0.2s,1; and v0.8b,v1.8b,v2.8b; bic v0.16b,v1.16b,v2.16b
    orr v0.16b,v1.16b,v2.16b; orn v0.8b,v1.8b,v2.8b; eor v0.16b,v1.16b,v2.16b; add d0,d1,d2
    add v0.4s,v1.4s,v2.4s; sub v0.16b,v1.16b,v2.16b; mul v0.8b,v1.8b,v2.8b; neg v0.2d,v1.2d
    cmeq v0.16b,v1.16b,v2.16b; cmeq v0.8b,v1.8b,0; cmtst v0.8b,v1.8b,v2.8b; cmlt v0.4s,v1.4s,0
    shl v0.2s,v1.2s,7; shl d0,d1,9; ushr v0.8h,v1.8h,16; sshr v0.4s,v1.4s,5; usra v0.2d,v1.2d,9
    sli v0.4s,v1.4s,7; sri v0.2d,v1.2d,7; sri v0.16b,v1.16b,8; uxtl v0.8h,v1.8b; sxtl2 v0.2d,v1.4s
    mov x4,#0x105 / movk x4,#0xfd,lsl 32 / dup v2.2d,x4 / ushl v0.4s,v1.4s,v2.4s; xtn v0.4h,v1.4s
    rev16 v0.8b,v1.8b; rev32 v0.8h,v1.8h; rev64 v0.4s,v1.4s; ext v0.16b,v1.16b,v2.16b,5
    ext v0.8b,v1.8b,v2.8b,5; zip1 v0.16b,v1.16b,v2.16b; zip2 v0.2s,v1.2s,v2.2s
    uzp1 v0.4s,v1.4s,v2.4s
    uzp2 v0.8b,v1.8b,v2.8b; trn1 v0.8h,v1.8h,v2.8h; trn2 v0.4s,v1.4s,v2.4s; tbl v0.8b,{v1.16b},v2.8b
    tbl v0.8b,{v1.16b,v2.16b},v3.8b; eor3 v0.16b,v1.16b,v2.16b,v3.16b; rax1 v0.2d,v1.2d,v2.2d
    bcax v0.16b,v1.16b,v2.16b,v3.16b; xar v0.2d,v1.2d,v2.2d,19
"""
CASES = [text.strip() for text in INSTRUCTIONS.strip().replace("\n", ";").split(";")]
REFUSED = {
    "clz w1,w2": (NotProved, "unknown instruction"),
    "fmov d0,#1.0": (NotProved, "unknown instruction"),
    "ldar x1,[x0]": (NotProved, "unknown instruction"),
    "prfm pldl1keep,[x0,x1]": (Leak, "an address"),
    "cbz x1,1f / 1:": (Leak, "a branch"),
    "lsl x1,x2,x3": (Leak, "a shift count"),
    "str x1,[sp,-8]": (Fault, "below the stack pointer"),
    "sub sp,sp,8 / str x1,[sp]": (Fault, "multiple of 16"),
    "mov x19,x1": (Fault, "the caller's x19"),
    "movi d8,0": (Fault, "the caller's v8"),
}
STATE_BYTES = 64 + 4 * 16 + 3 * 8
SLOTS = [(f"q{n}", 64 + 16 * n) for n in range(4)] + [(f"x{n}", 120 + 8 * n) for n in (1, 2, 3)]


def system_call(number, descriptor):
    return [
        f"mov x0,{descriptor}",
        "mov x1,sp",
        f"mov x2,{STATE_BYTES}",
        f"mov x8,{number}",
        "svc 0",
    ]


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    """It runs each case on as many states as there are alphabets, from stdin to stdout."""
    try:
        compiler = aarch64_tool("gcc")
    except UsageError as error:
        pytest.skip(str(error))
    lines = [".arch armv8.2-a+sha3", ".section .rodata", ".balign 16", "table: .quad 77777, -9"]
    lines += [".text", ".globl _start", "_start: sub sp,sp,256"]
    for i in range(len(CASES)):
        once = [*system_call(63, 0), "mov x0,sp", f"bl f{i}", *system_call(64, 1)]
        lines += [f"mov x19,{len(ALPHABETS)}", "3:", *once, "subs x19,x19,1", "b.ne 3b"]
    lines += system_call(93, 0)
    for i, text in enumerate([*CASES, *REFUSED]):
        lines += [f"f{i}:", *(f"ldr {name},[x0,{at}]" for name, at in SLOTS), *text.split(" / ")]
        lines += [*(f"str {name},[x0,{at}]" for name, at in SLOTS), "ret"]
    folder = tmp_path_factory.mktemp("aarch64")
    (folder / "all.s").write_text("\n".join([*lines, ""]))
    subprocess.run([compiler, "-static", "-nostdlib", "-o", "all", "all.s"], cwd=folder, check=True)
    return folder / "all"


@pytest.fixture(scope="module")
def program(executable):
    return Program(executable, aarch64_tool("objdump"))


def run_symbolically(program, index):
    machine = Interpreter(program, Logic())
    before = machine.logic.inputs(8 * STATE_BYTES)
    address = machine.allocate(before)
    machine.call(f"f{index}", address)
    return machine.logic, before, machine.read(address, len(before))


@pytest.mark.xdist_group("aarch64")
def test_instructions_against_qemu(executable, program):
    if not shutil.which("qemu-aarch64"):
        pytest.skip("no qemu-aarch64: on Debian, install qemu-user")
    generator = random.Random(0)
    states = [bytes(generator.choices(x, k=STATE_BYTES)) for _ in CASES for x in ALPHABETS]
    (executable.parent / "input").write_bytes(b"".join(states))
    with (executable.parent / "input").open() as source:
        output = subprocess.check_output(["qemu-aarch64", "-cpu", "max", executable], stdin=source)
    runs = split(list(zip(states, split(output, STATE_BYTES), strict=True)), len(ALPHABETS))
    for index, (text, pairs) in enumerate(zip(CASES, runs, strict=True)):
        logic, before, after = run_symbolically(program, index)
        for state, real in pairs:
            assert evaluate(logic, [(before, state)], after).hex() == real.hex(), text


@pytest.mark.xdist_group("aarch64")
@pytest.mark.parametrize("text", REFUSED)
def test_the_interpreter_refuses(program, text):
    error, message = REFUSED[text]
    with pytest.raises(error, match=message):
        run_symbolically(program, len(CASES) + list(REFUSED).index(text))
