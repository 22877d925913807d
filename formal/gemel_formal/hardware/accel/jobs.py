"""Writes and runs the SymbiYosys job of one configuration of the accelerator."""

from collections.abc import Iterable
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_formal.checkers import by_name, checker_files, with_files
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.netlist.sby import Task

HERE = Path(__file__).parent

_TASKS = {
    "prove": Task("prove", "WHOLE", 2, seconds=300),
    "cover": Task("cover", "COVER", 16, seconds=300),
    "search": Task("bmc", "WHOLE", 12, sby.BMC, 300),
    "long_wait": Task("bmc", "WHOLE LONG_WAIT", 1040, sby.BMC, 300),
    "deep_search": Task("bmc", "WHOLE", 24, sby.BMC, 300),
}


def harness(top: str, design: Design, own: Iterable[str], monitors: Iterable[Path]) -> Module:
    """The design's files `own` in their monitors, which have stand-ins for the rest."""
    sources = with_files(design.module.sources, own, checker_files() | by_name(monitors))
    settings = {name: value for name, value in design.parameters.items() if name.isupper()}
    return Module(top, sources, settings)


def _harness(design: Design) -> Module:
    own = [name for name in design.module.sources.order if name.startswith("rtl/bus/")]
    return harness("gemel_accel_proof", design, own, sorted(HERE.glob("*.sv*")))


def prove_accel(design: Design, folder: Path) -> str:
    job = sby.write_for(_harness(design), folder / "accel.sby", _TASKS)
    sby.prove(job, "prove", "search", "long_wait", "deep_search")
    return "SymbiYosys: induction"


def cover_accel(design: Design, folder: Path) -> str:
    sby.run(sby.write_for(_harness(design), folder / "accel.sby", _TASKS), "cover")
    return "SymbiYosys: cover"
