"""Calls a kernel with a given count, but on symbolic data, beside the specification."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join, resize, split
from gemel_formal.engine.logic.circuit import LANE, MIXED, in_lane, lane_of
from gemel_formal.engine.logic.equivalence import Claim
from gemel_formal.software.kernels.table import SCHEDULE_BITS, Kernel
from gemel_formal.spec.primitives import Primitives


@dataclass(frozen=True)
class Case:
    """The public arguments of one call."""

    count: int = 1
    decrypt: bool = False
    in_place: bool = False
    rate_words: int = 0
    rounds: int = 0
    chained: bool = False  # HIGHT's entry for CBC encryption
    every_count: bool = True  # or else only this one

    @property
    def keccak_arguments(self) -> list[Bits]:
        return [constant(self.rate_words, 32), constant(self.rounds, 32)] if self.rounds else []


def for_lanes(bits: Bits, lanes: int) -> list[Bits]:
    return [tuple(in_lane(bit, lane) for bit in bits) for lane in range(1, lanes + 1)]


def distinct_circuits(lanes: Sequence[Bits]) -> list[Bits]:
    """Each lane's result in terms of lane 1's inputs. A bit from another lane becomes MIXED."""
    return sorted(
        {
            tuple(in_lane(bit, 1) if lane_of(bit) in (0, lane) else bit | MIXED for bit in bits)
            for lane, bits in enumerate(lanes, 1)
        }
    )


def _run_hash(kernel: Kernel, case: Case, machine: Machine, state: Bits, data: Bits) -> list[Bits]:
    states, width = kernel.interleave(for_lanes(state, kernel.lanes)), machine.pointer_width
    blocks = [machine.allocate(bits, writable=False) for bits in for_lanes(data, kernel.lanes)]
    pointers = machine.allocate(join(constant(block, width) for block in blocks), False, width // 8)
    address = machine.allocate(states)
    machine.call(kernel.entry(), address, pointers, case.count, *case.keccak_arguments)
    return kernel.separate(machine.read(address, len(states)))


def _run_cipher(
    kernel: Kernel, case: Case, machine: Machine, schedule: Bits, block: Bits
) -> list[Bits]:
    blocks = join(for_lanes(block, case.count * kernel.lanes))
    source = machine.allocate(blocks, writable=case.in_place)
    target = source if case.in_place else machine.reserve(len(blocks) // 8)
    keys = machine.allocate(schedule, writable=False)
    machine.call(kernel.entry(case.decrypt), keys, source, target, case.count)
    return split(machine.read(target, len(blocks)), 64)


def _run_chained(
    kernel: Kernel, case: Case, machine: Machine, schedule: Bits, chain: Bits, blocks: Bits
) -> list[Bits]:
    source = machine.allocate(blocks, writable=case.in_place)
    target = source if case.in_place else machine.reserve(len(blocks) // 8)
    keys, register = machine.allocate(schedule, writable=False), machine.allocate(chain)
    machine.call(kernel.chained_entry, keys, source, target, case.count, register)
    return [machine.read(target, len(blocks)) + machine.read(register, 64)]


def run(kernel: Kernel, case: Case, machine: Machine, *inputs: Bits) -> list[Bits]:
    """The distinct lane circuits, given the inputs of `specify`."""
    call: Callable[..., list[Bits]] = _run_cipher if kernel.family == "HIGHT" else _run_hash
    return distinct_circuits(
        (_run_chained if case.chained else call)(kernel, case, machine, *inputs)
    )


def _specify_chained(count: int, logic: Logic) -> Claim:
    """Each block of ciphertext, and then the last again, as the chain."""
    spec, schedule = Primitives(logic), logic.inputs(SCHEDULE_BITS)
    chain, blocks = logic.inputs(64, LANE), logic.inputs(64 * count, LANE)
    outputs = [chain]
    for block in split(blocks, 64):
        outputs.append(spec.hight(schedule, logic.bit_xor(outputs[-1], block), False))
    inputs = {"schedule": schedule, "chain": chain, "blocks": blocks}
    return Claim(logic, inputs, join([*outputs[1:], outputs[-1]]), 8, cuts=spec.cuts)


def specify(kernel: Kernel, case: Case, logic: Logic) -> Claim:
    """Fresh inputs in the order that `run` takes them, and what the kernel must make of them."""
    if case.chained:
        return _specify_chained(case.count, logic)
    spec, width = Primitives(logic), kernel.word_width
    if kernel.family == "HIGHT":
        schedule, block = logic.inputs(SCHEDULE_BITS), logic.inputs(64, LANE)
        expected = spec.hight(schedule, block, case.decrypt)
        return Claim(logic, {"schedule": schedule, "block": block}, expected, width, cuts=spec.cuts)

    state = expected = logic.inputs(kernel.state_bits, LANE)
    blocks = [
        logic.inputs((case.rate_words if case.rounds else 32) * width, LANE)
        for _ in range(case.count)
    ]
    for block in blocks:
        if case.rounds:
            expected = spec.keccak(logic.bit_xor(expected, resize(block, len(state))), case.rounds)
        else:
            expected = spec.lsh(expected, block)
    return Claim(logic, {"state": state, "blocks": join(blocks)}, expected, width, cuts=spec.cuts)


class OneBlock:
    """Claims about one block of Keccak at many rates, which share the gates of their rounds.

    At each rate, the state and the block are any two whose XOR is the same free value.
    """

    def __init__(self, kernel: Kernel, rounds: int, logic: Logic) -> None:
        self._word, self._whole = kernel.word_width, specify(kernel, Case(rounds=rounds), logic)
        self._own = logic.inputs(kernel.state_bits, LANE)

    def specify(self, case: Case) -> Claim:
        rate, absorbed = case.rate_words * self._word, self._whole.inputs["state"]
        block = self._whole.logic.bit_xor(self._own[:rate], absorbed[:rate]) if rate else ()
        return replace(
            self._whole, inputs={"state": self._own[:rate] + absorbed[rate:], "blocks": block}
        )
