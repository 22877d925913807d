"""The functions of the C and C++ libraries that code may call without defining them."""

import re
from collections.abc import Sequence

from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import Bits, constant

_HEAP_ALIGN = 16
_GIVING_UP = re.compile(
    r"abort|exit|__assert_fail|__stack_chk_fail|__cxa_(allocate_exception|throw|pure_virtual)"
    r"|_ZSt\d+__throw_\w+|_(ZN|R\w+_)4core(9panicking|5slice\w+_fail|\w+unwrap_failed).*"
)


def _allocate(machine: Machine, size: Bits, align: int = _HEAP_ALIGN) -> Bits:
    """It never fails."""
    base = machine.buffer(machine.number(size, "a size"), align).base
    machine.heap.add(base)
    return constant(base, machine.pointer_width)


def _free(machine: Machine, pointer: Bits) -> None:
    if base := machine.number(pointer, "an address"):
        if base not in machine.heap:
            raise machine.fault("a free of memory that is not allocated")
        machine.heap.remove(base)
        machine.free(base)


def call(machine: Machine, name: str, arguments: Sequence[Bits]) -> Bits:
    """Gives the result. There may be more arguments than the function has."""
    a, b, c, d = [*arguments, (), (), (), ()][:4]
    match name:
        case "memcpy" | "memmove":
            machine.copy(a, b, c, may_overlap=name == "memmove")
        case "memset":
            machine.fill(a, b[:8], c)
        case "__memcpy_chk" | "__memmove_chk" | "__memset_chk":
            if machine.number(c, "a length") > machine.number(d, "a length"):
                raise machine.fault("an access out of bounds")
            return call(machine, name[2:-4], arguments)
        case "bzero" | "explicit_bzero":
            machine.fill(a, constant(0, 8), b)
        case "malloc" | "_Znwm" | "_Znam":
            return _allocate(machine, a)
        case "aligned_alloc":
            return _allocate(machine, b, machine.number(a, "an alignment"))
        case "calloc":
            size = machine.number(a, "a size") * machine.number(b, "a size")
            length = constant(size, 2 * len(a))
            machine.fill(a := _allocate(machine, length), constant(0, 8), length)
        case "free" | "_ZdlPv" | "_ZdaPv" | "_ZdlPvm" | "_ZdaPvm":
            _free(machine, a)
        case _ if _GIVING_UP.fullmatch(name):
            raise machine.fault(f"the code gives up, with {name},")
        case _:
            raise machine.refuse(f"unknown function {name}")
    return a
