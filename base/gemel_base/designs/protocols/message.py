"""A whole hash or cipher: one packet in and one out, each behind a valid and a ready."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import (
    HIGH,
    Breach,
    Cycle,
    Reading,
    Results,
    Routine,
    Sample,
    Stuck,
    in_order,
    read,
)
from gemel_base.designs.wiring import ANY, Bits, number
from gemel_base.errors import UsageError


def _lanes(design: Design) -> int:
    return 8 if design.script else design.width("input_data") // 8


def can_send(design: Design, length: int) -> bool:
    """Whether the ports can say that a message has so many bytes, and the algorithm takes it."""
    roles, interface, lanes = design.roles, design.description.interface, _lanes(design)
    if interface.mode and (not length or (length % 8 and interface.mode != "ctr")):
        return False
    if design.script or "input_keep" in roles or "input_count" in roles:
        return True
    if "input_empty" in roles:
        return length > 0 or bool(lanes >> design.width("input_empty"))
    return length > 0 and length % lanes == 0


def lengths_of(design: Design) -> list[int]:
    """By default, an end in each byte lane, ends around the end of a block, and three blocks."""
    description, lanes = design.description, _lanes(design)
    block = description.interface.block_bytes
    if description.lengths is None:
        usual = {*range(min(lanes, 8) + 1), lanes, block - 1, block, block + 1, 3 * block}
        usual |= {3 * lanes, 2 * block} if description.interface.mode else set()
        if not can_send(design, block - 1):
            usual |= {max(block - lanes, 0), block + lanes}
        return sorted(length for length in usual if can_send(design, length))
    for length in description.lengths:
        if not can_send(design, length):
            raise UsageError(f"{description.where}: lengths has {length}, which it cannot be sent")
    return sorted(set(description.lengths))


def beat_of(design: Design, part: Bits, last: bool) -> dict[str, Bits]:
    lanes, size = _lanes(design), len(part) // 8
    data = in_order(design, "input_data", part + (ANY,) * (8 * lanes - len(part)))
    kept = in_order(design, "input_data", (1,) * len(part) + (0,) * (8 * lanes - len(part)))
    beat = {"input_data": data, "input_keep": kept[::8], "input_last": (int(last),)}
    for role, count in (("input_count", size), ("input_empty", lanes - size)):
        if role in design.roles:
            beat[role] = number(count, design.width(role))
    return beat


def _beats(design: Design, data: Bits) -> Iterator[dict[str, Bits]]:
    lanes, roles = _lanes(design), design.roles
    parts = [data[low : low + 8 * lanes] for low in range(0, len(data), 8 * lanes)] or [()]
    # A count that cannot say "all" makes every last beat a partial one.
    if (
        len(parts[-1]) == 8 * lanes
        and "input_count" in roles
        and lanes >> design.width("input_count")
    ):
        parts.append(())
    return (beat_of(design, part, place == len(parts)) for place, part in enumerate(parts, 1))


class _Answer:
    def __init__(self, design: Design, bits: int) -> None:
        self.design, self.missing, self.ended = design, bits, False
        self.readings: list[Reading] = []
        # SHAKE's output has no end of its own.
        self.has_end = "output_last" in design.roles and not design.description.output_bytes

    def take(self, sample: Sample) -> None:
        roles = self.design.roles
        reading = read(self.design, sample, "output_data")
        places = reading.places
        if "output_keep" in roles:
            keep = sample.flags("output_keep")
            places = [place for place in places if keep[place // 8]]
        last = "output_last" in roles and sample.flags("output_last") == HIGH
        exact = self.has_end and ("output_keep" in roles or not self.missing)
        if exact and len(places) > self.missing:
            raise Breach("the answer is too long")
        self.readings.append(replace(reading, places=places[: self.missing]))
        self.missing = max(self.missing - len(places), 0)
        if last and self.missing:
            raise Breach(f"the answer ends {self.missing // 8} bytes early")
        self.ended = last or not (self.missing or self.has_end)


def message(
    design: Design, operands: Mapping[str, Bits], stalls: Iterator[bool]
) -> Routine[Results]:
    roles, description = design.roles, design.description
    held = {role: in_order(design, role, bits) for role, bits in operands.items() if role != "data"}
    if "start" in roles:
        gate = design.gate("ready")
        yield Cycle(held, gate, {"start": HIGH}, wait=bool(gate))
    held = held if description.hold else {}

    beats = deque(_beats(design, operands["data"]))
    answer = _Answer(design, description.answer_bits(len(operands["data"])))
    gate = design.gate("input_ready")
    offering, quiet = False, 0
    while beats or not answer.ended:
        offering = bool(beats) and (offering or not next(stalls))
        taking = not answer.ended and not ("output_ready" in roles and next(stalls))
        cycle = Cycle({**held, "output_ready": (int(taking),)})
        if offering and "input_valid" in roles:
            cycle = Cycle({**cycle.values, **beats[0], "input_valid": HIGH})
        elif offering:
            cycle = Cycle(cycle.values, gate, {**beats[0], "input_write": HIGH})
        sample = yield cycle

        quiet += 1
        if offering and (not gate or sample.flags(gate) == HIGH):
            beats.popleft()
            offering, quiet = False, 0
        if taking and sample.flags("output_valid") == HIGH:
            before = answer.missing
            answer.take(sample)
            quiet = quiet if answer.missing == before else 0
        if quiet > description.cycle_limit:
            raise Stuck(design, "the input is not taken" if beats else "the answer has not come")
    return {"result": answer.readings}
