"""The stream cores: one cocotb test for each scenario."""

from random import Random
from typing import Any

from verif.benches.context import Dut, bench_test
from verif.benches.scenarios import SCENARIOS
from verif.benches.stream_bench import Scenario, run_explained, start


def _test_of(scenario: Scenario) -> Any:
    async def body(dut: Dut, rng: Random) -> None:
        await run_explained(await start(dut, rng), scenario)

    return bench_test(body, scenario.__name__)


globals().update({scenario.__name__: _test_of(scenario) for scenario in SCENARIOS})
