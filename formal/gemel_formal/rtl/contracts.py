"""What the primitives' contracts have in common."""

from collections.abc import Iterator
from itertools import product

from gemel_formal.engine.bits import Bits, constant
from gemel_formal.engine.netlist import Ports
from gemel_formal.rtl.explore import POWER_ON, Contract, Edge, Ghost

CLEAR: Ports = {"clear": (1,)}


def choices(*names: str) -> Iterator[dict[str, Bits]]:
    for values in product((1, 0), repeat=len(names)):
        yield {"clear": (0,)} | {name: (value,) for name, value in zip(names, values)}


class HashContract(Contract):
    """The ghost is whether a request is under way, and the state (and block) that it began with."""

    controls: tuple[str, ...]
    blocks_held: int

    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        if ghost != POWER_ON:
            yield from choices(*self.controls)
        yield CLEAR  # with the other controls free

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        if inputs["clear"][0]:
            width = len(outputs["result"])
            zeros = constant(0, width), constant(0, self.blocks_held * len(inputs["block"]))
            return Edge(Ghost(False, zeros), generalise=True)
        busy = bool(ghost.phase)
        self.expect(outputs, "idle", (not busy,))
        if not busy:
            self.expect(outputs, "ready", (1,))
            self.expect(outputs, "result", ghost.data[0])
        if not self.flag(outputs, "ready"):
            return Edge(ghost, waiting=True)
        self.results_seen += busy
        return Edge(self.request(busy, *ghost.data, inputs=inputs), generalise=True)

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        raise NotImplementedError
