"""docs/trust.md names all the trusted code, and all that the engine has a model for.

GEMEL_RECORD=1 writes the second list anew, from the engine's own code.
"""

import ast
import inspect
import os
import re
import textwrap
from collections.abc import Iterator
from types import ModuleType

from gemel_base.workspace import ROOT
from gemel_formal.engine.code import c_library, ptx
from gemel_formal.engine.code.aarch64 import interpreter as aarch64
from gemel_formal.engine.code.aarch64 import memory as aarch64_memory
from gemel_formal.engine.code.aarch64 import scalar as aarch64_scalar
from gemel_formal.engine.code.aarch64 import vector as aarch64_vector
from gemel_formal.engine.code.llvm import arithmetic, instructions, intrinsics
from gemel_formal.engine.code.llvm import interpreter as llvm
from gemel_formal.engine.code.x86 import interpreter as x86
from gemel_formal.engine.code.x86 import scalar as x86_scalar
from gemel_formal.engine.code.x86 import vector as x86_vector
from gemel_formal.engine.netlist import cells, memories, reader
from gemel_formal.engine.netlist.probing import gates

PAGE, MARK = ROOT / "docs/trust.md", "<!-- modelled -->"


def _spelt(pattern: ast.pattern) -> list[str]:
    """What a `case` takes. In a dotted name, `*` is any part."""
    match pattern:
        case ast.MatchValue(ast.Constant(str(name))):
            return [name]
        case ast.MatchOr(choices):
            return [name for choice in choices for name in _spelt(choice)]
        case ast.MatchAs(ast.pattern() as inner):
            return _spelt(inner)
        case ast.MatchSequence([first, *rest]):
            tails = _spelt(ast.MatchSequence(rest)) if rest else [""]
            return [f"{a}.{b}".rstrip(".") for a in _spelt(first) or ["*"] for b in tails]
    return []


def _named_in(module: ModuleType, dotted: bool = False) -> Iterator[str]:
    """The names with which the module compares an instruction's, or a cell's."""
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        match node:
            case ast.match_case(ast.MatchSequence([first, *_])) if not dotted:
                yield from _spelt(first)
            case ast.match_case(pattern):
                yield from _spelt(pattern)
            case ast.Compare(ast.Name("name" | "opcode" | "kind"), _, [other]) if not dotted:
                found = (each for each in ast.walk(other) if isinstance(each, ast.Constant))
                yield from (each.value for each in found if isinstance(each.value, str))
            case ast.FunctionDef(name) if name.startswith("_op_"):
                yield name.removeprefix("_op_")


def modelled() -> dict[str, list[str]]:
    """By instruction set. Some entries are regular expressions."""
    x86_patterns = [re.sub(r"\?P<\w+>|\?:", "", each.pattern) for each, _ in x86_vector.HANDLERS]
    sets = {
        "x86-64, general": [
            *(name for module in (x86, x86_scalar) for name in _named_in(module)),
            *("jCC", "cmovCC", "setCC", "prefetch*"),
        ],
        "x86-64, vector and mask, with or without a `v`": x86_patterns,
        "AArch64, general": [
            *(n for module in (aarch64, aarch64_scalar, aarch64_memory) for n in _named_in(module)),
            *aarch64_scalar.ALIASES,
            *("b.CC", aarch64_memory.STRUCTURES, aarch64_memory.REGISTERS.replace("?:", "")),
        ],
        "AArch64, vector": list(_named_in(aarch64_vector)),
        "PTX": [*ptx.OPERATIONS, *ptx.LOADS, *ptx.STORES, "bra", "bra.uni", "ret"],
        "LLVM instructions": [
            *(name for module in (llvm, instructions) for name in _named_in(module)),
            *(*arithmetic.OPCODES, *instructions.CASTS, *llvm.TERMINATORS),
        ],
        "LLVM intrinsics": list(_named_in(intrinsics, dotted=True)),
        "C and C++ libraries": list(_named_in(c_library)),
        "Yosys cells": [*cells.MODELS, *memories.KINDS, *_named_in(reader)],
        "Yosys cells, for probing": [*gates.TABLES, *_named_in(gates)],
    }
    return {title: sorted(set(names) - {"@llvm.assume"}) for title, names in sets.items()}


def test_the_list_of_models_is_the_engines():
    sets = modelled()
    assert all(len(names) > 8 for names in sets.values())
    lists = {title: textwrap.fill("  ".join(names), 140) for title, names in sets.items()}
    parts = [f"\n{title}:\n\n```text\n{text}\n```\n" for title, text in lists.items()]
    before, _, after = PAGE.read_text().split(MARK)
    fresh = MARK.join([before, f"\n{''.join(parts)}\n", after])
    if os.environ.get("GEMEL_RECORD"):
        PAGE.write_text(fresh)
    assert PAGE.read_text() == fresh, "run this test with GEMEL_RECORD=1"


def test_every_file_of_the_provers_is_accounted_for():
    section = PAGE.read_text().partition("## The trusted code")[2]
    named = {ROOT / path for path in re.findall(r"\]\(\.\./([^)]*)\)", section)}
    files = [*ROOT.glob("formal/gemel_formal/**/*.*"), *ROOT.glob("base/gemel_base/**/*.*")]
    code = [path for path in files if path.suffix != ".pyc" and path.read_text().count("\n") > 1]
    assert len(code) > 200 and [path for path in code if not named & {path, *path.parents}] == []


def test_only_the_invariants_look_inside_a_stream_core_and_they_assume_nothing():
    files = list(ROOT.glob("formal/gemel_formal/hardware/stream/*.sv*"))
    assert len(files) > 20
    for path in files:
        forbidden = r"\bassume\b" if path.stem.endswith("_invariants") else r"\bdut\."
        assert not re.search(forbidden, path.read_text()), path
