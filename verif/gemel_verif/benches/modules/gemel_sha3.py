"""The timing that the manual promises for gemel_sha3."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def _permutation_cycles(core: Core) -> int:
    return 24 // core.parameters["ROUNDS_PER_CYCLE"]


def cycles_per_block(core: Core, message: Message) -> int:
    return max(_permutation_cycles(core), core.block_bytes(message.algorithm) // core.lanes + 1)


def cycles_per_squeeze(core: Core, message: Message) -> int:
    beats = core.block_bytes(message.algorithm) // core.lanes
    if core.parameters["SQUEEZE_BUFFER"]:
        return max(_permutation_cycles(core), beats + 2)
    return _permutation_cycles(core) + beats + 1


def latency(core: Core) -> int:
    return _permutation_cycles(core) + 4 + core.parameters["SQUEEZE_BUFFER"]
