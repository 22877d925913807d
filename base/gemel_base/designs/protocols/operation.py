"""A step, a permutation, a compression or a block function: load, start, wait and read."""

from collections.abc import Iterator, Mapping

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import HIGH, Cycle, Results, Routine, in_order, read
from gemel_base.designs.wiring import Bits, number


def words_of(design: Design, role: str) -> list[int]:
    """The numbers of a value's port-sized words, in the order in which they move."""
    numbers = list(range(design.size(role) // design.width(role)))
    return numbers[::-1] if design.description.last_word_first else numbers


def address_of(design: Design, role: str, word: int) -> dict[str, Bits]:
    name = f"{role}_address"
    return {name: number(word, design.width(name))} if name in design.roles else {}


def _load(design: Design, role: str, value: Bits, stalls: Iterator[bool]) -> Routine[None]:
    width = design.width(role)
    for word in words_of(design, role):
        while next(stalls):
            yield Cycle()
        bits = in_order(design, role, value[word * width :][:width])
        yield Cycle({role: bits, f"{role}_load": HIGH, **address_of(design, role, word)})


def _read(design: Design, held: Mapping[str, Bits]) -> Routine[Results]:
    """From the cycle in which the result is due."""
    roles, words = design.roles, {}
    due = Cycle(held, "done", {"result_ready": HIGH}, wait=True) if "done" in roles else Cycle(held)
    if "done" in roles and ("result_address" in roles or "result_next" in roles):
        yield due
    for word in words_of(design, "result"):
        if "result_address" in roles:
            for _ in range(design.description.read_latency + 1):
                sample = yield Cycle({**held, **address_of(design, "result", word)})
        else:
            sample = yield Cycle({**held, "result_next": HIGH}) if "result_next" in roles else due
        words[word] = read(design, sample, "result")
    results = {"result": [words[word] for word in sorted(words)]}
    if "mixed" in roles:
        results["mixed"] = [read(design, sample, "mixed")]
    return results


def operation(
    design: Design, operands: Mapping[str, Bits], stalls: Iterator[bool]
) -> Routine[Results]:
    roles, description = design.roles, design.description
    while "clock" in roles and next(stalls):
        yield Cycle()
    gate = design.gate("ready")
    loaded = [role for role in operands if f"{role}_load" in roles]
    if loaded and gate and "run" not in roles:
        yield Cycle(gate=gate, wait=True)
    for role in loaded:
        yield from _load(design, role, operands[role], stalls)

    held = {role: in_order(design, role, operands[role]) for role in operands if role not in loaded}
    held["run"] = HIGH
    started = "start" in roles or ("run" in roles and description.latency != 0)
    if started:
        yield Cycle(held, gate, {"start": HIGH}, wait=bool(gate))
    if not description.hold:
        held = {"run": HIGH}
    for _ in range(int(started), description.latency or 0):
        yield Cycle(held)
    results = yield from _read(design, held)
    if "run" in roles:
        yield Cycle()
    return results
