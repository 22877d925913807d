"""Proves that what synthesis and export make of a stream core behaves as its RTL does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.export import SUFFIXES, Export
from gemel_base.designs.module import Module
from gemel_base.yosys import SYNTHESIZE, yosys
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.netlist.sequential import (
    declared_state,
    keeping_names,
    matching_power_on,
    prove_same,
)
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.proof import Proof

SECONDS = 900
PLANTED_IN = "hight-iterative-ecb"
# Yosys's simulation models say what each cell does.
CELL_MODELS = {"ice40": "+/ice40/cells_sim.v", "ecp5": "+/lattice/cells_sim_ecp5.v"}


def with_cell_models(top: str, netlist: str, models: str, proc: str) -> str:
    """Yosys commands that read a mapped netlist, and put each cell's model in its place."""
    return f"""\
design -reset; read_rtlil {netlist}
read_verilog -defer -DNO_INCLUDES -DNO_ICE40_DEFAULT_ASSIGNMENTS {models}
hierarchy -check -top {top}; setattr -mod -unset whitebox =*; {proc}
delete t:$specify2 t:$specify3 t:$specrule; flatten; hierarchy -top {top} -purge_lib"""


def _equals_rtl(design: Design, source: Module, prepare: str, folder: Path) -> str:
    rtl = Netlist(design.module, folder)
    made = Netlist(source, folder, f"{prepare}\n{keeping_names(rtl)}")
    (reset,), (clock,) = design.roles["reset"], design.roles["clock"]
    rtl.require_clock(clock)
    made.require_clock(clock)
    sides = (rtl, matching_power_on(rtl, made)), (made, declared_state(made))
    return prove_same(sides, reset, folder, SECONDS)


def _with_a_wrong_table(netlist: str) -> str:
    """The first LUT that is an XOR of four inputs is wrong when all of them are 0."""
    wrong, count = re.subn("16'0110100110010110", "16'0110100110010111", netlist, count=1)
    if not count:
        raise NotProved("cannot plant the bug: the netlist has no XOR of four inputs")
    return wrong


def _with_a_wrong_default(text: str) -> str:
    wrong, count = re.subn(r"(parameter int MODES += )1,", r"\g<1>3,", text)
    if not count:
        raise NotProved("cannot plant the bug: MODES is not 1 in the export")
    return wrong


def _prove_gates(design: Design, family: str, planted: bool, folder: Path) -> str:
    synthesize = f"{design.module.read_slang(folder)}; {SYNTHESIZE[family]}"
    yosys(
        f"{synthesize} -top {design.top}; select {design.top}; write_rtlil -selected gates.il",
        folder,
    )
    if planted:
        (folder / "gates.il").write_text(_with_a_wrong_table((folder / "gates.il").read_text()))
    gates = with_cell_models(design.top, "gates.il", CELL_MODELS[family], "proc")
    return _equals_rtl(design, design.module, gates, folder)


def _prove_export(design: Design, form: str, planted: bool, folder: Path) -> str:
    export = Export(design, form, prefix="exported_")
    text = export.text()
    if planted:
        text = _with_a_wrong_default(text)
    exported = design.module.as_netlist(f"export{SUFFIXES[form]}", text)
    return _equals_rtl(design, replace(exported, top=export.top), "", folder)


def proofs(design: Design, family: str) -> Iterator[Proof]:
    proof = partial(Proof, "netlist", target=design.name, inputs=[design])
    gates = partial(_prove_gates, design, family)
    flat, readable = (partial(_prove_export, design, form) for form in SUFFIXES)
    yield proof("the Verilog export equals the RTL", run=partial(flat, False))
    yield proof("the SystemVerilog export equals the RTL", run=partial(readable, False))
    yield proof(f"the {family} netlist equals the RTL", run=partial(gates, False))
    if design.name == PLANTED_IN:
        yield proof(f"planted: one bit of an {family} LUT", run=partial(gates, True), planted=True)
        yield proof(
            "planted: a wrong default in an export", run=partial(readable, True), planted=True
        )
