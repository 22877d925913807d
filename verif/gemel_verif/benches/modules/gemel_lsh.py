"""The timing that the manual promises for gemel_lsh."""

from gemel_verif.benches.modules.gemel_lsh_compress import cycles
from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    compress, load = cycles(core.parameters), core.block_bytes(message.algorithm) // core.lanes + 1
    return max(compress, load) if core.parameters["DOUBLE_BUFFER"] else compress + load


def latency(core: Core) -> int:
    return cycles(core.parameters) + (4 if core.lanes <= 8 else 3)
