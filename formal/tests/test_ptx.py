"""The PTX model, an instruction at a time: against definitions on integers, and against a GPU.

Each instruction gets a kernel. A thread's row has four words of operands, and then two of results.
"""

import random
import struct

import numpy
import pytest

from gemel_formal.engine.code import ptx
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.logic.bits import Logic, constant, join, to_int
from gemel_formal.engine.logic.circuit import node_of
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.verdicts import NotProved

ROWS, TABLE, CONSTANTS = 100, 0xB4, bytes(range(200, 212))


def kernel(body):
    return f"""
.version 8.0
.target sm_75
.address_size 64
.const .align 8 .b8 table[16] = {{{", ".join(map(str, CONSTANTS))}}};
.visible .entry probe(.param .align 8 .b8 arguments[16])
{{
    .reg .pred %x1n<5>;
    .reg .b16 %x16n<5>;
    .reg .b32 %x32n<5>, %thread;
    .reg .b64 %x64n<5>, %row, %offset;
    ld.param.u64 %row, [arguments];
    cvta.to.global.u64 %row, %row;
    mov.u32 %thread, %tid.x;
    mul.wide.u32 %offset, %thread, 48;
    add.s64 %row, %row, %offset;
    {body}
    ret;
}}
"""


def lop3(a, b, c):
    rows = (4 * (a >> i & 1) + 2 * (b >> i & 1) + (c >> i & 1) for i in range(32))
    return sum((TABLE >> row & 1) << i for i, row in enumerate(rows))


def prmt(a, b, c):
    source, result = struct.pack("<II", a, b), bytearray()
    for digit in reversed(f"{c:08x}"[4:]):
        sign, index = divmod(int(digit, 16), 8)
        result.append(255 * (source[index] > 127) if sign else source[index])
    return int.from_bytes(result, "little")


def bfi(a, b, position, length):
    mask = (2 ** (length % 256) - 1) << position % 256
    return b & ~mask | a << position % 256 & mask


# As the PTX manual has them, before the result is cut to its width.
MEANINGS = {
    "mov": lambda a: a,
    "cvt": lambda a: a,
    "cvta.to.global": lambda a: a,
    "not": lambda a: ~a,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul.lo": lambda a, b: a * b,
    "mul.wide": lambda a, b: a * b,
    "mad.lo": lambda a, b, c: a * b + c,
    "min": lambda a, b: a if a < b else b,
    "shl": lambda a, b: a << min(b, 64),
    "shr": lambda a, b: a >> b,
    "selp": lambda a, b, c: a if c else b,
    "setp.eq": lambda a, b: a == b,
    "setp.ne": lambda a, b: a != b,
    "setp.lt": lambda a, b: a < b,
    "setp.le": lambda a, b: a <= b,
    "setp.gt": lambda a, b: a > b,
    "setp.ge": lambda a, b: a >= b,
    "lop3": lop3,
    "shf.l.wrap": lambda a, b, c: b << c % 32 | a >> 32 - c % 32,
    "prmt": prmt,
    "bfi": bfi,
}
# The model needs these operands as numbers.
COUNTS = {"shl": [1], "shr": [1], "shf.l.wrap": [2], "prmt": [2], "bfi": [2, 3]}


def operation(opcode):
    """The kernel's body, its results from a row's operands, and which of those are counts."""
    name, _, type_ = opcode.rpartition(".")
    width = 1 if type_ == "pred" else int(type_[1:])
    result = 1 if name.startswith("setp") else 64 if name == "mul.wide" else width
    if name.startswith("cvt."):
        name, result = "cvt", int(name[5:])
    widths = [width] * MEANINGS[name].__code__.co_argcount
    for i in COUNTS.get(name, ()):
        widths[i] = 32
    if name == "selp":
        widths[2] = 1

    lines = []
    for i, n in enumerate(widths):
        lines.append(f"ld.global.u64 %x64n{i}, [%row+{8 * i}];")
        if n == 1:
            lines.append(f"and.b64 %x64n{i}, %x64n{i}, 1;\nsetp.ne.s64 %x1n{i}, %x64n{i}, 0;")
        elif n < 64:
            lines.append(f"cvt.u{n}.u64 %x{n}n{i}, %x64n{i};")
    if name == "bfi":
        lines += [f"and.b32 %x32n{i}, %x32n{i}, 255;" for i in COUNTS[name]]
    sources = [f"%x{n}n{i}" for i, n in enumerate(widths)] + [str(TABLE)] * (name == "lop3")
    lines.append(f"{opcode} %x{result}n4, {', '.join(sources)};")
    if result < 64:
        lines.append(
            "selp.b64 %x64n4, 1, 0, %x1n4;"
            if result == 1
            else f"cvt.u64.u{result} %x64n4, %x{result}n4;"
        )
    lines.append("st.global.u64 [%row+32], %x64n4;")

    def meaning(row):
        return [MEANINGS[name](*(x % 2**n for x, n in zip(row, widths))) % 2**result, 0]

    return "\n".join(lines), meaning, COUNTS.get(name, ())


def load(opcode):
    """Into 64-bit registers, from 8 bytes into the arguments or the table, or 16 into the row."""
    space, mask = opcode.split(".")[1], 2 ** int(opcode.rpartition(".u")[2]) - 1
    address = {"global": "%row+16", "param": "arguments+8", "const": "table+8"}[space]
    targets = "{%x64n0, %x64n1}" if ".v2." in opcode else "%x64n0"
    body = f"""mov.u64 %x64n1, 0;
        {opcode} {targets}, [{address}];
        st.global.u64 [%row+32], %x64n0;
        st.global.u64 [%row+40], %x64n1;"""
    fixed = {"param": 2**64 - 3, "const": int.from_bytes(CONSTANTS[8:], "little")}
    return body, lambda row: [fixed.get(space, row[2]) & mask, row[3] * (".v2." in opcode)], ()


def store(opcode):
    body = f"ld.global.u64 %x64n0, [%row];\nadd.s64 %row, %row, 48;\n{opcode} [%row+-8], %x64n0;"
    return body, lambda row: [0, row[0] % 2 ** int(opcode.rpartition(".u")[2])], ()


GUARDED = """ld.global.u64 %x64n0, [%row];
    setp.lt.u64 %x1n0, %x64n0, 0x40;
    @%x1n0 st.global.u64 [%row+32], %x64n0;
    @!%x1n0 bra $over;
    st.global.u64 [%row+40], %x64n0;
    $over:
    bra.uni $end;
    st.global.u64 [%row+40], %row;
    $end:"""
PROBES = {
    **{opcode: operation(opcode) for opcode in ptx.OPERATIONS},
    **{opcode: load(opcode) for opcode in ptx.LOADS},
    **{opcode: store(opcode) for opcode in ptx.STORES},
    "guards and branches": (GUARDED, lambda row: [row[0] * (row[0] < 64)] * 2, [0]),
}


def operands():
    """Random words, with enough small, extreme and equal ones."""
    rng = random.Random(0)
    for _ in range(ROWS):
        row = []
        for _ in range(4):
            edge = (2 ** rng.choice([0, 15, 16, 31, 32, 63, 64]) - rng.randrange(2)) % 2**64
            row.append(rng.choice([rng.getrandbits(64)] * 2 + [rng.randrange(70), edge, *row[-1:]]))
        yield row


def run(body, row, symbolic=(), thread_number=0):
    """The operands in `symbolic` are symbols during the run, and get their values afterwards."""
    logic = Logic()
    words = [logic.inputs(64) if i in symbolic else constant(x, 64) for i, x in enumerate(row)]
    thread = ptx.Thread(ptx.read_entries(kernel(body)), logic, {"%tid.x": thread_number})
    address = thread.allocate(join(words) + constant(0, 128), align=16)
    thread.call("probe", constant(address - 48 * thread_number, 64) + constant(-3, 64))
    given = {node_of(bit): row[i] >> j & 1 for i in symbolic for j, bit in enumerate(words[i])}
    values = logic.simulate(given, 1)
    return [concrete(values, thread.read(address + at, 64)) for at in (32, 40)]


@pytest.mark.parametrize("name", PROBES)
def test_against_a_definition(name):
    body, meaning, counts = PROBES[name]
    for number, row in enumerate(operands()):
        symbolic = set(range(4)) - set(counts) if number % 10 == 0 else ()
        assert run(body, row, symbolic, number) == meaning(row), row


def test_against_a_gpu(tmp_path):
    cupy = pytest.importorskip("cupy", reason="needs a GPU and CuPy; `make bench-cuda` runs it")
    rows, differing = list(operands()), {}
    for number, (name, (body, _, _)) in enumerate(PROBES.items()):
        (path := tmp_path / f"{number}.ptx").write_text(kernel(body))
        memory = cupy.array([[*row, 0, 0] for row in rows], dtype="u8")
        arguments = numpy.array([(memory.data.ptr, 2**64 - 3)], dtype="u8,u8")
        cupy.RawModule(path=str(path)).get_function("probe")((1,), (ROWS,), (arguments,))
        for row, results in zip(rows, memory[:, 4:].tolist(), strict=True):
            if run(body, row) != results:
                differing[name] = row
    assert not differing


@pytest.mark.parametrize(
    "line",
    [
        "popc.b64 %x32n0, %row;",
        "shr.s64 %row, %row, 1;",
        "min.s64 %row, %row, 1;",
        "setp.lt.s64 %x1n0, %row, 1;",
        "setp.lt.u64 %x1n0|%x1n1, %row, 1;",
        "setp.lt.and.u64 %x1n0, %row, 1, %x1n0;",
        "add.cc.s64 %row, %row, 1;",
        "add.f64 %row, %row, %row;",
        "add.s64 %row, %row, 010;",
        "add.s64 %row, %row, %x64n0;",
        "add.s64 %row, %row, %thread;",
        "bfi.b64 %row, %row, %row, 256, 8;",
        "cvt.s64.s32 %row, %thread;",
        "mov.b64 %row, {%offset, %offset};",
        "mov.b64 {%x32n0, %x32n1}, %row;",
        "prmt.b32.f4e %thread, %thread, %thread, 1;",
        "mov.u32 %thread, %clock;",
        "ld.global.s8 %thread, [%row];",
        "ld.global.u64 %row, [%row+010];",
        "ld.shared.u32 %thread, [%row];",
        "st.global.v2.u64 [%row], {%row, %row};",
        "atom.global.add.u64 %row, [%row], 1;",
        "bar.sync 0;",
        ".shared .b8 buffer[4];",
        "mov.u32 %thread, 1; mov.u32 %thread, 2;",
        "mov.u32 %thread, 1; $label:",
    ],
)
def test_what_is_not_modelled_is_refused(line):
    with pytest.raises(NotProved):
        run(line, [0] * 4)


@pytest.mark.parametrize(
    ("error", "lines"),
    [
        (Violation, "ld.global.u64 %row, [%row+4];"),
        (Violation, "ld.global.v2.u64 {%row, %offset}, [%row+8];"),
        (Violation, "ld.global.u8 %thread, [%row+48];"),
        (Violation, "ld.const.u8 %thread, [table+16];"),
        (Violation, "st.global.u8 [arguments], %thread;"),
        (Leak, "ld.global.u64 %row, [%row];\nld.global.u8 %thread, [%row];"),
        (Leak, GUARDED),
    ],
)
def test_faults_and_leaks(error, lines):
    with pytest.raises(error):
        run(lines, [0] * 4, symbolic=[0])


def test_a_cut_replaces_its_register():
    body = "mov.u64 %x64n0, 5;\n// cut.b64 %x64n0;\n// uncut\nst.global.u64 [%row], %x64n0;"
    thread, seen = ptx.Thread(ptx.read_entries(kernel(body)), Logic(), {"%tid.x": 0}), []
    thread.cut = lambda value: seen.append(to_int(value)) or constant(9, 64)
    address = thread.reserve(8, align=8)
    thread.call("probe", constant(address, 128))
    assert (seen, to_int(thread.read(address, 64))) == ([5], 9)
