"""From a description to a design, checking one against the other."""

from dataclasses import replace

from gemel_dv.base.errors import UsageError, unknown
from gemel_dv.designs.description import Description, read_description
from gemel_dv.designs.design import Design
from gemel_dv.designs.elaboration import elaborate
from gemel_dv.designs.interfaces import DATA_ROLES, Kind
from gemel_dv.designs.module import Module, Overrides
from gemel_dv.designs.sources import gather, gemel_files
from gemel_dv.designs.wiring import wire_up


def described_modules() -> list[str]:
    return [name for name, path in gemel_files().items() if path.with_suffix(".toml").exists()]


def gemel_description(top: str, parameters: Overrides | None = None) -> Description:
    """Gemel's modules have theirs beside the RTL, under the same name."""
    if top not in gemel_files():
        raise unknown("module", top, described_modules())
    path = gemel_files()[top].with_suffix(".toml")
    if not path.exists():
        raise UsageError(f"{top} has no description; write {path}")
    description = read_description(path)
    if description.top != top:
        raise UsageError(f"{path}: top must be {top}")
    return replace(description, parameters=parameters or {})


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
    interface = primitive.description.interface
    if (interface.kind, interface.algorithm) != (Kind.PRIMITIVE, description.interface.algorithm):
        raise UsageError(f"{description.where}: {description.primitive} computes {interface.name}")
    return primitive


def describe(name: str, description: Description, module: Module) -> Design:
    roles = wire_up(description, module)
    for role in description.secret:
        if role not in roles:
            raise unknown("role", role, roles, f"{description.where}: secret")
    primitive = _primitive(name, description, module) if description.primitive else None
    design = Design(name, description, module, roles, primitive)
    if design.is_gemels:
        _check_gemels(design)
    return design


def load(name: str, description: Description) -> Design:
    sources = gather(description.top, description.sources)
    return describe(name, description, elaborate(description.top, sources, description.parameters))
