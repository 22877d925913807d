"""Which global variables a function may write, as far as its own text shows."""

import re
from collections.abc import Collection

from gemel_formal.engine.code.llvm.syntax import Function, Module

_NAME = re.compile(r"[%@][-\w.$]+")
_COPY = re.compile(r"(@llvm\.mem(?:cpy|move)\S*\(ptr [^,(]*(?:\([^)]*\))?),.*")


def _may_write(function: Function, variables: Collection[str]) -> set[str]:
    """Any use of an address counts, but for loading from it, comparing it and copying from it."""
    pointing = {f"@{name}": {name} for name in variables}
    written = set[str]()
    for line in (line for lines in function.blocks.values() for line in lines):
        target, _, text = line.partition(" = ") if line[0] == "%" else ("", "", line)
        names = _NAME.findall(_COPY.sub(r"\1", text))
        used = set[str]().union(*(pointing.get(name, ()) for name in names))
        if text.startswith("getelementptr"):
            pointing[target] = used
        elif not text.startswith(("load", "icmp")):
            written |= used
    return written


def written_elsewhere(module: Module, functions: Collection[str]) -> set[str]:
    """The writable globals that may be written by other code than these functions."""
    variables = {name for name, variable in module.globals.items() if variable.writable}
    others = (code for name, code in module.functions.items() if name not in functions)
    pointed_to = {
        name[1:]
        for owner, variable in module.globals.items()
        for name in _NAME.findall(variable.definition)
        if not owner.startswith("llvm.")
    }
    return (variables & pointed_to).union(*(_may_write(code, variables) for code in others))
