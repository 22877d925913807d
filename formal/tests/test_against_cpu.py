"""The models of LLVM and of Yosys's cells are trusted code, and must give the real answers."""

import random
import subprocess

import pytest

from gemel import golden
from gemel_base.designs.module import Module
from gemel_base.designs.sources import gather
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.logic.circuit import node_of
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.software.kernels import prove, run
from gemel_formal.software.kernels.code import llvm_ir
from gemel_formal.software.kernels.table import HOST, kernels


def evaluate(logic, inputs, result):
    """`inputs` pairs bits with the bytes that they stand for."""
    patterns = {
        node_of(bit): int.from_bytes(data, "little") >> i & 1
        for bits, data in inputs
        for i, bit in enumerate(bits)
    }
    return concrete(logic.simulate(patterns, 1), result).to_bytes(len(result) // 8, "little")


@pytest.mark.parametrize("primitive", ["lsh256", "keccak1600", "hight"])
def test_llvm_circuit_of_the_default_kernel(primitive, tmp_path):
    real = next(
        k for k in golden.kernels() if k.primitive == primitive and k.runnable and k.lanes == 1
    )
    kernel = next(row for row in kernels(HOST) if row.name == real.name)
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
