"""One question to a design, with the specification's answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_formal.engine.logic.bits import Bits, constant

Values = Mapping[str, Bits]
Fresh = Callable[[int], Bits]  # gives so many new symbols, or else random bits


@dataclass(frozen=True)
class Trial:
    label: str
    operands: Values
    expected: Values


def index_of(design: Design, index: int) -> dict[str, Bits]:
    """The operand of a step that takes its number in place of its constant."""
    if "index" not in design.roles:
        return {}
    if index >> design.width("index"):
        raise UsageError(f"{design.port('index')} is too narrow to count to {index}")
    return {"index": constant(index, design.width("index"))}
