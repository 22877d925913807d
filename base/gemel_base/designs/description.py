"""A design's description, as its TOML file has it. docs/descriptions.md explains each key."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import ANY_SIZE, INTERFACES, SCRIPTED_ROLES, Interface, Kind
from gemel_base.designs.module import Overrides
from gemel_base.designs.orders import ORDERS
from gemel_base.designs.software import KEYS as _SOFTWARE
from gemel_base.designs.software import Software, is_software, with_software
from gemel_base.errors import UsageError, unknown
from gemel_base.toml import check_table, read_toml

_Keys = dict[str, Any]

_COMMON: _Keys = {"computes": str, "top": str, "ports": dict[str, str | list[str]]}
_GEMELS: _Keys = {"primitive": str, "secret": list[str], "wipe_cycles": int}
_USERS: _Keys = {
    "sources": list[str],
    "filelist": str,
    "include": list[str],
    "defines": dict[str, int | str],
    "order": str | dict[str, str],
}
_HARDWARE: _Keys = {
    "language": str,
    "libraries": dict[str, list[str]],
    "parameters": dict[str, int | str],
    "tie": dict[str, int],
    "reset_cycles": int,
    "shares": dict[str, str | list[str]],
}
_LIMITS: _Keys = {"operations": int, "cycle_limit": int, "state_limit": int}
_TIMING: _Keys = {"hold": bool, "script": str} | _LIMITS
# What the neighbours may do. protocols/environment.py says with which roles each applies.
_NEIGHBOURS: _Keys = dict.fromkeys(
    ("overlap", "gaps", "backpressure", "sink_waits", "idle_valid"), bool
)
_PACKETS: _Keys = dict.fromkeys(("early_input", "idle_last", "empty_last", "endless"), bool)
NEIGHBOUR_KEYS = {*_NEIGHBOURS, *_PACKETS, "pipelined"}
_LENGTHS: _Keys = {"lengths": list[int], "output_bytes": int}
_BY_KIND: dict[Kind, _Keys] = {
    Kind.STEP: {"latency": int, "steps": str, "any_constant": bool, "pipelined": bool},
    Kind.OPERATION: _TIMING
    | _NEIGHBOURS
    | {"latency": int, "read_latency": int, "last_word_first": bool},
    Kind.MESSAGE: _TIMING | _LENGTHS | _NEIGHBOURS | _PACKETS | {"rate": int},
    Kind.STREAM_CORE: _LENGTHS
    | {"cycle_limit": int, "state_limit": int, "variant": dict[str, int]},
}
_SCRIPTED: dict[Kind, _Keys] = {
    Kind.OPERATION: {"script": str} | _LIMITS,
    Kind.MESSAGE: {"script": str, "rate": int} | _LIMITS | _LENGTHS,
}
_CHOICES = {"language": ("systemverilog", "verilog", "vhdl-93"), "steps": ("all", "even", "odd")}
_RANGES = {
    "reset_cycles": range(1, 1001),
    "operations": range(1, 17),
    "cycle_limit": range(1, 1_000_001),
    "state_limit": range(100_000_001),
    "latency": range(1_000_001),
    "read_latency": range(17),
    "output_bytes": range(1, 4097),
    "lengths": range(4097),
}


@dataclass(frozen=True)
class Description:
    where: str  # what an error in it is blamed on
    interface: Interface
    top: str
    ports: Mapping[str, str | Sequence[str]]  # by role
    files: FileSet = field(default_factory=FileSet)
    parameters: Overrides = field(default_factory=dict)
    any_size: Sequence[str] = ()  # the interfaces among which the state's width chooses

    is_gemels: bool = False  # the benches hold it to the manual's timing, and look inside it
    secret: Sequence[str] = ()  # roles
    primitive: str = ""  # the instance that computes the algorithm's primitive
    wipe_cycles: int = 0  # after the edge of an abort or a reset, until no secret is left

    language: str = "systemverilog"
    order: str | Mapping[str, str] = "standard"
    tie: Mapping[str, int] = field(default_factory=dict)
    shares: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    script: Path | None = None
    reset_cycles: int = 1
    hold: bool = True
    operations: int = 2
    cycle_limit: int = 1000
    state_limit: int = 200_000
    latency: int | None = None
    steps: str = "all"  # of LSH, or else only the "even" or the "odd" ones
    any_constant: bool = False  # a step is right for constants other than the standard's too
    read_latency: int = 0
    last_word_first: bool = False
    lengths: Sequence[int] | None = None
    output_bytes: int = 0
    variant: Mapping[str, int] = field(default_factory=dict)  # as the parameters of Gemel's core

    overlap: bool | None = None  # by default, wherever the roles let a design say no
    gaps: bool = True
    backpressure: bool = True
    sink_waits: bool = True
    idle_valid: bool = False
    early_input: bool = False
    idle_last: bool = True
    empty_last: bool = True
    endless: bool = False
    pipelined: bool = True

    software: Software = field(default_factory=Software)

    @property
    def is_software(self) -> bool:
        return is_software(self.files)

    def has_step(self, number: int) -> bool:
        return self.steps in ("all", ("even", "odd")[number % 2])

    def answer_bits(self, data_bits: int) -> int:
        return self.interface.sizes.get("result", 8 * self.output_bytes) or data_bits

    def order_of(self, role: str) -> str:
        return self.order if isinstance(self.order, str) else self.order.get(role, "standard")


def _interface(table: Mapping[str, Any], where: str, is_gemels: bool) -> dict[str, Any]:
    names = [name for name, each in INTERFACES.items() if is_gemels or each.kind in _BY_KIND]
    computes = str(table.get("computes", "")).lower().replace("_", "-")
    if computes in ANY_SIZE:
        return {"interface": INTERFACES[ANY_SIZE[computes][0]], "any_size": ANY_SIZE[computes]}
    if computes not in names:
        raise unknown("value of computes", computes, [*ANY_SIZE, *names], where)
    return {"interface": INTERFACES[computes]}


def _with_rate(interface: Interface, rate: int | None, where: str) -> Interface:
    if (interface.name == "keccak") != (rate is not None):
        raise UsageError(f"{where}: rate is needed for keccak, and applies to nothing else")
    if rate is not None and rate not in range(8, 1600, 8):
        raise UsageError(f"{where}: rate is in bits, and must be a multiple of 8 below 1600")
    return replace(interface, block_bytes=rate // 8) if rate else interface


def _files(keys: dict[str, Any], path: Path) -> FileSet:
    files = FileSet(folder=(folder := path.absolute().parent))
    if "filelist" in keys:
        files.add_list(folder / keys.pop("filelist"))
    files.add_sources(keys.pop("sources", ()), folder)
    for name in keys.pop("include", ()):
        files.add_include(folder / Path(name).expanduser())
    for library, names in keys.pop("libraries", {}).items():
        (own := FileSet()).add_sources(names, folder)
        if library.lower() == "work" or not library.isidentifier():
            raise UsageError(f"{path}: libraries: {library} is no name for another VHDL library")
        files.vhdl_libraries[library] = own.sources
    files.defines |= {name: str(value) for name, value in keys.pop("defines", {}).items()}
    if not files.sources:
        raise UsageError(f"{path}: it needs sources, a list of files, or else a filelist")
    return files


def _check_values(keys: Mapping[str, Any], where: str) -> None:
    for key, allowed in _RANGES.items():
        values = keys.get(key, [allowed[0]])
        if values == [] or any(
            v not in allowed for v in ([values] if type(values) is int else values)
        ):
            raise UsageError(f"{where}: {key} must be from {allowed[0]} to {allowed[-1]}")
    order = keys.get("order", {})
    for name in [order] if isinstance(order, str) else order.values():
        if name not in ORDERS:
            raise unknown("order", name, ORDERS, where)
    for key, choices in _CHOICES.items():
        if key in keys and keys[key] not in choices:
            raise unknown(f"value of {key}", keys[key], choices, where)


def _checked(table: _Keys, where: str, known: _Keys, required: Collection[str]) -> _Keys:
    """All its keys but `computes`."""
    _check_values(check_table(table, where, known, required), where)
    return {key: value for key, value in table.items() if key != "computes"}


def read_gemels_description(path: Path) -> Description:
    where, table = str(path), read_toml(path)
    computes = _interface(table, where, True)
    known = _COMMON | _GEMELS | _BY_KIND.get(computes["interface"].kind, {})
    return Description(where, is_gemels=True, **computes, **_checked(table, where, known, _COMMON))


def read_description(path: Path) -> Description:
    where, table = str(path), read_toml(path)
    every_key = _COMMON | _USERS | _SOFTWARE | _HARDWARE
    for own in _BY_KIND.values():
        every_key |= own
    keys: _Keys = {"top": "", "ports": {}} | _checked(table, where, every_key, ["computes"])
    keys["files"] = _files(keys, path)
    computes, is_code = _interface(table, where, False), is_software(keys["files"])
    kind = computes["interface"].kind
    is_core = kind is Kind.STREAM_CORE
    if is_core and (is_code or {"order", "tie", "reset_cycles", "shares"} & set(table)):
        raise UsageError(
            f"{where}: {kind.value} is RTL, and has no order, tie, shares or reset_cycles"
        )
    if is_code:
        what, applicable = "software", _SOFTWARE
    else:
        what, applicable = f"{kind.value} in RTL", _HARDWARE | _BY_KIND[kind]
        if "script" in keys and kind in _SCRIPTED:
            what, applicable = "a design with a script", _HARDWARE | _SCRIPTED[kind]
            if "order" in keys:
                raise UsageError(f"{where}: a script puts the data in order itself")
            keys["script"] = path.absolute().parent / keys["script"]
            computes["interface"] = replace(computes["interface"], roles=SCRIPTED_ROLES)
        check_table(table, where, every_key, required=["top"] if is_core else _COMMON)
    for key in table:
        if key not in _COMMON | _USERS | applicable:
            raise UsageError(
                f"{where}: {key} does not apply to {what}, which takes {', '.join(applicable)}"
            )
    computes["interface"] = _with_rate(computes["interface"], keys.pop("rate", None), where)
    if is_code:
        keys = with_software(keys, computes["interface"], where)
    return Description(where, **computes, **keys)
