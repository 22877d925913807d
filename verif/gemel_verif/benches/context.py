"""What every bench shares: its design, its plan and its findings."""

import functools
import json
import pickle
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import cocotb
from cocotb.clock import Clock

from gemel_base.designs.design import Design
from gemel_verif.benches.checks import CLOCK_NS, Dut, Failure
from gemel_verif.benches.ports import Ports
from gemel_verif.plan import FINDINGS_FILE, REQUEST_FILE, Findings, Plan

if not __debug__:
    raise RuntimeError("the benches check with assert, so PYTHONOPTIMIZE must not be set")

Body = Callable[[Ports, Random], Awaitable[None]]

findings = Findings()
# What a bench last sent, for the report of a failure that does not carry its own.
stimulus: dict[str, bytes | int | str] = {}


@functools.cache
def _request() -> tuple[Design, Plan]:
    request: tuple[Design, Plan] = pickle.loads(Path(REQUEST_FILE).read_bytes())
    return request


def design() -> Design:
    return _request()[0]


def plan() -> Plan:
    return _request()[1]


def amount(quick: int, thorough: int) -> int:
    return thorough if plan().thorough else quick


def bench_test(body: Body, name: str | None = None) -> Any:
    """A cocotb test whose random numbers depend only on the seed and its name, so that it fails
    in the same way when it is run alone."""
    name = name or body.__name__

    async def test(dut: Dut) -> None:
        stimulus.clear()
        try:
            await body(Ports(dut, design()), Random(f"{plan().seed} {name}"))
        except Failure as failure:
            raise AssertionError(str(failure)) from None
        except AssertionError as failure:
            raise AssertionError(str(Failure(failure, stimulus))) from failure
        finally:
            Path(FINDINGS_FILE).write_text(json.dumps(asdict(findings)))

    test.__name__ = test.__qualname__ = name
    test.__module__ = body.__module__
    return cocotb.test(test)


def start_clock(signal: Any) -> None:
    Clock(signal, CLOCK_NS, "ns", impl="gpi").start(start_high=False)
