"""NEON and SHA-3 instructions, other than loads and stores."""

from collections.abc import Callable, Sequence

from gemel_formal.engine.code import simd
from gemel_formal.engine.code.aarch64.cpu import Cpu, immediate, register, register_list
from gemel_formal.engine.code.aarch64.scalar import bitwise
from gemel_formal.engine.logic.bits import (
    Bits,
    invert,
    join,
    resize,
    rotl,
    shl,
    shr,
    split,
    to_signed,
)


def _rearranged(name: str, a: list[Bits], b: list[Bits]) -> Bits:
    part, half = int(name[3]) - 1, len(a) // 2
    if name.startswith("uzp"):
        return join((a + b)[part::2])
    chosen = slice(part * half, (part + 1) * half) if name[0] == "z" else slice(part, None, 2)
    return join(map(join, zip(a[chosen], b[chosen])))


def _shifted_by(cpu: Cpu, bits: Bits, count: Bits) -> Bits:
    cpu.number(count[:8], "a shift count")
    amount = to_signed(count[:8])
    return shl(bits, amount) if amount >= 0 else shr(bits, -amount)


def execute(cpu: Cpu, name: str, operands: Sequence[str]) -> None:
    target, *sources = operands
    logic, width, size = cpu.logic, register(target).width, register(target).element

    def get(index: int) -> Bits:
        if sources[index][0] == "#":
            return cpu.modified(size, *sources[index:]) * (width // size)
        return cpu.get(sources[index])

    def each(operation: Callable[..., Bits], *vectors: Bits) -> Bits:
        if any(len(vector) != width for vector in vectors):
            raise cpu.refuse("operands of different sizes")
        return join(map(operation, *(split(vector, size) for vector in vectors)))

    def count() -> int:
        return immediate(sources[-1])

    match name, len(sources):
        case "mov" | "fmov" | "umov", 1 if sources[0][0] != "#":
            result = resize(get(0), width)
        case "movi", 1 | 2:
            result = get(0)
        case "mvni", 1 | 2:
            result = invert(get(0))
        case "mvn", 1:
            result = invert(get(0))
        case "dup", 1:
            result = get(0)[:size] * (width // size)
        case "bic" | "orr", 1 | 2 if sources[0][0] == "#":
            result = bitwise(cpu, name, cpu.get(target), get(0))
        case "and" | "bic" | "orr" | "orn" | "eor", 2:
            result = bitwise(cpu, name, get(0), get(1))
        case "bsl", 2:
            result = tuple(map(logic.mux, cpu.get(target), get(0), get(1)))
        case "bit" | "bif", 2:
            mask = get(1) if name == "bit" else invert(get(1))
            result = tuple(map(logic.mux, mask, get(0), cpu.get(target)))
        case "add" | "sub" | "mul", 2:
            operation = {"add": logic.add, "sub": logic.sub, "mul": logic.mul}[name]
            result = each(operation, get(0), get(1))
        case "neg", 1:
            result = each(logic.sub, (0,) * width, get(0))
        case "cmeq", 2:
            result = each(lambda a, b: (logic.equal(a, b),) * size, get(0), get(1))
        case "cmtst", 2:
            result = each(lambda a: (logic.any(a),) * size, logic.bit_and(get(0), get(1)))
        case "cmlt", 2 if count() == 0:
            result = each(lambda a: a[-1:] * size, get(0))
        case "shl", 2:
            result = each(lambda a: shl(a, count()), get(0))
        case "ushr" | "sshr", 2:
            result = each(lambda a: shr(a, count(), signed=name == "sshr"), get(0))
        case "usra", 2:
            result = each(lambda old, a: logic.add(old, shr(a, count())), cpu.get(target), get(0))
        case "sli", 2:
            result = each(lambda old, a: (old[: count()] + a)[:size], cpu.get(target), get(0))
        case "sri", 2:
            result = each(
                lambda old, a: a[count() :] + old[size - count() :], cpu.get(target), get(0)
            )
        case "ushl", 2:
            result = each(lambda a, n: _shifted_by(cpu, a, n), get(0), get(1))
        case "uxtl" | "uxtl2" | "sxtl" | "sxtl2", 1:
            narrow = split(get(0)[-64:], size // 2)
            result = join(resize(lane, size, signed=name[0] == "s") for lane in narrow)
        case "shll" | "shll2" | "ushll" | "ushll2", 2:
            result = join(shl(resize(x, size), count()) for x in split(get(0)[-64:], size // 2))
        case "xtn" | "xtn2" | "shrn" | "shrn2", 1 | 2:
            low = count() if sources[1:] else 0
            result = cpu.get(target)[: width - 64]
            result += join(lane[low : low + size] for lane in split(get(0), 2 * size))
        case "rev16" | "rev32" | "rev64", 1:
            result = join(join(split(group, size)[::-1]) for group in split(get(0), int(name[3:])))
        case "zip1" | "zip2" | "uzp1" | "uzp2" | "trn1" | "trn2", 2:
            result = _rearranged(name, split(get(0), size), split(get(1), size))
        case "ext", 3:
            result = (get(0) + get(1))[8 * count() :][:width]
        case "tbl", 2:
            result = simd.table_bytes(logic, join(map(cpu.get, register_list(sources[0]))), get(1))
        case "eor3", 3:
            result = logic.bit_xor(logic.bit_xor(get(0), get(1)), get(2))
        case "bcax", 3:
            result = logic.bit_xor(get(0), bitwise(cpu, "bic", get(1), get(2)))
        case "rax1", 2:
            result = logic.bit_xor(get(0), each(lambda a: rotl(a, 1), get(1)))
        case "xar", 3:
            result = each(lambda a: rotl(a, -count()), logic.bit_xor(get(0), get(1)))
        case _:
            raise cpu.refuse("an unknown instruction")
    cpu.put(target, result)
