"""What a description says of software: its variables, and the calls that work on them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import Interface, Kind
from gemel_base.errors import UsageError, unknown

KEYS: dict[str, Any] = {
    "call": str,
    "variables": dict[str, str],
    "flags": list[str],
    "clobbers": list[str],
}
_FLAG = re.compile(
    r"-(O[0-3sz]|m[\w=.+-]+|std=\w+|f(no-)?(wrapv|strict-aliasing|[\w-]*vectorize|unroll-loops))"
)


@dataclass(frozen=True)
class Software:
    call: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)
    flags: Sequence[str] = ()
    clobbers: Sequence[str] = ()  # operands that the call may overwrite


def is_software(files: FileSet) -> bool:
    return any(path.suffix in (".c", ".h") for path in files.sources)


def _usual_call(
    keys: dict[str, Any], interface: Interface, operands: list[str], where: str
) -> dict[str, Any]:
    """f(state), f(chain, block) or f(key, block), with the result in place."""
    if keys["ports"] or "variables" in keys or not re.fullmatch(r"\w+", keys["top"]):
        raise UsageError(f"{where}: C needs top alone, or call, variables and ports")
    word = f"uint{interface.word_bits}_t"
    variables = {
        role: f"{word}[{interface.sizes[role] // interface.word_bits}]" for role in operands
    }
    result = operands[-1] if "key" in operands else operands[0]
    call = f"{keys['top']}({', '.join(f'(void *){role}' for role in operands)})"
    ports = {role: role for role in operands} | {"result": result}
    return keys | {"call": call, "variables": variables, "ports": ports}


def with_software(keys: dict[str, Any], interface: Interface, where: str) -> dict[str, Any]:
    """A description's keys, checked, with those of software gathered and the call spelt out."""
    if interface.kind is not Kind.OPERATION:
        raise UsageError(f"{where}: computes: C must be {Kind.OPERATION.value}")
    for flag in keys.get("flags", ()):
        if not _FLAG.fullmatch(flag):
            raise UsageError(f"{where}: flags may hold -O, -m and -std options, but not {flag}")
    operands = [role for role in interface.sizes if role != "result"]
    operands = ["state"] if "state" in operands else operands
    if not keys.get("call"):
        keys = _usual_call(keys, interface, operands, where)
    software = Software(**{key: keys[key] for key in KEYS if key in keys})
    roles, order = [*operands, "result"], keys.get("order", "")
    for role in [*keys["ports"], *([] if isinstance(order, str) else order)]:
        if role not in roles:
            raise unknown("role", role, roles, where)
    for role in software.clobbers:
        if role not in operands:
            raise unknown("operand", role, operands, f"{where}: clobbers")
    for role in roles:
        if not keys["ports"].get(role):
            raise UsageError(f"{where}: {interface.name} needs a variable for {role} in ports")
    for name in software.variables:
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise UsageError(f"{where}: variables: {name!r} is not a name in C")
    called = re.findall(r"(\w+)\s*\(", software.call)
    top = keys["top"] or (called[-1] if called else "call")
    return {key: keys[key] for key in keys if key not in KEYS} | {"software": software, "top": top}
