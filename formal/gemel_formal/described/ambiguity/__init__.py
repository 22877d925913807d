"""Refuses Verilog in which simulators and synthesis tools do not all see the same circuit.

A proof is about one reading of the sources. It says something of the user's simulation and of
their netlist only if there is no other.
"""

from itertools import chain

from gemel_base.designs.elaboration import Compiled
from gemel_base.designs.module import CONVERTED, Module
from gemel_formal.described.ambiguity import directives, processes
from gemel_formal.engine.verdicts import NotProved


def refuse_ambiguity(module: Module) -> None:
    for doubt in module.sources.doubts:
        raise NotProved(doubt)
    if all(name.endswith(CONVERTED) for name in module.sources.order):
        return
    module = directives.with_regions_as_macros(module)
    code = Compiled(module, directives.AS_PROVED)
    for problem in chain(directives.problems(module, code), processes.problems(code)):
        raise NotProved(problem)
