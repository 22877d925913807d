"""What Keccak's round, permutation and sponges must give."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Interface
from gemel_formal.described.algorithms.trial import Fresh, Trial, Values, index_of
from gemel_formal.engine.logic.bits import Bits, Logic, constant, flatten
from gemel_formal.spec import keccak
from gemel_formal.spec.hashes import Sponge
from gemel_formal.spec.primitives import Primitives


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    w = design.description.interface.word_bits
    state, rounds = fresh(25 * w), range(keccak.full_rounds(w))
    constants = [constant(keccak.round_constant(index, w), w) for index in rounds]
    before_iota = flatten(keccak.round_(logic.words(state, w), 0))
    for index, bits in enumerate([fresh(w)] if design.description.any_constant else constants):
        packed = tuple(bits[2**j - 1] for j in range(w.bit_length()))
        operands = {"state": state, "constant": bits, "packed_constant": packed}
        operands |= index_of(design, index)
        result = logic.bit_xor(before_iota[:w], bits) + before_iota[w:]
        yield Trial(f"round {index}", operands | {"enable": (1,)}, {"result": result})
        if "enable" in design.roles:
            yield Trial("not enabled", operands | {"enable": (0,)}, {"result": constant(0, 25 * w)})


def step_scope(design: Design) -> str:
    any_constant = design.description.any_constant
    return "every constant" if any_constant else "every round, each with its own constant"


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.keccak(operands["state"])


def sponge(interface: Interface, spec: Primitives) -> Sponge:
    return Sponge(spec.logic, spec.keccak, 1600, 8 * interface.block_bytes, interface.suffix)


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    return sponge(interface, spec).digest(operands["data"], bits)
