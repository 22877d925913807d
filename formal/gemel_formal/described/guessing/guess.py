"""Tries descriptions until one gives a right answer, and then makes that one fit."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice
from pathlib import Path
from typing import Any, NamedTuple

from gemel_base.designs.description import Description
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import INTERFACES, Interface, Kind
from gemel_base.designs.loading import describe
from gemel_base.designs.module import Module
from gemel_base.designs.protocols.environment import narrowings
from gemel_base.errors import UsageError
from gemel_formal.described.guessing import names
from gemel_formal.described.guessing.names import Wiring
from gemel_formal.described.guessing.short_runs import ShortRuns, cleared_by
from gemel_formal.described.hardware import Hardware
from gemel_formal.described.judge import passes_one_test, without_pauses
from gemel_formal.described.other_orders import other_readings
from gemel_formal.described.search.confirm import try_random_traffic
from gemel_formal.described.session import RandomLogic
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved, Refuted

SECONDS = 60  # of the CPU's, for finding a first right answer
LONGEST_WAIT = 300  # cycles

_TRAFFIC_CYCLES = 600
_SHAKE_BYTES = 32
_WIRINGS_WITH_OTHER_TIES = 3
# A core that cannot bear a stall or a gap has a fault more often than a contract.
CONTRACTS = ("operations", "endless", "idle_valid", "idle_last", "overlap", "pipelined")


class Guess(NamedTuple):
    interface: Interface | None
    ports: Wiring
    design: Design | None = None  # if it has given right answers


def _clock_and_reset(module: Module, netlist: Netlist | None) -> Wiring:
    resets = names.named(module, "reset", "input")
    if not netlist:
        clocks = names.named(module, "clock", "input")
        resets = ["!" * names.is_active_low(port) + port for port in resets]
        return {role: ports[0] for role, ports in (("clock", clocks), ("reset", resets)) if ports}
    if not (clock := netlist.clock):
        return {}
    levels = [(port, level) for port in resets if port != clock.port for level in (0, 1)]
    found = {"clock": "!" * clock.inverted + clock.port}
    if levels:
        port, level = max(levels, key=lambda each: cleared_by(netlist, *each))
        found["reset"] = "!" * (not level) + port
    return found


def _ties(module: Module, wiring: Wiring) -> Iterator[dict[str, int]]:
    """For the inputs that have no role: the usual values, and then those with one or two others."""
    taken = {port.lstrip("!") for port in wiring.values()}
    widths = {
        n: p.width for n, p in module.ports.items() if p.direction == "input" and n not in taken
    }
    yield (usual := {port: names.usual_tie(port, width) for port, width in widths.items()})
    others = [
        (port, value)
        for port, width in widths.items()
        for value in range(1 << width if width <= 4 else 0)
        if value != usual[port]
    ]
    yield from (usual | {port: value} for port, value in others)
    flags = [each for each in others if widths[each[0]] == 1]
    yield from (usual | dict(pair) for pair in combinations(flags, 2))


class _Guesser:
    def __init__(self, module: Module, netlist: Netlist, folder: Path) -> None:
        self._module, self._subject = module, Hardware(netlist, folder)
        self._runs = ShortRuns(netlist, folder)

    def _described(self, description: Description) -> Design | None:
        with suppress(UsageError):
            return describe(self._module.top, description, self._module)
        return None

    def _changed(self, design: Design, **keys: Any) -> Design | None:
        return self._described(replace(design.description, **keys))

    def _is_right(self, design: Design | None) -> bool:
        with suppress(UsageError):
            return bool(
                design and passes_one_test(without_pauses(design), self._subject, RandomLogic(0))
            )
        return False

    def _supposed(
        self, interface: Interface, wiring: Wiring, tie: dict[str, int]
    ) -> Iterator[Design]:
        own = Description(self._module.top, interface, self._module.top, wiring, tie=tie)
        own = replace(own, cycle_limit=LONGEST_WAIT, output_bytes=_output_bytes(interface))
        timings: list[dict[str, int]] = [{}]
        if interface.kind is Kind.STEP and "clock" in wiring:
            timings = [{"latency": cycles} for cycles in (1, 2, 3)]
        elif interface.kind is Kind.OPERATION and "done" not in wiring:
            timings = [{"latency": LONGEST_WAIT * ("clock" in wiring)}]
        if "result_address" in wiring:
            timings = [each | {"read_latency": cycles} for each in timings for cycles in (0, 1)]
        changes: Sequence[Any] = timings
        return filter(None, (self._described(replace(own, **each)) for each in changes))

    def _in_its_order(self, design: Design) -> Design | None:
        readings = chain([design], (other for _, other in other_readings(design)))
        return next(filter(self._is_right, readings), None)

    def answering(
        self, family: list[Interface], wiring: Wiring, tie: dict[str, int]
    ) -> Design | None:
        """The design with these ports, if it gives one right answer."""
        for design in self._supposed(family[0], wiring, tie):
            is_step = design.kind is Kind.STEP
            for interface in family if is_step else self._runs.computed(design, family):
                named = self._changed(
                    design, interface=interface, output_bytes=_output_bytes(interface)
                )
                if found := named and self._in_its_order(named):
                    return found
        return None

    def _with_role(self, design: Design, role: str, port: str, **keys: Any) -> Design | None:
        own = design.description
        tie = {name: value for name, value in own.tie.items() if name != port}
        return self._changed(design, ports={**own.ports, role: port}, tie=tie, **keys)

    def timed(self, design: Design) -> Design:
        """In place of a long wait: an output that says when, or else the shortest one."""
        if design.description.latency != LONGEST_WAIT:
            return design
        flags = names.any_of(self._module, "done", "output") if "start" in design.roles else []
        for port in (sign + port for port in flags for sign in ("", "!")):
            if (done := self._with_role(design, "done", port, latency=None)) and self._is_right(
                done
            ):
                return done
        too_few, enough = 0, LONGEST_WAIT
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            if (sooner := self._changed(design, latency=middle)) and self._is_right(sooner):
                design, enough = sooner, middle
            else:
                too_few = middle
        return design

    def _bears_traffic(self, design: Design) -> bool:
        with suppress(Refuted, NotProved):
            if "clock" in design.roles:
                try_random_traffic(
                    design, self._subject.netlist, self._subject.folder, _TRAFFIC_CYCLES
                )
            return True
        return False

    def _variants(self, design: Design) -> Iterator[Design | None]:
        """Those that one operation does not tell apart."""
        own = design.description
        yield design
        if design.kind is Kind.OPERATION:
            yield from (self._with_role(design, "run", p) for p, v in own.tie.items() if v == 1)
            ports = {role.replace("state", "block"): port for role, port in own.ports.items()}
            yield self._changed(design, ports=ports) if "state" in own.ports else None

    def among_neighbours(self, design: Design) -> Design:
        def narrower(designs: list[Design]) -> list[Design]:
            found = (pair for each in designs for pair in narrowings(each))
            return [each for line, each in found if line.split()[0] in CONTRACTS]

        variants = [each for each in self._variants(design) if each and self._is_right(each)]
        every = chain(variants, narrower(variants), narrower(narrower(variants[:1])))
        return next(filter(self._bears_traffic, every), design)

    def with_fewest_ties(self, design: Design) -> Design:
        """No trial could show that an input never matters, so only the structure frees one."""
        outputs = {wire.port for wires in design.roles.values() for wire in wires}
        read = self._subject.netlist.evaluator(Logic(), outputs).ports_read
        tie = {port: value for port, value in design.description.tie.items() if port in read}
        return self._changed(design, tie=tie) or design


def _output_bytes(interface: Interface) -> int:
    return _SHAKE_BYTES * (interface.kind is Kind.MESSAGE and not interface.sizes)


def guess(module: Module, only: Interface | None, netlist: Netlist | None, folder: Path) -> Guess:
    """With no netlist, names and widths are all that there is to go by."""
    fixed = _clock_and_reset(module, netlist)
    options = [
        (family, wiring, rank)
        for family in names.families("clock" in fixed, only)
        for rank, wiring in enumerate(names.wirings(module, family[0], fixed))
    ]
    if netlist:
        guesser, deadline = _Guesser(module, netlist, folder), time.process_time() + SECONDS
        likely = [each for each in options if each[2] < _WIRINGS_WITH_OTHER_TIES]
        tries = chain(
            ((f, w, next(_ties(module, w))) for f, w, _ in likely),
            ((f, w, tie) for f, w, _ in likely for tie in islice(_ties(module, w), 1, None)),
            (
                (f, w, next(_ties(module, w)))
                for f, w, r in options
                if r >= _WIRINGS_WITH_OTHER_TIES
            ),
        )
        for each in tries:
            if design := guesser.answering(*each):
                design = guesser.with_fewest_ties(guesser.among_neighbours(guesser.timed(design)))
                own = design.description
                return Guess(own.interface, {role: str(p) for role, p in own.ports.items()}, design)
            if time.process_time() > deadline:
                break
    for family, wiring, _ in options[:1]:
        is_hash = family[0].kind is Kind.MESSAGE and not family[0].mode
        return Guess(only or (INTERFACES["sha3-256"] if is_hash else family[0]), wiring)
    return Guess(only, fixed)
