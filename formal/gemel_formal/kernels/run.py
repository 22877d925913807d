"""Calls a kernel as the library does, but on symbolic data, beside the specification."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.engine.bits import Bits, Logic, constant, join, resize, split
from gemel_formal.engine.circuit import LANE, MIXED, in_lane, lane_of
from gemel_formal.engine.equivalence import Claim, prove_all
from gemel_formal.engine.machine import Leak, Machine
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.kernels.table import Code, Kernel
from gemel_formal.primitives import Primitives
from gemel_formal.spec.keccak import full_rounds

SCHEDULE_BITS = 8 * 136


@dataclass(frozen=True)
class Case:
    """The public arguments of one call."""

    count: int = 1
    decrypt: bool = False
    rate_words: int = 0
    rounds: int = 0


def word_width(kernel: Kernel) -> int:
    family = kernel.primitive.rstrip("0123456789")
    return int(kernel.primitive[len(family) :] or 8) // {"LSH": 8, "KECCAK": 25, "HIGHT": 1}[family]


def usual_cases(kernel: Kernel) -> list[Case]:
    """Two blocks in a call take the path from one block to the next."""
    if kernel.primitive == "HIGHT":
        return [Case(2), Case(2, decrypt=True)]
    if kernel.primitive.startswith("LSH"):
        return [Case(2)]
    rounds = full_rounds(word_width(kernel))
    return [Case(1, rate_words=17, rounds=rounds), Case(2, rate_words=21, rounds=3)]


def other_keccak_cases() -> list[Case]:
    rates = [Case(rate_words=words, rounds=1) for words in range(25)]
    return rates + [Case(rounds=rounds) for rounds in (2, 4, 5, 6, 7, 12)]


def _for_lane(bits: Bits, lane: int) -> Bits:
    return tuple(in_lane(bit, lane + 1) for bit in bits)


def _distinct_circuits(lanes: Sequence[Bits]) -> list[Bits]:
    """Each lane's result in terms of lane 1's inputs. A bit from another lane becomes MIXED."""
    return sorted(
        {
            tuple(in_lane(bit, 1) if lane_of(bit) in (0, lane) else bit | MIXED for bit in bits)
            for lane, bits in enumerate(lanes, 1)
        }
    )


def _run_hash(kernel: Kernel, case: Case, machine: Machine, state: Bits, data: Bits) -> list[Bits]:
    width, lanes = word_width(kernel), range(kernel.lanes)
    states = join(_for_lane(word, lane) for word in split(state, width) for lane in lanes)
    blocks = [machine.allocate(_for_lane(data, lane), writable=False) for lane in lanes]
    pointers = join(constant(address, machine.pointer_width) for address in blocks)
    address = machine.allocate(states)
    extra = (case.rate_words, case.rounds) if case.rounds else ()
    machine.call(
        f"gemel_{kernel.name}", address, machine.allocate(pointers, False), case.count, *extra
    )
    words = split(machine.read(address, len(states)), width)
    return [join(words[lane :: kernel.lanes]) for lane in lanes]


def _run_cipher(
    kernel: Kernel, case: Case, machine: Machine, schedule: Bits, block: Bits
) -> list[Bits]:
    blocks = join(_for_lane(block, lane) for lane in range(case.count * kernel.lanes))
    # Encryption is run out of place and decryption in place, so that both ways are taken.
    source = machine.allocate(blocks, writable=case.decrypt)
    target = source if case.decrypt else machine.reserve(len(blocks) // 8)
    function = f"gemel_{kernel.name}_{'decrypt' if case.decrypt else 'encrypt'}"
    machine.call(function, machine.allocate(schedule, writable=False), source, target, case.count)
    return split(machine.read(target, len(blocks)), 64)


def run(kernel: Kernel, case: Case, machine: Machine, first: Bits, second: Bits) -> list[Bits]:
    """The distinct lane circuits, given a state and its blocks, or a key schedule and a block."""
    call = _run_cipher if kernel.primitive == "HIGHT" else _run_hash
    return _distinct_circuits(call(kernel, case, machine, first, second))


def specify(kernel: Kernel, case: Case, logic: Logic) -> Claim:
    """Fresh inputs in the order that `run` takes them, and what the kernel must make of them."""
    spec, width = Primitives(logic), word_width(kernel)
    if kernel.primitive == "HIGHT":
        schedule, block = logic.inputs(SCHEDULE_BITS), logic.inputs(64, LANE)
        expected = spec.hight(schedule, block, case.decrypt)
        return Claim(logic, {"schedule": schedule, "block": block}, expected, width, cuts=spec.cuts)

    state = expected = logic.inputs((25 if case.rounds else 16) * width, LANE)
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


def claims(
    kernel: Kernel, code: Code, cases: Sequence[Case], allow_tables: bool = False
) -> Iterator[Claim]:
    for case in cases:
        claim = specify(kernel, case, Logic())
        claim.results = run(
            kernel, case, code.machine(claim.logic, allow_tables), *claim.inputs.values()
        )
        yield claim


def prove_kernel(
    kernel: Kernel,
    code: Code,
    cases: Sequence[Case],
    folder: Path,
    *,
    allow_tables: bool = False,
    abc_only: bool = False,
) -> str:
    try:
        method = prove_all(claims(kernel, code, cases, allow_tables), folder, abc_only)
    except Leak as leak:
        (folder / "leak.txt").write_text(f"{leak}\n")
        raise Refuted(str(leak), folder / "leak.txt") from None
    if abc_only and method != "ABC":
        raise NotProved("the terms are identical, so ABC gave no opinion")
    return f"{code.description}: {method}"
