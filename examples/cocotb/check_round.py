"""Checks a module against gemel.golden from cocotb: `check_round.py SOURCE.sv BUILD_FOLDER`."""

import random
import sys
from typing import Any

import cocotb
from cocotb.triggers import Timer
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from gemel import golden


@cocotb.test()
async def matches_the_golden_round(dut: Any) -> None:
    for _ in range(1000):
        state, subkeys = random.randbytes(8), random.randbytes(4)
        dut.state_i.value = int.from_bytes(state, "little")
        dut.subkeys_i.value = int.from_bytes(subkeys, "little")
        await Timer(1)
        found = dut.state_o.value.to_bytes(byteorder="little")
        expected = golden.hight_round(0, state, subkeys)
        assert found == expected, f"{state.hex()} gave {found.hex()}, not {expected.hex()}"


if __name__ == "__main__":
    runner = get_runner("verilator")
    runner.build(sources=[sys.argv[1]], hdl_toplevel="my_hight_round", build_dir=sys.argv[2])
    tests, failures = get_results(runner.test("check_round", "my_hight_round"))
    sys.exit(1 if failures or not tests else 0)
