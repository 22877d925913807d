"""The timing that the manual promises for gemel_hight."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    beats = 8 // core.lanes
    if message.algorithm == "hight-cbc" and not message.decrypt:
        return 35 if core.pipelined else 36 + beats
    return 2 * beats - 1 if core.pipelined else 32


def latency(core: Core) -> int:
    return 36 if core.pipelined else 38
