"""What every bench shares: its plan, its findings, and a few helpers."""

import functools
import json
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import Any

import cocotb
from cocotb.clock import Clock

from verif.plan import PLAN_VARIABLE, Findings, Plan, findings_path, save

Dut = Any
Body = Callable[[Dut, Random], Awaitable[None]]

findings = Findings()


@functools.cache
def plan() -> Plan:
    return Plan(**json.loads(Path(os.environ[PLAN_VARIABLE]).read_text()))


def amount(quick: int, thorough: int) -> int:
    return thorough if plan().thorough else quick


def bench_test(body: Body, name: str | None = None) -> Any:
    """A cocotb test whose random numbers depend only on the seed and its name, so that it fails
    in the same way when it is run alone."""
    name = name or body.__name__

    async def test(dut: Dut) -> None:
        try:
            await body(dut, Random(f"{plan().seed} {name}"))
        finally:
            save(findings, findings_path(Path(os.environ[PLAN_VARIABLE])))

    test.__name__ = test.__qualname__ = name
    test.__module__ = body.__module__
    return cocotb.test(test)


def start_clock(signal: Any) -> None:
    Clock(signal, 10, "ns", impl="gpi").start(start_high=False)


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
