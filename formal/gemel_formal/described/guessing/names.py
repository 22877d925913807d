"""The ways in which a module's ports might have their roles, the likeliest first."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, product

from gemel_base.designs.interfaces import INTERFACES, OPEN_KINDS, Interface, Kind
from gemel_base.designs.module import Module

Wiring = dict[str, str]  # ports by role, as in a description

_IN, _OUT = (
    r"(s|s\d*_axis|in|input|din|msg|src)\w*",
    r"(m|m\d*_axis|out|output|dout|digest|hash)\w*",
)
_STROBE = r"\w*(write|wr|we|wen|load|val|valid|vld)"
# What a port of each role tends to be called, the likeliest first. After `!` it is inverted.
_NAMES = {
    "clock": r"a?clk|clock \w*(clk|clock)\w*",
    "reset": r"a?(rst|reset)_?[nb]? n(rst|reset) \w*(rst|reset)\w*",
    "start": r"start|go|run|init|load \w*start\w* \w*(val|valid|vld)|in_ready|en|enable",
    "done": r"\w*done|finish(ed)?|complete \w*(val|valid|vld)|out_ready",
    "ready": r"re?a?dy|idle !busy",
    "odd": r"\w*odd",
    "decrypt": r"dec(rypt)?",
    "enable": r"en(able)?",
    "index": r"(round|rnd|step)\w*|index|idx|number",
    "input_data": rf"{_IN}data {_IN} \w*data\w*",
    "input_valid": rf"{_IN}(valid|vld) valid",
    "input_write": rf"in_ready|{_STROBE}|en|enable",
    "input_ready": rf"{_IN}(ready|rdy) !\w*full re?a?dy !busy",
    "input_last": rf"{_IN}last \w*(last|eop|final)\w*",
    "input_keep": r"\w*(keep|strb|be)",
    "input_count": r"\w*(bytes|byte_num|count|size)",
    "input_empty": r"\w*empty",
    "output_data": rf"{_OUT}data {_OUT} \w*data\w*",
    "output_valid": rf"{_OUT}(valid|vld) \w*(valid|done)|out_ready",
    "output_ready": rf"{_OUT}(t|_)(ready|rdy)",
    "output_last": r"\w*(last|eop)",
    "output_keep": r"\w*(keep|strb)",
    "iv": r"iv|nonce|counter|ctr",
    "result": r"\w*(result|out|next|read)\w*",
    "message": r"\w*(msg|message)\w*|m",
    "load": _STROBE,
    "address": r"\w*addr\w*",
}
_ACTIVE_LOW = r"n(rst|reset)|\w*(rst|reset)_?[nb]"
_USUALLY_HIGH = r"\w*(rdy|ready|valid|ack|en|enable|ce|cs)"
_MOST_WIRINGS = 200


def _bare(port: str) -> str:
    return re.sub(r"^[io]_|_[io]$|(?<=_n)i$", "", port.lower())


def is_active_low(port: str) -> bool:
    return bool(re.fullmatch(_ACTIVE_LOW, _bare(port)))


def usual_tie(port: str, width: int) -> int:
    return int(width == 1 and bool(re.fullmatch(_USUALLY_HIGH, _bare(port))))


def named(module: Module, role: str, direction: str, widths: range = range(1, 2)) -> list[str]:
    ports = [n for n, p in module.ports.items() if p.direction == direction and p.width in widths]
    found = (
        "!" * pattern.startswith("!") + port
        for pattern in _NAMES.get(role, rf"\w*{role}\w*").split()
        for port in ports
        if re.fullmatch(pattern.lstrip("!"), _bare(port))
    )
    return list(dict.fromkeys(found))


def any_of(module: Module, role: str, direction: str, widths: range = range(1, 2)) -> list[str]:
    """Those whose names fit, and then all others of those widths, the widest first."""
    ports = [n for n, p in module.ports.items() if p.direction == direction and p.width in widths]
    ports.sort(key=lambda name: -module.ports[name].width)
    return list(dict.fromkeys([*named(module, role, direction, widths), *ports]))


def _exactly(bits: int) -> range:
    return range(bits, bits + 1)


def _either(role: str, ports: list[str], or_none: bool = False) -> list[Wiring]:
    return [{role: port} for port in ports] + [{}] * or_none


def _step(module: Module, interface: Interface) -> Iterator[list[Wiring]]:
    def sized(role: str, direction: str = "input") -> list[Wiring]:
        return _either(role, any_of(module, role, direction, _exactly(interface.sizes[role])))

    yield sized("result", "output")
    yield from (sized(role) for role in ("state", "message", "subkeys") if role in interface.sizes)
    if ways := [each for role in interface.sizes if "constant" in role for each in sized(role)]:
        yield _either("index", named(module, "index", "input", range(4, 9))) + ways
    elif "index" in interface.roles:
        yield _either("index", any_of(module, "index", "input", range(4, 9)))
    for role in sorted({"odd", "decrypt", "enable"} & interface.roles.keys()):
        yield _either(role, named(module, role, "input"), or_none=True)


def _operand(module: Module, role: str, size: int, is_rate: bool) -> Iterator[Wiring]:
    yield from _either(role, any_of(module, role, "input", _exactly(size)))
    addresses = _either(f"{role}_address", named(module, "address", "input", range(1, 9)), True)
    for port in any_of(module, "data", "input", range(8, size, 8)):
        for load, address in product(named(module, "load", "input"), addresses):
            yield {role: port, f"{role}_load": load, **address}
        if is_rate and module.ports[port].width >= size // 4:
            yield {"block": port}


def _operation(module: Module, interface: Interface) -> Iterator[list[Wiring]]:
    size = interface.sizes["result"]
    yield _either("result", any_of(module, "result", "output", _exactly(size))) or [
        {"result": port, "result_address": address}
        for port in named(module, "result", "output", range(8, size, 8))
        for address in named(module, "address", "input", range(1, 9))
    ]
    is_keccak = "state" in interface.sizes
    for role in ["state"] if is_keccak else interface.sizes.keys() - {"result"}:
        yield list(_operand(module, role, interface.sizes[role], is_keccak))
    yield _either("start", any_of(module, "start", "input"), or_none=True)
    yield _either("ready", named(module, "ready", "output"), or_none=True)
    yield _either("done", named(module, "done", "output"), or_none=True)


def _message(module: Module, interface: Interface) -> Iterator[list[Wiring]]:
    def port(role: str, widths: range = range(1, 2), or_none: bool = False) -> list[Wiring]:
        direction = interface.roles[role].direction
        return _either(role, named(module, role, direction, widths)[:2], or_none)

    for role in interface.sizes.keys() - {"result"}:
        yield _either(role, any_of(module, role, "input", _exactly(interface.sizes[role])))
    yield from (port(role, range(8, 2049, 8)) for role in ("input_data", "output_data"))
    yield port("input_valid") or port("input_write")
    yield port("output_valid")
    yield port("input_last", or_none=bool(interface.mode))
    ends = (port(role, range(1, 257)) for role in ("input_keep", "input_count", "input_empty"))
    yield next(filter(None, ends), [{}])
    yield port("output_keep", range(1, 257)) or [{}]
    yield from (port(role) or [{}] for role in ("input_ready", "output_ready", "output_last"))
    starts = [each for each in port("start") if not re.search("val|ready", each["start"].lower())]
    yield [*starts, {}]


def _is_sound(wiring: Mapping[str, str]) -> bool:
    ports = [p.lstrip("!") for role, p in wiring.items() if not role.endswith("_address")]
    return len(ports) == len(set(ports))


def wirings(module: Module, interface: Interface, fixed: Wiring) -> list[Wiring]:
    """Each has the fixed roles too."""
    parts = {Kind.STEP: _step, Kind.OPERATION: _operation, Kind.MESSAGE: _message}
    slots = [list(enumerate(slot)) for slot in parts[interface.kind](module, interface)]
    found = [
        (
            sum(rank for rank, _ in choice),
            fixed | {r: p for _, part in choice for r, p in part.items()},
        )
        for choice in islice(product(*slots), 100 * _MOST_WIRINGS)
    ]
    found.sort(key=lambda each: each[0])
    return [wiring for _, wiring in found if _is_sound(wiring)][:_MOST_WIRINGS]


def families(has_registers: bool, only: Interface | None) -> list[list[Interface]]:
    """Interfaces whose ports look alike, so that one run can tell them apart."""
    found: dict[object, list[Interface]] = {}
    for each in [only] if only else INTERFACES.values():
        is_hash = each.kind is Kind.MESSAGE and not each.mode
        if each.kind in OPEN_KINDS and each.name != "keccak":
            sizes = () if is_hash else tuple(each.sizes.items())
            found.setdefault((each.kind, sizes), []).append(each)
    kinds = [Kind.MESSAGE, Kind.OPERATION, Kind.STEP][:: 1 if has_registers else -1]

    def rank(family: list[Interface]) -> tuple[int, int]:
        return kinds.index(family[0].kind), -sum(family[0].sizes.values()) * bool(
            family[0].mode or family[0].kind is not Kind.MESSAGE
        )

    return sorted(found.values(), key=rank)
