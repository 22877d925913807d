"""Reads a module's ports, parameters and hierarchy with slang.

Other faults in the code are left to the tool that the design is for: each accepts its own dialect.
"""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pyslang
from pyslang import ast

from gemel_base.designs.dialects import PROVERS
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.module import USER_FOLDER, Instance, Module, Overrides, Port, Sources
from gemel_base.designs.sources import as_options, parse
from gemel_base.errors import UsageError, unknown

IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_$]*"
# What may follow `NAME=` in a tool's command: it has no space, and nothing that ends a command.
_VALUE = re.compile(r"[\w'.+*/<>()-]+|\"[\w./-]*\"", re.ASCII)
_DIRECTIONS: dict[Any, Literal["input", "output", "inout"]] = {
    ast.ArgumentDirection.In: "input",
    ast.ArgumentDirection.Out: "output",
    ast.ArgumentDirection.InOut: "inout",
    ast.ArgumentDirection.Ref: "inout",
}


def _check_text(what: str, values: Overrides) -> None:
    for name, value in values.items():
        if not (re.fullmatch(IDENTIFIER, name) and _VALUE.fullmatch(str(value))):
            raise UsageError(f"the {what} {name}={value} must be a name and a value with no spaces")


def _port(symbol: Any) -> Port:
    if symbol.kind != ast.SymbolKind.Port:
        return Port("inout", 0, 0, 0)  # an interface
    direction, width = _DIRECTIONS[symbol.direction], symbol.type.bitstreamWidth
    if (
        symbol.type.isIntegral
        and (declared := symbol.type.canonicalType.getBitVectorRange()).width == width
    ):
        return Port(direction, width, declared.left, declared.right)
    dimensions, element = [], symbol.type.canonicalType
    while element.kind == ast.SymbolKind.FixedSizeUnpackedArrayType:
        left, right = element.range.left, element.range.right
        dimensions.append(range(left, right + 1) if left <= right else range(left, right - 1, -1))
        element = element.elementType.canonicalType
    return Port(direction, width, width - 1, 0, tuple(dimensions))


def _integers(parameters: Iterable[Any]) -> dict[str, int]:
    values = {p.name: p.value.value for p in parameters if p.kind == ast.SymbolKind.Parameter}
    return {
        name: int(value)
        for name, value in values.items()
        if isinstance(value, pyslang.SVInt) and not value.hasUnknown
    }


def _settable(body: Any) -> list[Any]:
    return [parameter for parameter in body.parameters if not parameter.isLocalParam]


def own_parameters(body: Any) -> dict[str, int]:
    return _integers(_settable(body))


def _instances(scope: Any) -> dict[str, Instance]:
    found = {}
    for member in scope:
        if member.kind == ast.SymbolKind.Instance:
            name = member.hierarchicalPath.partition(".")[2]
            found[name] = Instance(member.definition.name, own_parameters(member.body))
            found |= _instances(member.body)
        elif member.kind in (ast.SymbolKind.GenerateBlockArray, ast.SymbolKind.InstanceArray) or (
            member.kind == ast.SymbolKind.GenerateBlock and not member.isUninstantiated
        ):
            found |= _instances(member)
    return found


def top_modules(files: FileSet) -> list[str]:
    """Those that have ports, and that no other module holds."""
    paths = [path.resolve(strict=True) for path in files.sources]
    compilation = ast.Compilation()
    compilation.addSyntaxTree(parse(paths, files.include, [*PROVERS, *as_options(files.defines)]))
    return [
        instance.name for instance in compilation.getRoot().topInstances if instance.body.portList
    ]


class Parsed:
    """slang's syntax tree of a design's copy, whose places it gives in the user's terms."""

    def __init__(self, sources: Sources, macros: Iterable[str] = PROVERS) -> None:
        with tempfile.TemporaryDirectory() as name:
            self._sources, self._copy = sources, Path(name).resolve()
            macros = [*macros, *as_options(sources.defines)]
            self.tree: Any = parse(sources.write(self._copy), [self._copy / USER_FOLDER], macros)
        self.manager = self.tree.sourceManager

    def _file(self, location: Any) -> str:
        return str(self.manager.getFullPath(location.buffer)).removeprefix(f"{self._copy}/")

    def place(self, location: Any) -> str:
        """The file and the line, outside all macros."""
        location = self.manager.getFullyExpandedLoc(location)
        return self._sources.place(self._file(location), self.manager.getLineNumber(location))

    def span(self, text: Any) -> tuple[str, int, int]:
        """The file of the copy, and the bytes in it, that a source range was expanded from."""
        start, end = text.start, text.end
        while self.manager.isMacroLoc(start):
            start = self.manager.getExpansionRange(start).start
        while self.manager.isMacroLoc(end):
            end = self.manager.getExpansionRange(end).end
        return self._file(start), start.offset, end.offset

    def first_error(self) -> str:
        for found in self.tree.diagnostics:
            if found.isError():
                message = pyslang.DiagnosticEngine(self.manager).formatMessage(found)
                return f"{self.place(found.location)}: {message}"
        return ""


class Compiled(Parsed):
    """The same, elaborated."""

    def __init__(self, module: Module, macros: Iterable[str] = PROVERS) -> None:
        super().__init__(module.sources, macros)
        options = ast.CompilationOptions()
        options.topModules = {module.top}
        options.paramOverrides = as_options(module.overrides)
        options.flags = ast.CompilationFlags.AllowUseBeforeDeclare
        self.compilation = ast.Compilation(pyslang.Bag([options]))
        self.compilation.addSyntaxTree(self.tree)
        # This elaborates, while the options still exist.
        self.top: Any = next(iter(self.compilation.getRoot().topInstances), None)


def elaborate(top: str, sources: Sources, overrides: Overrides) -> Module:
    _check_text("parameter", overrides)
    _check_text("macro", sources.defines)
    code = Compiled(Module(top, sources, overrides))
    if not code.top:
        if error := code.first_error():
            raise UsageError(error)
        modules = [found.name for found in code.compilation.getDefinitions()]
        if top in modules:
            raise UsageError(f"{top} has a parameter with no default, which needs a value")
        files = ", ".join(path.name for path in sources.origins.values()) or "Gemel"
        raise UsageError(f"no module {top} in {files}; there are {', '.join(modules) or 'none'}")

    body = code.top.body
    settable, values = [p.name for p in _settable(body)], _integers(body.parameters)
    for name, value in overrides.items():
        if name not in settable:
            raise unknown("parameter", name, settable, top)
        if isinstance(value, int) and values.get(name) != value:
            raise UsageError(f"{top}: the parameter {name} cannot hold {value}")
    ports = {port.name: _port(port) for port in body.portList}
    return Module(top, sources, overrides, ports, values, _instances(body), settable)
