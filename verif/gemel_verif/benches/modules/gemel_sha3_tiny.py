"""The timing that the manual promises for gemel_sha3_tiny."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    return 136 * 3 + 24 * 127 + 2


def latency(core: Core) -> int:
    return (136 - 7) * 3 + 24 * 127 + 7
