"""No probe on one net learns anything of the secret, through glitches or over any number of cycles.

A probe's view is every flip-flop and input that can glitch into its net. The view is explained if a
set of them holds it, in which each flip-flop either follows from the set alone, or is blinded by a
random line that is outside the set and that no other member takes on the same edge. The set's whole
history then follows from its inputs and from uniform bits. So the probe learns nothing, unless the
set holds both shares of the secret.
"""

from collections.abc import Iterator
from pathlib import Path

from gemel_formal.engine.logic.bits import constant
from gemel_formal.engine.netlist.probing.blinding import Blinding, View
from gemel_formal.engine.netlist.probing.gates import Gates
from gemel_formal.engine.verdicts import NotProved

_XOR = constant(0b0110, 4)
_WORTH_KEEPING = 100  # a set of this size is a whole domain, which explains most other views


def _not_public(gates: Gates) -> set[int]:
    """The nets that a share or a random bit can reach, in any number of cycles."""
    readers: dict[int, list[int]] = {}
    for net, gate in gates.gates.items():
        for earlier in gate.inputs:
            readers.setdefault(earlier, []).append(net)
    for q, d in gates.flops.items():
        readers.setdefault(d, []).append(q)
    queue = [*gates.shares[0], *gates.shares[1], *gates.inputs["random"]]
    reached = set(queue)
    for net in queue:
        new = set(readers.get(net, ())) - reached
        reached |= new
        queue += new
    return reached


def _views(gates: Gates) -> dict[int, View]:
    nothing, not_public = View(), _not_public(gates)
    sources = (0, 1, *gates.flops, *(net for nets in gates.inputs.values() for net in nets))
    views = {net: View([net]) if net in not_public else nothing for net in sources}
    for net, gate in gates.gates.items():
        parts = [views[earlier] for earlier in gate.inputs if views[earlier]]
        views[net] = parts[0] if len(parts) == 1 else nothing.union(*parts)
    return views


class Probes:
    def __init__(self, gates: Gates) -> None:
        self.gates, self.views = gates, _views(gates)
        if self.views[gates.outputs["random_ready"][0]]:
            raise NotProved(f"{gates.design.port('random_ready')} is not public")
        self.blinding = Blinding(gates, self.views)
        self._shares = [View(nets) for nets in gates.shares]
        self._domains: list[set[int]] = []

    def _closure(self, view: View) -> set[int]:
        """The least set that explains the view."""
        flops, line_of = self.gates.flops, self.blinding.line_of
        found, queue = set(view), list(view)
        blinded: dict[int, list[int]] = {}  # by line
        for net in queue:
            if net not in flops:
                exposed = blinded.pop(net, [])
            elif net in line_of and line_of[net] not in found:
                others = blinded.setdefault(line_of[net], [])
                exposed = [] if all(self.blinding.take_turns(net, q) for q in others) else [net]
                others.append(net)
            else:
                exposed = [net]
            for q in exposed:
                new = self.views[flops[q]] - found
                found |= new
                queue += new
        return found

    def is_safe(self, view: View) -> bool:
        if any(view <= domain for domain in self._domains):
            return True
        found = self._closure(view)
        safe = any(share.isdisjoint(found) for share in self._shares)
        if safe and len(found) >= _WORTH_KEEPING:
            self._domains = [found, *(old for old in self._domains[:7] if not old <= found)]
        return safe

    def _output_view(self, role: str, net: int) -> View:
        """The answer is no secret, so of two flip-flops that XOR to it, one gives the other."""
        gate = self.gates.gates.get(net)
        if role != "output_data" or not gate or len(self.views[net]) != 2:
            return self.views[net]
        pins = [pin for pin in gate.inputs if pin > 1]
        if sorted(pins) != sorted(self.views[net] & self.gates.flops.keys()):
            return self.views[net]
        # A LUT's other pins are tied.
        rows = [
            sum(
                (pin if pin < 2 else row >> pins.index(pin) & 1) << i
                for i, pin in enumerate(gate.inputs)
            )
            for row in range(4)
        ]
        is_xor = tuple(gate.truth[row] for row in rows) == _XOR
        return View(pins[:1]) if is_xor else self.views[net]

    def widest(self) -> Iterator[tuple[int, View]]:
        """Every other net glitches into one of these, and so has a part of its view."""
        for q, d in self.gates.flops.items():
            yield q, self.views[q] | self.views[d]
        for role, nets in self.gates.outputs.items():
            yield from ((net, self._output_view(role, net)) for net in nets)

    def first_doubt(self) -> str | None:
        name = self.gates.name
        for q in self.blinding.unblinded:
            return f"{name(q)} reads the random port, and is not blinded by one fresh bit of it"
        for net, view in self.widest():
            if not self.is_safe(view):
                return f"a probe at {name(net)} may see both shares"
        return None

    def prove(self, folder: Path) -> str:
        if doubt := self.first_doubt():
            raise NotProved(doubt)
        self.blinding.prove(folder)
        probes = sum(bool(self.views[net]) for net in (*self.gates.gates, *self.gates.flops))
        return f"{probes} nets, {len(self.blinding.line_of)} blinded bits: ABC"
