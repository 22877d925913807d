"""Timing does not depend on data, and an abort leaves no data behind.

Both follow from one symbolic clock cycle of the whole core, from any state at all. A register
holds secrets if any chain of cycles can carry a data input into it.
"""

from pathlib import Path

from gemel_formal.engine.bits import Logic, join
from gemel_formal.engine.netlist import Netlist
from gemel_formal.proof import NotProved, Refuted

SECRET_INPUTS = ("s_axis_tdata", "cfg_key_i", "cfg_iv_i")
SECRET_OUTPUT = "m_axis_tdata"


def _secret_flops(netlist: Netlist, folder: Path) -> set[int]:
    """Follows data through gates and registers, and refuses if it reaches a control output."""
    logic = Logic()
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))
    outputs, after = netlist.cycle(logic, inputs, state)

    readers: dict[int, list[int]] = {}
    for node, (_, a, b) in enumerate(logic.nodes):
        for operand in (a, b):
            readers.setdefault(operand >> 1, []).append(node)
    for d, q in zip(after, state):
        readers.setdefault(d >> 1, []).append(q >> 1)
    frontier = [bit >> 1 for bit in join(inputs.get(name, ()) for name in SECRET_INPUTS)]
    tainted = set(frontier)
    while frontier:
        reached = set(readers.get(frontier.pop(), ())) - tainted
        tainted |= reached
        frontier += reached

    secret = {i for i, q in enumerate(state) if q >> 1 in tainted}
    leaks = [name for name, bits in outputs.items() if any(bit >> 1 in tainted for bit in bits)]
    if SECRET_OUTPUT not in leaks:
        raise NotProved(f"vacuous: no data reaches {SECRET_OUTPUT}")
    leaks.remove(SECRET_OUTPUT)
    if leaks:
        raise _refuted(f"data reaches {', '.join(leaks)}", netlist, secret, folder)
    return secret


def _refuted(reason: str, netlist: Netlist, flops: set[int], folder: Path) -> Refuted:
    trace = folder / "registers.txt"
    trace.write_text("\n".join([f"{reason}:", *sorted({netlist.flops[i].name for i in flops}), ""]))
    return Refuted(reason, trace)


def prove_secrecy(netlist: Netlist, folder: Path) -> str:
    secret = _secret_flops(netlist, folder)
    # AXI holds a beat on offer through an abort. The stream proof shows it zeroed once taken.
    on_offer = {
        i for i, flop in enumerate(netlist.flops) if flop.q in netlist.outputs[SECRET_OUTPUT]
    }
    logic = Logic()
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))
    cases = (("abort", {"abort_i": (1,)}, secret - on_offer), ("reset", {"aresetn": (0,)}, secret))
    for name, forced, cleared in cases:
        _, after = netlist.cycle(logic, inputs | forced, state)
        if kept := {i for i in cleared if after[i] != 0}:
            reason = f"{name} does not clear {netlist.flops[min(kept)].name}"
            raise _refuted(reason, netlist, kept, folder)
    return f"netlist taint, {len(secret)} secret bits"
