"""Writes a program that makes the calls of a failure on a real processor."""

import shlex
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.software import MACHINE_CODE, Language, written_in
from gemel_formal.described.code import build, harness
from gemel_formal.described.code.session import Case

_SANITIZE = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def secret(content: bytes, align: int = 1) -> str:
    return f'gemel_secret(gemel_buffer({len(content)}, {align}), "{content.hex()}")'


def table(design: Design, buffers: Mapping[str, str], align: int = 1) -> str:
    """Declares the harness's table, given the C for each role's buffer."""
    alignment = str(align) if align > 1 else "gemel_align_of_{}()"
    variables = (
        f"gemel_buffer(gemel_size_of_{name}(), {alignment.format(name)})"
        for name in design.description.software.variables
    )
    entries = [*variables, *(buffers[role] for role in harness.roles_of(design)), "NULL"]
    return "void *at[] = {\n        " + ",\n        ".join(entries) + "};"


def operations(design: Design, data: Mapping[str, bytes], count: int, align: int) -> Iterator[str]:
    """Makes so many calls on those operands, and checks the last one's result."""
    buffers = {role: secret(data[role]) for role in design.operands}
    yield f"uint8_t *result = gemel_buffer({len(data['result'])}, 1);"
    yield f"for (int calls = 0; calls < {count}; calls++) {{"
    yield table(design, buffers | {"result": "result"}, align)
    yield "gemel_load(at), gemel_call(at), gemel_store(at);\n    }"
    yield f'wrong = gemel_differs(result, "{data["result"].hex()}");'


def calls(
    design: Design, case: Case, secrets: Mapping[str, bytes], expected: bytes, part: int
) -> Iterator[str]:
    """With a `part`, only so much of the last call's buffers exists, and it must not return."""
    align = case[0].align
    yield table(design, {r: secret(secrets[r], align) for r in harness.roles_of(design)}, align)
    yield "uint8_t *source, *target;"
    data = secrets["data"]
    for number, (step, taken, given, align) in enumerate(case, 1):
        in_part = [part and number == len(case) and length > part for length in (taken, given)]
        whole = secret(data[:taken], align), f"gemel_buffer({given}, {align})"
        for name, buffer, is_huge in zip(("source", "target"), whole, in_part):
            yield f"{name} = {f'gemel_in_part({part})' if is_huge else buffer};"
        yield f"gemel_{step}(at, source, {taken}u, target, {given}u);"
        if any(in_part):
            yield "wrong = 1;"
        elif given and not part:
            yield f'wrong |= gemel_differs(target, "{expected[:given].hex()}");'
        data, expected = data[taken:], expected[given:]


def write(design: Design, folder: Path, stem: str, statements: Iterable[str]) -> Path:
    """The statements set `wrong`."""
    path, files = folder / harness.name_of(design, stem), design.description.files
    compiler = "g++" if harness.is_cxx(design) else "gcc"
    compiler = "clang" if written_in(files, Language.IR) else build.gnu_tool(design, compiler)
    others = map(str, written_in(files, Language.IR, *MACHINE_CODE))
    command = [compiler, *build.options(design), *_SANITIZE, str(path), *others]
    lines = [
        "// Build it with the line below, and run a.out. To see a leak, leave out the sanitizers",
        "// and run it under Valgrind.",
        f"//   {shlex.join(command)}",
        f'#include "{harness.name_of(design)}"\n#include "replay.h"\n',
        "int main(void) {\n    int wrong = 0;",
        *(f"    {statement}" for statement in statements),
        "    return gemel_verdict(wrong);\n}\n",
    ]
    shutil.copy(Path(__file__).with_name("replay.h"), folder)
    path.write_text("\n".join(lines))
    return path
