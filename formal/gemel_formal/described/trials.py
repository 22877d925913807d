"""What a design is asked, and what the specification answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from gemel_dv.base.errors import UsageError
from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Kind
from gemel_dv.designs.protocols.message import answer_bits, lengths_of
from gemel_formal.engine.bits import Bits, constant, resize
from gemel_formal.primitives import Primitives

ALGORITHMS = "gemel_formal.rtl.algorithms"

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


def _operations(design: Design, spec: Primitives, fresh: Fresh) -> Iterator[Trial]:
    interface, code = design.description.interface, design.code_for_algorithm(ALGORITHMS)
    kept = constant(0, interface.sizes["result"])
    count = design.description.operations if "clock" in design.roles else 1
    for number in range(1, count + 1):
        operands = {role: fresh(design.size(role)) for role in design.operands}
        given = operands
        if design.absorbs:
            given = {"state": spec.logic.bit_xor(kept, resize(operands["block"], len(kept)))}
        kept = code.operation(interface, spec, given)
        yield Trial(f"operation {number}" if count > 1 else "", operands, {"result": kept})


def _message(design: Design, spec: Primitives, fresh: Fresh, length: int) -> Trial:
    operands = {role: fresh(design.size(role)) for role in design.operands}
    operands["data"] = fresh(8 * length)
    code, bits = design.code_for_algorithm(ALGORITHMS), answer_bits(design, 8 * length)
    answer = code.message(design.description.interface, spec, operands, bits)
    return Trial(f"a message of {length} bytes", operands, {"result": answer})


def rounds_of_trials(design: Design) -> list[Sequence[int]]:
    """Each is run from a reset of its own. For messages, it lists their lengths."""
    if design.kind is not Kind.MESSAGE:
        return [()]
    lengths, count = lengths_of(design), design.description.operations
    return [lengths[low : low + count] for low in range(0, len(lengths), count)]


def trials(design: Design, spec: Primitives, fresh: Fresh, lengths: Sequence[int]) -> list[Trial]:
    if design.kind is Kind.STEP:
        steps = design.code_for_algorithm(ALGORITHMS).step_trials(design, spec.logic, fresh)
        return [
            replace(step, operands={r: v for r, v in step.operands.items() if r in design.roles})
            for step in steps
        ]
    if design.kind is Kind.OPERATION:
        return list(_operations(design, spec, fresh))
    return [_message(design, spec, fresh, length) for length in lengths]
