"""Comparisons, and the failure that says what was sent and when it went wrong."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cocotb.simtime import get_sim_time

Dut = Any
Stimulus = Mapping[str, bytes | int | str]

CLOCK_NS = 10
_SHOWN_BYTES = 256


class Failure(AssertionError):
    def __init__(self, problem: object, stimulus: Stimulus, time_ns: float | None = None) -> None:
        """The time is now, unless one is given."""
        self.problem, self.stimulus = str(problem), stimulus
        self.time_ns = now_ns() if time_ns is None else time_ns
        self.diagnosis = ""

    def __str__(self) -> str:
        facts = {"time": f"{self.time_ns:.0f} ns", **self.stimulus}
        lines = [f"  {name + ':':10} {_shown(name, value)}" for name, value in facts.items()]
        return "\n".join(filter(None, [self.problem, self.diagnosis, *lines]))


def _shown(name: str, value: bytes | int | str) -> str:
    if not isinstance(value, bytes):
        return str(value)
    if len(value) <= _SHOWN_BYTES:
        return value.hex() or "(empty)"
    whole = Path(f"{name}-at-{now_ns():.0f}-ns.bin").resolve()
    whole.write_bytes(value)
    return f"{value[:32].hex()}... ({len(value)} bytes, in {whole})"


def now_ns() -> int:
    """Whole, so that two equally long spans compare equal."""
    return round(get_sim_time("ns"))


def read_bytes(signal: Any) -> bytes:
    return int(signal.value).to_bytes(len(signal) // 8, "little")


def first_difference(actual: bytes, expected: bytes, size: int, unit: str = "word") -> str | None:
    """Names the first word of `size` bytes that differs."""
    for start in range(0, max(len(actual), len(expected)), size):
        got, wanted = (value[start : start + size][::-1].hex() for value in (actual, expected))
        if got != wanted:
            return f"{unit} {start // size} is {got or 'missing'}, expected {wanted or 'none'}"
    return None


def compare(where: str, actual: bytes, expected: bytes, size: int, unit: str = "word") -> None:
    if difference := first_difference(actual, expected, size, unit):
        raise AssertionError(f"{where}: {difference}")
