"""What LSH's step, compression function and hashes must give."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Interface
from gemel_formal.described.algorithms.trial import Fresh, Trial, Values, index_of
from gemel_formal.engine.logic.bits import Bits, Logic, constant, flatten, join
from gemel_formal.spec.hashes import LshHash
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.primitives import Primitives


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    w = design.description.interface.word_bits
    data = {"state": fresh(16 * w), "message": fresh(16 * w)}
    constants = [join(constant(word, w) for word in row) for row in LSH[w].constants()]
    if design.description.any_constant:
        constants = [fresh(8 * w)] * 2
    for j, row in enumerate(constants):
        if design.description.has_step(j):
            t, m, sc = (logic.words(bits, w) for bits in (*data.values(), row))
            operands = data | {"constants": row, "odd": (j % 2,)} | index_of(design, j)
            yield Trial(f"step {j}", operands, {"result": flatten(LSH[w].step(t, m, sc, j % 2))})


def step_scope(design: Design) -> str:
    steps = design.description.steps
    which = "any constants" if design.description.any_constant else "its own constants"
    return f"every {'' if steps == 'all' else f'{steps} '}step, each with {which}"


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.lsh(operands["chain"], operands["block"])


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    return LshHash(spec.logic, spec.lsh, interface.word_bits, bits).digest(operands["data"])
