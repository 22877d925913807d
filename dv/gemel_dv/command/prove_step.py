"""`make prove-step`: prove the user's own combinational step or round."""

from functools import partial

from gemel_dv.base.jobs import Runner
from gemel_dv.command.settings import Settings
from gemel_dv.command.user_rtl import as_step, user_module
from gemel_formal.proof import Proof
from gemel_formal.rtl import step
from gemel_formal.runner import run_all


def prove_step(settings: Settings) -> int:
    design = as_step(user_module(settings), settings)
    settings.refuse_the_rest()
    shape = step.step_of(design)
    if shape.switch not in design.roles:
        switch = shape.switch
        print(f"{design.top} has no port for `{switch}`: proving it for {switch} = {shape.default}")
    name = f"equals the specification's {design.description.interface.name}"
    proof = Proof("user", name, design.top, partial(step.prove_step, design), [design])
    (result,) = run_all(settings.workspace, Runner(), [proof], fresh=True)
    print(result)
    return int(not result.passed)
