"""The x86 interpreter is trusted code: each instruction that it models must do what a CPU does.

The cases are generated from its handlers. A CPU without AVX-512 and GFNI cannot run the vector
ones, so x86_answers.txt has a checksum of a real CPU's answers. GEMEL_RECORD=1 writes it anew.
"""

import ctypes
import os
import platform
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest

from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.code.x86 import scalar, vector
from gemel_formal.engine.code.x86.interpreter import Interpreter
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.verdicts import NotProved

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 assembler")

ANSWERS = Path(__file__).with_name("x86_answers.txt")
NEEDED = {"avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "gfni"}
SHARES = 4  # of the vector instructions, for tests that can run side by side
CONDITIONS = "e ne b ae be a s ns l ge le g".split()  # noqa: SIM905
# A state is 64 bytes of memory, three general registers and, for some cases, three vectors.
GENERAL = [("mov", name, 64 + 8 * i) for i, name in enumerate(["rax", "rbx", "rcx"])]
VECTORS = [("vmovdqu64", f"zmm{i}", 88 + 64 * i) for i in range(3)]
MEMORY = {8: "BYTE", 16: "WORD", 32: "DWORD", 64: "QWORD", 128: "XMMWORD", 256: "YMMWORD"}
MEMORY = {bits: f"{name} PTR [rdi]" for bits, name in (MEMORY | {512: "ZMMWORD"}).items()}
# What no single instruction shows, or what needs its registers prepared.
SEQUENCES = [
    "push rbx; push -7; pop rax; pop rcx",
    "push rbp; mov rbp,rsp; push rax; leave",
    "push rdi; lea rsi,[rdi+40]; mov ecx,3; rep movsq; mov rbx,rdi; pop rdi; sub rbx,rdi",
    "push rdi; mov ecx,5; rep stosd; mov rbx,rdi; pop rdi; sub rbx,rdi",
    "lea eax,[rbx+rcx*4-9]; lea rbx,[rcx*8+rax+77]",
    "cdqe",
    "cwde",
    "cqo; mov rbx,rdx; cdq; mov rcx,rdx",
    *(f"{name} {r}bx; mov rcx,rdx" for name in ("mul", "imul") for r in "er"),
    "mov rdx,rax; mulx rax,rbx,rcx",
    "mov rdx,rax; mulx ebx,ebx,ecx",
    *(f"xor edx,edx; or bl,1; div {r}bx; mov rcx,rdx" for r in "er"),
    "cqo; or bl,2; and bl,-2; idiv rbx; mov rcx,rdx",
    "cdq; or bl,2; and bl,-2; idiv ebx; mov rcx,rdx",
    "call 1f; jmp 2f; 1: not rax; repz ret; 2:",
    "lea rcx,[rip+1f]; call rcx; mov ecx,0; jmp 2f; 1: not rax; ret; 2:",
    *(f"cmp al,bl; j{code} 1f; not rcx; 1:" for code in CONDITIONS),
]
# The state is at an odd address.
REFUSED = {
    "popcnt eax,ebx": (NotProved, "unknown instruction"),
    "movq mm0,rax": (NotProved, "unknown instruction"),
    "movq2dq xmm0,mm1": (NotProved, "unknown instruction"),
    "ud2": (Violation, "a trap"),
    "xor edx,edx; xor eax,eax; div eax": (Violation, "a division with no result"),
    "mov eax,0xffff; kmovw k1,eax; vpxord zmm0{k1},zmm0,[rdi+68]": (Violation, "out of bounds"),
    "push bx": (NotProved, "unknown instruction"),
    "movdqa xmm0,[rdi]": (Violation, "multiple of 16"),
    "movaps [rdi],xmm0": (Violation, "multiple of 16"),
    "pxor xmm0,[rdi]": (Violation, "multiple of 16"),
    "vmovdqa ymm0,[rdi+15]": (Violation, "multiple of 32"),
    "vmovdqa64 [rdi+31],zmm0": (Violation, "multiple of 64"),
    "movaps [rsp-24],xmm0": (Violation, "multiple of 16"),
    "prefetcht0 [rdi+rax]": (Leak, "an address"),
    "kmovw k1,eax; vmovdqu32 [rdi]{k1},zmm0": (Leak, "the mask of an access"),
    "mov [rsp-136],rax": (Violation, "below the stack pointer"),
    "mov r12,rax": (Violation, "the caller's r12"),
    "push rdi; push rdi; lea rsi,[rdi+1]; mov edx,2; call memcpy@plt": (Violation, "overlapping"),
    "push rdi; mov edx,2; call memset@plt": (Violation, "multiple of 16"),
    "mov edx,2; call memset@plt": (Leak, "an address"),  # rdi does not outlive the call
}


def scalar_forms(name):
    rng = Random(name)
    sizes = {8: "al bl cl", 16: "ax bx cx", 32: "eax ebx ecx", 64: "rax rbx rcx"}
    shapes = ["ah,bl", "al,bh", "eax,bh", "eax,bl", "rax,bx", "rax,ebx", f"eax,{MEMORY[16]}"]
    for bits, (a, b, c) in ((bits, names.split()) for bits, names in sizes.items()):
        small, large = rng.randrange(70), rng.randrange(-(1 << bits - 1), 1 << bits - 1)
        shapes += [a, f"{a},{b}", f"{a},cl", f"{a},{b},{c}", f"{MEMORY[bits]},{b}"]
        shapes += [f"{a},{n}" for n in (0, 1, small, -small, large)] + [f"{a},{b},{small}"]
        shapes += [f"{a},{b},cl", f"{MEMORY[bits]},{small}"]
    if name in ("shld", "shrd"):  # gas 2.40 crashes on a count in another register than cl
        shapes = [shape for shape in shapes if not shape.endswith("cx")]
    for shape in dict.fromkeys(shapes):
        # The flags are set before, and some are read after.
        yield f"cmp bl,cl; {name} {shape}"
        yield f"cmp bl,cl; {name} {shape}; sete bl; sets bh"
        yield f"cmp bl,cl; {name} {shape}; set{rng.choice(CONDITIONS)} bl"


def vector_forms(name):
    rng = Random(name)
    shapes = ["k1,eax", "k1,rax", "eax,k1", "rax,k1", "k1,xmm1,xmm2"]
    if name[0] == "k":
        pairs = ("k2", "k2,k1", "k2,0", "k2,7", "k2,15", "k2,31", "k2,70")
        yield from (f"kmovq k1,rcx; kmovq k2,rbx; {name} k1,{x}; kmovq rcx,k1" for x in pairs)
    for other in ("eax", "rax", MEMORY[8], MEMORY[32], MEMORY[64]):
        shapes += [f"xmm0,{other}", f"{other},xmm1", f"xmm0,xmm1,{other}", f"zmm0,{other}"]
    shapes += [f"zmm0{{k1}},{MEMORY[64]}", "xmm0,ymm1", "xmm0,zmm1", "ymm0,zmm1", "ymm0,xmm1"]
    shapes += ["zmm0,xmm1", "ymm0,ymm1,xmm2", "zmm0,zmm1,xmm2", "zmm0,zmm1,ymm2"]
    shapes += [f"ymm0,{MEMORY[128]}", f"zmm0,{MEMORY[256]}", f"{MEMORY[128]},ymm1"]
    for size, bits in (("x", 128), ("y", 256), ("z", 512)):
        a, b, c = (f"{size}mm{i}" for i in range(3))
        mask = rng.choice(["{k1}", "{k1}{z}"])
        shapes += [a, f"{a},{b}", f"{a},{b},{c}", f"{a},{MEMORY[bits]}", f"{MEMORY[bits]},{b}"]
        shapes += [f"{a}{mask},{b}", f"{a}{mask},{b},{c}", f"{MEMORY[bits]}{{k1}},{b}"]
        shapes += [f"{a}{mask},{MEMORY[bits]}", f"{a}{mask},{b},{MEMORY[bits]}", f"{a},{b},xmm2"]
        shapes.append(
            f"{a},{b},{MEMORY[(element := rng.choice([32, 64]))]}{{1to{bits // element}}}"
        )
    for shape in shapes:
        for rest in ("", f",{rng.randrange(20)}", f",{rng.randrange(256)}"):
            yield f"kmovq k1,rcx; {name} {shape}{rest}; kmovq rcx,k1"


def library_of(texts, slots, folder):
    lines = [".intel_syntax noprefix", '.section .note.GNU-stack,""', ".text"]
    for i, text in enumerate(texts):
        lines += [f".globl f{i}", f"f{i}: push rbx", *(f"{m} {r},[rdi+{at}]" for m, r, at in slots)]
        lines += [text, *(f"{m} [rdi+{at}],{r}" for m, r, at in slots), "pop rbx; ret"]
    (folder / "all.s").write_text("\n".join([*lines, ""]))
    subprocess.run(["cc", "-shared", "-o", "all.so", "all.s"], cwd=folder, check=True)
    return folder / "all.so"


def on_the_cpu(function, state):
    buffer = ctypes.create_string_buffer(len(state) + 64)
    start = ctypes.addressof(buffer) + -ctypes.addressof(buffer) % 64
    ctypes.memmove(start, state, len(state))
    function(ctypes.c_void_p(start))
    return ctypes.string_at(start, len(state))


def compare(instructions, forms, slots, folder, can_run=True):
    """Gives, for each name with a form that is modelled, a checksum of the answers."""
    names = {text: name for name, texts in forms.items() for text in texts}
    texts = instructions.assembled("cc", ".intel_syntax noprefix", list(names), folder)
    library = library_of(texts, slots, folder)
    program, real, sums = Program(library), ctypes.CDLL(library), defaultdict(int)
    for i, text in enumerate(texts):
        states = instructions.inputs(text, slots[-1][2] + (64 if slots != GENERAL else 8))
        if results := instructions.modelled(Interpreter, program, f"f{i}", states):
            for state, result in zip(states, results) if can_run else ():
                assert result.hex() == on_the_cpu(getattr(real, f"f{i}"), state).hex(), text
            sums[names[text]] = zlib.crc32(b"".join(results), sums[names[text]])
    return sums


@pytest.mark.long
def test_general_instructions(instructions, tmp_path):
    names = instructions.cased_in(scalar) - {"push", "pop", "leave", "rep movs", "rep stos", "lea"}
    names |= {kind + code for kind in ("cmov", "set") for code in CONDITIONS}
    # These use rdx, or have no operand.
    names -= {"cdqe", "cwde", "cqo", "cdq", "mul", "mulx", "div", "idiv"}
    forms = {name: scalar_forms(name) for name in sorted(names)}
    forms |= {text: [text] for text in SEQUENCES}
    assert set(compare(instructions, forms, GENERAL, tmp_path)) == set(forms)


def vector_names(instructions):
    wild = ["8", "16", "32", "64", "128", "32x4", "32x8", "64x2", "64x4"]
    return [instructions.matching(pattern.pattern, wild) for pattern, _ in vector.HANDLERS]


def recorded():
    return {name: int(sum_, 16) for name, sum_ in map(str.split, ANSWERS.read_text().splitlines())}


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.long
def test_vector_instructions(instructions, tmp_path, share):
    stems = set().union(*vector_names(instructions))
    names = sorted(v + stem for stem in stems for v in ("", "v"))
    names = [name for name in names if zlib.crc32(name.encode()) % SHARES == share]
    can_run = NEEDED.issubset(Path("/proc/cpuinfo").read_text().split())
    forms = {name: vector_forms(name) for name in names}
    sums = compare(instructions, forms, GENERAL + VECTORS, tmp_path, can_run)
    if can_run and os.environ.get("GEMEL_RECORD"):
        kept = {name: value for name, value in recorded().items() if name not in names}
        ANSWERS.write_text("".join(f"{n} {v:08x}\n" for n, v in sorted((kept | sums).items())))
    assert sums == {name: value for name, value in recorded().items() if name in names}


def test_every_vector_handler_is_compared(instructions):
    compared = {name.removeprefix("v") for name in recorded()}
    assert all(names & compared for names in vector_names(instructions))


def test_a_wrong_handler_is_caught(instructions, tmp_path, monkeypatch):
    monkeypatch.setattr(scalar, "rotl", lambda bits, _: bits)
    with pytest.raises(AssertionError, match="ror"):
        compare(instructions, {"ror": scalar_forms("ror")}, GENERAL, tmp_path)


@pytest.mark.parametrize("text", REFUSED)
def test_the_interpreter_refuses(text, tmp_path):
    machine = Interpreter(Program(library_of([text], GENERAL, tmp_path)), Logic())
    with pytest.raises(REFUSED[text][0], match=REFUSED[text][1]):
        machine.call("f0", machine.allocate(machine.logic.inputs(8 * 128)))
