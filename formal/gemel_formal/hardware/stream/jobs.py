"""Writes and runs the SymbiYosys job of one stream configuration."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_base.errors import UsageError
from gemel_formal.checkers import by_name, checker_files, with_files
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.netlist.sby import Task
from gemel_formal.hardware.contracts.stand_in import with_stand_in
from gemel_formal.hardware.interleaved.contract import lane_stand_in
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes

HERE = Path(__file__).parent

_TASKS = {
    "control": Task("prove", "CONTROL", engine=sby.PDR),
    "data": Task("prove", "DATA", 2),
    "cover": Task("cover", "COVER", 48),
    "search_data": Task("bmc", "DATA", 48, sby.BMC, seconds=120),
}
# PDR does not find the invariants of several lanes, so they are written out.
_INTERLEAVED_TASKS = {
    "control": Task("prove", "CONTROL", 4),
    "data": Task("prove", "DATA", 2),
    "cover": Task("cover", "COVER", 80),
    "search_control": Task("bmc", "CONTROL", 80, sby.BMC),
    "search_data": Task("bmc", "DATA", 80, sby.BMC),
}


def _files(*names: str) -> dict[str, bytes]:
    return by_name(HERE / name for name in names)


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
    if design.is_interleaved:
        return _files("turn_monitor.sv")
    hashes = ["serial_hash_monitor.sv" if design.is_serial else "hash_monitor.sv"]
    kmac = ["kmac_header_monitor.sv", "kmac_monitor.sv"]
    names = design.for_algorithm({"hight": [], "keccak": hashes, "kmac": kmac, "lsh": hashes})
    files = _files(*names)
    if design.description.interface.algorithm == "lsh" and not design.is_serial:
        files["initial_values.svh"] = _initial_values(design)
    return files


def _harness(design: Design) -> Module:
    """The core in its monitors, with the primitive swapped for its contract."""
    swapped = (
        with_stand_in(design, lane_stand_in) if design.is_interleaved else with_stand_in(design)
    )
    top, sources = harness_of(design), swapped.module.sources
    files = checker_files() | by_name(sorted(HERE.glob("*.svh"))) | _files("port_monitor.sv")
    sources = with_files(sources, sources.files, files | _monitors(design) | _files(f"{top}.sv"))
    defines = {"PRIMITIVE": f"dut.{design.description.primitive}"}
    return Module(top, replace(sources, defines=defines), design.parameters)


def prove_stream(design: Design, folder: Path) -> str:
    tasks = _INTERLEAVED_TASKS if design.is_interleaved else _TASKS
    job = sby.write_for(_harness(design), folder / "stream.sby", tasks)
    for task in ("control", "data"):
        sby.prove(job, task, *tasks.keys() & {f"search_{task}"})
    sby.run(job, "cover")
    if design.is_interleaved:
        return "SymbiYosys: induction, cover; any one lane"
    return "SymbiYosys: PDR, induction, cover"
