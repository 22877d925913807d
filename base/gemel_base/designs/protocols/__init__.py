"""How a described design is driven, written once for both the prover and the simulator.

A protocol is a generator. It yields each clock cycle's inputs, and is sent that cycle's outputs.
It only moves bits about, so they may be numbers or symbols.
"""

from collections.abc import Iterator, Mapping

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.cycles import Results, Script
from gemel_base.designs.protocols.message import message
from gemel_base.designs.protocols.operation import operation
from gemel_base.designs.wiring import Bits


def exchange(
    design: Design, operands: Mapping[str, Bits], stalls: Iterator[bool]
) -> Script[Results]:
    """Hand the design its operands, in the standard order, and read what it makes of them."""
    return (message if design.kind is Kind.MESSAGE else operation)(design, operands, stalls)
