"""The macros that tools define of their own accord, under which each may read other code."""

import re
from collections.abc import Iterable

SLANGS = ("__slang__", "__slang_major__", "__slang_minor__")
PROVERS = ("SYNTHESIS", *SLANGS)

_MACROS = {
    "the prover": PROVERS,
    "a simulator": (),
    "Yosys": ("SYNTHESIS", "YOSYS"),
    "SymbiYosys": ("FORMAL", "YOSYS"),
    "Design Compiler": ("SYNTHESIS", "DC"),
    "Quartus": ("ALTERA_RESERVED_QIS",),
    "Synplify": ("SYNTHESIS", "synthesis", "SYNPLIFY"),
    "Verilator": ("VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG", "VERILATOR_TIMING"),
    "Icarus": ("__ICARUS__",),
    "cocotb": ("COCOTB_SIM",),
    "VCS": ("VCS",),
    "Xcelium": ("XCELIUM", "INCA"),
    "Questa": ("QUESTA", "MODEL_TECH"),
    "Vivado's simulator": ("XILINX_SIMULATOR",),
    "Riviera": ("_VCP",),
}
_TEST = re.compile(rb"`(?:ifn?def|elsif)\s*(\(.*\)|\w+)")


def dialects(texts: Iterable[bytes], defines: Iterable[str]) -> dict[frozenset[str], str]:
    """Each different set of macros that a tool adds and the texts test, with the first such tool.

    The prover's comes first. A macro that is among `defines` is the same for all.
    """
    tested = b" ".join(test for text in texts for test in _TEST.findall(text))
    names = set(re.findall(r"\w+", tested.decode(errors="replace"))).difference(defines)
    found: dict[frozenset[str], str] = {}
    for tool, macros in _MACROS.items():
        found.setdefault(frozenset(names.intersection(macros)), tool)
    return found
