"""Runs a protocol on a netlist, with symbols for the data and for all that it does not set."""

import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import Cycle, Routine, Stuck, driven, idle_ports
from gemel_base.designs.protocols.shares import Masks, combined
from gemel_base.designs.wiring import collect
from gemel_formal.described.culprits import culprits
from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Bits, Logic, constant, is_constant
from gemel_formal.engine.logic.circuit import INPUT, node_of
from gemel_formal.engine.logic.equivalence import ONES, PATTERNS
from gemel_formal.engine.logic.unmasking import Unmasker
from gemel_formal.engine.logic.values import RandomRuns
from gemel_formal.engine.netlist.reader import UNDEFINED, Netlist, Ports
from gemel_formal.engine.verdicts import NotProved

T = TypeVar("T")

_CONTROL_SECONDS = 60
_MOST_NAMED = 4
_LONG_DOUBT = 12  # cycles in which a wait may or may not end
_DATA = "the data"


class RandomLogic(Logic):
    """With it, a session is a simulation."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rng = random.Random(seed)

    def inputs(self, count: int, tag: int = 0) -> Bits:
        return tuple(constant(self._rng.getrandbits(count), count))


@dataclass(frozen=True)
class Frame:
    """One clock cycle. Where a wait depends on data, it happens only for some."""

    happens: int
    inputs: Ports
    outputs: Ports


@dataclass
class Sample:
    session: "Session"
    outputs: dict[str, Bits] = field(default_factory=dict)  # by port
    gate: dict[str, Bits] = field(default_factory=dict)  # by role, as it was before `then`
    frames: list[int] = field(default_factory=list)  # those in which it may have been taken

    def bits(self, role: str) -> Bits:
        return self.gate.get(role) or self.session.value_of(role, self.outputs)

    def flags(self, role: str) -> Bits:
        bits = tuple(map(self.session.settled, self.bits(role)))
        if not is_constant(bits):
            raise NotProved(
                self.session.undefined_in([], bits)
                or f"{self.session.design.port(role)} in cycle {self.frames[0]} depends on "
                f"{self.session.sources_of(bits)}; a handshake must not"
            )
        return bits


class Session:
    def __init__(self, design: Design, netlist: Netlist, logic: Logic, folder: Path) -> None:
        self.design, self.netlist, self.logic, self.folder = design, netlist, logic, folder
        self.frames: list[Frame] = []
        self.latencies: set[int] = set()
        self.varying_wait = ""  # the first whose length is not the same for all data
        self.stored: set[int] = set()  # all that the registers have held
        self._undefined: list[Bits] = []  # in each frame
        self._noise: list[Ports] = []  # likewise, on the inputs
        self._started = 0
        self._runs = RandomRuns(logic, PATTERNS)
        shares = max((1 + len(others) for others in design.shares.values()), default=0)
        self._unmasker = Unmasker(logic, shares) if shares else None
        self._masks = Masks(design, logic.inputs, logic.bit_xor)
        self._flops = self._first = tuple(
            free if "reset" in design.roles or flop.initial is None else flop.initial
            for flop, free in zip(netlist.flops, logic.inputs(len(netlist.flops)))
        )

    def run(self, script: Routine[T]) -> T:
        try:
            cycle = next(script)
            while True:
                cycle = script.send(self._cycle(self._masks.on(cycle)))
        except StopIteration as end:
            result: T = end.value
            return result

    def value_of(self, role: str, outputs: Ports) -> Bits:
        bits = combined(self.design, role, outputs, self.logic.bit_xor)
        return self._unmasker.unmasked(bits) if self._unmasker else bits

    def settled(self, bit: int) -> int:
        """The bit as 0 or 1, if it is provably always that."""
        if bit < 2:
            return bit
        (value,) = self._runs.of((bit,))
        if value not in (0, ONES):
            return bit
        usual = value & 1
        exception = abc.satisfy(self.logic, bit ^ usual, self.folder, _CONTROL_SECONDS)
        return usual if exception is None else bit

    def undefined_in(self, values: list[int], bits: Bits) -> str:
        """Names a place whose undefined value changes the bits, from these values of the inputs."""
        names = {
            node_of(bit): place
            for frame in self._undefined
            for place, bit in zip(self.netlist.undefined_at, frame)
        }
        for place in culprits(self.logic, bits, names, values):
            return (
                f"{place}: the outputs depend on a value that is undefined here, such as an x, "
                "a wire with no driver, or an index out of range"
            )
        return ""

    def sources_of(self, bits: Bits) -> str:
        """The inputs and registers on which they depend, in words."""
        cone = [node for node in self.logic.cone(bits) if self.logic.nodes[node][0] == INPUT]
        names = dict.fromkeys(cone, _DATA)
        start = (
            "the reset leaves as it was" if "reset" in self.design.roles else "has no first value"
        )
        for flop, bit in zip(self.netlist.flops, self._first):
            names[node_of(bit)] = f"the register {flop.name} (which {start})"
        for frame in self._undefined:
            places = (f"an undefined value at {place}" for place in self.netlist.undefined_at)
            names |= zip(map(node_of, frame), places)
        for ports in self._noise:
            for port, noise in ports.items():
                names |= dict.fromkeys(map(node_of, noise), f"the input {port} (while it is free)")
        found = culprits(self.logic, bits, names) or [*dict.fromkeys(map(names.__getitem__, cone))]
        return " and ".join(found[:_MOST_NAMED] + ["others"] * (len(found) > _MOST_NAMED))

    def _select(self, condition: int, new: Ports, old: Ports) -> dict[str, Bits]:
        return {name: self.logic.select(condition, new[name], old[name]) for name in new}

    def _edge(self, cycle: Cycle, happens: int) -> tuple[int, dict[str, Bits]]:
        """Clock once. Gives the gate and the outputs."""
        design, logic = self.design, self.logic
        self._noise.append(
            idle := {n: tuple(v) for n, v in idle_ports(design, logic.inputs).items()}
        )
        ports = driven(design, idle, cycle.values)
        undefined = {
            n: logic.inputs(len(v)) for n, v in self.netlist.inputs.items() if n not in ports
        }
        self._undefined.append(undefined.get(UNDEFINED, ()))
        gate, then = 1, {role: bits for role, bits in cycle.then.items() if role in design.roles}
        if cycle.gate:
            outputs, after = self.netlist.cycle(logic, ports | undefined, self._flops)
            gate = self.settled(*collect(design.roles[cycle.gate], outputs))
        if not cycle.gate or (gate and then):
            ports = self._select(gate, driven(design, idle, cycle.values, then), ports)
            outputs, after = self.netlist.cycle(logic, ports | undefined, self._flops)
        self.frames.append(Frame(happens, ports, outputs))
        self._flops = after
        self.stored.update(after)
        if self._unmasker:
            self._unmasker.note(after)
        return gate, outputs

    def _cycle(self, cycle: Cycle) -> Sample:
        """A wait that depends on data ends in several cycles, whose outcomes are merged."""
        logic, sample, arrived, flops = self.logic, Sample(self), 0, self._flops
        for _ in range(self.design.description.cycle_limit):
            gate, outputs = self._edge(cycle, arrived ^ 1)
            if gate > 1 and not sample.frames and (doubt := self.undefined_in([], (gate,))):
                raise NotProved(doubt)
            if now := self.settled(logic.and_(gate if cycle.wait else 1, arrived ^ 1)):
                first = 1 if not sample.frames else now
                sample.outputs = self._select(first, outputs, sample.outputs or outputs)
                flops = logic.select(first, self._flops, flops)
                sample.frames.append(len(self.frames) - 1)
                arrived = self.settled(logic.or_(arrived, now))
            if arrived == 1:
                sample.gate = {cycle.gate: (1 if cycle.wait else gate,)} if cycle.gate else {}
                self._flops = flops
                self._time(cycle, sample)
                return sample
            if len(sample.frames) == _LONG_DOUBT and (why := self.sources_of((arrived,))) != _DATA:
                port = self.design.port(cycle.gate)
                raise NotProved(f"the wait for {port} depends on {why}; a handshake must not")
        how = "is still" if gate < 2 and not sample.frames else "can still be"
        why = f", which depends on {self.sources_of((arrived,))}," if arrived > 1 else ""
        raise Stuck(self.design, f"{self.design.port(cycle.gate)}{why} {how} inactive")

    def _time(self, cycle: Cycle, sample: Sample) -> None:
        if len(sample.frames) > 1 and not self.varying_wait:
            first, *_, last = sample.frames
            port = self.design.port(cycle.gate)
            cause = self.sources_of((self.frames[last].happens,))
            self.varying_wait = f"{port} comes in cycle {first} or {last}, as it depends on {cause}"
        if "start" in cycle.then:
            self._started = len(self.frames)
        elif cycle.gate == "done" and self._started:
            self.latencies |= {frame + 1 - self._started for frame in sample.frames}
            self._started = 0
