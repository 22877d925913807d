"""The timing that the manual promises for gemel_hight_tiny."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    return 8 * 2 + 32 * 8 + 6 + 8 * 2


def latency(core: Core) -> int:
    return 32 * 8 + 6 + 3
