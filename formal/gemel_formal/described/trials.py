"""What a design is asked, and what the specification answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.message import lengths_of
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.algorithms.trial import Fresh, Trial
from gemel_formal.engine.logic.bits import constant, resize
from gemel_formal.spec.primitives import Primitives


def _operations(design: Design, spec: Primitives, fresh: Fresh) -> Iterator[Trial]:
    interface, code = design.description.interface, algorithm_of(design)
    kept = constant(0, interface.sizes["result"])
    count = design.operations if "clock" in design.roles else 1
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
    code, bits = algorithm_of(design), design.description.answer_bits(8 * length)
    answer = code.message(design.description.interface, spec, operands, bits)
    return Trial(f"a message of {length} bytes", operands, {"result": answer})


def rounds_of_trials(design: Design) -> list[Sequence[int]]:
    """Each is run from a reset of its own. For messages, it lists their lengths."""
    if design.kind is not Kind.MESSAGE:
        return [()]
    lengths, count = lengths_of(design), design.operations
    return [lengths[low : low + count] for low in range(0, len(lengths), count)]


def trials(design: Design, spec: Primitives, fresh: Fresh, lengths: Sequence[int]) -> list[Trial]:
    if design.kind is Kind.STEP:
        steps = algorithm_of(design).step_trials(design, spec.logic, fresh)
        return [
            replace(step, operands={r: v for r, v in step.operands.items() if r in design.roles})
            for step in steps
        ]
    if design.kind is Kind.OPERATION:
        return list(_operations(design, spec, fresh))
    return [_message(design, spec, fresh, length) for length in lengths]
