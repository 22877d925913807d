"""Which bits of which ports have each role."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gemel_base.designs.description import Description
from gemel_base.designs.interfaces import BUNDLES
from gemel_base.designs.module import Module
from gemel_base.errors import UsageError, unknown

# Lowest first. A bit is 0, 1 or a prover's symbol, and `^ 1` inverts any of them.
Bits = tuple[int, ...]
ANY = -2  # a bit that is left as it is, with any value; inverted, it is still negative

_WIRE = re.compile(r"(!?)\s*([\w$]+)\s*(?:\[\s*(\d+)\s*(?::\s*(\d+)\s*)?\])?", re.ASCII)


@dataclass(frozen=True)
class Wire:
    port: str
    low: int  # counted from the port's lowest bit, however that is numbered
    width: int
    inverted: bool = False

    @property
    def span(self) -> slice:
        return slice(self.low, self.low + self.width)


Wires = tuple[Wire, ...]  # the first holds a role's lowest bits


def number(value: int, width: int) -> Bits:
    return tuple(value >> place & 1 for place in range(width))


def integer(bits: Sequence[int]) -> int:
    """The inverse of `number`."""
    return sum(bit << place for place, bit in enumerate(bits))


def pins_of(wires: Wires) -> list[tuple[str, int]]:
    return [(wire.port, wire.low + i) for wire in wires for i in range(wire.width)]


def width_of(wires: Wires) -> int:
    return sum(wire.width for wire in wires)


def is_input(wires: Wires, module: Module) -> bool:
    return module.ports[wires[0].port].direction == "input"


def collect(wires: Wires, ports: Mapping[str, Sequence[int]]) -> Bits:
    """A role's value, from those of the ports."""
    return tuple(bit ^ wire.inverted for wire in wires for bit in ports[wire.port][wire.span])


def connect(wires: Wires, value: Bits, ports: Mapping[str, list[int]]) -> None:
    """Put a role's value on its ports."""
    if len(value) != width_of(wires):
        raise ValueError(f"{len(value)} bits do not fit {wires}")
    for wire in wires:
        ports[wire.port][wire.span] = [bit ^ wire.inverted for bit in value[: wire.width]]
        value = value[wire.width :]


def wire_named(text: str, direction: str, module: Module, where: str) -> Wire:
    if not (parts := _WIRE.fullmatch(text.strip())):
        raise UsageError(f"{where}: write {text!r} as port, !port, port[3] or port[7:0]")
    inverted, name, left, right = parts.groups()
    choices = [name for name, port in module.ports.items() if direction in (port.direction, "")]
    if name not in choices:
        raise unknown(f"{direction or 'port'} of {module.top}", name, choices, where)
    port = module.ports[name]
    if left is None:
        return Wire(name, 0, port.width, bool(inverted))
    step = 1 if port.left >= port.right else -1
    high, low = ((int(index) - port.right) * step for index in (left, right or left))
    if not 0 <= low <= high < port.width:
        raise UsageError(f"{where}: {text} is not a part of {name}[{port.left}:{port.right}]")
    return Wire(name, low, high - low + 1, bool(inverted))


def shares_of(description: Description, module: Module) -> dict[str, list[Wire]]:
    """By role. The elements of an unpacked array are shares without being listed."""
    found, roles = {}, description.interface.roles
    for name, texts in description.shares.items():
        where, texts = f"{description.where}: shares", [texts] if isinstance(texts, str) else texts
        if not description.script and name not in (data := description.interface.data_roles):
            raise unknown("role", name, data, where)
        if name in description.ports or (description.script and name in module.ports):
            raise UsageError(f"{where}: {name} has a port already")
        direction = "" if description.script else roles[name].direction
        wires = [wire_named(text, direction, module, where) for text in texts]
        if len(wires) == 1 and (port := module.ports[wires[0].port]).width == wires[0].width:
            width = port.width // (len(port.dimensions[0]) if port.dimensions else 1)
            lows = reversed(range(0, port.width, width))
            wires = [replace(wires[0], low=low, width=width) for low in lows]
        if len(wires) < 2 or len({(w.width, module.ports[w.port].direction) for w in wires}) > 1:
            raise UsageError(f"{where}: {name} needs two or more, of one width and direction")
        found[f"[{name}]" if description.script else name] = wires
    return found


def share_role(role: str, share: int) -> str:
    return f"share {share} of {role.strip('[]')}" if share else role


def _unbundled(description: Description, module: Module) -> Iterator[tuple[str, Sequence[str]]]:
    roles = description.interface.roles
    bundles = [name for name, members in BUNDLES.items() if set(members) & set(roles)]
    for role, value in description.ports.items():
        if role in roles:
            yield role, [value] if isinstance(value, str) else value
        elif role in bundles:
            for member, suffix in BUNDLES[role].items():
                if member not in roles or member in description.ports:
                    continue
                if f"{value}{suffix}" in module.ports or not roles[member].optional:
                    yield member, [f"{value}{suffix}"]
        else:
            raise unknown("role", role, [*roles, *bundles], description.where)


def wire_up(
    description: Description, module: Module
) -> tuple[dict[str, Wires], list[tuple[Wire, int]]]:
    """Each role's wires, and each tie's wire and value."""
    where, roles = description.where, description.interface.roles
    wired = {
        role: tuple(
            wire_named(text, roles[role].direction, module, f"{where}: {role}") for text in texts
        )
        for role, texts in _unbundled(description, module)
    }
    for name, shares in shares_of(description, module).items():
        wired |= {share_role(name, index): (wire,) for index, wire in enumerate(shares)}
    for name, role in roles.items():
        if not wired.get(name) and (name in wired or not role.optional):
            raise UsageError(f"{where}: {description.interface.name} needs a port for {name}")
    ties = [
        (wire_named(t, "input", module, f"{where}: tie"), v) for t, v in description.tie.items()
    ]
    for wire, value in ties:
        if value >> wire.width:
            raise UsageError(
                f"{where}: tie: {value} does not fit the {wire.width} bits of {wire.port}"
            )

    def takes_turns(role: str) -> bool:
        """Operands that are loaded one after another may share a bus."""
        return role.endswith("_address") or f"{role.split()[-1]}_load" in wired

    owners: dict[tuple[str, int], str] = {}
    inputs = [(name, wires) for name, wires in wired.items() if is_input(wires, module)]
    for name, wires in [*inputs, *(("tie", (wire,)) for wire, _ in ties)]:
        for pin in pins_of(wires):
            other = owners.get(pin)
            if other and not (other != name and takes_turns(other) and takes_turns(name)):
                raise UsageError(f"{where}: {pin[0]} has two roles, {other} and {name}")
            owners[pin] = name
    return wired, ties
