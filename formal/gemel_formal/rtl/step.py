"""A combinational step or round equals the specification's: Gemel's own, or a user's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.engine.bits import Bits, Logic, constant, flatten, join
from gemel_formal.engine.equivalence import Claim, prove
from gemel_formal.engine.netlist import UNDEFINED, Netlist
from gemel_formal.spec import hight, keccak
from gemel_formal.spec.lsh import LSH
from tools.command import UsageError

Values = Mapping[str, Bits]


@dataclass(frozen=True)
class Shape:
    """A step's ports by role, with their widths, and what it must compute."""

    word_width: int
    inputs: Mapping[str, int]
    # One-bit inputs: both values are proved, unless the module has no such port.
    switches: Mapping[str, int]
    outputs: Callable[[Logic, Values], Values]


def _lsh(logic: Logic, ports: Values) -> Values:
    lsh = LSH[len(ports["state"]) // 16]
    t, m, sc = (logic.words(ports[role], lsh.width) for role in ("state", "message", "constants"))
    return {"result": flatten(lsh.step(t, m, sc, ports["odd"][0]))}


def _keccak(logic: Logic, ports: Values) -> Values:
    width = len(ports["constant"])
    lanes = keccak.round_(
        logic.words(ports["state"], width), logic.words(ports["constant"], width)[0]
    )
    return {"result": flatten(lanes) if ports["enable"][0] else constant(0, 25 * width)}


def _hight(logic: Logic, ports: Values) -> Values:
    decrypt = bool(ports["decrypt"][0])
    mixed = hight.mix(logic.words(ports["state"], 8), logic.words(ports["subkeys"], 8), decrypt)
    return {"result": flatten(hight.rotate(mixed, decrypt)), "mixed": flatten(mixed)}


SHAPES = {
    **{
        f"lsh-{8 * w}": Shape(
            w, {"state": 16 * w, "message": 16 * w, "constants": 8 * w}, {"odd": 0}, _lsh
        )
        for w in LSH
    },
    **{
        f"keccak-{25 * w}": Shape(w, {"state": 25 * w, "constant": w}, {"enable": 1}, _keccak)
        for w in (8, 16, 32, 64)
    },
    "hight": Shape(8, {"state": 64, "subkeys": 32}, {"decrypt": 0}, _hight),
}
_OUTPUTS = {"result": "state_o", "mixed": "mixed_o"}


def port_map(netlist: Netlist, shape: Shape, given: Mapping[str, str]) -> dict[str, str]:
    """Role to port. A role that is not given takes the name that it has in Gemel's modules."""
    widths = {**shape.inputs, **dict.fromkeys(shape.switches, 1)}
    widths |= dict.fromkeys(_OUTPUTS if "subkeys" in widths else ["result"], widths["state"])
    if unknown := sorted(set(given) - set(widths)):
        raise UsageError(f"MAP has no role {unknown[0]!r}; the roles are {', '.join(widths)}")
    ports = {}
    for role, width in widths.items():
        side = netlist.outputs if role in _OUTPUTS else netlist.inputs
        port = given.get(role, _OUTPUTS.get(role, f"{role}_i"))
        if port not in side and role not in given and role in (*shape.switches, "mixed"):
            continue
        if port not in side:
            choices = ", ".join(name for name in side if name != UNDEFINED)
            raise UsageError(
                f'no port {port!r} for {role}; set MAP="{role}=PORT" to one of {choices}'
            )
        if len(side[port]) != width:
            raise UsageError(f"{port} has {len(side[port])} bits, but {role} needs {width}")
        ports[role] = port
    if len(set(ports.values())) < len(ports):
        raise UsageError("MAP gives one port two roles")
    return ports


def prove_step(netlist: Netlist, shape: Shape, ports: Mapping[str, str], folder: Path) -> str:
    """An input with no role is left free, so it must not matter."""
    ((switch, default),) = shape.switches.items()
    logic = Logic()
    free = netlist.free_inputs(logic)
    for setting in (0, 1) if switch in ports else (default,):
        inputs = free | ({ports[switch]: (setting,)} if switch in ports else {})
        roles = {role: inputs[ports[role]] for role in shape.inputs} | {switch: (setting,)}
        expected = {
            role: bits for role, bits in shape.outputs(logic, roles).items() if role in ports
        }
        outputs, _ = netlist.cycle(logic, inputs)
        got = join(outputs[ports[role]] for role in expected)
        method = prove(
            Claim(logic, inputs, join(expected.values()), shape.word_width, [got]), folder
        )
    return f"netlist: {method}"
