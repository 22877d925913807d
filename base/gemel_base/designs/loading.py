"""From a description to a design, checking one against the other."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.description import Description, read_gemels_description
from gemel_base.designs.design import Design
from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import DATA_ROLES, INTERFACES, OPEN_KINDS, Kind
from gemel_base.designs.mixed import has_vhdl, mixed_module
from gemel_base.designs.module import Module, Overrides, Sources
from gemel_base.designs.protocols.message import lengths_of
from gemel_base.designs.rules import problems
from gemel_base.designs.scripts.names import Names
from gemel_base.designs.scripts.script import Script
from gemel_base.designs.sources import gather, gemel_files
from gemel_base.designs.tables import with_tables
from gemel_base.designs.wiring import share_role, shares_of, width_of, wire_up
from gemel_base.errors import UsageError, unknown


def described_modules() -> list[str]:
    return [name for name, path in gemel_files().items() if path.with_suffix(".toml").exists()]


def gemel_description(top: str, parameters: Overrides | None = None) -> Description:
    """Gemel's modules have theirs beside the RTL, under the same name."""
    if top not in gemel_files():
        raise unknown("module", top, described_modules())
    path = gemel_files()[top].with_suffix(".toml")
    if not path.exists():
        raise UsageError(f"{top} has no description; write {path}")
    description = read_gemels_description(path)
    if description.top != top:
        raise UsageError(f"{path}: top must be {top}")
    return replace(description, parameters=parameters or {})


def _as_gemels_core(description: Description, module: Module) -> tuple[Description, Design]:
    """The interface includes the names of Gemel's ports and parameters, unless others are given."""
    every = map(gemel_description, described_modules())
    own = next(each for each in every if each.interface == description.interface)
    names = load(own.top, own).module.settable
    for name in description.variant.keys() - set(names):
        raise unknown("parameter", name, names, f"{description.where}: variant")
    description = replace(description, ports={**own.ports, **description.ports})
    width = width_of(wire_up(description, module)[0]["input_data"])
    found = {**module.parameters, "DATA_WIDTH": width, **description.variant}
    model = load(own.top, replace(own, parameters={n: found[n] for n in names if n in found}))
    return replace(description, variant=model.parameters), model


def _require_whole_ports(design: Design, model: Design) -> None:
    """A bench drives a core's ports whole, and would leave any other input floating."""
    where, taken = design.description.where, set()
    for role, wires in design.roles.items():
        port = design.module.ports[wires[0].port]
        if [wire.width for wire in wires] != [model.width(role)] or port.width != wires[0].width:
            raise UsageError(f"{where}: {role} must be a whole port of {model.width(role)} bits")
        taken.add(wires[0].port)
    for name, port in design.module.ports.items():
        if name not in taken and port.direction != "output":
            raise UsageError(f"{where}: the port {name} has no role")


def _check_gemels(design: Design) -> None:
    """Nothing about Gemel's own cores is left unsaid."""
    description = design.description
    for name, port in design.module.ports.items():
        wires = [wire for wires in design.roles.values() for wire in wires if wire.port == name]
        if sum(wire.width for wire in wires) != port.width:
            raise UsageError(f"{description.where}: the port {name} has no role")
    if design.kind is Kind.STREAM_CORE:
        if not description.primitive:
            raise UsageError(f"{description.where}: a stream core must name its primitive")
        for role in DATA_ROLES:
            if role in design.roles and role not in description.secret:
                raise UsageError(f"{description.where}: secret must include {role}")


def _primitive(name: str, description: Description, module: Module) -> Design:
    if not (instance := module.instances.get(description.primitive)):
        raise unknown("instance", description.primitive, module.instances, description.where)
    primitive = load(f"{name}.primitive", gemel_description(instance.module, instance.parameters))
    interface, core = primitive.description.interface, description.interface
    if (interface.kind, interface.algorithm) != (Kind.PRIMITIVE, core.built_on or core.algorithm):
        raise UsageError(f"{description.where}: {description.primitive} computes {interface.name}")
    return primitive


def _with_script(design: Design, path: Path) -> Design:
    """It is run for every length that will be proved, which shows the ports that it uses."""
    inputs = {role: wires for role, wires in design.roles.items() if design.is_input(role)}
    taken = {wire: role for role, wires in inputs.items() for wire in wires}
    taken |= {wire: "a tie" for wire, _ in design.ties}
    names = Names(design.module, {role: design.roles[role] for role in design.shares}, taken)
    script = Script(path, path.read_bytes(), design.description, names)
    design = replace(design, script=script)
    for length in lengths_of(design) if design.kind is Kind.MESSAGE else [0]:
        script.program(length)
    at_rest = {role: bits for role, bits in script.at_rest.items() if role not in design.shares}
    return replace(design, roles={**design.roles, **names.roles}, at_rest=at_rest)


def describe(name: str, description: Description, module: Module) -> Design:
    model = None
    if description.interface.kind is Kind.STREAM_CORE and not description.is_gemels:
        description, model = _as_gemels_core(description, module)
    roles, ties = wire_up(description, module)
    for interface in map(INTERFACES.__getitem__, description.any_size):
        if interface.sizes["state"] == width_of(roles["state"]):
            description = replace(description, interface=interface)
    for role in description.secret:
        if role not in roles:
            raise unknown("role", role, roles, f"{description.where}: secret")
    primitive = _primitive(name, description, module) if description.primitive else None
    shares = {
        role: [share_role(role, index) for index in range(1, len(wires))]
        for role, wires in shares_of(description, module).items()
    }
    design = Design(name, description, module, roles, ties, primitive, shares)
    if description.is_gemels:
        _check_gemels(design)
    elif model:
        _require_whole_ports(design, model)
    for problem in problems(design) if design.kind in OPEN_KINDS else ():
        raise UsageError(f"{description.where}: {problem}")
    return _with_script(design, description.script) if description.script else design


def module_of(top: str, files: FileSet, parameters: Overrides, language: str = "") -> Module:
    if has_vhdl(files):
        module = mixed_module(top, files, parameters, language)
    else:
        module = elaborate(top, gather(top, files).in_language(language), parameters)
    return with_tables(module, [files.folder, Path(), *files.include])


def load(name: str, description: Description) -> Design:
    if description.is_software:
        return Design(name, description, Module(description.top, Sources({}, ())), {})
    files, language = description.files, description.language
    return describe(
        name, description, module_of(description.top, files, description.parameters, language)
    )
