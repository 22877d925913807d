"""Runs described RTL under a few fixed patterns of stalls, which proves it within bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, cycle, repeat
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols import exchange
from gemel_base.designs.protocols.cycles import Breach, Reading, Stuck, reset, value_of
from gemel_base.designs.protocols.environment import in_sentences
from gemel_base.designs.protocols.message import lengths_of
from gemel_base.designs.vhdl import ghdl_version
from gemel_formal.described import replay
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.algorithms.trial import Trial
from gemel_formal.described.ambiguity import refuse_ambiguity
from gemel_formal.described.judge import Answers, judge
from gemel_formal.described.session import Session
from gemel_formal.described.trials import rounds_of_trials, trials
from gemel_formal.engine.logic.bits import Bits, Logic
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.spec.primitives import Primitives

# Short and long gaps. Its length is odd, so that both sides of a stream meet all of it.
_STALLS = tuple(mark == "x" for mark in ".x..xx.x...xxx..x")
_LONG_STALLS = (*[True] * 40, False, False, False)


class NoAnswer(NotProved):
    """The design may be slow, or it may never answer."""


def _long_stalls() -> Iterator[bool]:
    return chain(_LONG_STALLS * 8, cycle(_STALLS))


@dataclass
class Hardware:
    netlist: Netlist
    folder: Path
    latencies: set[int] = field(default_factory=set)
    varying_wait: str = ""

    def __call__(self, design: Design, logic: Logic, trials: Sequence[Trial]) -> list[Answers]:
        if design.mask_roles:
            # A run with masks is costly, so one has both kinds of timing.
            return [self._run(design, logic, trials, cycle(_STALLS), "")]
        if design.kind is not Kind.MESSAGE:
            runs = [self._run(design, logic, trials, repeat(False), "")]
            if self.netlist.flops and design.kind is Kind.OPERATION and design.description.gaps:
                runs.append(self._run(design, logic, trials, _long_stalls(), "with long pauses"))
            return runs
        return [
            self._run(design, logic, trials, repeat(False), "with no stalls"),
            self._run(design, logic, trials[::-1], cycle(_STALLS), "with stalls"),
            self._run(design, logic, trials, _long_stalls(), "with long stalls"),
        ]

    def _run(
        self,
        design: Design,
        logic: Logic,
        trials: Sequence[Trial],
        stalls: Iterator[bool],
        stimulus: str,
    ) -> Answers:
        own = design.description
        stalls = stalls if own.gaps and own.backpressure else repeat(False)
        session = Session(design, self.netlist, logic, self.folder)
        session.run(reset(design))
        results, compared = [], []
        for trial in trials:
            context = ", ".join(filter(None, [trial.label, stimulus])) or design.top
            try:
                readings = session.run(exchange(design, trial.operands, stalls))
            except Stuck as stuck:
                raise NoAnswer(f"{context}: {stuck}") from None
            except Breach as breach:
                trace = self.folder / "counterexample.txt"
                trace.write_text(
                    f"{context}, for any data, in cycle {len(session.frames) - 1}: {breach}\n"
                )
                raise Refuted(f"{context}: {breach}", trace) from None
            results.append({role: value_of(parts) for role, parts in readings.items()})
            compared += [(parts, trial.expected[role]) for role, parts in readings.items()]
        self.latencies |= session.latencies
        self.varying_wait = self.varying_wait or session.varying_wait
        replayed = partial(self._replay, session, compared)
        return Answers(
            trials, results, replayed, stimulus, session.undefined_in, tuple(session.stored)
        )

    def _replay(
        self,
        session: Session,
        compared: Sequence[tuple[Sequence[Reading], Bits]],
        values: list[int],
    ) -> Path:
        path = self.folder / "replay.sv"
        # A later one is of another order, tried for a hint.
        return path if path.exists() else replay.write(session, compared, values)

    def timing(self) -> str:
        if not self.latencies:
            return ""
        least, most = min(self.latencies), max(self.latencies)
        return f"; latency {least} to {most}" if least < most else f"; latency {least}"


def subject_of(design: Design, folder: Path) -> Hardware:
    try:
        netlist = Netlist(design.module, folder)
    finally:
        refuse_ambiguity(design.module)  # which names a cause better than a latch or a loop does
    if netlist.flops:
        if design.kind is Kind.STEP and not design.description.latency:
            register = netlist.flops[0].name
            raise NotProved(f"{design.top} holds the register {register}, so it needs a latency")
        if "clock" not in design.roles:
            raise NotProved(f"{design.top} holds registers, so it needs a port for clock")
        netlist.require_clock(*design.roles["clock"])
    return Hardware(netlist, folder)


def prove_hardware(design: Design, folder: Path) -> str:
    subject = subject_of(design, folder)
    return f"netlist: {judge(design, subject, folder)}{subject.timing()}"


def can_keep_waiting(design: Design) -> bool:
    """A stream's own handshake that depends on data fails the proof of its result."""
    return "done" in design.roles or "ready" in design.roles


def prove_fixed_latency(design: Design, folder: Path) -> str:
    subject = subject_of(design, folder)
    for lengths in rounds_of_trials(design):
        spec = Primitives(Logic())
        subject(design, spec.logic, trials(design, spec, spec.logic.inputs, lengths))
    if subject.varying_wait:
        (trace := folder / "timing.txt").write_text(f"{subject.varying_wait}\n")
        raise Refuted(subject.varying_wait, trace)
    return f"netlist{subject.timing()}"


def _patterns(design: Design) -> str:
    if not (design.description.gaps and design.description.backpressure):
        return "with no stalls"
    if design.mask_roles:
        return "under one pattern of stalls"
    count = "two patterns" if design.kind is Kind.MESSAGE else "one pattern"
    return f"back to back and under {count} of stalls"


def bounds_of(design: Design) -> str:
    """What the verdict must not be read without."""
    if design.kind is Kind.STEP:
        return f"for {algorithm_of(design).step_scope(design)}"
    if design.kind is Kind.MESSAGE:
        lengths = ", ".join(map(str, lengths_of(design)))
        return f"for messages of {lengths} bytes, {_patterns(design)}"
    if "clock" not in design.roles:
        return "for all operands"
    count = design.operations
    operations = f"{count} operations in a row" if count > 1 else "one operation"
    return f"for {operations} after a reset, {_patterns(design)}"


def _start(design: Design) -> str:
    if "reset" in design.roles:
        cycles = design.description.reset_cycles
        length = f"{cycles} cycles" if cycles > 1 else "1 cycle"
        return f"A reset of {length} may come at any time, with the strobes low."
    return "It starts from its registers' initial values, and from any value where there is none."


def stimulus_of(design: Design) -> Iterator[str]:
    """What exactly a proof of it covers, in sentences."""
    description, roles = design.description, design.roles
    operands = [role for role in design.operands if "constant" not in role]
    operands += ["the data"] if design.kind is Kind.MESSAGE else []
    yield f"It covers every value of {', '.join(operands)}."
    if design.kind is Kind.STEP:
        yield f"It covers {algorithm_of(design).step_scope(design)}."
    if design.absorbs:
        yield "Its state is zero at first, and each block is XORed into it before the permutation."
    if "clock" in roles:
        yield from in_sentences(design)
    if description.latency:
        yield f"The result is read {description.latency} cycles after the start."
    if "clock" in roles:
        yield _start(design)
    if design.shares:
        names = ", ".join(role.strip("[]") for role in design.shares)
        yield f"In shares, whose XOR is the value: {names}."
        yield "An input gets any masks, and keeps them for as long as it stays on its port."
        if "random" in roles:
            yield f"New in every cycle: {', '.join(wire.port for wire in roles['random'])}."
        yield "This is about its function, and says nothing of leakage."
    if design.module.sources.has_vhdl:
        yield f"GHDL {ghdl_version()} is trusted to turn its VHDL into Verilog."
        yield "As in synthesis, delays and range checks are ignored."
    if description.tie:
        yield f"Tied: {', '.join(f'{port} = {value}' for port, value in description.tie.items())}."
    used = {wire.port for wires in roles.values() for wire in wires} | {
        w.port for w, _ in design.ties
    }
    ports = design.module.ports.items()
    if free := [name for name, port in ports if port.direction == "input" and name not in used]:
        yield f"Free in every cycle: {', '.join(free)}."
