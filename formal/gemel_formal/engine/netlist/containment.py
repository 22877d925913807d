"""Proves that a small change to a netlist never gets past the registers that it feeds.

Only those registers are kept twice, so the solver never has to compare two datapaths. If all other
registers and all outputs always get the same values on both sides, the netlists behave alike.
"""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from gemel_base.designs.wiring import Wire
from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Bits, Logic, join
from gemel_formal.engine.logic.circuit import node_of
from gemel_formal.engine.logic.equivalence import miter
from gemel_formal.engine.netlist.reader import Netlist, Ports
from gemel_formal.engine.netlist.sequential import after_reset, declared_state, prove_same
from gemel_formal.engine.verdicts import NotProved, Refuted

_WIDEST_CONTROL = 32


class _Side:
    """Its registers are in the order of their names, which pairs them with the other side's."""

    def __init__(self, netlist: Netlist, reset: Wire) -> None:
        self._netlist = netlist
        self._order = sorted(range(len(netlist.flops)), key=lambda i: netlist.flops[i].name)
        self.initial = self._sorted(after_reset(netlist, declared_state(netlist), reset))
        widths = Counter(flop.name for flop in netlist.flops)
        names = (netlist.flops[i].name for i in self._order)
        self.narrow = {i for i, name in enumerate(names) if widths[name] <= _WIDEST_CONTROL}

    def _sorted(self, state: Bits) -> Bits:
        return tuple(state[i] for i in self._order)

    def cycle(self, logic: Logic, inputs: Ports, state: Bits) -> tuple[Bits, Bits]:
        own = tuple(bit for _, bit in sorted(zip(self._order, state)))
        outputs, after = self._netlist.cycle(logic, inputs, own)
        return join(outputs[name] for name in sorted(outputs)), self._sorted(after)


def _shape(netlist: Netlist) -> tuple[int, dict[str, int]]:
    return len(netlist.flops), {name: len(nets) for name, nets in netlist.inputs.items()}


def stays_contained(
    sound: Netlist, changed: Netlist, reset: Wire, folder: Path, seconds: int
) -> bool:
    """False says only that this method cannot. A run starts as in `sequential.prove_same`."""
    if _shape(sound) != _shape(changed):
        return False
    logic, first, second = Logic(), _Side(sound, reset), _Side(changed, reset)
    # What is undefined is shared too. Each run of the changed side is then a run of the sound one.
    inputs = sound.free_inputs(logic)
    # Latches start at zero, so one that starts at 1 is kept inverted.
    shared, apart = logic.inputs(len(sound.flops)), logic.inputs(len(sound.flops))
    state = logic.bit_xor(shared, first.initial)
    outputs, after = first.cycle(logic, inputs, state)

    def changed_cycle(loose: Collection[int]) -> tuple[Bits, Bits]:
        own = (apart[i] ^ second.initial[i] if i in loose else q for i, q in enumerate(state))
        return second.cycle(logic, inputs, tuple(own))

    pairs = zip(first.initial, second.initial, after, changed_cycle(())[1])
    loose = {i for i, (a, b, c, d) in enumerate(pairs) if (a, c) != (b, d)}
    other_outputs, other_after = changed_cycle(loose)
    kept = [pair for i, pair in enumerate(zip(after, other_after)) if i not in loose]
    escapes = miter(logic, [*zip(outputs, other_outputs, strict=True), *kept])

    def never_escapes(followed: set[int]) -> bool:
        """A register that the solver does not follow may hold any value at any time."""
        latches = {shared[i]: after[i] ^ first.initial[i] for i in sorted(followed)}
        latches |= {apart[i]: other_after[i] ^ second.initial[i] for i in sorted(loose)}
        return not abc.reachable(logic, escapes, latches, folder, seconds)

    # The control is mostly enough. Otherwise the data that the change meets may hide it.
    control, cone = loose | first.narrow, set(logic.cone([escapes]))
    met = {i for i, bit in enumerate(shared) if node_of(bit) in cone} - control
    try:
        return never_escapes(control) or (bool(met) and never_escapes(control | met))
    except NotProved:
        return False


def is_invisible(sound: Netlist, changed: Netlist, reset: Wire, folder: Path, seconds: int) -> bool:
    """Whether a proof shows that no sequence of inputs brings the change to the ports."""
    if stays_contained(sound, changed, reset, folder, seconds):
        return True
    sides = (sound, declared_state(sound)), (changed, declared_state(changed))
    try:
        prove_same(sides, reset, folder, seconds)
    except (NotProved, Refuted):
        return False
    return True
