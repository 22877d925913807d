"""A design: an elaborated module, and what its description says of it. Every flow takes one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from gemel_base.designs.description import Description
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.module import Module
from gemel_base.designs.scripts.script import Script
from gemel_base.designs.wiring import Bits, Wire, Wires, is_input, width_of
from gemel_base.errors import UsageError

T = TypeVar("T")


@dataclass(frozen=True)
class Design:
    name: str
    description: Description
    module: Module
    roles: Mapping[str, Wires]
    ties: Sequence[tuple[Wire, int]] = ()
    primitive: "Design | None" = None  # at the parameters that it has in this design
    # For a role that is in shares, the roles of all but the first, which is its own.
    shares: Mapping[str, Sequence[str]] = field(default_factory=dict)
    script: Script | None = None
    at_rest: Mapping[str, Bits] = field(default_factory=dict)  # by the roles of a script

    @property
    def top(self) -> str:
        return self.module.top

    @property
    def kind(self) -> Kind:
        return self.description.interface.kind

    @cached_property
    def parameters(self) -> Mapping[str, int]:
        return {**self.module.parameters, **self.description.variant}

    @property
    def is_serial(self) -> bool:
        """Whether it is, or holds, a primitive that takes and gives a byte at a time."""
        return (self.primitive or self).description.interface.serial

    @property
    def is_masked(self) -> bool:
        return self.description.interface.masked

    @property
    def mask_roles(self) -> list[str]:
        """The inputs that must not change what it computes, if it is described with shares."""
        masks = [each for role in filter(self.is_input, self.shares) for each in self.shares[role]]
        return masks + ["random"] * bool(self.shares and "random" in self.roles)

    def without_masks(self) -> "Design":
        masks = self.mask_roles
        return replace(
            self,
            roles={role: wires for role, wires in self.roles.items() if role not in masks},
            ties=[*self.ties, *((wire, 0) for role in masks for wire in self.roles[role])],
            shares={role: each for role, each in self.shares.items() if not self.is_input(role)},
        )

    @cached_property
    def operands(self) -> list[str]:
        """The roles that hold what an operation works on."""
        if self.script:
            return self.script.operands
        given = self.roles or self.description.ports  # C has no wires
        sizes = self.description.interface.sizes
        return [role for role in sizes if role in given and role not in ("result", "mixed")]

    @property
    def loaded_operands(self) -> list[str]:
        """Those that are written before a start, with a strobe of their own."""
        return [role for role in self.operands if f"{role}_load" in self.roles]

    @cached_property
    def ordered_roles(self) -> list[str]:
        """Those to which the description's order applies."""
        given = self.roles or self.description.ports
        return [role for role in self.description.interface.data_roles if role in given]

    @property
    def absorbs(self) -> bool:
        """Whether it keeps a state, zero after a reset, and XORs each block into that."""
        return "state" in self.description.interface.sizes and "block" in self.operands

    @property
    def is_interleaved(self) -> bool:
        return self.description.interface.interleaved

    @property
    def can_overlap(self) -> bool:
        """Whether its ports could take new work while an answer is owed."""
        roles = self.roles
        if self.script:
            return False
        if self.kind is not Kind.OPERATION:
            return self.kind is Kind.MESSAGE
        by_words = self.width("result") < self.size("result") or any(
            r.endswith("_load") for r in roles
        )
        return "start" in roles and "run" not in roles and not by_words

    @cached_property
    def overlaps(self) -> bool:
        """Whether its neighbours may bring such work."""
        can_refuse = ("ready" if "start" in self.roles else "input_ready") in self.roles
        stated = self.description.overlap
        return self.can_overlap and (can_refuse if stated is None else stated)

    @cached_property
    def operations(self) -> int:
        """In a row, or 1 if each needs a reset. Only a start can end an endless answer."""
        own = self.description
        return (
            1 if own.endless and not (self.overlaps and "start" in self.roles) else own.operations
        )

    def size(self, role: str) -> int:
        """Of an operand or a result, which may be wider than its port."""
        if role == "block" and self.absorbs and self.roles.keys() & {role, "block_load"} == {role}:
            return self.width(role)
        return self.description.interface.sizes[role]

    def width(self, role: str) -> int:
        return width_of(self.roles[role])

    def is_input(self, role: str) -> bool:
        return is_input(self.roles[role], self.module)

    def gate(self, role: str) -> str:
        """A `Cycle`'s gate: that role, or none if the design has no port for it."""
        return role if role in self.roles else ""

    def port(self, role: str) -> str:
        """The name to give in a message."""
        return ", ".join(dict.fromkeys(wire.port for wire in self.roles[role]))

    def for_algorithm(self, table: Mapping[str, T]) -> T:
        """A flow's entry for this design's algorithm."""
        if (algorithm := self.description.interface.algorithm) not in table:
            raise UsageError(f"this flow has no entry for {algorithm}, which {self.name} needs")
        return table[algorithm]

    def for_module(self, table: Mapping[str, T], where: str) -> T:
        """A flow's entry for this very module, which knows its timing or its insides."""
        if self.top not in table:
            raise UsageError(f"{self.name} needs an entry for {self.top} in {where}")
        return table[self.top]
