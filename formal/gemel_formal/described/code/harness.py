"""The C that is written around a user's call, and clang's two readings of the whole."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.tools import ToolError, run_tool
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.verdicts import NotProved

# The interpreter finds bad accesses, misalignment and division by zero by itself.
_CHECKS = "signed-integer-overflow,shift,array-bounds,bool,builtin,nonnull-attribute"
# With -O2 but no passes, the IR is the source's own, and still says when each variable exists.
_AS_WRITTEN = (
    *("-O2", "-Xclang", "-disable-llvm-passes"),
    *(f"-fsanitize={_CHECKS}", "-fsanitize-minimal-runtime", "-fno-sanitize-recover=all"),
)
_RUNS_BEFORE_MAIN = re.compile(
    r'^@llvm\.global_ctors .*?ptr @([\w.]+)|^@([\w.]+) .*section "\.(?:\w*init_array|ctors)',
    re.MULTILINE,
)


@dataclass(frozen=True)
class Compilation:
    module: Module
    as_written: bool
    compiler: str


def _copies(design: Design, role: str, inwards: bool) -> Iterator[str]:
    """Statements that move a role between its buffer and its variables."""
    given = design.description.ports[role]
    parts = [given] if isinstance(given, str) else given
    size = design.size(role) // 8
    total = " + ".join(f"sizeof({part})" for part in parts)
    yield f'_Static_assert({total} == {size}, "{role} needs {size} bytes");'
    for part in parts:
        ends = f"&({part}), gemel_{role}" if inwards else f"gemel_{role}, &({part})"
        yield f"__builtin_memcpy({ends}, sizeof({part})); gemel_{role} += sizeof({part});"


def roles_of(design: Design) -> list[str]:
    return [*design.operands, "result"]


def _text(design: Design) -> str:
    """The sources as one unit, so that a static function can be called too.

    Each variable is reached through a pointer, and so has bounds of its own.
    """
    description, names = design.description, list(design.description.software.variables)
    lines = ["#include <stdint.h>"]
    for path in map(Path.absolute, description.files.sources):
        lines.append(f"#include <{path}>" if '"' in str(path) else f'#include "{path}"')
    for name, declared in description.software.variables.items():
        base, bracket, dimensions = declared.partition("[")
        lines.append(f"typedef {base} gemel_{name}_t{bracket}{dimensions};")
        for what, operator in (("size", "sizeof"), ("align", "_Alignof")):
            body = f"return {operator}(gemel_{name}_t);"
            lines.append(f"unsigned long gemel_{what}_of_{name}(void) {{ {body} }}")
    pointers = [f"gemel_{name}_t *gemel_at_{name}" for name in names]
    buffers = [f"uint8_t *gemel_{role}" for role in roles_of(design)]
    lines += [f"#define {name} (*gemel_at_{name})" for name in names]
    # Three functions, so that the call is optimised knowing nothing of the data.
    for name, statements in (
        ("load", [line for role in design.operands for line in _copies(design, role, True)]),
        ("call", [f"{description.software.call};"]),
        ("store", [line for role in roles_of(design) for line in _copies(design, role, False)]),
    ):
        lines += [f"void gemel_{name}({', '.join(pointers + buffers)}) {{", *statements, "}"]
    return "\n".join([*lines, *(f"#undef {name}" for name in names), ""])


def _options(design: Design) -> list[str]:
    files = design.description.files
    folders = (f"-I{folder.absolute()}" for folder in files.include)
    options = ["-O2", *design.description.software.flags, *folders]
    return options + [f"-D{name}={value}" for name, value in files.defines.items()]


def _compile(design: Design, as_written: bool, folder: Path) -> Compilation:
    output = folder / ("written.ll" if as_written else "optimised.ll")
    command = ["clang", *_options(design), *(_AS_WRITTEN if as_written else ())]
    command += ["-Wno-everything", "-Werror=unsequenced", "-gline-tables-only"]
    try:
        run_tool([*command, "-S", "-emit-llvm", "harness.c", "-o", output], folder / "clang.log")
    except ToolError as error:
        raise UsageError(f"it does not compile: {error.cause} (see {folder}/clang.log)") from None
    text = output.read_text()
    if early := _RUNS_BEFORE_MAIN.search(text):
        raise NotProved(f"the constructor {early[1] or early[2]} runs first, and is not modelled")
    if re.search(r"^module asm", text, re.MULTILINE):
        raise NotProved("assembly outside a function is not modelled")
    version = re.findall(r"clang version (\d+\.\d+)", text)[0]
    return Compilation(Module(text), as_written, f"IR, clang {version}")


def compilations(design: Design, folder: Path) -> list[Compilation]:
    """As it is written, where its faults still show, and as it is optimised."""
    (folder / "harness.c").write_text(_text(design))
    return [_compile(design, as_written, folder) for as_written in (True, False)]


def replay(
    design: Design,
    operands: Mapping[str, Sequence[int]],
    expected: Sequence[int],
    calls: int,
) -> str:
    """A program that makes so many calls, and checks the last one's result."""

    def array(name: str, numbers: Sequence[int]) -> str:
        return f"        uint8_t {name}[] = {{{', '.join(map(str, numbers))}}};"

    names = list(design.description.software.variables)
    arguments = ", ".join([*(f"&v_{name}" for name in names), *roles_of(design)])
    lines = [
        "// It fails until the code is put right. Build and run it with:",
        f"//   cc {shlex.join(_options(design))} replay.c && ./a.out",
        '#include "harness.c"\n#include <stdio.h>\n#include <string.h>\n\nint main(void) {',
        *(f"    static gemel_{name}_t v_{name};" for name in names),
        f"    int wrong = 0;\n    for (int calls = 0; calls < {calls}; calls++) {{",
        *(array(role, numbers) for role, numbers in operands.items()),
        array("expected", expected),
        "        uint8_t result[sizeof expected];",
        *(f"        gemel_{step}({arguments});" for step in ("load", "call", "store")),
        "        wrong = memcmp(result, expected, sizeof result) != 0;\n    }",
        '    puts(wrong ? "the result is wrong" : "PASS");\n    return wrong;\n}\n',
    ]
    return "\n".join(lines)
