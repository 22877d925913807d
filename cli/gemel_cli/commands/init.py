"""`gemel-dv init`: a description to complete, with the roles that the ports' names suggest.

This is the one place that guesses, and it only writes its guesses down for the user to check.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from gemel_base.designs.elaboration import top_modules
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import INTERFACES, OPEN_KINDS, Interface
from gemel_base.designs.loading import module_of
from gemel_base.designs.module import Module
from gemel_base.designs.software import is_software
from gemel_base.errors import UsageError, unknown
from gemel_cli.commands import init_code
from gemel_cli.commands.designs import named_files
from gemel_cli.settings import Settings

# What a port of each role tends to be called, without a mark of its direction.
_NAMES = {
    "clock": r"a?clk|clock",
    "reset": r"a?(rst|reset)_?[nb]?",
    "start": r"start|go|run|.*val(id)?|in_ready",
    "done": r".*done|finish(ed)?|complete|.*val(id)?|out_ready",
    "ready": r"re?a?dy|idle",
    "index": r"(round|rnd|step)(_?(index|idx|num\w*))?|index",
    "odd": r"odd",
    "decrypt": r"dec(rypt)?",
    **{
        f"{side}_{signal}": rf"({prefix}\w*)_t?{signal}"
        for side, prefix in (("input", "s|in"), ("output", "m|out"))
        for signal in ("valid", "ready", "data", "keep", "last")
    },
}
# By the widths of the inputs and of an output, the likeliest first.
_BY_WIDTHS = {
    "hight-encrypt": ({128, 64}, 64),
    "hight-round": ({64, 32}, 64),
    "lsh-256-compress": ({512, 1024}, 512),
    "lsh-512-compress": ({1024, 2048}, 1024),
    "lsh-256-step": ({512}, 512),
    "lsh-512-step": ({1024}, 1024),
    "keccak-f1600": (set(), 1600),
}


def _bare(port: str) -> str:
    return re.sub(r"^[io]_|_[io]$|(?<=_n)i$", "", port.lower())


def _likely_interface(module: Module) -> Interface | None:
    inputs, outputs = (
        {port.width for port in module.ports.values() if port.direction == side}
        for side in ("input", "output")
    )
    has_done = any(re.fullmatch(_NAMES["done"], _bare(name)) for name in module.ports)
    for name, (operands, result) in _BY_WIDTHS.items():
        if operands <= inputs and result in outputs:
            return INTERFACES["keccak-1600-round" if result == 1600 and not has_done else name]
    return None


def _roles(interface: Interface, module: Module) -> dict[str, str]:
    left, found = dict(module.ports), {}
    for role, about in interface.roles.items():
        choices = [name for name, port in left.items() if port.direction == about.direction]
        named = [name for name in choices if re.fullmatch(_NAMES.get(role, role), _bare(name))]
        sized = [name for name in choices if left[name].width == interface.sizes.get(role)]
        if port := next(iter(named or sized), None):
            del left[port]
            found[role] = f"!{port}" if role == "reset" and _bare(port)[-1] in "nb" else port
    return found


def _ports(interface: Interface | None, module: Module) -> Iterator[str]:
    found = _roles(interface, module) if interface else {}
    yield '\n[ports]  # role = port; "!" is active low. These are guesses: check each one.'
    yield from (f"{role} = {json.dumps(port)}" for role, port in found.items())
    for role, about in interface.roles.items() if interface else ():
        if role not in found:
            yield f'# {role} = ""' if about.optional else f'{role} = ""  # needed'
    yield "\n[tie]  # an input with no role and no tie is free, so it must not matter"
    taken = {port.lstrip("!") for port in found.values()}
    for name, port in module.ports.items():
        if port.direction == "input" and name not in taken:
            yield f"# {name} = 0"


def _table(values: Mapping[str, object]) -> str:
    return f"{{ {', '.join(f'{name} = {json.dumps(value)}' for name, value in values.items())} }}"


def _sources(files: FileSet, folder: Path) -> Iterator[str]:
    for key, paths in (("sources", files.sources), ("include", files.include)):
        if paths:
            names = [os.path.relpath(path, folder) for path in paths]
            yield f"{key} = {json.dumps(names, ensure_ascii=False)}"
    if files.defines:
        yield f"defines = {_table(files.defines)}"


def init(settings: Settings) -> int:
    files, top, parameters = named_files(settings), settings.text("TOP"), settings.parameters()
    computes = settings.text("COMPUTES").lower()
    choices = [name for name, each in INTERFACES.items() if each.kind in OPEN_KINDS]
    if computes and computes not in choices:
        raise unknown("value of --computes", computes, choices)
    interface = INTERFACES.get(computes)
    if is_software(files):
        top, interface, ports = init_code.guess(settings, files, top, interface)
    else:
        if len(tops := [top] if top else top_modules(files)) != 1:
            raise UsageError(f"choose the module with --top, from {', '.join(tops) or 'none'}")
        module = module_of(top := tops[0], files, parameters)
        interface = interface or _likely_interface(module)
        ports = list(_ports(interface, module))

    path = settings.path("OUTPUT") or Path(f"{top}.toml")
    guess = "" if computes else "  # a guess" if interface else "  # needed, such as sha3-256"
    lines = [
        f'computes = "{interface.name if interface else ""}"{guess}',
        f"top = {json.dumps(top)}",
    ]
    lines += _sources(files, path.absolute().parent)
    if parameters:
        lines.append(f"parameters = {_table(parameters)}")
    with path.open("x", encoding="utf-8") as file:
        file.write("\n".join([*lines, *ports, ""]))
    print(f"Wrote {path}. Check it, and then run: gemel-dv prove {path}")
    return 0
