"""What `gemel-dv init` guesses about RTL."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gemel_base.designs.description import Description
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import Interface, Kind
from gemel_base.designs.loading import describe, described_modules, gemel_description, module_of
from gemel_base.designs.mixed import top_units
from gemel_base.designs.module import Module
from gemel_base.designs.wiring import wire_up
from gemel_base.errors import UsageError
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.described.guessing import guess as guessing
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved

_SHAPE = ("order", "last_word_first", "steps", "latency", "read_latency", "output_bytes")


def as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{name} = {as_toml(each)}' for name, each in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)


def _as_gemels_core(module: Module) -> tuple[Interface, list[str]] | None:
    """If it has just the ports of one. An export's first lines give its parameters."""
    for own in map(gemel_description, described_modules()):
        with suppress(UsageError):
            roles = wire_up(own, module)[0] if own.interface.kind is Kind.STREAM_CORE else {}
            if {wire.port for wires in roles.values() for wire in wires} == set(module.ports):
                heading = module.sources.files[module.sources.order[-1]].partition(b"\nmodule")[0]
                stated = re.findall(r"\b([A-Z_]+)=(\d+)\b", heading.decode(errors="replace"))
                variant = {name: int(value) for name, value in stated if not module.settable}
                bare = Description(module.top, own.interface, module.top, {})
                describe(module.top, replace(bare, variant=variant), module)
                return own.interface, [f"variant = {as_toml(variant)}  # a guess"] * bool(variant)
    return None


def _keys(own: Description) -> Iterator[str]:
    for key in (*_SHAPE, *guessing.CONTRACTS):
        if (value := getattr(own, key)) != getattr(Description, key):
            why = "" if key in _SHAPE else ": it failed a trial without this, which may be a fault"
            yield f"{key} = {as_toml(value)}  # a guess{why}"


def _lines(found: guessing.Guess, module: Module) -> Iterator[str]:
    tie = found.design.description.tie if found.design else {}
    if found.design:
        yield from _keys(found.design.description)
        yield "\n# These are guesses, with which short trials gave right answers. Check each one."
    else:
        yield '# script = "drive.py"  # for commands or registers, which no roles describe'
        yield "\n# These are guesses, and no trial gave a right answer. Check each one."
    yield '[ports]  # role = port; "!" is active low'
    for role, about in found.interface.roles.items() if found.interface else ():
        if role in found.ports:
            yield f"{role} = {as_toml(found.ports[role])}"
        elif not found.design:
            yield f'# {role} = ""' if about.optional else f'{role} = ""  # needed'
    if not found.interface:
        yield from (f"{role} = {as_toml(port)}" for role, port in found.ports.items())
    taken = {port.lstrip("!") for port in found.ports.values()}
    if left := [n for n, p in module.ports.items() if p.direction == "input" and n not in taken]:
        yield "\n[tie]  # an input with no role and no tie is free, so it must not matter"
    for name in left:
        key = name if re.fullmatch(r"\w+", name, re.ASCII) else as_toml(name)
        yield f"{key} = {tie[name]}  # a guess" if name in tie else f"# {key} = 0"


def guess(
    settings: Settings, files: FileSet, top: str, interface: Interface | None
) -> tuple[str, Interface | None, list[str]]:
    """The name, what it computes, and the lines that follow the sources."""
    if len(tops := [top] if top else top_units(files)) != 1:
        raise UsageError(f"choose the module with --top, from {', '.join(tops) or 'none'}")
    module = module_of(tops[0], files, settings.parameters())
    if not interface and (core := _as_gemels_core(module)):
        return module.top, *core
    provide(settings, "yosys")
    with tempfile.TemporaryDirectory() as folder:
        try:
            netlist = Netlist(module, Path(folder))
            print(f"Trying {module.top} with the roles that its ports suggest.", flush=True)
        except (NotProved, UsageError) as problem:
            netlist = None
            print(f"Guessing from names alone, since no trial can run: {problem}")
        found = guessing.guess(module, interface, netlist, Path(folder))
    return module.top, found.interface, list(_lines(found, module))
