"""A module's ports by their roles."""

from types import SimpleNamespace
from typing import Any

from cocotb.types import LogicArray
from cocotbext.axi import AxiStreamBus

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import BUNDLES
from gemel_base.designs.wiring import Wires, width_of
from gemel_verif.benches.checks import Dut

_INVERT = str.maketrans("01", "10")


class _Parts:
    """Stands in for a signal, for a role that is not simply one whole port."""

    def __init__(self, dut: Dut, wires: Wires, driven: dict[str, list[str]]) -> None:
        self._dut, self._wires, self._driven = dut, wires, driven

    def __len__(self) -> int:
        return width_of(self._wires)

    @property
    def value(self) -> Any:
        bits = ""
        for wire in self._wires:
            part = str(self._dut[wire.port].value)[::-1][wire.span]
            bits += part.translate(_INVERT) if wire.inverted else part
        return LogicArray(bits[::-1])

    @value.setter
    def value(self, value: Any) -> None:
        bits = (str(value) if isinstance(value, LogicArray) else f"{value:0{len(self)}b}")[::-1]
        for wire in self._wires:
            part, bits = bits[: wire.width], bits[wire.width :]
            port = self._driven[wire.port]
            port[wire.span] = part.translate(_INVERT) if wire.inverted else part
            self._dut[wire.port].value = LogicArray("".join(reversed(port)))


class Ports:
    """Each role is an attribute: `ports.reset.value = 1` resets, whatever the pin's polarity."""

    def __init__(self, dut: Dut, design: Design) -> None:
        self.dut, self.design = dut, design
        # A write takes effect later, so roles that share a port need its value kept here.
        driven = {name: ["0"] * port.width for name, port in design.module.ports.items()}
        for role, wires in design.roles.items():
            first, *others = wires
            whole = not (others or first.inverted) and first.width == len(driven[first.port])
            setattr(self, role, dut[first.port] if whole else _Parts(dut, wires, driven))

    def __getattr__(self, role: str) -> Any:
        raise AttributeError(f"{self.design.top} has no port for {role}")

    def __getitem__(self, role: str) -> Any:
        return getattr(self, role)

    def bus(self, bundle: str) -> AxiStreamBus:
        signals = {suffix[1:]: self[role] for role, suffix in BUNDLES[bundle].items()}
        return AxiStreamBus(SimpleNamespace(_name=self.dut._name, _log=self.dut._log, **signals))
