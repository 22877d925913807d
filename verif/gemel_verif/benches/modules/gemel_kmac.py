"""The timing that the manual promises for gemel_kmac, and for gemel_kmac_masked."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def _permutation_cycles(core: Core) -> int:
    return 72 if core.masked else 24


def cycles_per_block(core: Core, message: Message) -> int:
    return max(_permutation_cycles(core), core.block_bytes(message.algorithm) // core.lanes + 1)


def cycles_per_squeeze(core: Core, message: Message) -> int:
    return _permutation_cycles(core) + core.block_bytes(message.algorithm) // core.lanes + 1


def latency(core: Core) -> int:
    """The message's beats are taken while the key's block is permuted."""
    return 2 * _permutation_cycles(core) + 2 - 8 // core.lanes
