"""The iterated modules: random requests, gaps and clears, against a model of every cycle."""

import contextlib
from random import Random

from cocotb.triggers import RisingEdge

from gemel_verif.benches.algorithms import checks_of
from gemel_verif.benches.checks import Failure
from gemel_verif.benches.context import amount, bench_test, start_clock, stimulus
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.stimuli import Pace
from gemel_verif.benches.tracer import Tracer


@bench_test
async def requests(ports: Ports, rng: Random) -> None:
    checks = checks_of(ports.design)
    start_clock(ports.clock)

    async def clear() -> None:
        ports.clear.value, ports.valid.value = 1, 0
        await RisingEdge(ports.clock)

    await clear()
    try:
        await checks.check_primitive(Pace(ports, rng, calm=False), amount(1000, 8000))
    except AssertionError as problem:
        failure = Failure(problem, dict(stimulus))
        await clear()
        tracer = Tracer(ports, ports.clock)
        with contextlib.suppress(AssertionError):
            await checks.check_primitive(Pace(ports, rng, calm=True), 200)
        if tracer.fault:
            failure.diagnosis = f"First fault: {tracer.fault}"
        raise failure from None
