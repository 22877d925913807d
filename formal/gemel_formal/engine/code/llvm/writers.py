"""Which global variables a module's functions may write, as far as their text shows."""

import re
from collections.abc import Collection, Iterable, Iterator

from gemel_formal.engine.code.llvm.syntax import Function, Module

_NAME = re.compile(r"[%@][-\w.$]+")
_COPY = re.compile(r"(@llvm\.mem(?:cpy|move)\S*\(ptr [^,(]*(?:\([^)]*\))?),.*")


def _names_in(text: str) -> list[str]:
    """Any word of inline assembly may be a symbol."""
    words = re.findall(r"\w[\w.]*", text) if " asm " in text else []
    return _NAME.findall(text) + [f"@{word}" for word in words]


def _symbols(names: Iterable[str]) -> set[str]:
    return {name[1:] for name in names if name[0] == "@"}


def _used(function: Function) -> set[str]:
    """Any use of an address counts, but for loading from it, comparing it and copying from it."""
    used, made_from = list[str](), dict[str, list[str]]()
    for line in function.lines:
        target, _, text = line.partition(" = ") if line[0] == "%" else ("", "", line)
        names = _names_in(_COPY.sub(r"\1", text))
        if text.startswith("getelementptr"):
            made_from[target] = names
        elif not text.startswith(("load", "icmp")):
            used += names
    for name in used:
        used += made_from.pop(name, ())
    return _symbols(used)


def _in_data(module: Module) -> Iterator[str]:
    """Any code may reach these, by another name or through a pointer."""
    yield from module.aliases.values()
    for owner, variable in module.globals.items():
        if not owner.startswith("llvm."):
            yield from _symbols(_NAME.findall(variable.definition))


def _used_by_others(module: Module, functions: Collection[str]) -> set[str]:
    others = (code for name, code in module.functions.items() if name not in functions)
    return set(_in_data(module)).union(*map(_used, others))


def written_elsewhere(module: Module, functions: Collection[str]) -> set[str]:
    """The writable globals that may be written by other code than these functions."""
    variables = {name for name, variable in module.globals.items() if variable.writable}
    return variables & _used_by_others(module, functions)


def own_functions(module: Module, caller: str, entered: Collection[str]) -> set[str]:
    """Of the functions that a caller has entered, those that no other code can lead to.

    If it makes one call, of pointers alone, then another call of that function is only the same
    again, and does not count.
    """
    functions = module.functions
    lines = (line for line in functions[caller].lines if re.search(r"\bcall ", line))
    called = [name for line in lines for name in _symbols(_names_in(line)) if name in functions]
    is_plain = len(called) == 1 and set(functions[called[0]].parameters.values()) <= {"ptr"}
    own = {name for name in entered if name in (caller, *called) or name in module.private}
    while reached := own & _used_by_others(module, own) - set(called * is_plain):
        own -= reached
    return own
