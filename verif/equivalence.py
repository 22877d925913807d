"""Proves that a planted fault is harmless. Works on the files that verif/mutants.py leaves."""

import json
import subprocess
from pathlib import Path

from gemel_formal.engine.bits import Bits, Logic, constant, join
from gemel_formal.engine.equivalence import Claim, prove
from gemel_formal.engine.netlist import Netlist
from gemel_formal.proof import NotProved, Refuted
from tools.command import require_tool
from tools.configs import Config
from verif.export import WRITE_VERILOG, yosys
from verif.mutants import SELECT_BITS, Fault

PROOF_SECONDS = 120

# A register, and the flag without which its value has no effect. ABC's search finds only signals
# that are always equal. The induction proves this relation, so a wrong entry cannot make a proof.
DEAD_WITHOUT = {"gemel_lsh": ("u_compress.message_q", "u_compress.busy_q")}


def _by_induction(row: Config, fault: Fault, folder: Path) -> bool:
    """If both designs agree on all but the dead register, they still do a cycle later."""
    register, flag = DEAD_WITHOUT[row.module]
    source = folder / f"fault-{fault.number}-switched.v"
    yosys(
        f"read_rtlil {folder}/original.il; expose w:{register} w:{flag}\n"
        f"{fault.switched}\n{WRITE_VERILOG} {source}"
    )
    netlist, logic = Netlist([source], row.module, {}, folder), Logic()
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


def _miter(row: Config, folder: Path) -> str:
    """Both designs on the same inputs, with a reset in the first cycle."""
    ports = json.loads((folder / "original.json").read_text())["modules"][row.module]["ports"]
    widths = {name: len(port["bits"]) for name, port in ports.items()}
    inputs = [name for name, port in ports.items() if port["direction"] == "input"]
    outputs = [name for name in ports if name not in inputs]
    declarations = [f"input [{widths[name] - 1}:0] {name}" for name in inputs]
    lines = [
        f"module miter ({', '.join(declarations)}, output differ);",
        "reg started = 0; always @(posedge aclk) started <= 1;",
    ]
    for side in ("gold", "gate"):
        lines += [f"wire [{widths[name] - 1}:0] {side}_{name};" for name in outputs]
        pins = [f".{name}({name}{' & started' * (name == 'aresetn')})" for name in inputs]
        pins += [f".{name}({side}_{name})" for name in outputs]
        lines.append(f"{side} u_{side} ({', '.join(pins)});")
    differences = " || ".join(f"gold_{name} != gate_{name}" for name in outputs)
    return "\n".join([*lines, f"assign differ = started && ({differences});", "endmodule\n"])


def _by_search(row: Config, fault: Fault, folder: Path) -> bool:
    """ABC looks for an invariant of its own, from a reset."""
    stem = folder / f"fault-{fault.number}"
    stem.with_suffix(".v").write_text(_miter(row, folder))
    yosys(
        f"read_rtlil {folder}/original.il; copy {row.module} gold\n{fault.command}\n"
        f"rename {row.module} gate; read_verilog {stem}.v; hierarchy -top miter; proc; flatten; "
        "dffunmap; techmap; setundef -zero -undriven -init; aigmap; opt_clean; "
        f"write_aiger {stem}.aig"
    )
    command = [require_tool("yosys-abc"), "-c", f"read {stem.name}.aig; dprove -b -r"]
    try:
        result = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, timeout=PROOF_SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    stem.with_suffix(".log").write_text(result.stdout)
    return "Networks are equivalent" in result.stdout


def is_equivalent(row: Config, fault: Fault, folder: Path) -> bool:
    """Whether no sequence of inputs, legal or not, shows the fault at the ports."""
    if row.module in DEAD_WITHOUT and _by_induction(row, fault, folder):
        return True
    return _by_search(row, fault, folder)
