"""A combinational step or round equals the specification's: Gemel's own, or a user's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gemel_dv.base.errors import UsageError
from gemel_dv.designs.design import Design
from gemel_formal.engine.bits import Bits, Logic, join
from gemel_formal.engine.equivalence import Claim, prove
from gemel_formal.rtl.by_role import ByRole

Values = Mapping[str, Bits]


@dataclass(frozen=True)
class Step:
    """A step's inputs by role, with their widths, and what it must compute."""

    word_width: int
    inputs: Mapping[str, int]
    # A one-bit input: both values are proved, or only the default if the module has no such port.
    switch: str
    default: int
    outputs: Callable[[Logic, Values], Values]


def step_of(design: Design) -> Step:
    step: Step = design.code_for_algorithm("gemel_formal.rtl.algorithms").step(design)
    state = step.inputs["state"]
    for role, width in {**step.inputs, step.switch: 1, "result": state, "mixed": state}.items():
        if role in design.roles and design.width(role) != width:
            found = f"{design.port(role)} has {design.width(role)} bits"
            raise UsageError(f"{found}, but {role} needs {width}")
    return step


def word_width(design: Design, words: int, choices: tuple[int, ...]) -> int:
    """As the description states it, or else as the width of the state implies it."""
    stated, found = design.description.interface.word_bits, design.width("state")
    if not stated and found not in [words * width for width in choices]:
        sizes = " or ".join(str(words * width) for width in choices)
        raise UsageError(f"{design.port('state')} has {found} bits, but state needs {sizes}")
    return stated or found // words


def prove_step(design: Design, folder: Path) -> str:
    """An input with no role is left free, so it must not matter."""
    step, netlist, logic = step_of(design), ByRole(design, folder), Logic()
    if netlist.flops:
        register = netlist.flops[0].name
        raise UsageError(f"{design.top} holds the register {register}; it must be combinational")
    free = netlist.free_inputs(logic)
    for setting in (0, 1) if step.switch in design.roles else (step.default,):
        inputs = free | {step.switch: (setting,)}
        outputs, _ = netlist.cycle(logic, inputs)
        expected = {r: bits for r, bits in step.outputs(logic, inputs).items() if r in outputs}
        got = join(outputs[role] for role in expected)
        method = prove(
            Claim(logic, inputs, join(expected.values()), step.word_width, [got]), folder
        )
    return f"netlist: {method}"
