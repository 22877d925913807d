"""General-purpose instructions, other than jumps, loads and stores."""

from collections.abc import Sequence
from functools import partial

from gemel_formal.engine.code.aarch64.cpu import Cpu, immediate, register
from gemel_formal.engine.logic.bits import (
    Bits,
    constant,
    invert,
    join,
    resize,
    shl,
    split,
    swap_bytes,
)

# Each is another instruction with the zero register in one place.
ALIASES = {
    "cmp": ("subs", 0),
    "cmn": ("adds", 0),
    "tst": ("ands", 0),
    "neg": ("sub", 1),
    "negs": ("subs", 1),
    "mneg": ("msub", 3),
    "smull": ("smaddl", 3),
    "mvn": ("orn", 1),
    "mul": ("madd", 3),
    "umull": ("umaddl", 3),
}


def bitwise(cpu: Cpu, name: str, a: Bits, b: Bits) -> Bits:
    logic = cpu.logic
    operation = {"a": logic.bit_and, "b": logic.bit_and, "o": logic.bit_or, "e": logic.bit_xor}
    return operation[name[0]](a, invert(b) if name in ("bic", "bics", "orn", "eon") else b)


def _field(name: str, old: Bits, source: Bits, position: int, size: int) -> Bits:
    match name:
        case "ubfx" | "sbfx":
            return resize(source[position : position + size], len(old), signed=name[0] == "s")
        case "ubfiz" | "sbfiz":
            return shl(resize(source[:size], len(old), signed=name[0] == "s"), position)
        case "bfi":
            return old[:position] + source[:size] + old[position + size :]
    return source[position : position + size] + old[size:]  # bfxil


def _altered(cpu: Cpu, name: str, bits: Bits) -> Bits:
    """Incremented, inverted or negated, as the name ends."""
    bits = bits if name.endswith("inc") else invert(bits)
    return bits if name.endswith("inv") else cpu.logic.add(bits, constant(1, len(bits)))


def _compare_if(cpu: Cpu, name: str, a: Bits, b: Bits, otherwise: int, code: str) -> None:
    holds = cpu.holds(code)
    cpu.add_with_flags(a, b, subtract=name == "ccmp")
    if name == "ccmn":
        cpu.complement_carry()
    given = zip(("overflow", "carry", "zero", "sign"), constant(otherwise ^ 2, 4))
    cpu.flags = {f: partial(cpu.logic.mux, holds, cpu.flags[f](), bit) for f, bit in given}


def execute(cpu: Cpu, name: str, operands: Sequence[str]) -> None:
    logic, width = cpu.logic, register(operands[0]).width
    if name in ALIASES:
        name, at = ALIASES[name]
        operands = [*operands[:at], "xzr" if width == 64 else "wzr", *operands[at:]]
    target, *sources = operands

    def get(index: int) -> Bits:
        return cpu.get(sources[index], width)

    match name, len(sources):
        case "mov", 1:
            result = get(0)
        case "movk", 1 | 2:
            position = immediate(sources[1].removeprefix("lsl ")) if sources[1:] else 0
            result = _field("bfi", cpu.get(target), get(0), position, 16)
        case "adr" | "adrp", 1:
            result = constant(int(sources[0].split()[0], 16), 64)
        case "add" | "sub", 2 | 3:
            operation = logic.add if name == "add" else logic.sub
            result = operation(get(0), cpu.modified(width, *sources[1:]))
        case "adds" | "subs", 2 | 3:
            result = cpu.add_with_flags(get(0), cpu.modified(width, *sources[1:]), name == "subs")
            if name == "adds":
                cpu.complement_carry()
        case "and" | "ands" | "bic" | "bics" | "orr" | "orn" | "eor" | "eon", 2 | 3:
            result = bitwise(cpu, name, get(0), cpu.modified(width, *sources[1:]))
            if name in ("ands", "bics"):
                cpu.set_logic_flags(result)
                cpu.complement_carry()
        case "lsl" | "lsr" | "asr" | "ror", 2:
            amount = cpu.number(get(1)[: width.bit_length() - 1], "a shift count")
            result = cpu.shifted(name, get(0), amount)
        case "sxtb" | "sxth" | "sxtw", 1:
            result = cpu.modified(width, sources[0], name)
        case "ubfx" | "sbfx" | "ubfiz" | "sbfiz" | "bfi" | "bfxil", 3:
            result = _field(name, cpu.get(target), get(0), *map(immediate, sources[1:]))
        case "extr", 3:
            result = (get(1) + get(0))[immediate(sources[2]) :][:width]
        case "umulh" | "smulh", 2:
            result = logic.mul(*(resize(get(i), 128, name[0] == "s") for i in (0, 1)))[64:]
        case "udiv" | "sdiv", 2:
            result = cpu.divided(get(0), get(1), name[0] == "s")[0]
        case "ccmp" | "ccmn", 3:
            _compare_if(cpu, name, cpu.get(target), get(0), immediate(sources[1]), sources[2])
            return
        case "csinc" | "csinv" | "csneg", 3:
            result = logic.select(cpu.holds(sources[2]), get(0), _altered(cpu, name, get(1)))
        case "cinc" | "cinv" | "cneg", 2:
            result = logic.select(cpu.holds(sources[1]), _altered(cpu, name, get(0)), get(0))
        case "csetm", 1:
            result = (cpu.holds(sources[0]),) * width
        case "madd" | "msub" | "umaddl" | "umsubl" | "smaddl", 3:
            product = logic.mul(*(resize(get(i), width, name[0] == "s") for i in (0, 1)))
            result = (logic.add if "add" in name else logic.sub)(get(2), product)
        case "rev" | "rev16", 1:
            result = join(map(swap_bytes, split(get(0), 16 if name == "rev16" else width)))
        case "csel", 3:
            result = logic.select(cpu.holds(sources[2]), get(0), get(1))
        case "cset", 1:
            result = resize((cpu.holds(sources[0]),), width)
        case _:
            raise cpu.refuse("an unknown instruction")
    cpu.put(target, result)
