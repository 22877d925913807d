"""What a description says of software: its variables, and the calls that work on them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import Interface, Kind
from gemel_base.errors import UsageError, unknown

_ANY: dict[str, Any] = {
    "call": str,
    "variables": dict[str, str],
    "declare": str,
    "flags": list[str],
    "target": str,
    "constant_data": bool,
}
_BY_KIND: dict[Kind, dict[str, Any]] = {
    Kind.OPERATION: {
        "clobbers": list[str],
        "states": int,
        "interleaved": bool,
        "words": dict[str, list[int]],
    },
    Kind.MESSAGE: dict.fromkeys(("init", "update", "final", "squeeze", "primitive"), str)
    | {"max_length": int},
}
KEYS = _ANY | _BY_KIND[Kind.OPERATION] | _BY_KIND[Kind.MESSAGE]
TARGETS = ("x86-64", "aarch64")
MAX_STATES = 64
# The names that the calls of a whole hash or cipher are given.
GIVEN = ("data", "length", "digest", "digest_length", "output", "key", "iv")

_FLAG = re.compile(
    r"-(O[0-3sz]|m[\w=.+-]+|std=[\w+]+"
    r"|f(no-)?(wrapv|strict-aliasing|[\w-]*vectorize|unroll-loops|exceptions|rtti))"
)


class Language(Enum):
    C = r"\.[ch]"
    CXX = r"\.(cc|cpp|cxx|hh|hpp)"
    IR = r"\.ll"
    ASSEMBLY = r"\.[sS]"
    OBJECT = r"\.[oa]"
    SHARED_LIBRARY = r"\.so(\.\d+)*"
    RUST = r"\.rs"


MACHINE_CODE = (Language.ASSEMBLY, Language.OBJECT, Language.SHARED_LIBRARY)


def language_of(path: Path) -> Language | None:
    return next((each for each in Language if re.search(f"{each.value}$", path.name)), None)


def is_software(files: FileSet) -> bool:
    return any(map(language_of, files.sources))


def written_in(files: FileSet, *languages: Language | None) -> list[Path]:
    return [path.absolute() for path in files.sources if language_of(path) in languages]


def target_of(binary: Path) -> str:
    """Of an object or a library, from the first ELF header in it."""
    if not (found := re.search(rb"(?s)\x7fELF\x02\x01.{12}(\x3e|\xb7)\0", binary.read_bytes())):
        raise UsageError(f"{binary} holds no ELF code for {' or '.join(TARGETS)}")
    return TARGETS[found[1] == b"\xb7"]


@dataclass(frozen=True)
class Software:
    call: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)
    declare: str = ""  # C, for functions that no header among the sources has
    flags: Sequence[str] = ()
    target: str = TARGETS[0]
    constant_data: bool = False  # no code writes the machine code's writable sections

    clobbers: Sequence[str] = ()  # operands that the call may overwrite
    states: int = 1
    interleaved: bool = False  # word by word, or else one state after another
    words: Mapping[str, Sequence[int]] = field(default_factory=dict)  # the one in each place

    init: str = ""
    update: str = ""
    final: str = ""
    squeeze: str = ""
    primitive: str = ""
    max_length: int = (1 << 64) - 1

    @property
    def steps(self) -> dict[str, str]:
        """The C of each call, in the order in which they are made."""
        names = ("init", "call", "update", "final", "squeeze")
        return {name: text for name in names if (text := getattr(self, name))}


def _usual_call(
    keys: dict[str, Any], interface: Interface, operands: list[str], where: str
) -> dict[str, Any]:
    """f(state), f(chain, block) or f(key, block), with the result in place."""
    if keys["ports"] or "variables" in keys or not re.fullmatch(r"[\w:]+", keys["top"]):
        raise UsageError(f"{where}: C needs top alone, or call, variables and ports")
    word, states, files = interface.word_bits, keys.get("states", 1), keys["files"]
    variables = {
        role: f"uint{word}_t[{interface.sizes[role] // word * (1 if role == 'key' else states)}]"
        for role in operands
    }
    cast = "" if written_in(files, Language.CXX) else "(void *)"
    call = f"{keys['top']}({', '.join(cast + role for role in operands)})"
    ports = {role: role for role in operands} | {"result": operands["key" in operands]}
    usual = {"call": call, "variables": variables, "ports": ports}
    if not written_in(files, Language.C, Language.CXX):
        usual["declare"] = f"void {keys['top']}({', '.join(['void *'] * len(operands))});"
    return usual | keys | {"ports": ports}


def _operation(keys: dict[str, Any], interface: Interface, where: str) -> dict[str, Any]:
    operands = [role for role in interface.sizes if role != "result"]
    operands = ["state"] if "state" in operands else operands
    if not 1 <= keys.get("states", 1) <= MAX_STATES:
        raise UsageError(f"{where}: states must be from 1 to {MAX_STATES}")
    if "interleaved" in keys and keys.get("states", 1) == 1:
        raise UsageError(f"{where}: interleaved needs several states")
    if "call" not in keys:
        keys = _usual_call(keys, interface, operands, where)
    roles, order, words = [*operands, "result"], keys.get("order", ""), keys.get("words", {})
    for role in [*keys["ports"], *words, *([] if isinstance(order, str) else order)]:
        if role not in roles:
            raise unknown("role", role, roles, where)
    for role, listed in words.items():
        if sorted(listed) != list(range(count := interface.sizes[role] // interface.word_bits)):
            raise UsageError(f"{where}: words: {role} must list each of 0 to {count - 1} once")
    for role in keys.get("clobbers", ()):
        if role not in operands:
            raise unknown("operand", role, operands, f"{where}: clobbers")
    for role in roles:
        if not keys["ports"].get(role):
            raise UsageError(f"{where}: {interface.name} needs a variable for {role} in ports")
    return keys


def _check_message(keys: Mapping[str, Any], interface: Interface, where: str) -> None:
    is_cipher, is_extendable = bool(interface.mode), not interface.sizes
    steps = {step for step in ("call", "init", "update", "final", "squeeze") if keys.get(step)}
    if keys["ports"] or "order" in keys:
        raise UsageError(f"{where}: {interface.kind.value} in software has no ports and no order")
    if "squeeze" in steps and not is_extendable:
        raise UsageError(f"{where}: {interface.name} has no squeeze")
    has_end = is_cipher or steps & {"final", "squeeze"}
    if steps != {"call"} and not ("call" not in steps and {"init", "update"} <= steps and has_end):
        needed = "init and update" if is_cipher else "init, update and final"
        raise UsageError(f"{where}: {interface.name} needs either call, or {needed}")
    for name in set(keys.get("variables", ())) & set(GIVEN):
        raise UsageError(f"{where}: variables: {name} is given, so choose another name")
    if keys.get("max_length", 1 << 64) < (least := 4096):
        raise UsageError(f"{where}: max_length must be at least {least}")


def _target(keys: Mapping[str, Any], where: str) -> str:
    files = keys["files"]
    for path in files.sources:
        if not path.is_file():
            raise UsageError(f"{where}: {path} does not exist")
    if written_in(files, Language.RUST):
        raise UsageError(f"{where}: for Rust, give the .ll file or the library that rustc makes")
    if written_in(files, Language.IR) and written_in(files, *MACHINE_CODE):
        raise UsageError(f"{where}: the sources cannot have both IR and machine code")
    if len(written_in(files, Language.SHARED_LIBRARY)) > 1:
        raise UsageError(f"{where}: the sources can have only one shared library")
    if "constant_data" in keys and not written_in(files, *MACHINE_CODE):
        raise UsageError(f"{where}: constant_data applies only to machine code")
    if keys.get("target", TARGETS[0]) not in TARGETS:
        raise unknown("target", keys["target"], TARGETS, where)
    targets = set(map(target_of, written_in(files, Language.OBJECT, Language.SHARED_LIBRARY)))
    targets |= {keys["target"]} if "target" in keys else set()
    if len(targets) > 1:
        raise UsageError(f"{where}: the code is for both {' and '.join(TARGETS)}")
    return min(targets, default=TARGETS[0])


def with_software(keys: dict[str, Any], interface: Interface, where: str) -> dict[str, Any]:
    """A description's keys, checked, with those of software gathered and the call spelt out."""
    if interface.kind not in _BY_KIND:
        kinds = ", or ".join(kind.value for kind in _BY_KIND)
        raise UsageError(f"{where}: computes: software must be {kinds}")
    for key in keys:
        if key in KEYS and key not in _ANY | _BY_KIND[interface.kind]:
            raise UsageError(f"{where}: {key} does not apply to {interface.kind.value}")
    for flag in keys.get("flags", ()):
        if not _FLAG.fullmatch(flag):
            raise UsageError(f"{where}: flags may hold -O, -m and -std options, but not {flag}")
    for name in keys.get("variables", ()):
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise UsageError(f"{where}: variables: {name!r} is not a name in C")
    keys = keys | {"target": _target(keys, where)}
    if interface.kind is Kind.OPERATION:
        keys = _operation(keys, interface, where)
    else:
        _check_message(keys, interface, where)
    software = Software(**{key: keys[key] for key in KEYS if key in keys})
    called = re.findall(r"(\w+)\s*\(", software.call or software.update)
    top = keys["top"] or (called[-1] if called else "call")
    return {key: keys[key] for key in keys if key not in KEYS} | {"software": software, "top": top}
