"""The timing that the manual promises for gemel_lsh_interleaved."""

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


def cycles_per_block(core: Core, message: Message) -> int:
    """With every lane at work."""
    return 26


def latency(core: Core) -> int:
    """If an empty beat ends the packet, and the lane then just misses its turn."""
    return 136
