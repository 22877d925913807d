"""The accelerator's and the subsystem's benches, on Icarus so that an X fails them too."""

import re

import pytest

from gemel_base.designs.configs import config
from gemel_base.workspace import ROOT
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate
from gemel_verif.suite import Job

BENCH = ROOT / "verif/gemel_verif/benches/accel.py"
TESTS = re.findall(r"@accel_test\nasync def (\w+)", BENCH.read_text())


@pytest.mark.parametrize("width", [32, 64])
def test_accel(workspace, width):
    design = config("accel-small").design({"STREAM_WIDTH": width})
    bench = "gemel_verif.benches.accel"
    outcome = simulate(workspace, design, bench, TESTS, Plan(), Simulator("icarus"))
    assert TESTS and not outcome.failures, f"see {outcome.folder / 'sim.log'}"


def test_a_small_subsystem(workspace):
    """`make regress` has every test, on the whole subsystem."""
    small = {"SHA3": 0, "KMAC": 0, "AXI_DATA_WIDTH": 32, "AXI_ADDR_WIDTH": 40, "BURST_BEATS": 2}
    design, tests = config("subsystem").design(small), ["the_map", "claims", "bus_errors"]
    outcome = Job(workspace, design, tests, Plan(), Simulator("icarus"), "small").run()
    assert not outcome.failures, f"see {outcome.folder / 'sim.log'}"
