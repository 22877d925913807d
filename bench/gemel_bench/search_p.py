"""Rank LSH's word permutations P by what their shuffles cost on an instruction set.

An order lists the word in each of the 16 slots: P, then P + 8. A table gives, for each slot, the
slot that it is filled from. Costs are a model, in instructions a step, with a surcharge for slow
ones; `make bench` has the last word.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from gemel_base.reports import format_table

Words = tuple[int, ...]

TAU = (3, 2, 0, 1, 7, 4, 5, 6, 11, 10, 8, 9, 15, 12, 13, 14)
SIGMA = (6, 4, 5, 7, 12, 15, 14, 13, 2, 0, 1, 3, 8, 11, 10, 9)
GAMMA = {32: (0, 8, 16, 24, 24, 16, 8, 0), 64: (0, 16, 32, 48, 8, 24, 40, 56)}
IDENTITY = tuple(range(16))

# One message waits for each shuffle of the state; those of the message can run ahead.
STATE_WEIGHT = 2

PAPERS = {
    ("avx2", 32): ("Kim", (0, 1, 3, 2, 7, 5, 6, 4)),
    ("avx2", 64): ("Kim", (0, 1, 2, 3, 6, 4, 5, 7)),
    ("ssse3", 32): ("Kim", (0, 1, 2, 3, 6, 4, 5, 7)),
    ("neon", 32): ("Sim", (3, 0, 2, 1, 7, 4, 5, 6)),
    ("neon", 64): ("Sim", (0, 2, 1, 3, 6, 7, 4, 5)),
}


def in_place(slots: Words) -> bool:
    return slots[0] % len(slots) == 0 and all(s == slots[0] + i for i, s in enumerate(slots))


def sources(slots: Words, size: int) -> int:
    return len({slot // size for slot in slots})


def ssse3_cost(slots: Words) -> int:
    """PSHUFD within a register; SHUFPS or SHUFPD for a half from each of two; else merging."""
    size = len(slots)
    halves = slots[: size // 2], slots[size // 2 :]
    return 1 if all(sources(half, size) == 1 for half in halves) else 2 * sources(slots, size) - 1


def neon_cost(slots: Words) -> int:
    """EXT, REV64, ZIP and the like; else TBL, which needs its indices in a register."""
    first, size = slots[0], len(slots)
    rotation = all(s == first - first % size + (first + i) % size for i, s in enumerate(slots))
    reversal = all(s == first - 1 + (i ^ 1) for i, s in enumerate(slots)) and first % size == 1
    return 1 if size == 2 or rotation or reversal else 1 + sources(slots, size)


def avx2_cost(slots: Words) -> int:
    """Shuffles within 128-bit rows are cheap, moving whole rows less so, and the rest slow."""
    row = len(slots) // 2
    low, high = slots[:row], slots[row:]
    if sources(low, row) > 1 or sources(high, row) > 1:
        return 4 * sources(slots, 2 * row) - 1
    return 2 * (low[0] // row % 2 != 0 or high[0] // row != low[0] // row + 1) + (
        not (in_place(low) and in_place(high))
    )


@dataclass(frozen=True)
class Machine:
    register_words: int
    row_words: int
    shuffle_cost: Callable[[Words], int]


def machine(isa: str, word_bits: int) -> Machine:
    register_bits, cost = {
        "ssse3": (128, ssse3_cost),
        "neon": (128, neon_cost),
        "avx2": (256, avx2_cost),
    }[isa]
    return Machine(register_bits // word_bits, 128 // word_bits, cost)


def derive(table: Words, before: Words, after: Words) -> Words:
    """P^-1 . table . P, from one order of the eight X words to another."""
    slot_of = {word + half: slot + half for slot, word in enumerate(before) for half in (0, 8)}
    return tuple(slot_of[table[word + half]] for half in (0, 8) for word in after)


@cache
def register_cost(cpu: Machine, slots: Words, with_gamma: bool) -> int:
    if with_gamma:
        # Gamma's byte shuffle is paid anyway, and sorts the Y words within each row for free.
        rows = [slots[i : i + cpu.row_words] for i in range(0, len(slots), cpu.row_words)]
        slots = sum((tuple(sorted(row)) if min(row) >= 8 else row for row in rows), ())
    return 0 if in_place(slots) else cpu.shuffle_cost(slots)


@cache
def table_cost(cpu: Machine, table: Words, before: Words, after: Words) -> int:
    slots, size = derive(table, before, after), cpu.register_words
    return sum(register_cost(cpu, slots[i : i + size], table == SIGMA) for i in range(0, 16, size))


def cost(cpu: Machine, orders: Sequence[Words]) -> float:
    """The mean cost of a step. The message stays in the first order, and is reordered for use."""
    steps = list(zip(orders, [*orders[1:], orders[0]]))
    state = sum(table_cost(cpu, SIGMA, before, after) for before, after in steps)
    reorder = sum(table_cost(cpu, IDENTITY, orders[0], order) for order in orders[1:])
    expand = table_cost(cpu, TAU, orders[0], orders[0])
    return (STATE_WEIGHT * state + reorder) / len(orders) + expand


def rank_fixed(cpu: Machine) -> list[tuple[Words, ...]]:
    return sorted(((p,) for p in permutations(range(8))), key=lambda orders: cost(cpu, orders))


def best_changing(cpu: Machine, period: int) -> tuple[Words, ...]:
    """Among orders that treat both groups of four alike, since sigma brings the two together."""
    alike = [(*p, *(word + 4 for word in p)) for p in permutations(range(4))]
    cycles = (cycle for cycle in product(alike, repeat=period) if len(set(cycle)) == period)
    return min(cycles, key=lambda orders: cost(cpu, orders))


def describe(label: str, orders: Sequence[Words], cpu: Machine, word_bits: int) -> list[list[str]]:
    rows = []
    for phase, order in enumerate(orders):
        sigma = derive(SIGMA, order, orders[(phase + 1) % len(orders)])
        tau = derive(TAU, order, order) if phase == 0 else ()
        gamma = [GAMMA[word_bits][word] for word in order]
        head = [label, f"{cost(cpu, orders):.1f}"] if phase == 0 else ["", ""]
        rows.append(head + [" ".join(map(str, table)) for table in (order, sigma, tau, gamma)])
    return rows


def report(isa: str, word_bits: int) -> None:
    cpu = machine(isa, word_bits)

    ranked = rank_fixed(cpu)
    entries: list[tuple[str, tuple[Words, ...]]] = [("identity", (IDENTITY[:8],))]
    if paper := PAPERS.get((isa, word_bits)):
        entries.append((f"{paper[0]}'s", (paper[1],)))
    entries += [(f"fixed #{place + 1}", orders) for place, orders in enumerate(ranked[:3])]
    entries += [(f"period {period}", best_changing(cpu, period)) for period in (2, 3)]
    rows = [row for label, orders in entries for row in describe(label, orders, cpu, word_bits)]
    print(format_table(["", "cost", "P", "sigma'", "tau'", "gamma'"], rows))
    ties = sum(cost(cpu, orders) == cost(cpu, ranked[0]) for orders in ranked)
    print(f"\n{ties} of the {len(ranked)} fixed permutations share the lowest cost.")
