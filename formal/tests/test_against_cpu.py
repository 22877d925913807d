"""The interpreters are trusted code: their circuits must give what this machine's CPU gives."""

import ctypes
import platform
import random
import subprocess
from pathlib import Path

import pytest

from gemel import golden
from gemel_dv.designs.module import Module
from gemel_dv.designs.sources import gather
from gemel_formal.engine.bits import Logic, to_int
from gemel_formal.engine.circuit import node_of
from gemel_formal.engine.machine import Fault, Leak
from gemel_formal.engine.netlist import Netlist
from gemel_formal.engine.program import Program
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.engine.x86.interpreter import Interpreter
from gemel_formal.kernels import prove, run
from gemel_formal.kernels.code import llvm_ir
from gemel_formal.kernels.table import kernels

x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 CPU")

# Each line reads registers 0 to 2 (or rax, rbx and rcx), and every one of them is compared.
INSTRUCTIONS = {
    "ssse3": """
        movd xmm0,eax; movq xmm0,xmm1; movq rax,xmm1; movhps xmm0,[rdi]; movlhps xmm0,xmm1
        movhps [rdi+8],xmm1; movups xmm0,[rdi+3]; pandn xmm0,xmm1; por xmm0,xmm1; xorps xmm0,xmm1
        paddb xmm0,xmm1; psubw xmm0,xmm1; paddq xmm0,xmm1; pcmpeqb xmm0,xmm1; pcmpgtb xmm0,xmm1
        psllw xmm0,3; psrld xmm0,33; psraw xmm0,5; pslldq xmm0,3; psrldq xmm0,5; palignr xmm0,xmm1,5
        pshufb xmm0,xmm1; pshufd xmm0,xmm1,0x4b; pshuflw xmm0,xmm1,0x93; pshufhw xmm0,xmm1,0x1e
        shufps xmm0,xmm1,0x9c; shufpd xmm0,xmm1,1; punpcklbw xmm0,xmm1; punpckhwd xmm0,xmm1
        unpcklps xmm0,xmm1; punpckhqdq xmm0,xmm1; pinsrw xmm0,eax,3; pextrw eax,xmm1,5
        movzx eax,bh; movsx rax,bx; movsxd rax,ebx; mov al,bl; mov ah,bl; cdqe; xchg eax,ebx
        lea eax,[rbx+rcx*4-9]; not eax; neg rax; bswap eax; imul eax,ebx,77; rol al,3; ror rax,9
        shl eax,7; sar rax,11; shr bx,3; and rax,-16; or eax,ebx; inc ax; dec rbx
        cmp al,bl / adc ebx,ecx; add al,bl / sbb ebx,ecx; cmp al,bl / setl al / setbe bl / setg cl
        add al,bl / setge al / seta bl / sets cl; test al,3 / cmovne ebx,ecx; push rbx / pop rax
        """,
    "avx2": """
        vpxor xmm0,xmm1,xmm2; vpsubb ymm0,ymm1,ymm2; vpshufb ymm0,ymm1,ymm2; vpermq ymm0,ymm1,0x39
        vpermd ymm0,ymm1,ymm2; vperm2i128 ymm0,ymm1,ymm2,0x83; vpalignr ymm0,ymm1,ymm2,12
        vpblendd ymm0,ymm1,ymm2,0x6c; vpblendw ymm0,ymm1,ymm2,0x6c; vshufpd ymm0,ymm1,ymm2,6
        vpunpckhdq ymm0,ymm1,ymm2; vpbroadcastb ymm0,xmm1; vbroadcastsd ymm0,xmm1; vzeroupper
        vbroadcasti128 ymm0,[rdi]; vinserti128 ymm0,ymm1,xmm2,1; vextracti128 xmm0,ymm1,1
        vpinsrq xmm0,xmm1,rax,1; vpextrd eax,xmm1,2; vpermilps ymm0,ymm1,0x93
        vpermilpd ymm0,ymm1,9; vpermilpd ymm0,ymm1,6
        mov eax,0x21000b / vmovd xmm2,eax / vpsllvd ymm0,ymm1,ymm2
        mov eax,11 / vmovd xmm2,eax / vpsrlvq ymm0,ymm1,ymm2
        """,
    "bmi2": "andn rax,rbx,rcx; rorx eax,ebx,7; mov ecx,69 / shlx rax,rbx,rcx / sarx ebx,ebx,ecx",
    "avx512bw": """
        vpternlogq zmm0,zmm1,zmm2,0xd2; vpternlogd ymm0,ymm1,DWORD PTR [rdi]{1to8},0x68
        vprolq zmm0,zmm1,13; vprord xmm0,xmm1,5; vpermq zmm0,zmm1,zmm2; vpermq zmm0,zmm1,0x1b
        vpermi2q zmm0,zmm1,zmm2; vpermt2d zmm0,zmm1,zmm2; vshufi64x2 zmm0,zmm1,zmm2,0x9c
        vshufi32x4 ymm0,ymm1,ymm2,1; vinserti32x4 zmm0,zmm1,xmm2,2; vextracti64x4 ymm0,zmm1,1
        mov eax,0x6b / kmovw k1,eax / vpbroadcastq zmm0{k1},QWORD PTR [rdi]
        kmovq k1,rax / vmovdqu8 zmm0{k1}{z},zmm1
        mov eax,71 / vpbroadcastq zmm2,rax / vprolvq zmm0,zmm1,zmm2
        """,
    "gfni": "gf2p8affineqb xmm0,xmm1,0x63",
}
CASES = [
    (feature, text.strip())
    for feature, lines in INSTRUCTIONS.items()
    for text in lines.strip().replace("\n", ";").split(";")
]
# The state is at an odd address.
REFUSED = {
    "popcnt eax,ebx": (NotProved, "unknown instruction"),
    "movq mm0,rax": (NotProved, "unknown instruction"),
    "movq xmm0,xmm1 / movq2dq xmm0,mm1": (NotProved, "unknown instruction"),
    "push bx": (NotProved, "unknown instruction"),
    "movdqa xmm0,[rdi]": (Fault, "multiple of 16"),
    "movaps [rdi],xmm0": (Fault, "multiple of 16"),
    "pxor xmm0,[rdi]": (Fault, "multiple of 16"),
    "vmovdqa ymm0,[rdi+15]": (Fault, "multiple of 32"),
    "vmovdqa64 [rdi+31],zmm0": (Fault, "multiple of 64"),
    "movaps [rsp-24],xmm0": (Fault, "multiple of 16"),
    "prefetcht0 [rdi+rax]": (Leak, "an address"),
    "kmovw k1,eax / vmovdqu32 [rdi]{k1},zmm0": (Leak, "the mask of an access"),
    "mov [rsp-136],rax": (Fault, "below the stack pointer"),
    "mov r12,rax": (Fault, "the caller's r12"),
    "push rdi / push rdi / lea rsi,[rdi+1] / mov edx,2 / call memcpy@plt": (Fault, "overlapping"),
    "push rdi / mov edx,2 / call memset@plt": (Fault, "multiple of 16"),
    "mov edx,2 / call memset@plt": (Leak, "an address"),  # rdi does not outlive the call
}
STATE_BYTES = 3 * 64 + 3 * 8
# Few distinct bytes make comparisons come out equal now and then.
ALPHABETS = [range(256)] * 4 + [(0, 1, 0x7F, 0x80, 0xFF)] * 8


def cpu_has(feature):
    return feature in Path("/proc/cpuinfo").read_text().split()


def evaluate(logic, inputs, result):
    """`inputs` pairs bits with the bytes that they stand for."""
    patterns = {
        node_of(bit): int.from_bytes(data, "little") >> i & 1
        for bits, data in inputs
        for i, bit in enumerate(bits)
    }
    values = logic.simulate(patterns, 1)
    return to_int(tuple(values[node_of(bit)] ^ bit & 1 for bit in result)).to_bytes(
        len(result) // 8, "little"
    )


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    move, kind = next(
        (move, kind)
        for feature, move, kind in [
            ("avx512bw", "vmovdqu64", "z"),
            ("avx2", "vmovdqu", "y"),
            ("sse2", "movdqu", "x"),
        ]
        if cpu_has(feature)
    )
    slots = [(move, f"{kind}mm{n}", f"[rdi+{64 * n}]") for n in range(3)]
    slots += [("mov", name, f"[rdi+{192 + 8 * n}]") for n, name in enumerate(["rax", "rbx", "rcx"])]
    lines = [".intel_syntax noprefix", '.section .note.GNU-stack,""', ".text"]
    for i, text in enumerate([*(text for _, text in CASES), *REFUSED]):
        lines += [f".globl f{i}", f"f{i}: push rbx", *(f"{m} {r},{a}" for m, r, a in slots)]
        # A store's own effect is read back before the registers overwrite it.
        lines += [*text.split(" / "), "xor rcx,[rdi+8]", *(f"{m} {a},{r}" for m, r, a in slots)]
        lines += ["pop rbx", "ret"]
    folder = tmp_path_factory.mktemp("snippets")
    (folder / "all.s").write_text("\n".join([*lines, ""]))
    subprocess.run(["cc", "-shared", "-o", "all.so", "all.s"], cwd=folder, check=True)
    return ctypes.CDLL(folder / "all.so"), Program(folder / "all.so")


def run_symbolically(program, index):
    machine = Interpreter(program, Logic())
    before = machine.logic.inputs(8 * STATE_BYTES)
    address = machine.allocate(before)
    machine.call(f"f{index}", address)
    return machine.logic, before, machine.read(address, len(before))


@x86_only
@pytest.mark.parametrize("index", range(len(CASES)), ids=[text for _, text in CASES])
def test_x86_instruction(snippets, index):
    if not cpu_has(CASES[index][0]):
        pytest.skip(f"needs a CPU with {CASES[index][0]}")
    library, program = snippets
    logic, before, after = run_symbolically(program, index)
    generator = random.Random(index)
    for alphabet in ALPHABETS:
        data = bytes(generator.choices(alphabet, k=STATE_BYTES))
        real = ctypes.create_string_buffer(data, STATE_BYTES)
        getattr(library, f"f{index}")(real)
        assert evaluate(logic, [(before, data)], after).hex() == real.raw.hex()


@x86_only
@pytest.mark.parametrize("text", REFUSED)
def test_the_x86_interpreter_refuses(snippets, text):
    error, message = REFUSED[text]
    with pytest.raises(error, match=message):
        run_symbolically(snippets[1], len(CASES) + list(REFUSED).index(text))


@pytest.mark.parametrize("primitive", ["lsh256", "keccak1600", "hight"])
def test_llvm_circuit_of_the_default_kernel(primitive, tmp_path):
    real = next(
        k for k in golden.kernels() if k.primitive == primitive and k.runnable and k.lanes == 1
    )
    target = "x86-64" if platform.machine() == "x86_64" else "aarch64"
    kernel = next(row for row in kernels(target) if row.name == real.name)
    case = run.Case(rounds=2 if primitive == "keccak1600" else 0)
    (claim,) = prove.claims(kernel, llvm_ir(kernel, None, tmp_path), [case])
    generator = random.Random(1)
    first, second = (generator.randbytes(len(bits) // 8) for bits in claim.inputs.values())
    if primitive == "hight":
        key = first[:16]
        first, expected = b"".join(golden.hight_subkeys(key)), real.cipher(key, second)
    else:
        expected = real.compress(first, second) if primitive == "lsh256" else real.permute(first, 2)
    inputs = zip(claim.inputs.values(), (first, second))
    assert evaluate(claim.logic, inputs, claim.results[0]) == expected


EXPRESSIONS = """a + b; a - b; a * b; -a; a ~^ b; a / 4; a % 8; a << b[2:0]
    a >> b[3:0]; sa >>> b[2:0]; sa / 4; sa % 8
    a[b[1:0] +: 3]; a < b; sa < sb; sa <= sb; a >= b; sa > sb; a != b; ^a; &a[1:0]; |a; !a[1:0]
    a[1:0] && b[1:0]; a[1:0] || b[1:0]; a[0] ? a : b; sa + $signed(b[2:0]); a[b[2:0]]"""


def test_netlist_cells_against_icarus(tmp_path):
    expressions = EXPRESSIONS.replace("\n", ";").split(";")
    ports = f"input [7:0] a, b, output [{8 * len(expressions) - 1}:0] y"
    body = "".join(f"assign y[{8 * i} +: 8] = {text};\n" for i, text in enumerate(expressions))
    (tmp_path / "ops.sv").write_text(
        f"module ops({ports}); wire signed [7:0] sa = a, sb = b;\n{body}endmodule\n"
    )
    generator = random.Random(2)
    pairs = [generator.randbytes(2) for _ in range(100)]
    checks = "".join(f'a = {a}; b = {b}; #1 $display("%h", dut.y);\n' for a, b in pairs)
    bench = f"module bench; reg [7:0] a, b; ops dut(a, b, ); initial begin\n{checks}end endmodule\n"
    (tmp_path / "bench.sv").write_text(bench)
    subprocess.run(["iverilog", "-g2012", "ops.sv", "bench.sv"], cwd=tmp_path, check=True)
    lines = subprocess.check_output(["vvp", "a.out"], cwd=tmp_path, text=True).split()

    netlist, logic = Netlist(Module("ops", gather("ops", [tmp_path / "ops.sv"])), tmp_path), Logic()
    inputs = netlist.free_inputs(logic)
    outputs, _ = netlist.cycle(logic, inputs)
    got = [
        evaluate(logic, [(inputs["a"] + inputs["b"], pair)], outputs["y"])[::-1].hex()
        for pair in pairs
    ]
    assert got == lines
