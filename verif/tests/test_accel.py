"""The accelerator's and the subsystem's benches, on Icarus so that an X fails them too."""

import pytest

from gemel_base.designs.configs import config
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate
from gemel_verif.suite import Job

TESTS = [
    "the_map",
    "hashes",
    "dma_and_its_interrupt",
    "an_abort_closes_the_packets_and_wipes_the_key",
    "a_used_key_is_replaced_whole",
    "mistakes_void_the_job",
    "the_extra_accesses_of_a_wider_bus",
    "a_write_waits_for_the_core",
    "a_write_that_can_never_be_taken_voids_the_job",
    "any_order_of_accesses",
]


@pytest.mark.parametrize("width", [32, 64])
def test_accel(workspace, width):
    design = config("accel-small").design({"STREAM_WIDTH": width})
    bench = "gemel_verif.benches.accel"
    outcome = simulate(workspace, design, bench, TESTS, Plan(), Simulator("icarus"))
    assert not outcome.failures, f"see {outcome.folder / 'sim.log'}"


def test_a_small_subsystem(workspace):
    """`make regress` has every test, on the whole subsystem."""
    small = {"SHA3": 0, "KMAC": 0, "AXI_DATA_WIDTH": 32, "AXI_ADDR_WIDTH": 40, "BURST_BEATS": 2}
    design, tests = config("subsystem").design(small), ["the_map", "claims", "bus_errors"]
    outcome = Job(workspace, design, tests, Plan(), Simulator("icarus"), "small").run()
    assert not outcome.failures, f"see {outcome.folder / 'sim.log'}"
