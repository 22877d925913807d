"""Functions that LLVM knows by name."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from gemel_formal.engine.code import c_library, simd
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import (
    Bits,
    constant,
    join,
    resize,
    rotl,
    shl,
    shr,
    split,
    swap_bytes,
)


def _funnel(machine: Machine, left: bool, high: Bits, low: Bits, count: Bits) -> Bits:
    amount = machine.number(count, "a shift count") % len(low)
    start = len(low) - amount if left else amount
    return (low + high)[start : start + len(low)]


def _insert(machine: Machine, left: bool, old: Bits, new: Bits, count: Bits) -> Bits:
    amount = machine.number(count, "a shift count")
    if left:
        return old[:amount] + shl(new, amount)[amount:]
    return new[amount:] + old[len(old) - amount :]


@cache
def _stem(name: str) -> list[str]:
    return re.sub(r"(\.(v\d+)?[ifp]\d+|\.(64|128|256|512))+$", "", name).split(".")[1:]


def call(machine: Machine, name: str, arguments: Sequence[Bits], width: int) -> Bits:
    """`width` is that of an element of the first argument."""
    logic = machine.logic
    a, b, c = [*arguments, (), (), ()][:3]

    def each(operation: Callable[..., Bits], count: int = len(arguments)) -> Bits:
        if len(a) == width:
            return operation(*arguments[:count])
        return join(map(operation, *(split(argument, width) for argument in arguments[:count])))

    def choice(condition: int, if_set: Bits, if_clear: Bits) -> Bits:
        if len(a) == width:
            return machine.choose(condition, if_set, if_clear, "a minimum or maximum")
        return logic.select(condition, if_set, if_clear)

    match _stem(name):
        case ["lifetime", edge]:
            machine.forget(machine.resolve(arguments[-1]), exists=edge == "start")
            return ()
        case ["expect"]:
            return a
        case ["is", "constant"]:
            return (0,)
        case ["assume"]:
            if machine.settled(a[0]) == 0:
                raise machine.fault("a false assumption")
            return ()
        case ["prefetch"]:
            machine.resolve(a)
            return ()
        case ["memcpy" | "memmove" | "memset" as kind]:
            return c_library.call(machine, kind, arguments)
        case ["trap"]:
            raise machine.fault("a trap")
        case ["objectsize"]:
            return constant(0 if b == (1,) else -1, len(a))  # as when the size is not known
        case ["uadd" | "usub" as kind, "with", "overflow"]:
            exact = getattr(logic, kind[1:])(resize(a, width + 1), resize(b, width + 1))
            return resize(exact, 2 * width)
        case ["umul", "with", "overflow"]:
            product = logic.mul(resize(a, 2 * width), resize(b, 2 * width))
            return resize((*product[:width], logic.any(product[width:])), 2 * width)
        case ["sadd" | "ssub" | "smul" as kind, "with", "overflow"]:
            operation = getattr(logic, kind[1:])
            wide = 2 * width if kind == "smul" else width + 1
            exact = operation(resize(a, wide, True), resize(b, wide, True))
            fits = logic.equal(exact[width:], exact[width - 1 : -1])
            return resize((*operation(a, b), fits ^ 1), 2 * width)
        case ["ctlz"] if len(a) == width:
            used = machine.number(a, "a count of leading zeros").bit_length()
            return logic.unknown(width) if b == (1,) and not used else constant(width - used, width)
        case ["bswap"]:
            return each(swap_bytes)
        case ["bitreverse"]:
            return each(lambda word: word[::-1])
        case ["fshl" | "fshr" as direction]:
            return each(lambda *words: _funnel(machine, direction == "fshl", *words))
        case ["umin" | "umax" | "smin" | "smax" as kind]:
            return each(
                lambda x, y: choice(logic.less(x, y, kind[0] == "s") ^ ("max" in kind), x, y)
            )
        case ["usub", "sat"]:
            return each(lambda x, y: choice(logic.less(x, y), (0,) * width, logic.sub(x, y)))
        case ["vector", "reduce", "xor" | "or" as kind]:
            return tuple(map(logic.parity if kind == "xor" else logic.any, zip(*split(a, width))))
        case ["x86", _, "pshuf", "b"]:
            return simd.shuffle_bytes(logic, a, b)
        case ["x86", "avx512", "pternlog", _]:
            return simd.ternary(logic, a, b, c, arguments[3])
        case ["x86", "vgf2p8affineqb"]:
            return simd.affine_bytes(logic, a, b, c)
        case ["x86", "avx512", "permvar", _] | ["x86", "avx2", "permd"]:
            return simd.permute(logic, a, b, width)
        case ["x86", "avx512", "vpermi2var", _]:
            return simd.permute(logic, a + c, b, width)
        case ["x86", _, "pslli" | "psrli" as kind, _]:
            shift = shl if kind == "pslli" else shr
            return each(lambda word: shift(word, machine.number(b, "a shift count")), 1)
        case ["x86", _, "psllv" | "psrlv" as kind, _]:
            shift = shl if kind == "psllv" else shr
            return each(lambda word, count: shift(word, machine.number(count, "a shift count")))
        case ["x86", _, "psll" | "psrl" as kind, "w" | "d" | "q"]:
            shift = shl if kind == "psll" else shr
            return each(lambda word: shift(word, machine.number(b[:64], "a shift count")), 1)
        case ["x86", _, "pblendvb"]:
            return each(lambda x, y, mask: logic.select(mask[7], y, x))
        case ["aarch64", "neon", "tbl1" | "tbl2" | "tbl3" | "tbl4"]:
            return simd.table_bytes(logic, join(arguments[:-1]), arguments[-1])
        case ["aarch64", "neon", "vsli" | "vsri" as kind]:
            return each(lambda old, new: _insert(machine, kind == "vsli", old, new, c), 2)
        case ["aarch64", "crypto", "eor3u" | "eor3s"]:
            return logic.bit_xor(logic.bit_xor(a, b), c)
        case ["aarch64", "crypto", "bcaxu" | "bcaxs"]:
            return logic.bit_xor(a, tuple(logic.and_(x, y ^ 1) for x, y in zip(b, c)))
        case ["aarch64", "crypto", "rax1"]:
            return each(lambda x, y: logic.bit_xor(x, rotl(y, 1)))
        case ["aarch64", "crypto", "xar"]:
            return each(lambda x, y: rotl(logic.bit_xor(x, y), -machine.number(c, "a rotation")), 2)
    raise machine.refuse(f"unknown function {name}")
