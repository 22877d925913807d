"""`make mutate`: the stream scenarios, once for each fault that the design can switch on."""

from random import Random
from typing import Any

from verif.benches.context import Dut, bench_test, plan
from verif.benches.known_answers import monte_carlo
from verif.benches.scenarios import SCENARIOS
from verif.benches.stream_bench import start


def _test_of(fault: int) -> Any:
    async def body(dut: Dut, rng: Random) -> None:
        dut.fault_select.value = fault
        driver = await start(dut, rng)
        for scenario in SCENARIOS:
            if scenario is not monte_carlo:
                try:
                    await driver.reset()
                    await scenario(driver)
                except AssertionError as failure:
                    raise AssertionError(f"{scenario.__name__}: {failure}") from None

    return bench_test(body, f"fault_{fault}")


globals().update({f"fault_{fault}": _test_of(fault) for fault in plan().faults})
