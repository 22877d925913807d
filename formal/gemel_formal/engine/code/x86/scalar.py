"""General-purpose instructions, other than jumps."""

from collections.abc import Sequence

from gemel_formal.engine.code.x86.cpu import Cpu, Operand, parse_operand
from gemel_formal.engine.logic.bits import (
    Bits,
    constant,
    invert,
    resize,
    rotl,
    shl,
    shr,
    split,
    swap_bytes,
)

RSP = parse_operand("rsp")


def _shift(cpu: Cpu, kind: str, bits: Bits, count: Bits) -> Bits:
    amount = cpu.number(count[: 6 if len(bits) == 64 else 5], "a shift count")
    if kind in ("rol", "ror"):
        return rotl(bits, amount if kind == "rol" else -amount)
    return shl(bits, amount) if kind == "shl" else shr(bits, amount, signed=kind == "sar")


def push(cpu: Cpu, bits: Bits) -> None:
    cpu.put(RSP, cpu.logic.sub(cpu.get(RSP), constant(8, 64)))
    cpu.store(cpu.get(RSP), bits)


def pop(cpu: Cpu) -> Bits:
    bits = cpu.load(cpu.get(RSP), 64)
    cpu.put(RSP, cpu.logic.add(cpu.get(RSP), constant(8, 64)))
    return bits


def _repeat(cpu: Cpu, name: str, size: int) -> None:
    count = cpu.number(cpu.registers["rcx"], "a length")
    length = constant(count * size // 8, 64)
    if name == "movs":
        cpu.copy(cpu.registers["rdi"], cpu.registers["rsi"], length)
        cpu.registers["rsi"] = cpu.logic.add(cpu.registers["rsi"], length)
    else:
        cpu.fill(cpu.registers["rdi"], cpu.registers["rax"][:size], cpu.registers["rcx"])
    cpu.registers |= {"rdi": cpu.logic.add(cpu.registers["rdi"], length), "rcx": constant(0, 64)}


def _double_width(cpu: Cpu, name: str, operand: Bits) -> None:
    """Multiplies into rdx and rax, or divides them."""
    width, signed = len(operand), name[0] == "i"
    low, high = (cpu.registers[each][:width] for each in ("rax", "rdx"))
    if name.endswith("mul"):
        both = cpu.logic.mul(resize(low, 2 * width, signed), resize(operand, 2 * width, signed))
    else:
        dividend = constant(cpu.number(low + high, "a dividend"), 2 * width)
        divisor = resize(constant(cpu.number(operand, "a divisor"), width), 2 * width, signed)
        quotient, rest = cpu.divided(dividend, divisor, signed)
        if quotient != resize(quotient[:width], 2 * width, signed):
            raise cpu.fault("a division with no result")
        both = quotient[:width] + rest[:width]
    cpu.registers["rax"], cpu.registers["rdx"] = (resize(x, 64) for x in split(both, width))
    cpu.flags = {}


def execute(cpu: Cpu, name: str, operands: Sequence[Operand]) -> None:
    logic = cpu.logic
    width = operands[0].width if operands else 0

    def get(index: int) -> Bits:
        return cpu.get(operands[index], width or 64)

    result: Bits | None = None
    match name, len(operands):
        case "mov" | "movabs" | "movzx" | "movsx" | "movsxd", 2:
            result = resize(get(1), width, signed=name.startswith("movs"))
        case "lea", 2:
            result = cpu.effective_address(operands[1])[:width]
        case "xchg", 2:
            result, other = get(1), get(0)
            cpu.put(operands[1], other)
        case "cdqe" | "cwde", 0:
            half = 32 if name == "cdqe" else 16
            cpu.registers["rax"] = resize(resize(cpu.registers["rax"][:half], 2 * half, True), 64)
        case "cqo" | "cdq", 0:
            size = 64 if name == "cqo" else 32
            cpu.registers["rdx"] = resize((cpu.registers["rax"][size - 1],) * size, 64)
        case "mul" | "imul" | "div" | "idiv", 1 if width >= 32:
            _double_width(cpu, name, get(0))
        case "mulx", 3:
            product = logic.mul(
                *(resize(x[:width], 2 * width) for x in (get(2), cpu.registers["rdx"]))
            )
            cpu.put(operands[1], product[:width])
            result = product[width:]
        case "shld" | "shrd", 3 if width >= 32:
            amount = cpu.number(get(2)[: width.bit_length() - 1], "a shift count")
            both = (
                shl(get(1) + get(0), amount)[width:]
                if name == "shld"
                else (get(0) + get(1))[amount:]
            )
            result, cpu.flags = both[:width], {}
        # In memory, an index in a register may reach beyond the operand.
        case "bt" | "btc" | "btr" | "bts", 2 if (
            operands[1].is_immediate or not operands[0].is_memory
        ):
            old, at = get(0), cpu.number(get(1)[: width.bit_length() - 1], "a shift count")
            cpu.flags = {"carry": lambda: old[at]}
            if (new := {"btc": old[at] ^ 1, "btr": 0, "bts": 1}.get(name)) is not None:
                result = (*old[:at], new, *old[at + 1 :])
        case "bzhi", 3:
            result, cpu.flags = resize(get(1)[: cpu.number(get(2)[:8], "a shift count")], width), {}
        case "movbe", 2:
            result = swap_bytes(get(1))
        case "push", 1 if width in (0, 64):
            push(cpu, get(0))
        case "pop", 1 if width == 64:
            result = pop(cpu)
        case "leave", 0:
            cpu.put(RSP, cpu.registers["rbp"])
            cpu.registers["rbp"] = pop(cpu)
        case "rep movs" | "rep stos", _:
            _repeat(cpu, name[4:], width)
        case "add" | "sub" | "cmp" | "adc" | "sbb", 2:
            carry = cpu.condition("b") if name in ("adc", "sbb") else 0
            result = cpu.add_with_flags(get(0), get(1), name not in ("add", "adc"), carry)
        case "inc" | "dec", 1:
            kept = {flag: value for flag, value in cpu.flags.items() if flag == "carry"}
            result = cpu.add_with_flags(get(0), constant(1, width), name == "dec")
            cpu.flags = {flag: cpu.flags[flag] for flag in ("zero", "sign", "overflow")} | kept
        case "neg", 1:
            result = cpu.add_with_flags(constant(0, width), get(0), subtract=True)
        case "and" | "test" | "or" | "xor", 2:
            operation = {"or": logic.bit_or, "xor": logic.bit_xor}.get(name, logic.bit_and)
            result = operation(get(0), get(1))
            cpu.set_logic_flags(result)
        case "andn", 3:
            result = logic.bit_and(invert(get(1)), get(2))
            cpu.set_logic_flags(result)
        case "not", 1:
            result = invert(get(0))
        case "bswap", 1 if width > 16:
            result = swap_bytes(get(0))
        case "imul", 2 | 3:
            result, cpu.flags = logic.mul(get(-2), get(-1)), {}
        case "shl" | "shr" | "sar" | "rol" | "ror", 2:
            result = _shift(cpu, name, get(0), get(1))
            cpu.set_logic_flags(result)
            sets_flags = name[0] == "s" and operands[1].is_immediate and any(get(1)[:5])
            cpu.flags = {flag: cpu.flags[flag] for flag in ("zero", "sign") if sets_flags}
        case "rorx" | "shlx" | "shrx" | "sarx", 3:
            result = _shift(cpu, name[:3], get(1), get(2))
        case _, 2 if name.startswith("cmov"):
            result = logic.select(cpu.settled(cpu.condition(name[4:])), get(1), get(0))
        case _, 1 if name.startswith("set"):
            result = resize((cpu.settled(cpu.condition(name[3:])),), 8)
        case _:
            raise cpu.refuse("an unknown instruction")
    if result is not None and name not in ("cmp", "test"):
        cpu.put(operands[0], result)
