"""Proves a core of Gemel's that has only a start and a done, for any sequence of inputs.

A start gives the right result from any state at all, so what came before it cannot matter.
"""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.described.hardware import prove_hardware
from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.verdicts import NotProved, Refuted

_SECONDS = 60


def _never_reset(design: Design) -> Design:
    (reset,) = design.roles["reset"]
    roles = {role: wires for role, wires in design.roles.items() if role != "reset"}
    inactive = replace(reset, inverted=False), int(reset.inverted)
    return replace(design, roles=roles, ties=[*design.ties, inactive])


def _prove_rest_states(design: Design, folder: Path) -> None:
    netlist, logic = ByRole(design, folder), Logic()
    if any(flop.initial is not None for flop in netlist.flops):
        raise NotProved("a register has an initial value, so the proof would not start anywhere")
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(netlist.flops))
    waiting = inputs | {"reset": (0,), "start": (0,)}
    outputs, after = netlist.cycle(logic, waiting, state)
    _, cleared = netlist.cycle(logic, inputs | {"reset": (1,)}, state)
    at_zero, after_zero = netlist.cycle(logic, waiting, (0,) * len(state))
    (done,) = outputs["done"]
    changes = logic.any(logic.bit_xor(state, after))
    faults = {
        "the result does not hold": logic.and_(done, changes),
        "an unfinished result shows": logic.and_(done ^ 1, logic.any(outputs["result"])),
        "a reset leaves a register set": logic.any(cleared),
        "done rises with no start": logic.any(at_zero["done"] + after_zero),
    }
    for reason, happens in faults.items():
        if abc.satisfy(logic, happens, folder, _SECONDS) is not None:
            (trace := folder / "counterexample.txt").write_text(f"{reason}\n")
            raise Refuted(reason, trace)


def prove_operation(design: Design, folder: Path) -> str:
    _prove_rest_states(design, folder)
    return prove_hardware(_never_reset(design), folder)
