"""A core with Gemel's interface, as one plain hash or cipher for each of its algorithms."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import INTERFACES, Interface, Kind
from gemel_base.designs.wiring import Wire
from gemel_base.errors import UsageError
from gemel_verif.models import model_of
from gemel_verif.models.message import Message

_USUAL_SHAKE_BYTES = 32
_USUAL_CYCLE_LIMIT = 20_000  # a byte-serial core takes thousands for a block


def _interfaces(algorithm: str) -> Iterator[Interface]:
    for each in INTERFACES.values():
        if each.kind is Kind.MESSAGE and algorithm in (each.name, f"hight-{each.mode}"):
            yield each


def as_messages(core: Design) -> Iterator[Design]:
    """The settings are tied to those of the algorithm, and nothing aborts."""
    own, model = core.description, model_of(core, Random(0))
    algorithms = [(name, each) for name in model.algorithms for each in _interfaces(name)]
    if core.is_masked or core.is_interleaved or not algorithms:
        raise UsageError(
            f"{own.where}: a {own.interface.name} can be simulated, but not yet proved"
        )
    for name, interface in algorithms:
        output_bytes = (own.output_bytes or _USUAL_SHAKE_BYTES) if model.is_extendable(name) else 0
        message = Message(name, b"", output_bits=8 * output_bytes, decrypt=interface.decrypts)
        roles = {role: wires for role, wires in core.roles.items() if role in interface.roles}
        roles |= {"start": core.roles["settings_valid"], "ready": core.roles["settings_ready"]}
        values = {"abort": 0, "input_user": 0, **model.settings(message)}
        ties: list[tuple[Wire, int]] = [
            (core.roles[role][0], int(value))
            for role, value in values.items()
            if role not in roles and role != "iv"
        ]
        description = replace(own, interface=interface, output_bytes=output_bytes, hold=False)
        description = replace(description, cycle_limit=max(own.cycle_limit, _USUAL_CYCLE_LIMIT))
        yield replace(core, description=description, roles=roles, ties=ties)
