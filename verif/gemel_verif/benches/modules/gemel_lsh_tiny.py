"""The timing that the manual promises for gemel_lsh_tiny."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    return 128 + 27 * 64


def latency(core: Core) -> int:
    return (128 - 8) + 27 * 64 + 10
