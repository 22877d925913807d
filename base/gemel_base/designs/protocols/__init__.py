"""How a described design is driven, written once for both the prover and the simulator.

A protocol is a generator. It yields each clock cycle's inputs, and is sent that cycle's outputs.
It only moves bits about, so they may be numbers or symbols.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.cycles import Results, Routine
from gemel_base.designs.protocols.message import message
from gemel_base.designs.protocols.moves import Neighbours
from gemel_base.designs.protocols.operation import operation
from gemel_base.designs.protocols.operation_moves import OperationNeighbours
from gemel_base.designs.protocols.script_moves import ScriptNeighbours, scripted
from gemel_base.designs.protocols.stream_moves import StreamNeighbours
from gemel_base.designs.wiring import Bits


def exchange(
    design: Design, operands: Mapping[str, Bits], stalls: Iterator[bool]
) -> Routine[Results]:
    """Hand the design its operands, in the standard order, and read what it makes of them."""
    if design.script:
        return scripted(design, operands, stalls)
    return (message if design.kind is Kind.MESSAGE else operation)(design, operands, stalls)


def neighbours(design: Design, meaning: Any) -> Neighbours:
    """The meaning is a StreamMeaning for a message, and otherwise an OperationMeaning."""
    if design.script:
        return ScriptNeighbours(design, meaning)
    if design.kind is Kind.MESSAGE:
        return StreamNeighbours(design, meaning)
    return OperationNeighbours(design, meaning)
