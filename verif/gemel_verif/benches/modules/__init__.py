"""What is particular to one RTL module, in a file of that module's name.

A stream core's file states the timing that the manual promises, as `Timing` describes. A
primitive's has `cycles(parameters)`, from a request to its result, and `follow(unit, clock)`, which
compares the module's insides with the model at each step of one request.
"""

from typing import Protocol

from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


class Timing(Protocol):
    def cycles_per_block(self, core: Core, message: Message) -> int:
        """Sustained, with no stalls."""

    def cycles_per_squeeze(self, core: Core, message: Message) -> int:
        """For each further block of output. Only a core with an extendable output needs this."""

    def latency(self, core: Core) -> int:
        """From the last beat of an eight-byte message to the first beat of its answer."""
