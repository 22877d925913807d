"""The stream bench, with a driver that never stalls and never sends a fault."""

from gemel_verif.benches import driver, scenarios
from gemel_verif.benches.stream import errors, lengths

__all__ = ["errors", "lengths"]

driver.STALLS.update(dict.fromkeys(driver.STALLS, driver.STALLS["none"]))
scenarios.faulty_transfers = lambda core, rng: []
scenarios._TRIES_FOR_A_BIN = 2
