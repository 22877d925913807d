"""What each primitive promises, and what it asks of its caller.

A contract is a model in SystemVerilog, with a port for each role of the primitive. The primitive's
proof shows that it does only what the model can do. A caller's proof uses the model in its place.
A model also has these ports:

any_ROLE            in   the value of an output where the contract leaves it open. A caller must
                         cope with any. For the primitive's proof it is the primitive's own output.
applies, argument   out  the algorithm is applied to the argument on this edge,
image               in   and gives this.
must_hold           out  the caller must give each input that has a port
held_ROLE           out  of this name its value.
working             out  the cycle counts towards the contract's deadline.
phase               out  the control state, by which the primitive's proof sorts what it has seen.
marked              in   only where several requests can be under way. A result is promised if its
                         request was marked. Callers mark them all. The primitive cannot see the
                         mark, so its proof needs to mark only one request in a run.
holds_a_mark        out  a marked request is under way.
misused             out  only for a serial primitive: the caller does what it must not.
taken_ROLE          out  the value that a serial primitive took in its last clear.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.module import Module, Sources
from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.spec.primitives import Primitives

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Contract:
    model: Module
    algorithm: Callable[[Primitives, Bits], Bits]
    # The inputs that the primitive's proof tries at 0 and at 1. The others are symbols.
    controls: tuple[str, ...]

    @property
    def held_roles(self) -> list[str]:
        return [name.removeprefix("held_") for name in self.model.ports if name.startswith("held_")]


@dataclass(frozen=True)
class SerialContract(Contract):
    """Its model leaves the data open, so this says what the bytes mean.

    Both functions take the last block's image, of which a first block has none, and the settings.
    """

    block_bytes: int
    argument: Callable[[Logic, Bits, Bits, Ports], Bits]  # of the algorithm, for one more block
    result: Callable[[Logic, Bits, Ports], Bits]


def model(top: str, *parts: str, **parameters: int | str) -> Module:
    files = {f"{name}.sv": (HERE / f"{name}.sv").read_bytes() for name in (*parts, top)}
    return elaborate(top, Sources(files, tuple(files)), parameters)
