"""Finds, with slang, every file that a design reads, and takes a copy of each."""

import codecs
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyslang
from pyslang.ast import VisitAction
from pyslang.parsing import PreprocessorOptions
from pyslang.syntax import SyntaxKind, SyntaxTree

from gemel_base.designs.dialects import SLANGS, dialects
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.module import USER_FOLDER, Overrides, Sources
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT

_SUFFIXES = (".v", ".sv", ".vh", ".svh")


@functools.cache
def gemel_files() -> dict[str, Path]:
    """By module or package: Gemel has one a file."""
    return {path.stem: path for path in sorted((ROOT / "rtl").rglob("*.sv"))}


def as_options(values: Overrides) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]


def parse(files: Iterable[Path], include: Iterable[Path], macros: Iterable[str]) -> SyntaxTree:
    """As one compilation unit, so that a macro reaches the later files as in a simulator."""
    manager, options = pyslang.SourceManager(), PreprocessorOptions()
    options.additionalIncludePaths = list(include)
    macros = list(macros)
    options.predefines = [name for name in macros if name not in SLANGS]
    options.undefines = [name for name in SLANGS if name not in macros]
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
    # Where a library defines a module again, which tools then leave out.
    repeated: set[tuple[Path, int, int]] = field(default_factory=set)

    def add(
        self, tree: SyntaxTree, include: Sequence[Path] = (), libraries: Sequence[Path] = ()
    ) -> None:
        manager = tree.sourceManager

        def file_of(node: Any) -> Path:
            place = manager.getFullyExpandedLoc(node.sourceRange.start)
            return Path(manager.getFullPath(place.buffer))

        def define(node: Any) -> VisitAction:
            file, span = file_of(node), node.sourceRange
            first = self.defined.setdefault(node.header.name.valueText, file)
            if first == file or file not in libraries:
                return VisitAction.Advance
            self.repeated.add((file, span.start.offset, span.end.offset))
            return VisitAction.Skip

        def scope(node: Any) -> None:
            if node.left.kind == SyntaxKind.IdentifierName:
                self.packages_used.add((file_of(node), node.left.identifier.valueText))

        handlers = {
            SyntaxKind.ModuleDeclaration: define,
            SyntaxKind.PackageDeclaration: define,
            SyntaxKind.HierarchyInstantiation: lambda n: self.modules_used.add(n.type.valueText),
            SyntaxKind.PackageImportItem: lambda n: self.packages_used.add(
                (file_of(n), n.package.valueText)
            ),
            SyntaxKind.ScopedName: scope,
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
    references = sorted(survey.included)
    names = dict(_plain_names([*order, *(found for _, _, found in references)], borrowed))
    files = {name: path.read_bytes() for path, name in names.items()}
    for path, start, end in survey.repeated:
        text = files[names[path]]
        files[names[path]] = text[:start] + re.sub(rb".", b" ", text[start:end]) + text[end:]
    files = {name: text.removeprefix(codecs.BOM_UTF8) for name, text in files.items()}
    by_macro = {}
    for reader, spelt, found in references:
        quoted, copy = f'"{spelt}"'.encode(), names[found].removeprefix(f"{USER_FOLDER}/")
        if quoted in files[names[reader]]:
            files[names[reader]] = files[names[reader]].replace(quoted, f'"{copy}"'.encode())
        elif re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", spelt, re.ASCII):
            by_macro[f"{USER_FOLDER}/{spelt}"] = names[found]
        else:
            raise UsageError(f"{reader}: a macro may include only a plain relative name: {spelt}")
    files |= {name: files[same] for name, same in by_macro.items()}
    origins = {name: path for path, name in names.items() if path not in borrowed}
    return Sources(files, tuple(names[path] for path in order), defines, origins)


def _surveyed(own: Sequence[Path], libraries: Sequence[Path], files: FileSet) -> _Survey:
    """In each tool's dialect, since one may include or use what another does not."""
    survey, done = _Survey(), set[frozenset[str]]()
    while own:
        texts = map(Path.read_bytes, {*own, *(found for _, _, found in survey.included)})
        if not (new := [each for each in dialects(texts, files.defines) if each not in done]):
            break
        for macros in new:
            tree = parse(own, files.include, [*as_options(files.defines), *macros])
            survey.add(tree, files.include, libraries)
        done.update(new)
    return survey


def _library_modules(files: FileSet) -> dict[str, Path]:
    """The first library that has a module supplies it."""
    found: dict[str, Path] = {}
    for library in (path.resolve() for path in files.libraries):
        if library.is_dir():
            for suffix in files.library_suffixes or (".v", ".sv"):
                named = (path for path in sorted(library.iterdir()) if path.name.endswith(suffix))
                found = {path.name.removesuffix(suffix): path.resolve() for path in named} | found
        else:
            found = _surveyed([library], (), files).defined | found
    return found


def gather(top: str, files: FileSet | Sequence[Path] = ()) -> Sources:
    """The user's files and those of Gemel's that they use; with no files, Gemel's module `top`."""
    files = files if isinstance(files, FileSet) else FileSet(list(files))
    own = list(dict.fromkeys(path.resolve(strict=True) for path in files.sources))
    for path in own:
        if path.is_dir():
            raise UsageError(f"{path} is not a Verilog or SystemVerilog file")

    def missing(survey: _Survey) -> set[str]:
        used = survey.modules_used | {name for _, name in survey.packages_used}
        return (used | {top}) - set(survey.defined)

    in_libraries, taken = _library_modules(files), list[Path]()
    while True:
        survey = _surveyed([*own, *taken], taken, files)
        wanted = {in_libraries[name] for name in missing(survey) if name in in_libraries}
        if not (more := sorted(wanted.difference(own, taken))):
            break
        taken += more

    borrowed: list[Path] = []
    while True:
        wanted_names = missing(survey) - ({top} if own else set())
        more = [path for name, path in gemel_files().items() if name in wanted_names]
        if not (more := [path for path in more if path not in borrowed]):
            order = _packages_first([*borrowed, *own, *taken], survey)
            return _copy(order, borrowed, survey, files.defines)
        survey.add(parse(more, (), as_options(files.defines)))
        borrowed = [*more, *borrowed]
