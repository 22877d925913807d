"""LLVM's integer operations on one lane."""

import operator
from collections.abc import Callable
from functools import partial

from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import (
    Bits,
    Number,
    constant,
    is_constant,
    resize,
    shl,
    shr,
    to_int,
    to_signed,
)

Operation = Callable[[Bits, Bits], Bits]

BITWISE = ("and", "or", "xor")
OPCODES = (*BITWISE, "add", "sub", "mul", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem")

_ON_NUMBERS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "eq": operator.eq,
    "ne": operator.ne,
    "ult": operator.lt,
    "ule": operator.le,
    "ugt": operator.gt,
    "uge": operator.ge,
}


def _shift(machine: Machine, opcode: str, bits: Bits, count: Bits) -> Bits:
    amount = machine.number(count, "a shift count")
    if amount >= len(bits):
        return machine.logic.unknown(len(bits))  # poison
    if type(bits) is Number and opcode != "ashr":
        value = bits.value << amount if opcode == "shl" else bits.value >> amount
        return constant(value, len(bits))
    return shl(bits, amount) if opcode == "shl" else shr(bits, amount, signed=opcode == "ashr")


def _divide(machine: Machine, opcode: str, a: Bits, b: Bits) -> Bits:
    if opcode[0] == "u" and is_constant(b) and sum(b) == 1:  # every compiler shifts or masks
        return shr(a, b.index(1)) if opcode == "udiv" else resize(a[: b.index(1)], len(a))
    return machine.divided(a, b, signed=opcode[0] == "s")[opcode.endswith("rem")]


def _compare(machine: Machine, predicate: str, a: Bits, b: Bits) -> Bits:
    if predicate in ("eq", "ne"):
        return (machine.logic.equal(a, b) ^ (predicate == "ne"),)
    if predicate[1:] in ("gt", "le"):
        a, b = b, a
    return (machine.logic.less(a, b, signed=predicate[0] == "s") ^ (predicate[2] == "e"),)


def _with_shortcut(name: str, general: Operation, width: int) -> Operation:
    if not (on_numbers := _ON_NUMBERS.get(name)):
        return general

    def operation(a: Bits, b: Bits) -> Bits:
        if type(a) is Number and type(b) is Number:
            return constant(on_numbers(a.value, b.value), width)
        if is_constant(a) and is_constant(b):
            return constant(on_numbers(to_int(a), to_int(b)), width)
        return general(a, b)

    return operation


def comparison(machine: Machine, predicate: str) -> Operation:
    if predicate not in ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"):
        raise machine.refuse("an unknown comparison")
    return _with_shortcut(predicate, partial(_compare, machine, predicate), 1)


def binary(machine: Machine, opcode: str, width: int, no_signed_wrap: bool) -> Operation:
    logic = machine.logic
    gates: dict[str, Operation] = {
        "add": logic.add,
        "sub": logic.sub,
        "mul": logic.mul,
        "and": logic.bit_and,
        "or": logic.bit_or,
        "xor": logic.bit_xor,
    }
    general = gates.get(opcode) or partial(_shift if "sh" in opcode else _divide, machine, opcode)
    operation = _with_shortcut(opcode, general, width)
    if not (no_signed_wrap and opcode in gates):
        return operation

    def checked(a: Bits, b: Bits) -> Bits:
        result = operation(a, b)
        if not (is_constant(a) and is_constant(b)):
            return result
        wrapped = to_signed(result) != _ON_NUMBERS[opcode](to_signed(a), to_signed(b))
        return logic.unknown(width) if wrapped else result

    return checked
