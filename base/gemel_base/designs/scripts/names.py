"""The ports that a script names. Each name becomes a role, in brackets."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gemel_base.designs.module import Module
from gemel_base.designs.wiring import Wire, Wires, pins_of, width_of, wire_named


class Names:
    def __init__(self, module: Module, shared: Mapping[str, Wires], taken: Mapping[Wire, str]):
        """`shared` has each first share, and `taken` the inputs that the description drives."""
        self.module, self._shared = module, shared
        self._owners = {pin: owner for wire, owner in taken.items() for pin in pins_of((wire,))}
        self.roles: dict[str, Wires] = {}

    def width(self, role: str) -> int:
        return width_of(self.roles[role])

    def _role(self, name: str, direction: str) -> str:
        role = f"[{name}]"
        wires = self._shared.get(role) or (wire_named(name, direction, self.module, "the script"),)
        if self.module.ports[wires[0].port].direction != direction:
            raise ValueError(f"{name} is not an {direction}")
        self.roles[role] = wires
        return role

    def input(self, name: str) -> str:
        role = self._role(name, "input")
        for pin in pins_of(self.roles[role]) if role not in self._shared else ():
            if pin in self._owners:
                raise ValueError(f"the description drives {name} already, as {self._owners[pin]}")
        return role

    def output(self, name: str) -> str:
        return self._role(name, "output")

    def flag(self, name: str) -> str:
        if (role := self.output(name)) in self._shared:
            raise ValueError(f"{name} is in shares, so it can only be read")
        return role

    def joined(self, bits: Sequence[tuple[str, int]]) -> str:
        """A flag made of single bits of others."""
        wires = [self.roles[self.flag(role[1:-1])][0] for role, _ in bits]
        role = f"[{bits}]"
        self.roles[role] = tuple(
            replace(wire, low=wire.low + bit, width=1) for wire, (_, bit) in zip(wires, bits)
        )
        return role
