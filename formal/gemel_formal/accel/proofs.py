"""gemel_accel keeps AXI4-Lite's rules and answers in bounded time, whatever its cores do."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gemel_dv.base.workspace import ROOT
from gemel_formal import sby
from gemel_formal.planted import Bug, plant
from gemel_formal.proof import Proof, Tier

HERE = Path(__file__).parent
FILES = (
    *(ROOT / f"rtl/bus/gemel_{name}.sv" for name in ("accel_pkg", "axil_port", "accel")),
    *(HERE / name for name in ("any_cores.sv", "axil_rules.sv", "accel.sby")),
)
METHODS = {"prove": "k-induction", "cover": "cover", "refute": "BMC"}

_port_bug = partial(Bug, file="gemel_axil_port.sv")
BUGS = [
    _port_bug(
        "planted: a response is withdrawn", right=" || (s_axil_rvalid && !s_axil_rready)", wrong=""
    ),
    _port_bug(
        "planted: a write overruns its response",
        right="!accessing && !s_axil_bvalid",
        wrong="!accessing",
    ),
    _port_bug(
        "planted: an access waits for ever", right="<= patience_q - 1'b1", wrong="<= patience_q"
    ),
]


def _run(task: str, bug: Bug | None, folder: Path) -> str:
    plant(bug, [Path(shutil.copy(path, folder)) for path in FILES], folder)
    sby.run(folder / "accel.sby", folder, task)
    return f"SymbiYosys: {METHODS[task]}"


def proofs() -> Iterator[Proof]:
    def proof(name: str, task: str, bug: Bug | None = None) -> Proof:
        run = partial(_run, task, bug)
        return Proof("accel", name, "gemel_accel", run, FILES, Tier.QUICK, bool(bug))

    yield proof("AXI4-Lite rules, and bounded response", "prove")
    yield proof("real traffic flows under those assumptions", "cover")
    for bug in BUGS:
        yield proof(bug.name, "refute", bug)
