"""Source files as users name them: by patterns, and in the `.f` lists that simulators read.

slang's reader of such lists takes `'` for a quote and `\\` for an escape, as a shell does. That
turns the value `'1` into `1`, so the words are split here.
"""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gemel_base.errors import UsageError

_WORD = re.compile(
    r"""(?://|\#).* | /\*[\s\S]*?\*/ | \\\n
    | '(?P<quoted>[^'\n]*)'(?!\S)
    | (?P<plain> (?: \\[ "] | "[^"\n]*" | (?!\\\n)[^\s"] )+ )
    | (?P<open>")""",
    re.VERBOSE,
)
_VARIABLE = re.compile(r"\$(?:\((\w+)\)|\{(\w+)\}|(\w+))")
# Each option, by the one that means the same and takes its value as the next word.
_SEPARATE = {"-incdir": "-I", "-define": "-D"} | {
    name: name for name in ("-I", "-D", "-f", "-F", "-v", "-y")
}
_JOINED = {"+incdir+": "-I", "+define+": "-D", "+libext+": "+libext+"}


@dataclass
class FileSet:
    sources: list[Path] = field(default_factory=list)
    include: list[Path] = field(default_factory=list)
    defines: dict[str, str] = field(default_factory=dict)
    # Files and folders that are searched for a module that the sources lack.
    libraries: list[Path] = field(default_factory=list)
    library_suffixes: list[str] = field(default_factory=list)
    vhdl_libraries: dict[str, list[Path]] = field(default_factory=dict)  # other than work
    folder: Path = Path()  # the description's
    lists: list[Path] = field(default_factory=list)  # those that named all this

    def add_sources(self, names: Iterable[str], folder: Path) -> None:
        """Each is a file, a list of files whose name ends in .f, or a pattern."""
        for name in names:
            path = folder / Path(name).expanduser()
            if path.suffix.lower() == ".f":
                self.add_list(path)
            elif path.exists() or not glob.has_magic(name):
                self.sources.append(path)
            elif found := glob.glob(os.path.expanduser(name), root_dir=folder, recursive=True):  # noqa: PTH111, PTH207
                self.sources += [folder / each for each in sorted(found)]
            else:
                raise UsageError(f"no file matches {path}")

    def add_include(self, folder: Path) -> None:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder to include from")
        self.include.append(folder)

    def add_define(self, text: str) -> None:
        name, has_value, value = text.partition("=")
        self.defines[name] = value if has_value else "1"

    def add_list(self, file: Path, own_folder: bool = False, within: Sequence[Path] = ()) -> None:
        """Its paths start from its own folder or, without `own_folder`, from one above that."""
        if file.resolve() in within:
            raise UsageError(f"{file} includes itself")
        self.lists.append(file)
        entries = list(_entries(file))
        folders = file.resolve().parents[: 1 if own_folder else None]
        names = [name for option, name in entries if option not in ("-D", "+libext+")]
        common = [each for each in folders if all(_at(each, name).exists() for name in names)]
        for option, value in entries:
            if option == "-D":
                self.add_define(value)
            elif option == "+libext+":
                self.library_suffixes.append(value)
            elif option in ("-f", "-F"):
                inner = _located(value, common or folders, file)
                self.add_list(inner, option == "-F", (*within, file.resolve()))
            elif option == "-I":
                self.add_include(_located(value, common or folders, file))
            else:
                kept = self.libraries if option else self.sources
                kept.append(_located(value, common or folders, file))


def _words(file: Path) -> Iterator[str]:
    def value_of(variable: re.Match[str]) -> str:
        if (name := "".join(filter(None, variable.groups()))) not in os.environ:
            raise UsageError(f"{file}: the environment variable {name} is not set")
        return os.environ[name]

    for word in _WORD.finditer(file.read_text(encoding="utf-8-sig", errors="surrogateescape")):
        if word["open"]:
            raise UsageError(f"{file}: a quotation mark is not closed")
        if text := word["quoted"] or re.sub(r'\\([ "])|"', r"\1", word["plain"] or ""):
            is_macro = text.startswith(("+define+", "-D"))  # where $clog2 is Verilog's
            yield _VARIABLE.sub(lambda v: v[0] if is_macro and v[3] else value_of(v), text)  # noqa: B023


def _entries(file: Path) -> Iterator[tuple[str, str]]:
    """Each option with one value. A source file has no option."""
    words = _words(file)
    for word in words:
        if word in _SEPARATE:
            if not (value := next(words, "")):
                raise UsageError(f"{file}: {word} needs a value")
            yield _SEPARATE[word], value
        elif option := next(filter(word.startswith, _JOINED), ""):
            yield from ((_JOINED[option], each) for each in word[len(option) :].split("+") if each)
        elif word.startswith(("-I", "-D")):
            yield word[:2], word[2:]
        elif word.startswith(("+", "-")):
            known = ", ".join([*_SEPARATE, *_JOINED])
            raise UsageError(f"{file}: unknown option {word}; a list may hold files, {known}")
        else:
            yield "", word


def _at(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")


def _located(name: str, folders: Sequence[Path], file: Path) -> Path:
    places = [_at(folder, name) for folder in (folders if name.strip("./\\") else folders[:1])]
    found = {place.resolve() for place in places if place.exists()}
    if len(found) != 1:
        choices = " or ".join(sorted(map(str, found)))
        raise UsageError(
            f"{file}: {name!r} " + (f"may be {choices}" if found else "does not exist")
        )
    return found.pop()
