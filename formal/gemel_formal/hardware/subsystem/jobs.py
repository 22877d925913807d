"""Writes and runs the SymbiYosys jobs of one configuration of the subsystem."""

from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.module import Module
from gemel_formal.engine.netlist import sby
from gemel_formal.engine.netlist.sby import Task
from gemel_formal.hardware.accel import jobs as accel

HERE = Path(__file__).parent
HALVES = ("reader", "writer")

_COVER = Task("cover", "COVER", 56, seconds=600)
# If the induction fails, each search looks in turn for a trace from reset.
_TOP_TASKS = {
    "prove": Task("prove", "WHOLE", 2, seconds=600),
    "search": Task("bmc", "WHOLE", 10, seconds=600),
    "one_job": Task("bmc", "WHOLE ONE_JOB", 48, sby.BMC, 600),
}
_HALF_TASKS = {
    "prove": Task("prove", "WHOLE", 1, seconds=600),
    "search": Task("bmc", "WHOLE", 48, seconds=600),
}


def _top(design: Design) -> Module:
    """All but the cores, the expander and the DMA."""
    own = [
        name
        for name in design.module.sources.order
        if name.startswith(("rtl/bus/", "rtl/subsystem/", "rtl/kmac/gemel_kmac_pkg"))
        and "gemel_dma_" not in name
    ]
    shared = [path for path in accel.HERE.glob("*.sv*") if "_proof." not in path.name]
    monitors = [HERE / "job_pkg.sv", *sorted(shared), *sorted(HERE.glob("*.sv*"))]
    return accel.harness("gemel_subsystem_proof", design, own, monitors)


def _half(half: str, design: Design) -> Module:
    """At the parameters that it has in the design."""
    parts = (f"dma_{half}", "burst_planner", "byte_fifo")
    own = [f"rtl/subsystem/gemel_{part}.sv" for part in parts]
    shared = [path for path in sorted(HERE.glob("dma/*")) if "_proof." not in path.name]
    top = f"gemel_dma_{half}_proof"
    monitors = [HERE / "dma_contract.sv", *shared, HERE / f"dma/{top}.sv"]
    parameters = design.module.instances[f"u_{half}"].parameters
    settings = {name: value for name, value in parameters.items() if name.isupper()}
    return replace(accel.harness(top, design, own, monitors), overrides=settings)


def _job(part: str, design: Design, folder: Path) -> Path:
    harness = _half(part, design) if part in HALVES else _top(design)
    return sby.write_for(harness, folder / f"{part}.sby", _tasks(part) | {"cover": _COVER})


def _tasks(part: str) -> dict[str, Task]:
    return _HALF_TASKS if part in HALVES else _TOP_TASKS


def prove(part: str, design: Design, folder: Path) -> str:
    sby.prove(_job(part, design, folder), *_tasks(part))
    return "SymbiYosys: induction"


def cover(design: Design, folder: Path) -> str:
    for part in (*HALVES, "top"):
        (folder / part).mkdir()
        sby.run(_job(part, design, folder / part), "cover")
    return "SymbiYosys: cover"
