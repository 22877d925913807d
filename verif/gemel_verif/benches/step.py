"""The combinational step or round: each one against the model's, and a chain against a kernel."""

from random import Random

from gemel_verif.benches.context import bench_test, findings
from gemel_verif.benches.ports import Ports


@bench_test
async def steps(ports: Ports, rng: Random) -> None:
    checks = ports.design.code_for_algorithm("gemel_verif.benches.algorithms")
    findings.kernel = (await checks.check_step(ports, rng)).kernel.name
