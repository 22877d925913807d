"""The C that is written around a user's calls.

Each of its functions takes a table of addresses: the variables', and then the roles' buffers'.
So each variable has bounds of its own, and the optimiser knows nothing of the data.
"""

from collections.abc import Iterator
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.software import Language, written_in


def roles_of(design: Design) -> list[str]:
    """Those that have a buffer in the table."""
    if design.kind is Kind.OPERATION:
        return [*design.operands, "result"]
    return [role for role in design.description.interface.sizes if role != "result"]


def states_of(design: Design, role: str) -> int:
    return 1 if role == "key" else design.description.software.states


def is_cxx(design: Design) -> bool:
    return bool(written_in(design.description.files, Language.CXX))


def functions_of(design: Design) -> dict[str, list[str]]:
    """The statements of each."""
    steps = {step: [f"{text};"] for step, text in design.description.software.steps.items()}
    if design.kind is Kind.OPERATION:
        steps["load"] = [line for role in design.operands for line in _copies(design, role, True)]
        steps["store"] = [
            line for role in roles_of(design) for line in _copies(design, role, False)
        ]
    return {f"gemel_{step}": statements for step, statements in steps.items()}


def _slot(design: Design, role: str) -> str:
    index = len(design.description.software.variables) + roles_of(design).index(role)
    return f"(uint8_t *)gemel_at[{index}]"


def _copies(design: Design, role: str, inwards: bool) -> Iterator[str]:
    """Statements that move a role between its buffer and its variables."""
    given = design.description.ports[role]
    parts = [given] if isinstance(given, str) else given
    size, sizes = states_of(design, role) * design.size(role) // 8, [f"sizeof({p})" for p in parts]
    yield f'_Static_assert({" + ".join(sizes)} == {size}, "{role} needs {size} bytes");'
    for index, part in enumerate(parts):
        place = " + ".join([_slot(design, role), *sizes[:index]])
        ends = f"&({part}), {place}" if inwards else f"{place}, &({part})"
        yield f"__builtin_memcpy({ends}, sizeof({part}));"


def _parameters(design: Design) -> str:
    interface, parameters = design.description.interface, "void *const *gemel_at"
    if design.kind is Kind.OPERATION:
        return parameters
    output = "output, size_t gemel_length" if interface.mode else "digest, size_t digest_length"
    return f"{parameters}, const uint8_t *data, size_t length, uint8_t *{output}"


def _lines(design: Design) -> Iterator[str]:
    """The sources are one unit, so that a static function can be called too."""
    software, cxx = design.description.software, is_cxx(design)
    yield "#include <stddef.h>\n#include <stdint.h>"
    for path in written_in(design.description.files, Language.C, Language.CXX, None):
        yield f"#include <{path}>" if '"' in str(path) else f'#include "{path}"'
    if cxx:
        yield "#include <new>\n#define _Static_assert static_assert"
    yield software.declare
    yield 'extern "C" {' * cxx
    for name, declared in software.variables.items():
        base, bracket, dimensions = declared.partition("[")
        yield f"typedef {base} gemel_{name}_t{bracket}{dimensions};"
        for what, operator in (("size", "sizeof"), ("align", "__alignof__")):
            yield f"size_t gemel_{what}_of_{name}(void) {{ return {operator}(gemel_{name}_t); }}"
    for index, name in enumerate(software.variables):
        yield f"#define {name} (*(gemel_{name}_t *)gemel_at[{index}])"
    for function, statements in functions_of(design).items():
        yield f"void {function}({_parameters(design)}) {{"
        for role in roles_of(design) if design.kind is Kind.MESSAGE else ():
            yield f"const uint8_t *{role} = {_slot(design, role)};"
        yield from (*statements, "}")
    yield from (f"#undef {name}" for name in software.variables)
    yield "}" * cxx


def name_of(design: Design, stem: str = "harness") -> str:
    return stem + (".cpp" if is_cxx(design) else ".c")


def write(design: Design, folder: Path) -> str:
    """Gives the file's name."""
    (folder / name_of(design)).write_text("".join(f"{line}\n" for line in _lines(design) if line))
    return name_of(design)
