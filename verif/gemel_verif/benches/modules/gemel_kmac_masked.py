"""gemel_kmac_masked differs in timing from gemel_kmac only by its permutation."""

from gemel_verif.benches.modules.gemel_kmac import cycles_per_block, cycles_per_squeeze, latency

__all__ = ["cycles_per_block", "cycles_per_squeeze", "latency"]
