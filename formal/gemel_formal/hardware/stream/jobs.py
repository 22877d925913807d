"""Writes and runs the SymbiYosys job of one stream configuration."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_base.errors import UsageError
from gemel_formal.checkers import checker_files
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts.stand_in import with_stand_in
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes

HERE = Path(__file__).parent

_JOB = """\
[tasks]
control abc default
data default
cover default
search abc

[options]
~search: timeout {timeout}
search: timeout 120
control: mode prove
abc: aigsmt none
abc: vcd_sim on
data: mode prove
data: depth 2
cover: mode cover
cover: depth 48
search: mode bmc
search: depth 48

[engines]
control: abc pdr
data: smtbmc bitwuzla
cover: smtbmc bitwuzla
search: abc bmc3 -g

[script]
control: {read} -D CONTROL
data: {read} -D DATA
search: {read} -D DATA
cover: {read} -D COVER
setundef -undriven -anyseq
prep -flatten -top {top}

[files]
{files}
"""


def harness_files(*names: str) -> dict[str, bytes]:
    return {name: (HERE / name).read_bytes() for name in names}


def harness_of(design: Design) -> str:
    """The top module of a core's proof. It names signals inside the core, so each has its own."""
    top = f"{design.top}_proof"
    if not (HERE / f"{top}.sv").exists():
        raise UsageError(f"{design.name} has no proof; write {HERE / top}.sv")
    return top


def _initial_values(design: Design) -> bytes:
    lsh = LSH[design.parameters["WORD_WIDTH"]]
    size = 16 * lsh.width
    values = {bits: to_bytes(lsh.initial_value(bits))[::-1].hex() for bits in (224, 256, 384, 512)}
    lines = (f"localparam logic [{size - 1}:0] Iv{n} = {size}'h{iv};\n" for n, iv in values.items())
    return "".join(lines).encode()


def _monitors(design: Design) -> dict[str, bytes]:
    hashes = ["serial_hash_monitor.sv" if design.is_serial else "hash_monitor.sv"]
    kmac = ["kmac_settings.svh", "kmac_header_monitor.sv", "kmac_monitor.sv"]
    names = design.for_algorithm({"hight": [], "keccak": hashes, "kmac": kmac, "lsh": hashes})
    files = harness_files(*names)
    if design.description.interface.algorithm == "lsh" and not design.is_serial:
        files["initial_values.svh"] = _initial_values(design)
    return files


def _harness(design: Design) -> Module:
    """The core in its monitors, with the primitive swapped for its contract."""
    top, sources = harness_of(design), with_stand_in(design).module.sources
    files = dict(sources.files)
    files |= checker_files() | harness_files("ports.svh", "port_monitor.sv")
    files |= _monitors(design)
    files |= harness_files(f"{top}.sv")
    order = tuple(name for name in files if name.endswith(".sv"))
    return Module(top, replace(sources, files=files, order=order), design.parameters)


def prove_stream(design: Design, folder: Path) -> str:
    harness = _harness(design)
    read, names = harness.read_slang(folder), "\n".join(harness.sources.files)
    job = folder / "stream.sby"
    job.write_text(
        _JOB.format(timeout=sby.TIMEOUT_SECONDS, read=read, top=harness.top, files=names)
    )
    sby.run(job, folder, "control")
    try:
        sby.run(job, folder, "data")
    except NotProved:
        with suppress(NotProved):  # only a trace says more than the failed induction
            sby.run(job, folder, "search")
        raise
    sby.run(job, folder, "cover")
    return "SymbiYosys: PDR, induction, cover"
