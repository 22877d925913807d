"""Proves a described C function from clang's IR: that it is right, and in constant time."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gemel_dv.base.errors import UsageError
from gemel_dv.base.tools import ToolError, run_tool
from gemel_dv.designs.design import Design
from gemel_dv.designs.protocols.cycles import in_order
from gemel_formal.described.judge import Answers, judge
from gemel_formal.described.session import concrete
from gemel_formal.described.trials import Trial, Values
from gemel_formal.engine.bits import Bits, Logic, split, to_int
from gemel_formal.engine.llvm.interpreter import Interpreter
from gemel_formal.engine.llvm.syntax import Module
from gemel_formal.engine.machine import Leak, refuting_faults
from gemel_formal.engine.verdicts import NotProved


def _copies(design: Design, role: str) -> Iterator[str]:
    """Statements that move a role between its buffer and its variables."""
    given = design.description.ports[role]
    parts = [given] if isinstance(given, str) else given
    size = design.size(role) // 8
    total = " + ".join(f"sizeof({part})" for part in parts)
    yield f'_Static_assert({total} == {size}, "{role} needs {size} bytes");'
    for part in parts:
        ends = f"gemel_{role}, &({part})" if role == "result" else f"&({part}), gemel_{role}"
        yield f"__builtin_memcpy({ends}, sizeof({part})); gemel_{role} += sizeof({part});"


def _harness(design: Design) -> str:
    """The sources as one unit, so that a static function can be called too.

    Each variable is reached through a pointer, and so has bounds of its own.
    """
    description, names = design.description, list(design.description.variables)
    lines = ["#include <stdint.h>", *(f'#include "{path}"' for path in description.files.sources)]
    for name, declared in description.variables.items():
        base, bracket, dimensions = declared.partition("[")
        lines.append(f"typedef {base} gemel_{name}_t{bracket}{dimensions};")
        lines.append(
            f"unsigned long gemel_size_of_{name}(void) {{ return sizeof(gemel_{name}_t); }}"
        )
        lines.append(
            f"unsigned long gemel_align_of_{name}(void) {{ return _Alignof(gemel_{name}_t); }}"
        )
    pointers = [f"gemel_{name}_t *gemel_at_{name}" for name in names]
    buffers = [f"uint8_t *gemel_{role}" for role in [*design.operands, "result"]]
    lines += [f"#define {name} (*gemel_at_{name})" for name in names]
    loads = [line for role in design.operands for line in _copies(design, role)]
    # Three functions, so that the call is optimised knowing nothing of the data.
    for name, body in (
        ("load", loads),
        ("call", [f"{description.call};"]),
        ("store", list(_copies(design, "result"))),
    ):
        lines += [f"void gemel_{name}({', '.join(pointers + buffers)}) {{", *body, "}"]
    return "\n".join([*lines, *(f"#undef {name}" for name in names), ""])


def _options(design: Design) -> list[str]:
    files = design.description.files
    options = ["-O2", *design.description.flags, *(f"-I{folder}" for folder in files.include)]
    return options + [f"-D{name}={value}" for name, value in files.defines.items()]


@dataclass
class _Software:
    module: Module
    compiler: str
    folder: Path

    @staticmethod
    def compiled(design: Design, folder: Path) -> "_Software":
        (folder / "harness.c").write_text(_harness(design))
        command = [
            "clang",
            *_options(design),
            "-w",
            "-S",
            "-emit-llvm",
            "harness.c",
            "-o",
            "harness.ll",
        ]
        try:
            run_tool(command, folder / "clang.log")
        except ToolError as error:
            raise UsageError(
                f"it does not compile: {error.cause} (see {folder}/clang.log)"
            ) from None
        text = (folder / "harness.ll").read_text()
        version = re.findall(r"clang version (\d+\.\d+)", text)[0]
        return _Software(Module(text), f"IR, clang {version}", folder)

    def call(self, design: Design, logic: Logic, operands: Values, allow_tables: bool) -> Bits:
        machine, variables = Interpreter(self.module, logic, allow_tables), []
        for name in design.description.variables:
            size, align = (
                to_int(machine.call(f"gemel_{what}_of_{name}")) for what in ("size", "align")
            )
            variables.append(machine.reserve(size, align))
        buffers = [
            machine.allocate(in_order(design, role, operands[role])) for role in design.operands
        ]
        result = machine.reserve(design.size("result") // 8)
        for function in ("gemel_load", "gemel_call", "gemel_store"):
            machine.call(function, *variables, *buffers, result)
        return in_order(design, "result", machine.read(result, design.size("result")))

    def __call__(self, design: Design, logic: Logic, asked: Sequence[Trial]) -> list[Answers]:
        (trial,) = asked
        with refuting_faults(self.folder):
            try:
                result = self.call(design, logic, trial.operands, allow_tables=True)
            except Leak as leak:
                # That is no fault in the result, but only a small table's index can be followed.
                raise NotProved(str(leak)) from None
        return [Answers(asked, [{"result": result}], partial(self._replay, design, trial))]

    def _replay(self, design: Design, trial: Trial, values: list[int]) -> Path:
        def array(name: str, role: str, bits: Bits) -> str:
            numbers = (
                str(concrete(values, byte)) for byte in split(in_order(design, role, bits), 8)
            )
            return f"    uint8_t {name}[] = {{{', '.join(numbers)}}};"

        names = list(design.description.variables)
        arguments = ", ".join([*(f"&v_{name}" for name in names), *design.operands, "result"])
        lines = [
            "// It fails until the code is put right. Build and run it with:",
            f"//   cc {shlex.join(_options(design))} replay.c && ./a.out",
            '#include "harness.c"\n#include <stdio.h>\n#include <string.h>\n\nint main(void) {',
            *(f"    static gemel_{name}_t v_{name};" for name in names),
            *(array(role, role, trial.operands[role]) for role in design.operands),
            array("expected", "result", trial.expected["result"]),
            "    uint8_t result[sizeof expected];",
            *(f"    gemel_{step}({arguments});" for step in ("load", "call", "store")),
            "    int wrong = memcmp(result, expected, sizeof result) != 0;",
            '    puts(wrong ? "the result is wrong" : "PASS");\n    return wrong;\n}\n',
        ]
        path = self.folder / "replay.c"
        if not path.exists():  # a later one is of another order, tried for a hint
            path.write_text("\n".join(lines))
        return path


def prove_software(design: Design, folder: Path) -> str:
    software = _Software.compiled(design, folder)
    return f"{software.compiler}: {judge(design, software, folder)}"


def prove_constant_time(design: Design, folder: Path) -> str:
    software, logic = _Software.compiled(design, folder), Logic()
    operands = {role: logic.inputs(design.size(role)) for role in design.operands}
    with refuting_faults(folder):
        software.call(design, logic, operands, allow_tables=False)
    return f"{software.compiler}: symbolic execution"


def stimulus_of(design: Design) -> Iterator[str]:
    """What exactly a proof of it covers, in sentences."""
    operands, call = ", ".join(design.operands), design.description.call
    yield f"It covers every value of {operands}, in one run of `{call}`."
    yield "Global variables start at their initial values, and all other memory at any value."
    flags = " ".join(["-O2", *design.description.flags])
    yield f"The proof is of clang's IR for this machine at {flags}, and not of machine code."
    yield "In constant time, no branch, address, shift count or division depends on the data."
