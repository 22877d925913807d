"""Timing does not depend on data, and an abort leaves no data behind.

Both follow from one symbolic clock cycle of the whole core, from any state at all; a core that
takes time to wipe gets the further cycles that its description states. A register or a RAM holds
secrets if any chain of cycles can carry a data input into it.
"""

from collections.abc import Collection, Iterable
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import DATA_ROLES
from gemel_formal.engine.logic.bits import Bits, Logic, join
from gemel_formal.engine.logic.circuit import XOR
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.verdicts import NotProved, Refuted

_WIPE_REQUEST = "u_hash.clear_q"


def reach(
    netlist: ByRole, roles: Iterable[str], flops: Iterable[int] = (), ends: Collection[int] = ()
) -> tuple[set[int], list[str]]:
    """The registers and the outputs to which gates and registers can carry these inputs and
    registers. A path is not followed beyond a register among `ends`."""
    logic = Logic()
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))
    outputs, after = netlist.cycle(logic, inputs, state)

    readers: dict[int, list[int]] = {}
    for node, (_, a, b) in enumerate(logic.nodes):
        for operand in (a, b):
            readers.setdefault(operand >> 1, []).append(node)
    for d, q in zip(after, state):
        readers.setdefault(d >> 1, []).append(q >> 1)
    frontier = [bit >> 1 for bit in join(inputs.get(role, ()) for role in roles)]
    frontier += [state[i] >> 1 for i in flops]
    tainted, stops = set(frontier), {state[i] >> 1 for i in ends}
    while frontier:
        new = set(readers.get(frontier.pop(), ())) - tainted
        tainted |= new
        frontier += new - stops

    shown = tainted - stops
    reached = [name for name, bits in outputs.items() if any(bit >> 1 in shown for bit in bits)]
    return {i for i, q in enumerate(state) if q >> 1 in tainted}, reached


def key_schedule(cipher: ByRole) -> set[int]:
    """The registers that the key reaches, and no block."""
    return reach(cipher, ["key"])[0] - reach(cipher, ["block"])[0]


def _secret_flops(netlist: ByRole, folder: Path) -> set[int]:
    """Refuses if data reaches a control output."""
    design = netlist.design
    secret, reached = reach(netlist, design.description.secret)
    for role in design.description.secret:
        if role not in netlist.widths and role not in reached:
            raise NotProved(f"vacuous: no data reaches {design.port(role)}")
    if leaks := [design.port(role) for role in reached if role not in design.description.secret]:
        raise _refuted(f"data reaches {', '.join(leaks)}", netlist, secret, folder)
    return secret


def _refuted(reason: str, netlist: ByRole, flops: set[int], folder: Path) -> Refuted:
    trace = folder / "registers.txt"
    trace.write_text("\n".join([f"{reason}:", *sorted({netlist.flops[i].name for i in flops}), ""]))
    return Refuted(reason, trace)


def _require_zero(netlist: ByRole, flops: set[int], state: Bits, fault: str, folder: Path) -> None:
    if kept := {i for i in flops if state[i] != 0}:
        raise _refuted(f"{fault} {netlist.flops[min(kept)].name}", netlist, kept, folder)


def _after_wipe(netlist: ByRole, cause: str) -> Bits:
    """The registers once the wipe has had its time, as constants or else as unknown.

    Meanwhile `abort` may do anything. A tiny hash core passes over a stop that comes during a wipe,
    so its time counts from its request for one. The stream proof shows when it makes that.
    """
    logic, cycles = Logic(), netlist.design.description.wipe_cycles
    inputs, unknown = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))

    def cycle(state: Bits, **given: int) -> Bits:
        _, after = netlist.cycle(logic, inputs | {r: (bit,) for r, bit in given.items()}, state)
        return tuple(bit if bit < 2 else other for bit, other in zip(after, unknown))

    state = cycle(unknown, abort=1) if cause == "abort" else cycle(unknown, reset=1)
    if cause != "reset":
        state = tuple(1 if f.name == _WIPE_REQUEST else bit for f, bit in zip(netlist.flops, state))
    for _ in range(cycles):
        state = cycle(state, reset=int(cause == "a held reset"))
    return state


def prove_secrecy(design: Design, folder: Path) -> str:
    netlist = ByRole(design, folder)
    secret = _secret_flops(netlist, folder)
    # AXI holds a beat on offer through an abort. The stream proof shows it zeroed once taken.
    logic = Logic()
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))
    beat = netlist.cycle(logic, inputs, state)[0]["output_data"]
    if design.is_masked:  # each bit is the XOR of its two shares
        beat = join(logic.nodes[bit >> 1][1:] for bit in beat if logic.nodes[bit >> 1][0] == XOR)
    on_offer = {i for i, q in enumerate(state) if q in beat}
    for name, cleared in (
        ("abort", secret - on_offer),
        ("reset", secret),
        ("a held reset", secret),
    ):
        after = _after_wipe(netlist, name)
        _require_zero(netlist, cleared, after, f"{name} does not clear", folder)
    return f"netlist taint, {len(secret)} secret bits"


def prove_clear(primitive: ByRole, folder: Path) -> None:
    """A contract speaks of ports alone, and leaves open what stays inside after a clear."""
    logic, (secret, _) = Logic(), reach(primitive, DATA_ROLES)
    if not secret:
        raise NotProved("vacuous: no data reaches a register")
    inputs = primitive.free_inputs(logic) | {"clear": (1,)}
    _, after = primitive.cycle(logic, inputs, logic.inputs(len(primitive.flops)))
    _require_zero(primitive, secret, after, "a clear does not zero", folder)
