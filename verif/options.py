"""The make variables that the simulation targets share."""

import os
from pathlib import Path

from gemel import golden
from tools.command import UsageError
from verif.plan import Plan
from verif.simulator import SIMULATORS, Simulator


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def integer(name: str, default: int, least: int = 0) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit()) or len(value) > 18 or int(value) < least:
        raise UsageError(f"{name} must be a whole number from {least}, not {value!r}")
    return int(value)


def switch(name: str) -> bool:
    if text(name) not in ("", "0", "1"):
        raise UsageError(f"{name} must be 0 or 1, not {text(name)!r}")
    return text(name) == "1"


def jobs() -> int:
    return integer("JOBS", len(os.sched_getaffinity(0)), least=1)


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
