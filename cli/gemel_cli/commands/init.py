"""`gemel-dv init`: a description to check, made of guesses."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import INTERFACES, OPEN_KINDS
from gemel_base.designs.software import is_software
from gemel_base.errors import unknown
from gemel_cli.commands import init_code, init_rtl
from gemel_cli.commands.designs import named_files
from gemel_cli.commands.init_rtl import as_toml
from gemel_cli.settings import Settings


def _sources(settings: Settings, files: FileSet, folder: Path) -> Iterator[str]:
    """A list of files stays a list, so the description follows its changes."""
    named = [settings.folder_of(name) / name for name in settings.words("RTL")]
    include, defines = files.include, files.defines
    if any(path.suffix.lower() == ".f" for path in named):
        include = settings.paths("INCLUDE")
        given = [each.partition("=")[0] for each in settings.words("DEFINES")]
        defines = {name: defines[name] for name in given}
    else:
        named = files.sources
    for key, paths in (("sources", named), ("include", include)):
        if paths:
            yield f"{key} = {as_toml([os.path.relpath(path, folder) for path in paths])}"
    if defines:
        yield f"defines = {as_toml(defines)}"


def init(settings: Settings) -> int:
    files, top, parameters = named_files(settings), settings.text("TOP"), settings.parameters()
    computes = settings.text("COMPUTES").lower()
    choices = [name for name, each in INTERFACES.items() if each.kind in OPEN_KINDS]
    if computes and computes not in choices:
        raise unknown("value of --computes", computes, choices)
    interface = INTERFACES.get(computes)
    if is_software(files):
        top, interface, ports = init_code.guess(files, top, interface)
    else:
        top, interface, ports = init_rtl.guess(settings, files, top, interface)

    path = settings.path("OUTPUT") or Path(f"{top}.toml")
    guess = "" if computes else "  # a guess" if interface else "  # needed, such as sha3-256"
    lines = [
        f'computes = "{interface.name if interface else ""}"{guess}',
        f"top = {json.dumps(top)}",
    ]
    lines += _sources(settings, files, path.absolute().parent)
    if parameters:
        lines.append(f"parameters = {as_toml(parameters)}")
    with path.open("x", encoding="utf-8") as file:
        file.write("\n".join([*lines, *ports, ""]))
    print(f"Wrote {path}. Check it, and then run: gemel-dv prove {path}")
    return 0
