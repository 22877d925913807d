"""`make cosim FILE=`: one message, from a file."""

from pathlib import Path
from random import Random

from verif.benches.context import Dut, bench_test, findings, plan
from verif.benches.driver import StreamDriver, WrongAnswer
from verif.benches.stream_bench import run_explained, start
from verif.benches.transfers import transfer
from verif.model import Message


async def _send(driver: StreamDriver) -> None:
    job = plan().file_job
    data = Path(job["input"]).read_bytes()
    key, iv = bytes.fromhex(job["key"]), bytes.fromhex(job["iv"])
    message = Message(
        job["algorithm"], data, 0, job["bits"], key=key, iv=iv, decrypt=job["decrypt"]
    )
    sent = transfer(driver.core, message)
    run = await driver.run([sent], check_data=False)
    Path(job["rtl"]).write_bytes(run.answers[0])
    Path(job["model"]).write_bytes(sent.expected)
    findings.measured["cycles"] = run.output_cycles[-1] - run.input_cycles[0] + 1
    if run.answers[0] != sent.expected:
        raise WrongAnswer(sent, "the RTL and the model differ")


@bench_test
async def one_file(dut: Dut, rng: Random) -> None:
    await run_explained(await start(dut, rng), _send)
