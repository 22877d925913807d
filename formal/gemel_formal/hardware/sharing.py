"""A masked primitive computes the same with any masks as it does with none.

To unmask a state is to XOR each bit's shares into the first and to zero the others. One symbolic
cycle, from any state at all, shows that unmasking before a clock edge gives the same as unmasking
after it. By induction, every run is a sharing of a run with no masks, and the `iterated` proof
covers those. Registers are paired by their names, but a wrong pairing cannot make a proof.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.evaluator import Flop
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.engine.verdicts import NotProved


def without_masks(widths: Mapping[str, int]) -> dict[str, Bits]:
    """Zero for every mask, and for the random bits."""
    masks = (role for role in widths if role == "random" or role.endswith("_mask"))
    return {role: constant(0, widths[role]) for role in masks}


def _first_name(name: str) -> str:
    for other, first in (("g_share[1]", "g_share[0]"), ("crossed_q", "inner_q"), ("_mask_o", "_o")):
        name = name.replace(other, first)
    return name


def _first_shares(flops: Sequence[Flop]) -> list[int]:
    """For each flip-flop, the one that holds the first share of the same bit."""
    seen, places = Counter[str](), {}
    for i, flop in enumerate(flops):
        places[flop.name, seen[flop.name]] = i
        seen[flop.name] += 1
    return [places.get((_first_name(name), bit), i) for (name, bit), i in places.items()]


def _unmasked_state(logic: Logic, state: Bits, first_shares: Sequence[int]) -> Bits:
    combined = [0] * len(state)
    for bit, first in zip(state, first_shares):
        combined[first] = logic.xor(combined[first], bit)
    return tuple(combined)


def _unmasked_ports(logic: Logic, ports: Ports) -> dict[str, Bits]:
    combined = {
        role: logic.bit_xor(bits, ports[f"{role}_mask"]) if f"{role}_mask" in ports else bits
        for role, bits in ports.items()
    }
    return combined | without_masks({role: len(bits) for role, bits in ports.items()})


def prove_sharing(design: Design, folder: Path) -> str:
    netlist, logic = ByRole(design, folder), Logic()
    firsts = _first_shares(netlist.flops)
    if not (shared := len({first for i, first in enumerate(firsts) if first != i})):
        raise NotProved(f"vacuous: no register of {design.top} is in shares")
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(firsts))

    outputs, after = netlist.cycle(logic, inputs, state)
    masked = [*_unmasked_ports(logic, outputs).values(), _unmasked_state(logic, after, firsts)]
    outputs, after = netlist.cycle(
        logic, _unmasked_ports(logic, inputs), _unmasked_state(logic, state, firsts)
    )
    claim = Claim(logic, inputs | {"state": state}, join([*outputs.values(), after]), 8)
    claim.results = [join(masked)]
    return f"{shared} shared bits: {prove(claim, folder)}"
