"""What a protocol asks of whoever runs it, and what it gets back."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from gemel_base.designs.design import Design
from gemel_base.designs.orders import arranged
from gemel_base.designs.wiring import Bits, connect, number

HIGH: Bits = (1,)
_STROBES = ("reset", "start", "run", "input_valid", "input_write", "output_ready")
_STROBE_ENDINGS = ("_load", "_ready", "_next")


class Stuck(Exception):
    """Nothing happened for as many cycles as the description allows."""

    def __init__(self, design: Design, what: str, role: str = "") -> None:
        self.role, limit = role, design.description.cycle_limit
        super().__init__(f"{what} after {limit} cycles; if that is too few, raise cycle_limit")


class Breach(Exception):
    """The design broke a rule. The role, if one is given, had a value that it must not have."""

    def __init__(self, what: str, role: str = "") -> None:
        super().__init__(what)
        self.role = role


@dataclass(frozen=True)
class Cycle:
    values: Mapping[str, Bits] = field(default_factory=dict)  # by role
    # If the output `gate` is high under those values, or there is none, `then` is driven as well.
    gate: str = ""
    then: Mapping[str, Bits] = field(default_factory=dict)
    wait: bool = False  # repeat the cycle until the gate is high


class Sample(Protocol):
    """The outputs just before the clock edge."""

    def bits(self, role: str) -> Bits: ...

    def flags(self, role: str) -> Bits:
        """The same, as numbers that the protocol may act on."""


@dataclass(frozen=True)
class Reading:
    """A part of a result, and where it was found."""

    sample: Sample
    role: str
    places: Sequence[int]  # of its bits in the role's, in the standard order


T = TypeVar("T")
Routine = Generator[Cycle, Sample, T]
Results = dict[str, list[Reading]]


def value_of(readings: Sequence[Reading]) -> Bits:
    parts = ((reading.sample.bits(reading.role), reading.places) for reading in readings)
    return tuple(bits[place] for bits, places in parts for place in places)


def in_order(design: Design, role: str, bits: Sequence[int]) -> Bits:
    description = design.description
    if role not in design.ordered_roles:
        return tuple(bits)
    return arranged(bits, description.order_of(role), description.interface.word_bits)


def read(design: Design, sample: Sample, role: str) -> Reading:
    return Reading(sample, role, in_order(design, role, range(design.width(role))))


def reset(design: Design) -> Routine[None]:
    for _ in range(design.description.reset_cycles if "reset" in design.roles else 0):
        yield Cycle({"reset": HIGH})


def idle_ports(design: Design, anything: Callable[[int], Bits]) -> dict[str, list[int]]:
    """Every input but the clock, with strobes low, ties in place, and anything at all elsewhere."""
    clocks = [wire.port for wire in design.roles.get("clock", ())]
    ports = {
        name: list(anything(port.width))
        for name, port in design.module.ports.items()
        if port.direction == "input" and name not in clocks
    }
    for wire, value in design.ties:
        connect((wire,), number(value, wire.width), ports)
    # With a write strobe, as opposed to a valid, the end of a message is a strobe too.
    is_strobe = "input_write" in design.roles or not design.description.idle_last
    strobes = (*_STROBES, "input_last") if is_strobe else _STROBES
    for role, wires in design.roles.items():
        if design.is_input(role) and (role in strobes or role.endswith(_STROBE_ENDINGS)):
            connect(wires, (0,), ports)
    return ports


def driven(
    design: Design, ports: Mapping[str, Sequence[int]], *layers: Mapping[str, Bits]
) -> dict[str, Bits]:
    """The idle ports under a script's values at rest, and then under each layer of values.

    A free bit stays free, whatever lies below it. A role that the design lacks is left out.
    """
    changed = {name: list(bits) for name, bits in ports.items()}
    for role, bits in (each for values in (design.at_rest, *layers) for each in values.items()):
        if role in design.roles:
            connect(design.roles[role], bits, changed)
    return {
        name: tuple(new if new >= 0 else old for old, new in zip(ports[name], bits))
        for name, bits in changed.items()
    }
