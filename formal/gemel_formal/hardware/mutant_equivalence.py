"""Proves that a planted fault is harmless, from the files that choosing the faults left."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.mutants import SELECT_BITS, Mutant
from gemel_base.yosys import WRITE_VERILOG, yosys
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.netlist.containment import is_invisible
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.hardware.serial import Waits, prove_and_time
from gemel_formal.hardware.stream.jobs import prove_stream

PROOF_SECONDS = 120

# A register, and the flag without which its value has no effect. ABC's search finds only signals
# that are always equal. The induction proves this relation, so a wrong entry cannot make a proof.
DEAD_WITHOUT = {"gemel_lsh": ("u_compress.message_q", "u_compress.busy_q")}


def _by_induction(design: Design, fault: Mutant, folder: Path) -> bool:
    """If both designs agree on all but the dead register, they still do a cycle later."""
    register, flag = DEAD_WITHOUT[design.top]
    name = f"fault-{fault.number}-switched"
    script = f"read_rtlil original.il; expose w:{register} w:{flag}\n{fault.switched}\n"
    yosys(f"{script}{WRITE_VERILOG} {name}.v", folder, name)
    switched = design.module.as_netlist(f"{name}.v", (folder / f"{name}.v").read_text())
    netlist, logic = Netlist(switched, folder), Logic()
    place = {flop.q: i for i, flop in enumerate(netlist.flops)}
    dead = {place.get(net) for net in netlist.outputs.pop(register)}
    live = place.get(*netlist.outputs.pop(flag))
    if live is None:  # the fault sits on the flag itself
        return False
    inputs, shared = netlist.free_inputs(logic), logic.inputs(len(place))

    def when_dead(state: Bits, values: Bits) -> Bits:
        pairs = enumerate(zip(state, values))
        return tuple(logic.mux(state[live], a, b) if i in dead else a for i, (a, b) in pairs)

    def next_cycle(number: int, flag_value: int) -> Bits:
        state = (*shared[:live], flag_value, *shared[live + 1 :])
        select = {"fault_select": constant(number, SELECT_BITS)}
        outputs, after = netlist.cycle(
            logic, inputs | select, when_dead(state, logic.inputs(len(place)))
        )
        return join([*outputs.values(), when_dead(after, constant(0, len(place)))])

    try:
        # One case at a time leaves the solver almost none of the datapath.
        for value in (0, 1):
            sound, faulty = next_cycle(0, value), next_cycle(fault.number, value)
            prove(Claim(logic, inputs, sound, 8, [faulty]), folder)
    except (NotProved, Refuted):
        return False
    return True


def _by_comparison(design: Design, fault: Mutant, folder: Path) -> bool:
    # A serial primitive's ports become the shell's, which must then agree whatever they carry.
    cut = (
        f"expose -evert t:{design.primitive.top}$*; "
        if design.primitive and design.is_serial
        else ""
    )

    def netlist(command: str) -> Netlist:
        script = f"design -reset; read_rtlil original.il\n{command}\n{cut}"
        return Netlist(design.module, folder, f"{script}flatten; hierarchy -top {design.top}")

    (reset,) = design.roles["reset"]
    return is_invisible(netlist(""), netlist(fault.command), reset, folder, PROOF_SECONDS)


_sound_waits: dict[str, Waits] = {}  # by the core's digest


def _by_contract(design: Design, primitive: Design, fault: Mutant, folder: Path) -> bool:
    """The faulty primitive still gives the specification's bytes, and each in the same cycle.

    The stream proof shows that the core's ports depend on nothing else of it.
    """
    name = f"fault-{fault.number}-primitive"
    script = f"read_rtlil original.il\n{fault.command}\nhierarchy -top {fault.module}; "
    yosys(f"{script}rename -top {primitive.top}; {WRITE_VERILOG} {name}.v", folder, name)
    faulty = primitive.module.as_netlist(f"{name}.v", (folder / f"{name}.v").read_text())
    try:
        if design.module.digest not in _sound_waits:
            prove_stream(design, folder)
            _, _sound_waits[design.module.digest] = prove_and_time(primitive, folder)
        _, waits = prove_and_time(replace(primitive, module=faulty), folder)
    except (NotProved, Refuted):
        return False
    is_exact = all(len(cycles) == 1 for cycles in waits.values())
    return is_exact and waits == _sound_waits[design.module.digest]


def is_equivalent(design: Design, fault: Mutant, folder: Path) -> bool:
    """Whether no sequence of inputs, legal or not, shows the fault at the ports."""
    if design.primitive and design.is_serial and fault.module != design.top:
        return _by_contract(design, design.primitive, fault, folder)
    if design.top in DEAD_WITHOUT and _by_induction(design, fault, folder):
        return True
    return _by_comparison(design, fault, folder)
