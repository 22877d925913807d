"""The make variables that the simulation targets share."""

from pathlib import Path

from gemel import golden
from tools.command import UsageError
from tools.variables import integer, switch, text
from verif.plan import Plan
from verif.simulator import SIMULATORS, Simulator


def simulator() -> Simulator:
    name = text("SIM").lower() or "verilator"
    if name not in SIMULATORS:
        raise UsageError(f"SIM must be {' or '.join(SIMULATORS)}, not {name!r}")
    return Simulator(name, waves=switch("WAVES"))


def plan() -> Plan:
    vectors = text("GEMEL_VECTORS")
    if vectors and not Path(vectors).is_dir():
        raise UsageError(f"GEMEL_VECTORS names {vectors}, which is not a folder")
    return Plan(seed=integer("SEED", 1), vectors=str(Path(vectors).resolve()) if vectors else None)


def require_simd() -> None:
    """Refuses to start, rather than let a scalar kernel stand in as the model."""
    try:
        for primitive in ("lsh256", "lsh512", "hight", "keccak1600"):
            golden.simd_kernel(primitive)
    except ValueError as error:
        raise UsageError(str(error)) from None
