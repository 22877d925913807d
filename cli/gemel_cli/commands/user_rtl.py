"""A user's design, as DESIGN= describes it or as RTL= and TOP= name it.

For the second, a function here writes the description that the manual says such a module gets.
The flows see only that.
"""

import re
import zlib
from collections.abc import Mapping
from dataclasses import replace

from gemel_base.designs.description import Description, read_description
from gemel_base.designs.design import Design
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import INTERFACES, Kind
from gemel_base.designs.loading import (
    describe,
    described_modules,
    gemel_description,
    load,
    module_of,
)
from gemel_base.designs.module import Module
from gemel_base.errors import UsageError, unknown
from gemel_cli.settings import Settings

_CLOCKS = ("aclk", "clk_i", "clk", "clock")
# ALG's values for a step, by the width of its state.
_STEPS = {
    512: ("lsh-256", "lsh-256-step"),
    1024: ("lsh-512", "lsh-512-step"),
    **{bits: (f"keccak-{bits}", f"keccak-{bits}-round") for bits in (200, 400, 800, 1600)},
    64: ("hight", "hight-round"),
}
_USUAL_ROLES = (
    "state",
    "message",
    "constant",
    "constants",
    "subkeys",
    "odd",
    "enable",
    "decrypt",
    "result",
    "mixed",
)
_STEP_OUTPUTS = {"result": "state_o", "mixed": "mixed_o"}


def _name(stem: str, *identity: object) -> str:
    """Of its folders, which those of another design with the same top must not replace."""
    plain = re.sub(r"\W", "-", stem, flags=re.ASCII)[:60]
    return f"user-{plain}-{zlib.crc32(repr(identity).encode(errors='replace')):08x}"


def _add_options(files: FileSet, settings: Settings) -> FileSet:
    for folder in settings.paths("INCLUDE"):
        files.add_include(folder)
    for define in settings.words("DEFINES"):
        files.add_define(define)
    return files


def named_files(settings: Settings) -> FileSet:
    files = FileSet()
    for name in settings.words("RTL"):
        files.add_sources([name], settings.folder_of(name))
    return _add_options(files, settings)


def user_module(settings: Settings) -> Module:
    files, top = named_files(settings), settings.text("TOP")
    if not (files.sources and top):
        raise UsageError("RTL needs the files, and TOP the name of a module in them")
    return module_of(top, files, settings.parameters())


def described_design(settings: Settings) -> Design:
    """INCLUDE, DEFINES and PARAMS add to what the description says."""
    if not (path := settings.path("DESIGN")):
        raise UsageError("set DESIGN to a description, such as core.toml")
    description = read_description(path)
    _add_options(description.files, settings)
    if not description.is_software:
        parameters = {**description.parameters, **settings.parameters()}
        description = replace(description, parameters=parameters)
    return load(
        _name(path.stem, path.resolve(), description.parameters, description.files), description
    )


def _described(module: Module, description: Description) -> Design:
    files = FileSet(list(module.sources.origins.values()))
    description = replace(description, where=module.top, top=module.top, files=files)
    return describe(_name(module.top, files, module.overrides), description, module)


def as_stream_core(module: Module) -> Design:
    """It stands for the one of Gemel's stream cores whose ports it has."""
    descriptions = map(gemel_description, described_modules())
    cores = [load(d.top, d) for d in descriptions if d.interface.kind is Kind.STREAM_CORE]
    cores = [core for core in cores if not core.is_serial]  # those have the same ports
    nearest = min(cores, key=lambda core: len(set(core.module.ports) ^ set(module.ports)))
    if missing := [name for name in nearest.module.ports if name not in module.ports]:
        raise UsageError(f"{module.top} lacks {nearest.top}'s ports {', '.join(missing)}")
    # Where it has no parameter of Gemel's name, it is held to Gemel's default.
    module = replace(module, parameters={**nearest.parameters, **module.parameters})
    return _described(module, replace(nearest.description, primitive=""))


def _lacks_constant(role: str, given: Mapping[str, str]) -> bool:
    return role in ("constant", "constants") and not {"index", "packed_constant"} & set(given)


def as_step(module: Module, settings: Settings) -> Design:
    """A role that MAP leaves out takes the name that it has in Gemel's modules."""
    given, names = settings.pairs("MAP"), dict(_STEPS.values())
    if not (algorithm := settings.choice("ALG", names)):
        outputs = {n: p.width for n, p in module.ports.items() if p.direction == "output"}
        width = outputs.get(given.get("result", "state_o")) or max(outputs.values(), default=0)
        if width not in _STEPS:
            raise UsageError(f"no algorithm has a state of {width} bits; set ALG and MAP")
        algorithm = _STEPS[width][0]
    interface = INTERFACES[names[algorithm]]
    for name in given:
        if name not in interface.roles:
            raise unknown("role", name, interface.roles, "MAP")
    ports = dict(given)
    for name, role in interface.roles.items():
        usual = _STEP_OUTPUTS.get(name, f"{name}_i")
        if name not in given and usual in module.ports and name in _USUAL_ROLES:
            ports[name] = usual
        elif name not in given and (not role.optional or _lacks_constant(name, given)):
            choices = (n for n, port in module.ports.items() if port.direction == role.direction)
            hint = f'set MAP="{name}=PORT" to one of {", ".join(choices)}'
            raise UsageError(f"no port {usual!r} for {name}; {hint}")
    return _described(module, Description("", interface, "", ports))


def as_clocked(module: Module) -> Design:
    if not (clocks := [name for name in module.ports if name.lower() in _CLOCKS]):
        raise UsageError(f"{module.top} needs a clock port named one of {', '.join(_CLOCKS)}")
    return _described(module, Description("", INTERFACES["anything"], "", {"clock": clocks}))
