"""A description of C code: which variables hold each role, and the call that works on them."""

import re
from dataclasses import replace

from gemel_base.designs.description import Description
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError, unknown

_FLAG = re.compile(
    r"-(O[0-3sz]|m[\w=.+-]+|std=\w+|f(no-)?(wrapv|strict-aliasing|[\w-]*vectorize|unroll-loops))"
)


def _usual_call(description: Description, operands: list[str]) -> Description:
    """f(state), f(chain, block) or f(key, block), with the result in place."""
    interface = description.interface
    if description.ports or description.variables or not re.fullmatch(r"\w+", description.top):
        raise UsageError(f"{description.where}: C needs top alone, or call, variables and ports")
    word = f"uint{interface.word_bits}_t"
    variables = {
        role: f"{word}[{interface.sizes[role] // interface.word_bits}]" for role in operands
    }
    result = operands[-1] if "key" in operands else operands[0]
    call = f"{description.top}({', '.join(f'(void *){role}' for role in operands)})"
    ports = {role: role for role in operands} | {"result": result}
    return replace(description, call=call, variables=variables, ports=ports)


def with_call(description: Description) -> Description:
    """The description, checked, with the call spelt out if it only named a function."""
    where, interface = description.where, description.interface
    if interface.kind is not Kind.OPERATION:
        raise UsageError(f"{where}: computes: C must be {Kind.OPERATION.value}")
    for flag in description.flags:
        if not _FLAG.fullmatch(flag):
            raise UsageError(f"{where}: flags may hold -O, -m and -std options, but not {flag}")
    operands = [role for role in interface.sizes if role != "result"]
    operands = ["state"] if "state" in operands else operands
    if not description.call:
        description = _usual_call(description, operands)
    roles = [*operands, "result"]
    for role in [
        *description.ports,
        *([] if isinstance(description.order, str) else description.order),
    ]:
        if role not in roles:
            raise unknown("role", role, roles, where)
    for role in description.clobbers:
        if role not in operands:
            raise unknown("operand", role, operands, f"{where}: clobbers")
    for role in roles:
        if not description.ports.get(role):
            raise UsageError(f"{where}: {interface.name} needs a variable for {role} in ports")
    for name in description.variables:
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise UsageError(f"{where}: variables: {name!r} is not a name in C")
    called = re.findall(r"(\w+)\s*\(", description.call)
    return replace(description, top=description.top or (called[-1] if called else "call"))
