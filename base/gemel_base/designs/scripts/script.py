"""Runs a script's `drive`, and reports its mistakes with their line."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gemel_base.designs.description import Description
from gemel_base.designs.interfaces import Interface, Kind
from gemel_base.designs.scripts.buses import Apb, AxiLite, Bus, Wishbone
from gemel_base.designs.scripts.names import Names
from gemel_base.designs.scripts.program import Program
from gemel_base.designs.scripts.values import Value
from gemel_base.designs.scripts.verbs import Verbs
from gemel_base.designs.wiring import Bits
from gemel_base.errors import UsageError


class Host(Verbs):
    """What `drive` is given."""

    def __init__(self, names: Names, interface: Interface) -> None:
        super().__init__(names)
        self._interface = interface

    def padded(self, data: Value) -> Value:
        """A proof compares with the specification's own padding, so this is not trusted."""
        interface = self._interface
        if not interface.block_bytes or interface.mode:
            raise ValueError(f"{interface.name} has no padding")
        padding = bytearray(-len(data) % interface.block_bytes or interface.block_bytes)
        padding[0] = interface.suffix
        padding[-1 if interface.suffix else 0] |= 0x80
        return data + bytes(padding)

    def axi_lite(self, prefix: str = "", /, **ports: str) -> Bus:
        return AxiLite(self, prefix, False, ports)

    def apb(self, prefix: str = "", /, **ports: str) -> Bus:
        return Apb(self, prefix, False, ports)

    def wishbone(self, prefix: str = "", /, word_addresses: bool = False, **ports: str) -> Bus:
        return Wishbone(self, prefix, word_addresses, ports)


@dataclass
class Script:
    path: Path
    text: bytes
    description: Description = field(repr=False)
    names: Names = field(repr=False)
    operands: list[str] = field(init=False)  # apart from a message's data
    at_rest: dict[str, Bits] = field(default_factory=dict, repr=False)
    _programs: dict[int, Program] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        interface = self.description.interface
        sizes = [role for role in interface.sizes if role != "result"]
        choices = [["state"], ["block"]] if "state" in sizes else [sizes]
        data = ["data"] * (interface.kind is Kind.MESSAGE)
        taken = sorted(list(inspect.signature(self._drive()).parameters)[1:])
        if not (fitting := [each for each in choices if sorted(each + data) == taken]):
            forms = " or ".join(f"drive({', '.join(['host', *each, *data])})" for each in choices)
            raise UsageError(f"{self.path}: for {interface.name}, it must define {forms}")
        self.operands = fitting[0]

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            lines += [error.lineno] if isinstance(error, SyntaxError) else []
            place = ":".join(map(str, [self.path, *lines[-1:]]))
            raise UsageError(f"{place}: {str(error) or type(error).__name__}") from None

    def _drive(self) -> Callable[..., Any]:
        space: dict[str, Any] = {"__name__": self.path.stem, "__file__": str(self.path)}
        with self._blamed():
            exec(compile(self.text, self.path, "exec"), space)
            drive: Callable[..., Any] | None = space.get("drive")
            if not callable(drive) or inspect.iscoroutinefunction(drive):
                raise TypeError("it must define drive, as a plain function")
        return drive

    def _operands(self, length: int) -> Mapping[str, Value]:
        interface, values, first = self.description.interface, {}, 2
        sizes = {role: interface.sizes[role] for role in self.operands}
        for role, size in (sizes | ({"data": 8 * length} if interface.block_bytes else {})).items():
            values[role] = Value(tuple(range(first, first := first + size)))
        return values

    def program(self, length: int = 0) -> Program:
        """For a message of so many bytes."""
        if length not in self._programs:
            host, drive = Host(self.names, self.description.interface), self._drive()
            with self._blamed():
                if (answer := drive(host, **self._operands(length))) is None:
                    raise ValueError("drive must return the answer")
                program = host.program(Value.of(answer), self.description.answer_bits(8 * length))
            steady = {role: bits for role, bits in host.at_rest.items() if max(bits) < 2}
            earlier = self.at_rest if self._programs else steady
            self.at_rest = {
                role: bits for role, bits in steady.items() if earlier.get(role) == bits
            }
            self._programs[length] = program
        return self._programs[length]
