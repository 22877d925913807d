"""What the simulation targets share."""

from pathlib import Path

from gemel import golden
from gemel_base.errors import UsageError
from gemel_cli.settings import Settings
from gemel_verif.plan import Plan
from gemel_verif.simulator import SIMULATORS, Simulator

HEADER = "core", "golden kernel", "cases", "cycles a block", "result"


def chosen_simulator(settings: Settings) -> Simulator:
    return Simulator(settings.choice("SIM", SIMULATORS, "verilator"), settings.switch("WAVES"))


def chosen_plan(settings: Settings) -> Plan:
    vectors = settings.text("GEMEL_VECTORS")
    if vectors and not Path(vectors).is_dir():
        raise UsageError(f"GEMEL_VECTORS names {vectors}, which is not a folder")
    return Plan(settings.integer("SEED"), vectors=Path(vectors).resolve() if vectors else None)


def require_simd() -> None:
    """Refuses to start, rather than let a scalar kernel stand in as the model."""
    try:
        for primitive in ("lsh256", "lsh512", "hight", "keccak1600"):
            golden.simd_kernel(primitive)
    except ValueError as error:
        raise UsageError(str(error)) from None
