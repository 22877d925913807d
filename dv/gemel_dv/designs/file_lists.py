"""Source files as users name them: by patterns, and in the `.f` lists that simulators read."""

import glob
import os
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gemel_dv.base.errors import UsageError


@dataclass
class FileSet:
    sources: list[Path] = field(default_factory=list)
    include: list[Path] = field(default_factory=list)
    defines: dict[str, str] = field(default_factory=dict)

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

    def add_list(self, file: Path, reading: tuple[Path, ...] = ()) -> None:
        if file.resolve() in reading:
            raise UsageError(f"{file} includes itself")
        text = file.read_text(encoding="utf-8-sig", errors="surrogateescape")
        try:
            words = iter(shlex.split(re.sub(r"(?:^|\s)(?://|#).*", " ", text, flags=re.MULTILINE)))
        except ValueError as error:
            raise UsageError(f"{file}: {error}") from None
        for word in words:
            if word in ("-f", "-F"):
                self.add_list(_listed(next(words, ""), file), (*reading, file.resolve()))
            elif word == "-v":
                self.sources.append(_listed(next(words, ""), file))
            elif word.startswith(("+incdir+", "-I")):
                for folder in _values(word, "+incdir+", "-I"):
                    self.add_include(_listed(folder, file))
            elif word.startswith(("+define+", "-D")):
                for define in _values(word, "+define+", "-D"):
                    self.add_define(define)
            elif word.startswith(("+", "-")):
                known = "files, -f, -F, -v, +incdir+, -I, +define+ and -D"
                raise UsageError(f"{file}: unknown option {word}; a list may hold {known}")
            else:
                self.sources.append(_listed(word, file))


def _values(word: str, plus: str, dash: str) -> list[str]:
    return word.removeprefix(plus).strip("+").split("+") if word[0] == "+" else [word[len(dash) :]]


def _listed(name: str, file: Path) -> Path:
    """Lists are written from their own folder or from the project's root, which is above it."""
    expanded = os.path.expandvars(name)
    if "$" in expanded:
        raise UsageError(f"{file}: {name} uses an environment variable that is not set")
    places = [folder / expanded for folder in file.resolve().parents]
    found = {place.resolve() for place in places if name and place.exists()}
    if len(found) != 1:
        choices = " or ".join(sorted(map(str, found)))
        raise UsageError(
            f"{file}: {name!r} " + (f"may be {choices}" if found else "does not exist")
        )
    return found.pop()
