"""The design that a command is about: a description's, or rows of the table of configurations."""

import re
import zlib
from dataclasses import replace

from gemel_base.designs.configs import config, configs
from gemel_base.designs.description import Description, read_description
from gemel_base.designs.design import Design
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import INTERFACES, Kind
from gemel_base.designs.loading import describe, load, module_of
from gemel_base.errors import UsageError
from gemel_cli.settings import Settings

_CLOCKS = ("aclk", "clk_i", "clk", "clock")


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


def described_hardware(settings: Settings) -> Design:
    if (design := described_design(settings)).description.is_software:
        raise UsageError(f"{design.description.where} describes software, which can only be proved")
    return design


def clocked_module(settings: Settings) -> Design:
    """Any module can be measured, with no description."""
    files, top = named_files(settings), settings.text("TOP")
    if not (files.sources and top):
        raise UsageError("RTL needs the files, and TOP the name of a module in them")
    module = module_of(top, files, settings.parameters())
    if not (clocks := [name for name in module.ports if name.lower() in _CLOCKS]):
        raise UsageError(f"{top} needs a clock port named one of {', '.join(_CLOCKS)}")
    description = Description(top, INTERFACES["anything"], top, {"clock": clocks}, files)
    return describe(_name(top, files, module.overrides), description, module)


def chosen_config(settings: Settings, *kinds: Kind) -> Design | None:
    """The configuration that the user named, at the user's parameters."""
    if not (name := settings.text("CONFIG")):
        return None
    row = config(name)
    if kinds and row.kind not in kinds:
        raise UsageError(f"{row.name} is not {' or '.join(kind.value for kind in kinds)}")
    return row.design(settings.parameters())


def chosen_configs(settings: Settings, flow: str | None, *kinds: Kind) -> list[Design]:
    """That one, or else the rows of a flow."""
    if design := chosen_config(settings, *kinds):
        return [design]
    return [row.design() for row in configs(flow) if not kinds or row.kind in kinds]
