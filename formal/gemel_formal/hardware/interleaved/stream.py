"""Writes and runs the SymbiYosys job of a stream core with lanes."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_formal.checkers import checker_files
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts.stand_in import with_stand_in
from gemel_formal.hardware.interleaved.contract import lane_stand_in
from gemel_formal.hardware.stream.jobs import harness_files, harness_of

_JOB = """\
[tasks]
control prove default
data prove default
cover default
search_control bmc
search_data bmc

[options]
timeout {timeout}
prove: mode prove
control: depth 4
data: depth 2
cover: mode cover
cover: depth 80
bmc: mode bmc
bmc: depth 80
bmc: aigsmt none
bmc: vcd_sim on

[engines]
bmc: abc bmc3 -g
~bmc: smtbmc bitwuzla

[script]
control: {read} -D CONTROL
search_control: {read} -D CONTROL
data: {read} -D DATA
search_data: {read} -D DATA
cover: {read} -D COVER
setundef -undriven -anyseq
prep -flatten -top {top}

[files]
{files}
"""


def _harness(design: Design) -> Module:
    top, sources = harness_of(design), with_stand_in(design, lane_stand_in).module.sources
    monitors = harness_files("port_monitor.sv", "turn_monitor.sv", f"{top}.sv")
    files = {**sources.files, **checker_files(), **monitors}
    order = tuple(name for name in files if name.endswith(".sv"))
    return Module(top, replace(sources, files=files, order=order), design.parameters)


def prove_lanes(design: Design, folder: Path) -> str:
    harness, job = _harness(design), folder / "stream.sby"
    read, names = harness.read_slang(folder), "\n".join(harness.sources.files)
    job.write_text(
        _JOB.format(timeout=sby.TIMEOUT_SECONDS, read=read, top=harness.top, files=names)
    )
    for task in ("control", "data"):
        try:
            sby.run(job, folder, task)
        except NotProved:
            # A failed induction may start from an unreachable state; this starts from reset.
            sby.run(job, folder, f"search_{task}")
            raise
    sby.run(job, folder, "cover")
    return "SymbiYosys: induction, cover; any one lane"
