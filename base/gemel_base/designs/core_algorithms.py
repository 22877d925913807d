"""A core with Gemel's interface, as one plain hash or cipher for each of its algorithms."""

from collections.abc import Iterator
from dataclasses import replace

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import INTERFACES
from gemel_base.errors import UsageError

# By the value of the mode setting, as docs/stream-ports.md has them.
_SPONGES = ("sha3-224", "sha3-256", "sha3-384", "sha3-512", "shake128", "shake256", "keccak-256")
_CIPHERS = ("hight-ecb", "hight-cbc", "hight-ctr")
_USUAL_SHAKE_BYTES = 32
_USUAL_CYCLE_LIMIT = 20_000  # a byte-serial core takes thousands for a block


def _algorithms(core: Design, output_bytes: int) -> Iterator[tuple[str, dict[str, int]]]:
    """Each with the settings that choose it."""
    interface, parameters = core.description.interface, core.parameters
    plain = {"restore": 0, "save": 0}
    if core.is_masked or core.is_interleaved or interface.built_on:
        raise UsageError(f"{core.description.where}: a {interface.name} can only be simulated")
    if interface.algorithm == "lsh":
        size = 8 * parameters["WORD_WIDTH"]
        for bits in (bits for bits in (224, 256, 384, 512) if bits <= size):
            yield f"lsh-{size}-{bits}", plain | {"output_bits": bits}
        return
    for mode, name in enumerate(_SPONGES if interface.algorithm == "keccak" else _CIPHERS):
        if not parameters["MODES"] >> mode & 1:
            continue
        if name in _SPONGES:
            yield name, plain | {"mode": mode, "output_bits": 8 * output_bytes}
        elif name in INTERFACES:
            yield name, {"mode": mode, "decrypt": 0}
        else:
            yield f"{name}-encrypt", {"mode": mode, "decrypt": 0}
            yield f"{name}-decrypt", {"mode": mode, "decrypt": 1}


def as_messages(core: Design) -> Iterator[Design]:
    """The settings are tied to those of the algorithm, and nothing aborts."""
    own = replace(core.description, hold=False, early_input=True)
    own = replace(own, cycle_limit=max(own.cycle_limit, _USUAL_CYCLE_LIMIT))
    output_bytes = own.output_bytes or _USUAL_SHAKE_BYTES
    for name, settings in _algorithms(core, output_bytes):
        interface = INTERFACES[name]
        roles = {role: wires for role, wires in core.roles.items() if role in interface.roles}
        roles |= {"start": core.roles["settings_valid"], "ready": core.roles["settings_ready"]}
        values = {"abort": 0, "input_user": 0, **settings}
        ties = [(core.roles[role][0], value) for role, value in values.items()]
        tied = replace(
            own, interface=interface, output_bytes=0 if interface.sizes else output_bytes
        )
        tied = replace(tied, tie={wire.port: value for wire, value in ties})
        yield replace(core, description=tied, roles=roles, ties=ties)
