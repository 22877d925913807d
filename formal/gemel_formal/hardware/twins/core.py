"""A stream core on symbolic data, with its primitive's contract in place of the primitive."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.engine.code.machine import Violation
from gemel_formal.engine.logic.bits import HIGH, LOW, Bits, constant, is_constant, join, split
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts.stand_in import with_stand_in
from gemel_formal.software.library.session import Session

MAX_CYCLES = 2000

Algorithm = Callable[[Session, Bits], Bits]
Inputs = tuple[tuple[str, Bits], ...]


class Core:
    """Nothing stalls, and the contract takes its shortest time."""

    def __init__(self, design: Design, algorithm: Algorithm, folder: Path) -> None:
        self.design, self._algorithm = design, algorithm
        self._inner = inner = design.description.primitive
        expose = (
            f"expose -input w:{inner}.image w:{inner}.any_ready; "
            f"expose w:{inner}.applies w:{inner}.argument"
        )
        self._netlist = ByRole(with_stand_in(design), folder, expose)
        # Messages share their first symbols, and so their first cycles.
        self._cycle = cache(self._one_cycle)

    def __repr__(self) -> str:
        return self.design.name

    def _one_cycle(self, s: Session, given: Inputs, state: Bits) -> tuple[Ports, Bits]:
        free = {
            name: s.secret(f"any {name}", n // 8 + 1)[:n]
            for name, n in self._netlist.widths.items()
        }
        usual = {"abort": LOW, "output_ready": HIGH, f"[{self._inner}.any_ready]": HIGH}
        inputs = free | usual | dict(given)
        outputs, after = self._netlist.cycle(s.logic, inputs, state)
        if inputs["reset"] == LOW and _flag(outputs, f"[{self._inner}.applies]"):
            image = self._algorithm(s, outputs[f"[{self._inner}.argument]"])
            inputs[f"[{self._inner}.image]"] = image
            outputs, after = self._netlist.cycle(s.logic, inputs, state)
        return outputs, after

    def _beats(self, s: Session, data: Bits, unused_bits: int) -> Iterator[dict[str, Bits]]:
        width = self.design.width("input_data")
        pieces = [data[start : start + width] for start in range(0, len(data), width)] or [()]
        for number, piece in enumerate(pieces, 1):
            last = number == len(pieces)
            yield {
                "input_data": piece + s.secret("bytes not kept", width // 8)[len(piece) :],
                "input_keep": constant((1 << len(piece) // 8) - 1, width // 8),
                "input_last": (int(last),),
                "input_user": constant(unused_bits if last else 0, 3),
            }

    def run(
        self, s: Session, settings: Mapping[str, Bits | int], data: Bits, unused_bits: int = 0
    ) -> Bits:
        """The output packet of one message, after a reset."""
        flops = self._netlist.flops
        free = s.secret("power-on", len(flops) // 8 + 1)
        state = tuple(bit if f.initial is None else f.initial for f, bit in zip(flops, free))
        _, state = self._cycle(s, (("reset", HIGH),), state)

        values = {
            role: constant(value, self.design.width(role)) if isinstance(value, int) else value
            for role, value in settings.items()
        }
        offers = [("settings", values), *(("input", b) for b in self._beats(s, data, unused_bits))]
        packet: list[Bits] = []
        for _ in range(MAX_CYCLES):
            inputs: dict[str, Bits] = {"reset": LOW, "settings_valid": LOW, "input_valid": LOW}
            if offers:
                channel, payload = offers[0]
                inputs |= payload | {f"{channel}_valid": HIGH}
            outputs, state = self._cycle(s, tuple(inputs.items()), state)
            if offers and _flag(outputs, f"{channel}_ready"):
                del offers[0]
            if _flag(outputs, "output_valid"):
                if _flag(outputs, "output_user"):
                    raise Violation("the core flags an error")
                kept = zip(split(outputs["output_data"], 8), _control(outputs, "output_keep"))
                packet += [byte for byte, keep in kept if keep]
                if _flag(outputs, "output_last"):
                    return join(packet)
        raise NotProved(f"the core gives no result in {MAX_CYCLES} cycles")


def _control(outputs: Ports, name: str) -> Bits:
    if not is_constant(outputs[name]):
        raise NotProved(f"{name} depends on data")
    return outputs[name]


def _flag(outputs: Ports, name: str) -> bool:
    return _control(outputs, name) == HIGH
