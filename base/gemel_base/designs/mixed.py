"""A design in VHDL, or in VHDL and Verilog with either inside the other."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyslang import ast
from pyslang.syntax import SyntaxKind

from gemel_base.designs.elaboration import Compiled, elaborate, top_modules
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.module import Module, Overrides, Sources
from gemel_base.designs.sources import gather
from gemel_base.designs.vhdl import Vhdl, heading, is_vhdl
from gemel_base.errors import UsageError


def _missing_entities(module: Module, vhdl: Vhdl) -> dict[str, dict[str, int]]:
    """Each with the parameters of its first instance, which an empty module in its place shows."""
    code, names = Compiled(module), dict[str, set[str]]()

    def instance(symbol: Any) -> None:
        if symbol.definitionName.lower() in vhdl.entities:
            given = symbol.syntax.parent.parameters
            nodes: list[Any] = list(given.parameters)[::2] if given else []
            if any(node.kind != SyntaxKind.NamedParamAssignment for node in nodes):
                raise UsageError(f"{code.place(symbol.location)}: give generics by name")
            names.setdefault(symbol.definitionName, set()).update(n.name.valueText for n in nodes)

    if code.top:
        code.top.visit(lookup_table={ast.SymbolKind.UninstantiatedDef: instance})
    if not names:
        return {}
    empty = "".join(f"module {heading(name, sorted(names[name]))}; endmodule\n" for name in names)
    sources = module.sources.edited("empty.sv", empty.encode())
    sources = replace(sources, order=(*sources.order, "empty.sv"))
    found: dict[str, dict[str, int]] = {}
    for path, each in elaborate(module.top, sources, module.overrides).instances.items():
        if each.module in names and each.parameters.keys() != names[each.module]:
            raise UsageError(f"{path}: Verilog must give each {each.module} the same generics")
        if each.module in names:
            found.setdefault(each.module, dict(each.parameters))
    return found


def _with_originals(sources: Sources, vhdl: Vhdl, converted: dict[Path, str]) -> Sources:
    entities = {path: vhdl.origins[vhdl.entities[name.lower()]] for path, name in converted.items()}
    origins = {name: entities.get(path, path) for name, path in sources.origins.items()}
    files, doubts = {**sources.files, **vhdl.files}, tuple(dict.fromkeys(vhdl.doubts))
    return replace(sources, files=files, origins=origins | vhdl.origins, doubts=doubts)


def _read_vhdl(files: FileSet, language: str, folder: Path) -> Vhdl:
    libraries = {**files.vhdl_libraries, "work": list(filter(is_vhdl, files.sources))}
    return Vhdl(libraries, "93" if language == "vhdl-93" else "08", folder.resolve())


def has_vhdl(files: FileSet) -> bool:
    return bool(files.vhdl_libraries) or any(map(is_vhdl, files.sources))


def top_units(files: FileSet) -> list[str]:
    """The modules and entities that nothing else seems to hold."""
    verilog = [path for path in files.sources if not is_vhdl(path)]
    modules = top_modules(replace(files, sources=verilog)) if verilog else []
    if not has_vhdl(files):
        return modules
    with tempfile.TemporaryDirectory() as folder:
        vhdl = _read_vhdl(files, "", Path(folder))
    words = set(re.findall(rb"\w+", b" ".join(map(Path.read_bytes, verilog)).lower()))
    entities = [name for name in vhdl.entities if name.encode() not in words]
    return [name for name in (*modules, *entities) if not vhdl.holds(name)]


def mixed_module(top: str, files: FileSet, parameters: Overrides, language: str) -> Module:
    verilog = [path for path in files.sources if not is_vhdl(path)]
    with tempfile.TemporaryDirectory() as folder:
        vhdl, converted = _read_vhdl(files, language, Path(folder)), {}
        if top.lower() in vhdl.entities:
            converted[vhdl.convert(top, parameters)], parameters = top, {}
        elif not verilog:
            raise UsageError(f"no entity {top}; there are {', '.join(vhdl.entities) or 'none'}")
        inside: dict[str, dict[str, int]] = {}
        while True:
            sources = gather(top, replace(files, sources=[*converted, *verilog]))
            sources = _with_originals(sources, vhdl, converted)
            module = elaborate(top, sources.in_language(language), parameters)
            if not verilog or not (missing := _missing_entities(module, vhdl)):
                break
            for name, values in missing.items():
                generics = {each: vhdl.generic(name, each, value) for each, value in values.items()}
                converted[vhdl.convert(name, generics, list(values))] = name
            inside |= missing
    for path, instance in module.instances.items():
        if instance.parameters != inside.get(instance.module, instance.parameters):
            raise UsageError(f"{path}: Verilog must give each {instance.module} the same generics")
    return module
