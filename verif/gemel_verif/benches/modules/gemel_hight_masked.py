"""The timing that the manual promises for gemel_hight_masked."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    return 545 + 2 * (8 // core.lanes)


def latency(core: Core) -> int:
    return 547
