"""Proves that a planted fault is harmless, from the files that choosing the faults left."""

from dataclasses import replace
from itertools import product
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

# Bit 0 of each of these registers of LSH's primitive decides which others have no effect.
_FLAGS = ("busy_q", "ready_q", "cycle_q")


def _dead_registers(design: Design, logic: Logic, flags: Bits) -> dict[str, int]:
    """Each register whose value has no effect at times, and whether this is such a time.

    ABC's search finds only signals that are always equal. The induction proves this relation, so a
    wrong entry cannot make a proof.
    """
    busy, ready, odd = flags
    dead = {"message_q": busy ^ 1}
    if design.parameters["SPLIT_STEPS"] and design.parameters["MIX_UNITS"] == 8:
        odd_turn = logic.and_(busy, logic.or_(odd, ready))
        dead |= {"state_q": odd_turn, "g_two_steps.odd_in": odd_turn ^ 1}
    return dead


def _by_induction(design: Design, fault: Mutant, folder: Path) -> bool:
    """If both designs agree on all but the dead registers, they still do a cycle later."""
    logic, name = Logic(), f"fault-{fault.number}-switched"
    registers = [*_FLAGS, *_dead_registers(design, logic, constant(0, len(_FLAGS)))]
    wires = " ".join(f"w:u_compress.{register}" for register in registers)
    script = f"read_rtlil original.il; expose {wires}\n{fault.switched}\n"
    yosys(f"{script}{WRITE_VERILOG} {name}.v", folder, name)
    switched = design.module.as_netlist(f"{name}.v", (folder / f"{name}.v").read_text())
    netlist = Netlist(switched, folder)
    place = {flop.q: i for i, flop in enumerate(netlist.flops)}
    nets = {register: netlist.outputs.pop(f"u_compress.{register}") for register in registers}
    if any(nets[flag][0] not in place for flag in _FLAGS):  # the fault sits on a flag itself
        return False
    flags = [place[nets[flag][0]] for flag in _FLAGS]
    inputs, shared = netlist.free_inputs(logic), logic.inputs(len(place))

    def where_dead(state: Bits, values: Bits) -> Bits:
        times = _dead_registers(design, logic, tuple(state[i] for i in flags))
        dead = {place.get(net): now for register, now in times.items() for net in nets[register]}
        return tuple(logic.mux(dead.get(i, 0), values[i], bit) for i, bit in enumerate(state))

    def next_cycle(number: int, case: Bits) -> Bits:
        known = dict(zip(flags, case))
        state = tuple(known.get(i, bit) for i, bit in enumerate(shared))
        select = {"fault_select": constant(number, SELECT_BITS)}
        outputs, after = netlist.cycle(
            logic, inputs | select, where_dead(state, logic.inputs(len(place)))
        )
        return join([*outputs.values(), where_dead(after, constant(0, len(place)))])

    try:
        # One case at a time leaves the solver almost none of the datapath.
        for case in product((0, 1), repeat=len(flags)):
            sound, faulty = next_cycle(0, case), next_cycle(fault.number, case)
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
    if design.top == "gemel_lsh" and _by_induction(design, fault, folder):
        return True
    return _by_comparison(design, fault, folder)
