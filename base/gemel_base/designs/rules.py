"""Which roles go together in anybody's design, and how wide each must be."""

from collections.abc import Iterator

from gemel_base.designs.description import NEIGHBOUR_KEYS, Description
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.orders import unit_of
from gemel_base.designs.protocols.environment import applicable_keys

_FLAGS = ("clock", "reset", "start", "run", "ready", "done", "odd", "enable", "decrypt")
_FLAG_ENDINGS = ("_load", "_ready", "_next", "_valid", "_write", "_last")


def _at_most_one(design: Design, *roles: str, required: bool = False) -> Iterator[str]:
    given = [role for role in roles if role in design.roles]
    if len(given) > 1 or (required and not given):
        amount = "exactly" if required else "at most"
        yield f"it needs a port for {amount} one of {', '.join(roles)}"


def _needs(design: Design, role: str, *others: str) -> Iterator[str]:
    if role in design.roles and not any(other in design.roles for other in others):
        yield f"{role} needs a port for {' or '.join(others)} too"


def _bits(design: Design, role: str) -> str:
    return f"{design.port(role)} has {design.width(role)} bits"


def _exact(design: Design, role: str, width: int) -> Iterator[str]:
    if role in design.roles and design.width(role) != width:
        yield f"{_bits(design, role)}, but {role} needs {width}"


def _counts_to(design: Design, role: str, most: int) -> Iterator[str]:
    if role in design.roles and most >> design.width(role):
        yield f"{_bits(design, role)}, but {role} must count to {most}"


def _step(design: Design) -> Iterator[str]:
    interface = design.description.interface
    for role, width in interface.sizes.items():
        yield from _exact(design, role, width)
    if ways := [r for r in ("constant", "packed_constant", "constants") if r in interface.roles]:
        yield from _at_most_one(design, *ways, "index", required=True)
    yield from _at_most_one(design, "odd", "index")
    if design.description.steps != "all" and interface.algorithm != "lsh":
        yield "steps applies only to LSH"
    if design.description.any_constant and not design.roles.keys() & {"constant", "constants"}:
        yield "any_constant needs a port for the whole constant"


def _operation(design: Design) -> Iterator[str]:
    description, roles = design.description, design.roles
    if "state" in description.interface.roles:
        yield from _at_most_one(design, "state", "block", required=True)
    for role in ("state", "key", "chain", "block"):
        yield from _needs(design, f"{role}_load", role)
        yield from _needs(design, f"{role}_address", f"{role}_load")
    for role in [*design.operands, "result"]:
        size, width = design.size(role), design.width(role)
        if size % width or size > design.description.interface.sizes[role]:
            yield from _exact(design, role, description.interface.sizes[role])
        elif role != "result" and width < size and f"{role}_load" not in roles:
            yield f"{_bits(design, role)}, so its {size} need a port for {role}_load"
        yield from _counts_to(design, f"{role}_address", size // width - 1)
    if ("done" in roles) == (description.latency is not None):
        yield "it needs either a port for done, or a latency"
    yield from _needs(design, "done", "start", "run")
    yield from _needs(design, "ready", "start")
    yield from _needs(design, "result_ready", "done")
    yield from _at_most_one(design, "result_next", "result_address")
    if description.read_latency and "result_address" not in roles:
        yield "read_latency needs a port for result_address"
    if description.last_word_first and all(
        design.width(role) == design.size(role) for role in [*design.operands, "result"]
    ):
        yield "last_word_first needs a value that is moved a word at a time"
    if description.latency == 0 and "start" in roles:
        yield "latency must be 1 or more, counted from the cycle of start"


def _message(design: Design) -> Iterator[str]:
    sizes = design.description.interface.sizes
    yield from _at_most_one(design, "input_valid", "input_write", required=True)
    yield from _at_most_one(design, "input_keep", "input_count", "input_empty")
    yield from _needs(design, "ready", "start")
    for role in ("key", "iv"):
        yield from _exact(design, role, sizes.get(role, 0))
    if "key" not in sizes and "input_last" not in design.roles:
        yield "a hash needs a port for input_last"
    for side in ("input", "output"):
        if design.width(f"{side}_data") % 8:
            yield f"{_bits(design, f'{side}_data')}, which is not whole bytes"
        yield from _exact(design, f"{side}_keep", design.width(f"{side}_data") // 8)
    for role in ("input_count", "input_empty"):
        yield from _needs(design, role, "input_last")
        yield from _counts_to(design, role, design.width("input_data") // 8 - 1)


def _orders(design: Design) -> Iterator[str]:
    description = design.description
    if not isinstance(description.order, str):
        for role in description.order:
            if role not in design.ordered_roles:
                yield f"order has the key {role}; it may have {', '.join(design.ordered_roles)}"
    for role in design.ordered_roles:
        order = description.order_of(role)
        if design.width(role) % (unit := unit_of(order, description.interface.word_bits)):
            yield f"{_bits(design, role)}, but the order {order} needs a multiple of {unit}"


def problems(design: Design) -> Iterator[str]:
    """Each may rely on the absence of those before it, so take only the first."""
    own = design.description
    for role in design.roles:
        if role in _FLAGS or (role.endswith(_FLAG_ENDINGS) and role in own.interface.roles):
            yield from _exact(design, role, 1)
    if design.kind is Kind.MESSAGE and bool(own.output_bytes) == bool(own.interface.sizes):
        yield "output_bytes is needed for SHAKE and keccak, and applies to nothing else"
    if "random" in design.roles and not design.shares:
        yield "random needs [shares]"
    if own.script:
        return
    by_kind = {Kind.STEP: _step, Kind.OPERATION: _operation, Kind.MESSAGE: _message}
    yield from by_kind[design.kind](design)
    if (own.latency or "done" in design.roles) and "clock" not in design.roles:
        yield "it needs a port for clock"
    if not own.hold and "start" not in design.roles:
        yield "hold = false needs a port for start"
    yield from _orders(design)
    for key in NEIGHBOUR_KEYS - set(applicable_keys(design)):
        if getattr(own, key) != getattr(Description, key):
            yield f"{key} does not apply with these roles"
