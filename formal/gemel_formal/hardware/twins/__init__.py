"""Hardware against software, directly. An algorithm's file says how to call its two sides."""

from collections.abc import Iterator
from typing import Protocol

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.hardware.twins import hight, keccak, lsh
from gemel_formal.hardware.twins.core import Core
from gemel_formal.software.library.session import Case, Session


class Twins(Protocol):
    SUBJECT: str  # of the library's proofs, that has the files it needs

    def algorithm(self, s: Session, argument: Bits, /) -> Bits:
        """The function that the contract applies, as the kernels' stand-ins apply it."""

    def messages(self, core: Core, every: bool) -> Iterator[Case]:
        """With `every`, all lengths up to beyond two blocks."""

    def kernel_primitive(self, design: Design) -> str:
        """Its name in the library's table of kernels."""

    def request(self, first: Bits, second: Bits, /) -> Ports:
        """The inputs that ask the primitive for what a kernel computes."""


_TWINS: dict[str, Twins] = {"hight": hight, "keccak": keccak, "lsh": lsh}


def twins_of(design: Design) -> Twins:
    return design.for_algorithm(_TWINS)
