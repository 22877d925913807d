"""Finds, with slang, every file that a design reads, and takes a copy of each."""

import codecs
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyslang
from pyslang.parsing import PreprocessorOptions
from pyslang.syntax import SyntaxKind, SyntaxTree

from gemel_dv.base.errors import UsageError
from gemel_dv.base.workspace import ROOT
from gemel_dv.designs.module import USER_FOLDER, Sources

# Each tool defines a macro of its own, under which a file may include something else.
_TOOL_MACROS = ("SYNTHESIS", "VERILATOR", "__ICARUS__")
_SUFFIXES = (".v", ".sv", ".vh", ".svh")


@functools.cache
def gemel_files() -> dict[str, Path]:
    """By module or package: Gemel has one a file."""
    return {path.stem: path for path in sorted((ROOT / "rtl").rglob("*.sv"))}


def parse(files: Iterable[Path], include: Iterable[Path], macros: Iterable[str]) -> SyntaxTree:
    """As one compilation unit, so that a macro reaches the later files as in a simulator."""
    manager, options = pyslang.SourceManager(), PreprocessorOptions()
    options.additionalIncludePaths = list(include)
    options.predefines = list(macros)
    buffers = [manager.readSource(path) for path in files]
    return SyntaxTree.fromBuffers(buffers, manager, pyslang.Bag([options]))


@dataclass
class _Survey:
    """What some files define, use and read."""

    defined: dict[str, Path] = field(default_factory=dict)
    modules_used: set[str] = field(default_factory=set)
    packages_used: set[tuple[Path, str]] = field(default_factory=set)
    # A file, a file name that it gives in quotes, and the file that this stands for.
    included: set[tuple[Path, str, Path]] = field(default_factory=set)
    tables: set[tuple[Path, str, Path]] = field(default_factory=set)
    complete: bool = True

    def add(self, tree: SyntaxTree, include: Sequence[Path] = ()) -> None:
        manager = tree.sourceManager

        def file_of(node: Any) -> Path:
            place = manager.getFullyExpandedLoc(node.sourceRange.start)
            return Path(manager.getFullPath(place.buffer))

        def define(node: Any) -> None:
            self.defined[node.header.name.valueText] = file_of(node)

        def scope(node: Any) -> None:
            if node.left.kind == SyntaxKind.IdentifierName:
                self.packages_used.add((file_of(node), node.left.identifier.valueText))

        def system_call(node: Any) -> None:
            if node.systemIdentifier.valueText not in ("$readmemh", "$readmemb"):
                return
            argument, reader = str(node.parent.arguments.parameters[0]).strip(), file_of(node)
            name = argument.strip('"')
            found = next(filter(Path.is_file, (reader.parent / name, Path(name))), None)
            if found and argument == f'"{name}"':
                self.tables.add((reader, name, found.resolve()))
            else:
                self.complete = False

        handlers = {
            SyntaxKind.ModuleDeclaration: define,
            SyntaxKind.PackageDeclaration: define,
            SyntaxKind.HierarchyInstantiation: lambda n: self.modules_used.add(n.type.valueText),
            SyntaxKind.PackageImportItem: lambda n: self.packages_used.add(
                (file_of(n), n.package.valueText)
            ),
            SyntaxKind.ScopedName: scope,
            SyntaxKind.SystemName: system_call,
        }
        tree.root.visit(lookup_table=handlers)
        for directive in tree.getIncludeDirectives():
            # slang does not open a guarded file twice, so its name is looked up here. The tool
            # that needs a missing one says so.
            reader = file_of(directive.syntax)
            places = (folder / directive.path for folder in (reader.parent, *include))
            if found := next(filter(Path.is_file, places), None):
                self.included.add((reader, directive.path, found.resolve()))


def _packages_first(files: Sequence[Path], survey: _Survey) -> list[Path]:
    """In the order given, except that a package comes before its first user."""
    seen, ordered = set(), []

    def visit(file: Path) -> None:
        if file in files and file not in seen:
            seen.add(file)
            for user, package in sorted(survey.packages_used):
                if user == file and package in survey.defined:
                    visit(survey.defined[package])
            ordered.append(file)

    for file in files:
        visit(file)
    return ordered


def _plain_names(files: Iterable[Path], borrowed: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    """Names that are safe in a Makefile of Verilator's and in a Yosys script."""
    for number, path in enumerate(dict.fromkeys(files)):
        if path in borrowed:
            yield path, str(path.relative_to(ROOT))
            continue
        name = re.sub(r"[^\w.]", "_", path.name, flags=re.ASCII)
        if path.suffix not in _SUFFIXES:
            name += ".sv"
        yield path, f"{USER_FOLDER}/{number}/{name}"


def _copy(
    order: Sequence[Path], borrowed: Sequence[Path], survey: _Survey, defines: Mapping[str, str]
) -> Sources:
    """Each reference to another file is rewritten to name that file's copy."""
    references = sorted(survey.included | survey.tables)
    names = dict(_plain_names([*order, *(found for _, _, found in references)], borrowed))
    files = {name: path.read_bytes().removeprefix(codecs.BOM_UTF8) for path, name in names.items()}
    by_macro = {}
    for reference in references:
        reader, spelt, found = reference
        quoted, copy = f'"{spelt}"'.encode(), names[found]
        if reference in survey.included:
            copy = copy.removeprefix(f"{USER_FOLDER}/")
        if quoted in files[names[reader]]:
            files[names[reader]] = files[names[reader]].replace(quoted, f'"{copy}"'.encode())
        elif re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", spelt, re.ASCII):
            by_macro[f"{USER_FOLDER}/{spelt}"] = names[found]
        else:
            raise UsageError(f"{reader}: a macro may include only a plain relative name: {spelt}")
    files |= {name: files[same] for name, same in by_macro.items()}
    origins = {name: path for path, name in names.items() if path not in borrowed}
    return Sources(files, tuple(names[path] for path in order), defines, origins, survey.complete)


def gather(
    top: str,
    files: Sequence[Path] = (),
    include: Sequence[Path] = (),
    defines: Mapping[str, str] | None = None,
) -> Sources:
    """The user's files and those of Gemel's that they use; with no files, Gemel's module `top`."""
    defines = defines or {}
    macros = [f"{name}={value}" for name, value in defines.items()]
    own = list(dict.fromkeys(path.resolve(strict=True) for path in files))
    for path in own:
        if path.suffix.lower() in (".vhd", ".vhdl"):
            raise UsageError(f"{path}: VHDL is not read; convert it to Verilog first")
        if path.is_dir():
            raise UsageError(f"{path} is not a Verilog or SystemVerilog file")
    survey = _Survey()
    for tool in _TOOL_MACROS if own else ():
        survey.add(parse(own, include, [*macros, tool]), include)

    borrowed: list[Path] = []
    while True:
        used = survey.modules_used | {name for _, name in survey.packages_used}
        wanted = (used if own else used | {top}) - set(survey.defined)
        more = [path for name, path in gemel_files().items() if name in wanted]
        if not (more := [path for path in more if path not in borrowed]):
            return _copy(_packages_first([*borrowed, *own], survey), borrowed, survey, defines)
        survey.add(parse(more, (), macros))
        borrowed = [*more, *borrowed]
