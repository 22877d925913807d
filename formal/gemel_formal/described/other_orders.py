"""The other ways in which a design's ports might have been meant: another order or direction."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from gemel_base.designs.description import Description
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import INTERFACES, Kind
from gemel_base.designs.orders import ORDERS, unit_of
from gemel_base.designs.protocols.cycles import in_order


def _width(design: Design, role: str) -> int:
    return design.size(role) if design.description.is_software else design.width(role)


def _descriptions(design: Design) -> Iterator[Description]:
    description, roles = design.description, design.ordered_roles
    interface = description.interface
    way, opposite = ("decrypt", "encrypt") if interface.decrypts else ("encrypt", "decrypt")
    other = INTERFACES[interface.name.replace(way, opposite)]
    interfaces = (interface, replace(interface, name=other.name, decrypts=other.decrypts))
    orders: list[str | dict[str, str]] = [
        order
        for order in ORDERS
        if all(_width(design, role) % unit_of(order, interface.word_bits) == 0 for role in roles)
    ]
    orders += [dict(zip(roles, mixture)) for mixture in product(ORDERS[:2], repeat=len(roles))]
    narrow = design.kind is Kind.OPERATION and any(
        _width(design, r) < design.size(r) for r in roles
    )
    is_lsh_step = design.kind is Kind.STEP and interface.algorithm == "lsh"
    steps = ("all", "even", "odd") if is_lsh_step else ("all",)
    for which, each, last_first, order in product(steps, interfaces, (False, narrow), orders):
        yield replace(
            description, interface=each, order=order, last_word_first=last_first, steps=which
        )


def _meaning(design: Design) -> object:
    """Two orders may come to the same, as on a port of one byte."""
    description = design.description
    places = tuple(in_order(design, r, range(_width(design, r))) for r in design.ordered_roles)
    return description.interface.name, description.last_word_first, description.steps, places


def _lines(design: Design, other: Description) -> Iterator[str]:
    description = design.description
    if other.interface.name != description.interface.name:
        yield f'computes = "{other.interface.name}"'
    if any(other.order_of(role) != description.order_of(role) for role in design.ordered_roles):
        if isinstance(other.order, str):
            yield f'order = "{other.order}"'
        else:
            pairs = (f'{role} = "{order}"' for role, order in other.order.items())
            yield f"order = {{ {', '.join(pairs)} }}"
    if other.last_word_first != description.last_word_first:
        yield f"last_word_first = {str(other.last_word_first).lower()}"
    if other.steps != description.steps:
        yield f'steps = "{other.steps}"'


def other_readings(design: Design) -> Iterator[tuple[str, Design]]:
    """Each with the lines that its description would have."""
    tried = {_meaning(design)}
    for description in _descriptions(design):
        other = replace(design, description=description)
        if _meaning(other) not in tried:
            tried.add(_meaning(other))
            yield " and ".join(_lines(design, description)), other
