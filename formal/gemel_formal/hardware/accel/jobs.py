"""Writes and runs the SymbiYosys job of one configuration of the accelerator."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_formal.checkers import checker_files
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.verdicts import NotProved

HERE = Path(__file__).parent

_JOB = """\
[tasks]
prove default
cover default
search bmc
long_wait bmc
deep_search bmc

[options]
timeout 300
prove: mode prove
prove: depth 2
cover: mode cover
cover: depth 16
bmc: mode bmc
bmc: aigsmt none
bmc: vcd_sim on
search: depth 12
deep_search: depth 24
long_wait: depth 1040

[engines]
bmc: abc bmc3 -g
~bmc: smtbmc bitwuzla

[script]
prove: {read} -D WHOLE
search: {read} -D WHOLE
deep_search: {read} -D WHOLE
long_wait: {read} -D WHOLE -D LONG_WAIT
cover: {read} -D COVER
setundef -undriven -anyseq
prep -flatten -top {top}

[files]
{files}
"""


def _harness(design: Design) -> Module:
    """The accelerator's own logic in its monitors, with stand-ins for its cores."""
    sources = design.module.sources
    own = [name for name in sources.order if name.startswith("rtl/bus/")]
    monitors = [HERE.parent / "rtl/stream/checks.svh", *sorted(HERE.glob("*.sv*"))]
    files = {Path(name).name: sources.files[name] for name in own} | checker_files()
    files |= {path.name: path.read_bytes() for path in monitors}
    order = tuple(name for name in files if name.endswith(".sv"))
    settings = {name: value for name, value in design.parameters.items() if name.isupper()}
    return Module("gemel_accel_proof", replace(sources, files=files, order=order), settings)


def _write_job(design: Design, folder: Path) -> Path:
    harness, job = _harness(design), folder / "accel.sby"
    read, names = harness.read_slang(folder), "\n".join(harness.sources.files)
    job.write_text(_JOB.format(read=read, top=harness.top, files=names))
    return job


def prove_accel(design: Design, folder: Path) -> str:
    job = _write_job(design, folder)
    try:
        sby.run(job, folder, "prove")
    except NotProved:
        # A failed induction may start from a state that cannot be reached; these start from reset.
        for task in ("search", "long_wait", "deep_search"):
            sby.run(job, folder, task)
        raise
    return "SymbiYosys: induction"


def cover_accel(design: Design, folder: Path) -> str:
    sby.run(_write_job(design, folder), folder, "cover")
    return "SymbiYosys: cover"
