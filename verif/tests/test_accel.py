"""The accelerator's bus bench, on Icarus so that an unknown value on the bus fails it too."""

from gemel_dv.designs.configs import config
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate

TESTS = [
    "the_map",
    "hashes",
    "dma_and_its_interrupt",
    "an_abort_closes_the_packets_and_wipes_the_key",
    "mistakes_void_the_job",
    "any_order_of_accesses",
]


def test_accel(workspace):
    design, bench = config("accel-small").design(), "gemel_verif.benches.accel"
    outcome = simulate(workspace, design, bench, TESTS, Plan(), Simulator("icarus"))
    assert not outcome.failures, f"see {outcome.folder / 'sim.log'}"
