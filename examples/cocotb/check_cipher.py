"""Gemel's driver and model in a cocotb test of your own: `check_cipher.py BUILD_FOLDER`."""

import sys
from pathlib import Path
from typing import Any

import cocotb
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from gemel_verif.testbench import Driver

DESIGNS = Path(__file__).resolve().parents[1] / "designs"


@cocotb.test()
async def a_chain_of_blocks(dut: Any) -> None:
    driver = Driver(dut, DESIGNS / "cipher.toml")
    await driver.reset()
    key, block = (
        bytes.fromhex("00112233445566778899aabbccddeeff"),
        bytes.fromhex("7766554433221100"),
    )
    assert (await driver.run(key=key, block=block)).hex() == "d8e643e5729fce23"
    for _ in range(10):
        block = await driver.check(key=key, block=block, stalls=0.3)


if __name__ == "__main__":
    runner = get_runner("icarus")
    runner.build(
        sources=[DESIGNS / "cipher.v"],
        includes=[DESIGNS / "inc"],
        hdl_toplevel="cipher",
        build_dir=sys.argv[1],
        timescale=("1ns", "1ps"),
        always=True,
    )
    tests, failures = get_results(runner.test("check_cipher", "cipher"))
    sys.exit(failures or not tests)
