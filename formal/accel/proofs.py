"""gemel_accel keeps AXI4-Lite's rules and answers in bounded time, whatever its cores do."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from formal import sby
from formal.proof import NotProved, Proof, Tier
from tools import ROOT

HERE = Path(__file__).parent
FILES = (
    *(ROOT / f"rtl/bus/gemel_{name}.sv" for name in ("accel_pkg", "axil_port", "accel")),
    *(HERE / name for name in ("any_cores.sv", "axil_rules.sv", "accel.sby")),
)
METHODS = {"prove": "k-induction", "cover": "cover", "refute": "BMC"}

# Each replaces one piece of gemel_axil_port.sv.
PLANTED = {
    "a response is withdrawn": (" || (s_axil_rvalid && !s_axil_rready)", ""),
    "a write overruns its response": ("!accessing && !s_axil_bvalid", "!accessing"),
    "an access waits for ever": ("patience_q <= patience_q - 1'b1", "patience_q <= patience_q"),
}


def _run(task: str, bug: tuple[str, str] | None, folder: Path) -> str:
    for path in FILES:
        shutil.copy(path, folder)
    if bug:
        port = folder / "gemel_axil_port.sv"
        if bug[0] not in port.read_text():
            raise NotProved(f"there is no {bug[0]!r} to replace")
        port.write_text(port.read_text().replace(*bug))
    sby.run(folder / "accel.sby", folder, task)
    return f"SymbiYosys, {METHODS[task]}"


def proofs() -> Iterator[Proof]:
    def proof(name: str, task: str, bug: tuple[str, str] | None = None) -> Proof:
        run = partial(_run, task, bug)
        return Proof("accel", name, "gemel_accel", run, FILES, Tier.QUICK, planted=bug is not None)

    yield proof("AXI4-Lite rules, and bounded response", "prove")
    yield proof("real traffic flows under those assumptions", "cover")
    for name, bug in PLANTED.items():
        yield proof(f"planted: {name}", "refute", bug)
