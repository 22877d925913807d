"""The accelerator's bus bench, on Icarus so that an unknown value on the bus fails it too."""

from tools.configs import config
from verif.plan import Plan
from verif.simulator import Design, Simulator, simulate

TESTS = [
    "the_map",
    "hashes",
    "dma_and_its_interrupt",
    "an_abort_closes_the_packets_and_wipes_the_key",
    "mistakes_void_the_job",
    "any_order_of_accesses",
]


def test_accel():
    outcome = simulate(
        Design.of(config("accel-small")), "accel", Plan(), Simulator("icarus"), TESTS
    )
    assert not outcome.failures, f"see {outcome.folder / 'sim.log'}"
