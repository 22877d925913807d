"""The accelerator's bus bench, on Icarus so that an unknown value on the bus fails it too."""

import pytest

from gemel_base.designs.configs import config
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate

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
