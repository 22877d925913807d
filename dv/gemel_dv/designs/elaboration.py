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

from gemel_dv.base.errors import UsageError, unknown
from gemel_dv.designs.file_lists import FileSet
from gemel_dv.designs.module import USER_FOLDER, Instance, Module, Overrides, Port, Sources
from gemel_dv.designs.sources import parse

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
    return Port(direction, width, width - 1, 0)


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


def _first_error(diagnostics: Iterable[Any], manager: Any) -> str:
    for found in diagnostics:
        if found.isError():
            message = pyslang.DiagnosticEngine(manager).formatMessage(found)
            place = manager.getFullyExpandedLoc(found.location)
            return f"{manager.getFullPath(place.buffer)}:{manager.getLineNumber(place)}: {message}"
    return ""


def top_modules(files: FileSet) -> list[str]:
    """Those that no other module holds."""
    macros = ["SYNTHESIS", *(f"{name}={value}" for name, value in files.defines.items())]
    compilation = ast.Compilation()
    compilation.addSyntaxTree(
        parse([p.resolve(strict=True) for p in files.sources], files.include, macros)
    )
    return [instance.name for instance in compilation.getRoot().topInstances]


def _compile(top: str, sources: Sources, overrides: Overrides) -> tuple[Any, Any, Path]:
    """slang's compilation, its syntax tree, and the folder that the copy was read from."""
    macros = ["SYNTHESIS", *(f"{name}={value}" for name, value in sources.defines.items())]
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name).resolve()
        tree = parse(sources.write(copy), [copy / USER_FOLDER], macros)

    options = ast.CompilationOptions()
    options.topModules = {top}
    options.paramOverrides = [f"{name}={value}" for name, value in overrides.items()]
    options.flags = ast.CompilationFlags.AllowUseBeforeDeclare
    compilation = ast.Compilation(pyslang.Bag([options]))
    compilation.addSyntaxTree(tree)
    compilation.getRoot()  # elaborates, while the options still exist
    return compilation, tree, copy


def compiled(module: Module) -> Any:
    """For a flow that walks the code itself."""
    return _compile(module.top, module.sources, module.overrides)[0]


def elaborate(top: str, sources: Sources, overrides: Overrides) -> Module:
    _check_text("parameter", overrides)
    _check_text("macro", sources.defines)
    compilation, tree, copy = _compile(top, sources, overrides)
    tops = compilation.getRoot().topInstances
    if not tops:
        if error := _first_error(tree.diagnostics, tree.sourceManager):
            raise UsageError(sources.in_users_terms(error, copy))
        modules = [found.name for found in compilation.getDefinitions()]
        if top in modules:
            raise UsageError(f"{top} has a parameter with no default, which needs a value")
        files = ", ".join(path.name for path in sources.origins.values()) or "Gemel"
        raise UsageError(f"no module {top} in {files}; there are {', '.join(modules) or 'none'}")

    body = tops[0].body
    settable, values = [p.name for p in _settable(body)], _integers(body.parameters)
    for name, value in overrides.items():
        if name not in settable:
            raise unknown("parameter", name, settable, top)
        if isinstance(value, int) and values.get(name) != value:
            raise UsageError(f"{top}: the parameter {name} cannot hold {value}")
    ports = {port.name: _port(port) for port in body.portList}
    return Module(top, sources, overrides, ports, values, _instances(body))
