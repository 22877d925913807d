"""Loads, stores and prefetches."""

import re
from collections.abc import Sequence

from gemel_formal.engine.code.aarch64.cpu import SIZES, Cpu, register, register_list
from gemel_formal.engine.logic.bits import (
    Bits,
    constant,
    is_constant,
    join,
    resize,
    split,
    to_signed,
)

STRUCTURES = r"(ld|st)[1-4]|ld1r"
REGISTERS = r"(ld|st)(?:p|u?r(?:(s?)([bh])|(s)w)?)"


def _address(cpu: Cpu, operand: str) -> tuple[str, Bits, int]:
    """The base register, and the address as bits and a number."""
    base, *rest = operand.rstrip("!")[1:-1].split(", ")
    if base == "sp":
        cpu.resolve(cpu.get(base), align=16)
    offset = cpu.modified(64, *rest or ["#0"])
    if is_constant(offset):
        return base, cpu.get(base), to_signed(offset)
    if is_constant(cpu.get(base)):
        return base, offset, to_signed(cpu.get(base))
    return base, cpu.logic.add(cpu.get(base), offset), 0


def _structure(cpu: Cpu, name: str, names: list[str], address: Bits, offset: int) -> None:
    """ld1 to ld4, ld1r and st1 to st4. With more than one way, memory interleaves the lanes."""
    width, size, ways = register(names[0]).width, register(names[0]).element, int(name[2])
    if name == "ld1r":
        cpu.put(names[0], cpu.load(address, size, offset) * (width // size))
    elif name.startswith("ld"):
        bits = cpu.load(address, width * len(names), offset)
        parts = [join(split(bits, size)[way::ways]) for way in range(ways)]
        for target, part in zip(names, split(join(parts), width), strict=True):
            cpu.put(target, part)
    else:
        parts = split(join(map(cpu.get, names)), width * len(names) // ways)
        cpu.store(address, join(map(join, zip(*(split(part, size) for part in parts)))), offset)


def execute(cpu: Cpu, name: str, operands: Sequence[str]) -> None:
    at = next((i for i, operand in enumerate(operands) if operand[0] == "["), None)
    if at is None and name == "ldr":  # from a literal pool
        address = constant(cpu.target_of(operands[1]), 64)
        cpu.put(operands[0], cpu.load(address, register(operands[0]).width))
        return
    if at is None:
        raise cpu.refuse("an unknown addressing mode")
    names, memory, after = operands[:at], operands[at], operands[at + 1 :]
    base, address, offset = _address(cpu, memory)
    if memory.endswith("!"):
        address, offset = cpu.logic.add(address, cpu.get(f"#{offset}")), 0
        cpu.put(base, address)

    if name in ("prfm", "prfum"):
        cpu.resolve(address, offset=offset)
    elif re.fullmatch(STRUCTURES, name):
        _structure(cpu, name, register_list(names[0]), address, offset)
    elif found := re.fullmatch(REGISTERS, name):
        width = register(names[0]).width
        size = SIZES[found[3]] if found[3] else 32 if found[4] else width
        if found[1] == "st":
            cpu.store(address, join(cpu.get(source)[:size] for source in names), offset)
        else:
            for target, bits in zip(
                names, split(cpu.load(address, size * len(names), offset), size)
            ):
                cpu.put(target, resize(bits, width, signed=bool(found[2] or found[4])))
    else:
        raise cpu.refuse("an unknown instruction")

    if after:
        cpu.put(base, cpu.logic.add(address, cpu.get(after[0])))
