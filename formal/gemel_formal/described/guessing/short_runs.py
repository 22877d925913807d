"""Short runs of a module whose description is only supposed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product, repeat
from pathlib import Path
from random import Random

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import INTERFACES, Interface, Kind
from gemel_base.designs.orders import ORDERS, arranged, unit_of
from gemel_base.designs.protocols import exchange
from gemel_base.designs.protocols.cycles import Breach, Stuck, reset
from gemel_formal.described.algorithms import ALGORITHMS
from gemel_formal.described.session import Session
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.spec.primitives import Primitives

_SHORTEST_DIGEST = 28
_RESET_TRIES = 6


class _Quiet(Logic):
    """With no noise, a run that repeats an earlier one costs little."""

    def inputs(self, count: int, tag: int = 0) -> Bits:
        return (0,) * count


def _ones(bits: int) -> Bits:
    """They are the same in any order."""
    return (1,) * bits


def cleared_by(netlist: Netlist, port: str, level: int) -> int:
    """How many flip-flops have a known value after one cycle with the port at that level."""
    rng, logic = Random(0), Logic()

    def anything(bits: int) -> Bits:
        return constant(rng.getrandbits(bits), bits)

    def after() -> Bits:
        inputs = {name: anything(len(nets)) for name, nets in netlist.inputs.items()}
        return netlist.cycle(logic, inputs | {port: (level,)}, anything(len(netlist.flops)))[1]

    return sum(len(set(bits)) == 1 for bits in zip(*[after() for _ in range(4 * _RESET_TRIES)]))


class ShortRuns:
    def __init__(self, netlist: Netlist, folder: Path) -> None:
        self._netlist, self._folder, self._logic = netlist, folder, _Quiet()
        self._expected = cache(self._answer_of)

    def _answer_of(self, name: str, sizes: tuple[tuple[str, int], ...]) -> Bits:
        interface, spec = INTERFACES[name], Primitives(self._logic)
        code, operands = ALGORITHMS[interface.algorithm], {r: _ones(bits) for r, bits in sizes}
        if interface.kind is Kind.MESSAGE:
            return code.message(interface, spec, operands, interface.sizes.get("result", 512))
        if "state" in interface.sizes:
            (given,) = operands.values()
            operands = {"state": given + (0,) * (interface.sizes["state"] - len(given))}
        return code.operation(interface, spec, operands)

    def _words(self, design: Design, sizes: dict[str, int]) -> list[Bits]:
        """The answer, as it is on the port."""
        if design.kind is Kind.MESSAGE and not design.description.interface.mode:
            own = replace(design.description, interface=INTERFACES["shake128"])
            design = replace(design, description=replace(own, output_bytes=_SHORTEST_DIGEST))
        session = Session(design, self._netlist, self._logic, self._folder)
        try:
            session.run(reset(design))
            operands = {role: _ones(bits) for role, bits in sizes.items()}
            readings = session.run(exchange(design, operands, repeat(False)))["result"]
        except (Breach, Stuck, NotProved):
            return []
        return [each.sample.bits(each.role) for each in readings]

    def computed(self, design: Design, family: Sequence[Interface]) -> Iterator[Interface]:
        """Those that it computes for one input, with its answer in any order."""
        sizes = {role: design.size(role) for role in design.operands}
        if design.kind is Kind.MESSAGE:
            sizes["data"] = max(design.width("input_data"), 64)
        words = self._words(design, sizes)
        for interface in family if words else ():
            right, unit = self._expected(interface.name, tuple(sizes.items())), interface.word_bits
            orders = [order for order in ORDERS if len(words[0]) % unit_of(order, unit) == 0]
            for order, way in product(orders, (words, words[::-1])):
                got = join(arranged(word, order, unit) for word in way)
                if got[: len(right)] == right[: len(got)]:
                    yield interface
                    break
