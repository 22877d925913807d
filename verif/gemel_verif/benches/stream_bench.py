"""Sets a driver and a model up on a stream core, and explains a wrong answer."""

import contextlib
from collections.abc import Awaitable, Callable
from random import Random

import cocotb

from gemel_verif.benches.context import findings, plan
from gemel_verif.benches.driver import StreamDriver, WrongAnswer
from gemel_verif.benches.interleaved.driver import LaneDriver
from gemel_verif.benches.interleaved.monitor import LaneMonitor
from gemel_verif.benches.monitor import PortMonitor
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.tracer import Tracer
from gemel_verif.models import model_of

Scenario = Callable[[StreamDriver], Awaitable[None]]


async def start(ports: Ports, rng: Random) -> StreamDriver:
    core = model_of(ports.design, rng)
    core.algorithms = list(plan().algorithms) or core.algorithms
    findings.kernel = core.simd.kernel.name
    drive, watch = (
        (LaneDriver, LaneMonitor) if ports.design.is_interleaved else (StreamDriver, PortMonitor)
    )
    monitor = watch(ports, core, findings.bins) if plan().coverage else None
    four_state = "verilator" not in cocotb.SIM_NAME.lower()
    driver = drive(ports, core, rng, monitor, four_state=four_state)
    await driver.reset()
    return driver


async def run_explained(driver: StreamDriver, scenario: Scenario) -> None:
    """After a wrong answer, send that message again while following the datapath."""
    try:
        await scenario(driver)
    except WrongAnswer as wrong:
        ports, design = driver.ports, driver.ports.design
        if design.primitive and not design.is_serial:
            await driver.reset()
            unit = Ports(ports.dut[design.description.primitive], design.primitive)
            tracer = Tracer(unit, ports.clock)
            with contextlib.suppress(AssertionError):
                await driver.run([wrong.transfer], check_data=False)
            wrong.diagnosis = (
                f"First fault: {tracer.fault}" if tracer.fault else "Every step or round is right."
            )
        raise
