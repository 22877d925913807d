"""`make cosim FILE=`: one message, from a file."""

from random import Random

from gemel_verif.benches.context import bench_test, findings, plan
from gemel_verif.benches.driver import StreamDriver, WrongAnswer
from gemel_verif.benches.ports import Ports
from gemel_verif.benches.stream_bench import run_explained, start
from gemel_verif.benches.transfers import transfer


async def _send(driver: StreamDriver) -> None:
    job = plan().file_job
    assert job
    sent = transfer(driver.core, job.message)
    run = await driver.run([sent], check_data=False)
    (job.folder / "rtl").write_bytes(run.answers[0])
    (job.folder / "model").write_bytes(sent.expected)
    findings.measured["cycles"] = run.output_cycles[-1] - run.input_cycles[0] + 1
    if run.answers[0] != sent.expected:
        time = run.time_of_difference(
            run.answers[0], sent.expected, len(run.output_cycles), driver.core.lanes
        )
        raise WrongAnswer(sent, "the RTL and the model differ", time)


@bench_test
async def one_file(ports: Ports, rng: Random) -> None:
    await run_explained(await start(ports, rng), _send)
