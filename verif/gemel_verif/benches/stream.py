"""The stream cores: one cocotb test for each scenario."""

from random import Random
from typing import Any

from gemel_verif.benches.context import bench_test, design
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.scenarios import scenarios_of
from gemel_verif.benches.stream_bench import Scenario, run_explained, start


def _test_of(scenario: Scenario) -> Any:
    async def body(ports: Ports, rng: Random) -> None:
        await run_explained(await start(ports, rng), scenario)

    return bench_test(body, scenario.__name__)


globals().update({scenario.__name__: _test_of(scenario) for scenario in scenarios_of(design())})
