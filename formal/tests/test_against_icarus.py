"""Whatever the prover accepts of some generated Verilog, it reads as Icarus does.

Each bit that the prover takes for certain must be that bit in the simulation, and not an x.
GEMEL_SEEDS sets how many batches of modules are tried.
"""

import os
import subprocess
from random import Random

import pytest

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.loading import module_of
from gemel_formal.described.ambiguity import refuse_ambiguity
from gemel_formal.engine.logic.bits import Logic, constant
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved

MODULES, CYCLES, WIDTH = 48, 40, 12
INPUTS = {"a": "[7:0]", "b": "signed [7:0]", "s": "[2:0]", "n": "signed [3:0]"}
PORTS = ", ".join(["input clk", *(f"input {kind} {name}" for name, kind in INPUTS.items())])
BINARY = "+ - * & | ^ ~^ << >> >>> == != < <= > >= && ||".split()  # noqa: SIM905


class Writer:
    """A value that may be undefined goes into no arithmetic, where Icarus would spread its x."""

    def __init__(self, rng):
        self.rng, self.pick = rng, rng.choice

    def value(self, depth=2, names=tuple(INPUTS)):
        if not depth:
            number = f"{self.rng.randint(4, 9)}'{self.pick(['d', 'sd'])}{self.rng.randrange(16)}"
            return self.pick([*names, *names, number, "a[5:2]", "b[7]"])
        x, y, z = (self.value(self.rng.randrange(depth), names) for _ in range(3))
        binary = f"({x} {self.pick(BINARY)} {y})"
        unary = f"({self.pick(['~', '-', '!', '&', '|', '^', '~&', '$signed', '$unsigned'])}({x}))"
        return self.pick([binary] * 4 + [unary, f"({x} ? {y} : {z})", f"{{{x}, {{2{{{y}}}}}}}"])

    def index(self):
        return self.pick(["s", "n", "s + 1", "s - 2", "n + 3", "a[3:0]", "a[1:0]", "{s, 1'b1}"])

    def bounds(self):
        low = self.pick([0, 0, 1, 4])
        ends = [low, low + self.rng.randint(1, 8)]
        return "[{}:{}]".format(*self.rng.sample(ends, 2))

    def part(self):
        return self.pick(["[{}]", "[{} +: 2]", "[{} -: 2]"]).format(self.index())

    def event(self):
        """Some lists are not complete."""
        names = " or ".join(self.rng.sample(list(INPUTS), self.pick([3, 4, 4])))
        return self.pick(["always @*", f"always @({names})"])

    def expression(self):
        return f"always @* y = {self.value(3)} + a;"

    def select(self):
        return f"wire {self.bounds()} v = {self.value()}; always @* y = v{self.part()};"

    def partial_write(self):
        write = f"v = {self.value()}; v{self.part()} = {self.value(1)};"
        return f"reg {self.bounds()} v; {self.event()} begin {write} y = v; end"

    def memory(self):
        def write():
            part = self.pick(["", "", "[3:0]"])
            return f"if ({self.value(1)}) m[{self.index()}]{part} <= {self.value(1)};"

        writes = f"always @(posedge clk) begin {write()} {write()} end"
        return f"reg [7:0] m {self.bounds()}; {writes} always @* y = m[{self.index()}];"

    def table(self):
        words = " ".join(
            f"m[{i}] = {self.rng.randrange(256)};" for i in self.rng.sample(range(7), 5)
        )
        return f"reg [7:0] m [0:6]; initial begin {words} end always @* y = m[{self.index()}];"

    def case(self):
        kind = self.pick(["case", "casez", "casex"])
        labels = ("".join(self.rng.choices("000111xz", k=3)) for _ in range(4))
        items = " ".join(f"3'b{label}: y = {self.value(1)};" for label in labels)
        subject = self.pick(["s", "n", "s + 3'd1"])
        return f"{self.event()} begin y = a; {kind} ({subject}) {items} endcase end"

    def order(self):
        """Some orders read a variable before they write it."""
        steps = [
            f"t = {self.value(1)};",
            "u = t ^ a;",
            "y = u + t;",
            f"if ({self.value(1)}) t = b;",
        ]
        if self.rng.random() < 0.5:
            self.rng.shuffle(steps)
        return f"reg [7:0] t, u; {self.event()} begin {' '.join(steps)} end"

    def registers(self):
        """Some race."""
        sign = self.pick(["=", "<=", "<= #1"])
        steps = self.rng.sample([f"t {sign} {self.value(1)};", "y <= t ^ a;"], 2)
        if self.rng.random() < 0.5:
            return f"reg [7:0] t; always @(posedge clk) begin {' '.join(steps)} end"
        return "reg [7:0] t; " + " ".join(f"always @(posedge clk) {step}" for step in steps)

    def function(self):
        """Some read a signal that is not among their arguments."""
        names = self.pick([("x",), ("x",), ("x", "s")])
        term = f"{self.pick(names)} + {self.value(0, names)} << i"
        loop = f"for (i = 0; i < 3; i = i + 1) f = f ^ ({term});"
        body = f"function [7:0] f(input [7:0] x); integer i; begin f = x; {loop} end endfunction"
        return f"{body} {self.event()} y = f(a) ^ f(b);"

    def module(self, name):
        kinds = (self.expression, self.expression, self.select, self.partial_write, self.memory)
        kinds += (self.memory, self.table, self.case, self.order, self.registers, self.function)
        ports = f"{PORTS}, output reg [{WIDTH - 1}:0] y"
        return f"module {name} ({ports});\n{self.pick(kinds)()}\nendmodule\n"


def read(folder, top, text):
    (folder / f"{top}.v").write_text(text)
    return module_of(top, FileSet([folder / f"{top}.v"]), {})


def is_accepted(folder, name, text):
    try:
        refuse_ambiguity(read(folder, name, text))
    except NotProved:
        return False
    return True


def simulated(folder, stimuli, width):
    lines = []
    for inputs in stimuli:
        # One at a time, so that a list which lacks the last one shows.
        lines += [f"#1 {name} = {value};" for name, value in inputs.items()]
        lines.append('#1 $display("%b", y); clk = 1; #2 clk = 0;')
    signals = " ".join(f"reg {kind} {name};" for name, kind in INPUTS.items())
    bench = f"module bench; reg clk = 0; {signals} wire [{width - 1}:0] y; top under_test (.*);"
    (folder / "bench.sv").write_text("\n".join([bench, "initial begin", *lines, "end endmodule"]))
    subprocess.run(["iverilog", "-g2012", "bench.sv", "top.v"], cwd=folder, check=True)
    return subprocess.check_output(["vvp", "-n", "a.out"], cwd=folder, text=True).split()


def compare(folder, seed, refusing=True):
    """The modules that are misread, and the share of all their bits that was compared."""
    rng = Random(seed)
    texts = {f"m{i}": Writer(rng).module(f"m{i}") for i in range(MODULES)}
    names = [name for name in texts if not refusing or is_accepted(folder, name, texts[name])]
    width = WIDTH * len(names)
    top = [f"module top ({PORTS}, output [{width - 1}:0] y);"]
    top += [f"{m} u{m} (.*, .y(y[{WIDTH * i} +: {WIDTH}]));" for i, m in enumerate(names)]
    netlist = Netlist(read(folder, "top", "\n".join([*top, "endmodule", *texts.values()])), folder)

    sizes = {name: len(netlist.inputs[name]) for name in INPUTS}
    stimuli = [
        {name: rng.getrandbits(sizes[name]) for name in rng.sample(list(INPUTS), len(INPUTS))}
        for _ in range(CYCLES)
    ]
    logic, misread, compared = Logic(), set(), 0
    state = tuple(logic.inputs(1)[0] if f.initial is None else f.initial for f in netlist.flops)
    for inputs, line in zip(stimuli, simulated(folder, stimuli, width), strict=True):
        given = {name: constant(value, sizes[name]) for name, value in inputs.items()}
        outputs, state = netlist.cycle(logic, netlist.free_inputs(logic) | given, state)
        for place, (bit, digit) in enumerate(zip(outputs["y"], reversed(line), strict=True)):
            compared += bit < 2
            if bit < 2 and str(bit) != digit:
                misread.add(texts[names[place // WIDTH]])
    return misread, compared / (CYCLES * WIDTH * MODULES)


@pytest.mark.parametrize("seed", range(int(os.environ.get("GEMEL_SEEDS", "4"))))
def test_the_prover_reads_what_icarus_does(tmp_path, seed):
    misread, share = compare(tmp_path, seed)
    assert not misread, "\n".join(misread)
    assert share > 0.5


def test_without_the_refusals_it_would_not(tmp_path):
    assert compare(tmp_path, 0, refusing=False)[0]
