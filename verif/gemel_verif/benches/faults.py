"""`make mutate`: the stream scenarios, once for each fault that the design can switch on."""

from random import Random
from typing import Any

from gemel_verif.benches.context import bench_test, plan
from gemel_verif.benches.known_answers import monte_carlo
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.scenarios import scenarios_of
from gemel_verif.benches.stream_bench import start


def _test_of(fault: int) -> Any:
    async def body(ports: Ports, rng: Random) -> None:
        ports.dut.fault_select.value = fault
        driver = await start(ports, rng)
        for scenario in scenarios_of(ports.design):
            if scenario is not monte_carlo:
                try:
                    await driver.reset()
                    await scenario(driver)
                except AssertionError as failure:
                    raise AssertionError(f"{scenario.__name__}: {failure}") from None

    return bench_test(body, f"fault_{fault}")


globals().update({f"fault_{fault}": _test_of(fault) for fault in plan().faults})
