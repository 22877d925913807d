"""Adds the files that `$readmemh` and `$readmemb` read to a design's copy.

A file's name may come from a parameter, so it is known only once the design is elaborated.
"""

import codecs
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyslang import ast

from gemel_base.designs.elaboration import Compiled
from gemel_base.designs.module import USER_FOLDER, Module
from gemel_base.errors import UsageError


def _names(code: Compiled) -> dict[tuple[str, int, int], set[str]]:
    """For each place at which a file is named, the names that it has in its instances."""
    names = defaultdict(set)

    def call(node: Any) -> None:
        if node.subroutineName in ("$readmemh", "$readmemb"):
            argument = node.arguments[0]
            value = argument.eval(ast.EvalContext(code.top)).convertToStr().value
            if not isinstance(value, str):
                place = code.place(argument.sourceRange.start)
                raise UsageError(f"{place}: the name of this file must be a constant")
            names[code.span(argument.sourceRange)].add(value)

    code.top.visit(lookup_table={ast.ExpressionKind.Call: call})
    return names


def with_tables(module: Module, folders: Sequence[Path]) -> Module:
    """A file is looked for beside the code that reads it, and then in the folders."""
    sources = module.sources
    if not any(b"$readmem" in text for text in sources.files.values()):
        return module
    files, origins = dict(sources.files), dict(sources.origins)
    for (reader, start, end), names in sorted(_names(Compiled(module)).items(), reverse=True):
        argument = choice = files[reader][start:end]
        for name in sorted(filter(None, names)):
            places = (folder / name for folder in (origins[reader].parent, *folders))
            if not (found := next(filter(Path.is_file, places), None)):
                raise UsageError(f"{origins[reader]} reads {name}, which does not exist")
            copy = f"{USER_FOLDER}/tables/{len(origins):04}.mem"
            files[copy], origins[copy] = found.read_bytes().removeprefix(codecs.BOM_UTF8), found
            # The copies' names are equally long, so that a choice among them pads none.
            test = b"(%s) == 'h%s" % (b" ".join(argument.split()), name.encode().hex().encode())
            quoted = f'"{copy}"'.encode()
            choice = quoted if choice == argument else b"%s ? %s : %s" % (test, quoted, choice)
        lines = b"\n" * (argument.count(b"\n") - choice.count(b"\n"))
        files[reader] = files[reader][:start] + choice + lines + files[reader][end:]
    return replace(module, sources=replace(sources, files=files, origins=origins))
