"""Proves a streaming hash for any number of calls, by induction over its context.

A *stage* is a phase and a position in the block. Its template says which cells of the context hold
the state and the pending bytes, and which are constant. From each stage's template, with symbols
for those, every call must give the right output and leave a context that fits the next stage's.
Where a cell does not fit, the template gives it up, and that stage's calls are made again.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_formal.calling import bounds
from gemel_formal.described.code.session import WELL_ALIGNED, Call, Context, Script, Session
from gemel_formal.described.code.template import Template
from gemel_formal.engine.logic.bits import Bits, join
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.spec.hashes import LshHash, Sponge
from gemel_formal.spec.strings import pieces, zeros


class Phase(IntEnum):
    ABSORBING = 0
    ENDED = 1  # with the padding perhaps not yet absorbed
    SQUEEZING = 2


class Stage(NamedTuple):
    is_first: bool  # its state is the initial one, and not any
    phase: Phase
    position: int


START = Stage(True, Phase.ABSORBING, 0)


class Suspicion(Exception):
    """Something went wrong from a template, which also holds contexts that no calls lead to."""

    def __init__(self, reason: str, scripts: list[Script]) -> None:
        super().__init__(reason)
        self.scripts = scripts


@dataclass(eq=False)
class _Meaning:
    """What a context stands for."""

    state: Bits
    pending: Bits
    sources: Bits  # those two, and for a sponge their XOR
    fitted: dict[Template, Bits] = field(default_factory=dict)  # cells that are known to fit

    def is_held_by(self, template: Template) -> bool:
        state, pending, held = len(self.state), len(self.pending), template.held
        mixed = {index - state - pending for index in held if index >= state + pending}
        return held | mixed | {state + index for index in mixed} >= set(range(state + pending))


@dataclass
class _Known:
    blocks: tuple[tuple[int, int], ...]
    template: Template
    scripts: list[Script]  # that led to it: the first, and each that widened it


class _Standard:
    """The specification's side, on one session's symbols."""

    def __init__(self, session: Session) -> None:
        self.session, interface = session, session.design.description.interface
        self.block, logic = interface.block_bytes, session.logic
        self.hash: LshHash | Sponge
        if interface.algorithm == "lsh":
            self.hash = LshHash(
                logic, session.spec.lsh, interface.word_bits, interface.sizes["result"]
            )
            self.initial = self.hash.initial_state()
        else:
            self.hash = Sponge(logic, session.spec.keccak, 1600, 8 * self.block, interface.suffix)
            self.initial = zeros(1600)
        self.meaning = cache(self._meaning)
        self.absorbed, self.squeezed = cache(self._absorbed), cache(self._squeezed)

    def _meaning(self, state: Bits, pending: Bits) -> _Meaning:
        mixed = (
            self.hash.add(state, pending)[: len(pending)] if isinstance(self.hash, Sponge) else ()
        )
        return _Meaning(state, pending, state + pending + mixed)

    def any_meaning(self, stage: Stage, is_ending: bool) -> _Meaning:
        pending = self.session.secret("data", stage.position * (stage.phase < Phase.SQUEEZING))
        if stage.is_first:
            return self.meaning(self.initial, pending)
        state = self.session.secret("state", len(self.initial) // 8)
        if is_ending and stage.phase < Phase.SQUEEZING and isinstance(self.hash, Sponge):
            # This is any state too, and gives the permutation the same symbols at every position.
            state = self.hash.add(state, self.hash.pad(pending)[: 8 * self.block])
        return self.meaning(state, pending)

    def _ends(self, total: int) -> Iterator[tuple[int, int]]:
        """Whole blocks and the rest. Code may leave a full block until more follows."""
        yield divmod(total, self.block)
        if total and not total % self.block:
            yield total // self.block - 1, self.block

    def _absorbed(self, start: _Meaning, total: int) -> list[tuple[Stage, _Meaning]]:
        message, found = self.session.secret("data", total), []
        for blocks, rest in self._ends(total):
            state, _ = self.hash.absorb(start.state, message[: 8 * blocks * self.block])
            meaning = self.meaning(state, message[8 * (total - rest) :])
            found.append((Stage(False, Phase.ABSORBING, rest), meaning))
        return found

    def _squeezed(self, start: _Meaning, total: int) -> list[tuple[Stage, _Meaning]]:
        found = []
        for blocks, rest in self._ends(total):
            state = start.state
            for _ in range(blocks):
                state = self.session.spec.keccak(state)
            found.append((Stage(False, Phase.SQUEEZING, rest), self.meaning(state, ())))
        return found


class Induction:
    def __init__(
        self, design: Design, session: Callable[[], Session], longest: int, sees_alignment: bool
    ) -> None:
        """`session` gives the one in which to go on."""
        self._design, self._session, self._longest = design, session, longest
        self._sees_alignment, self._steps = sees_alignment, design.description.software.steps
        self._block = design.description.interface.block_bytes
        self._known: dict[Stage, _Known] = {}
        self._pending: set[tuple[bool, Stage]] = set()  # whether to end the message, and from where
        self._standard = _Standard(session())
        self.cases = 0

    def prove(self) -> None:
        """The sessions' debts are yet to be paid."""
        session, standard = self._standard.session, self._standard
        session.play((Call("init"),))
        self._arrive(
            session.script, session.context(), [(START, standard.meaning(standard.initial, ()))]
        )
        while self._pending:
            # A stage is learnt from a state of symbols, so the empty message ends last.
            is_ending, stage = job = min(
                self._pending, key=lambda j: (j[0], j[0] == j[1].is_first, j)
            )
            self._pending.remove(job)
            if (session := self._session()) is not self._standard.session:
                self._standard = _Standard(session)
            scripts = self._known[stage].scripts[:]
            try:
                (self._end if is_ending else self._update)(stage)
            except NotProved as error:
                last = session.script[len(scripts[0]) :]
                raise Suspicion(str(error), [script + last for script in scripts]) from None

    def _resume(self, stage: Stage, meaning: _Meaning) -> Session:
        session, known = self._standard.session, self._known[stage]
        session.resume(
            known.scripts[0], Context(known.blocks, known.template.filled(meaning.sources))
        )
        return session

    def _sweeps(
        self, step: str, stage: Stage, meaning: _Meaning
    ) -> Iterator[tuple[int, Script, Context, Bits]]:
        """The longest first, as those leave a state of symbols."""
        every: Collection[int] = [
            *bounds.lengths(self._block),
            *[self._longest] * (stage.position < 2),
        ]
        edges = bounds.edges(self._block, stage.position)
        for align, lengths in (
            (1, every),
            (WELL_ALIGNED, every if self._sees_alignment else edges),
        ):
            session, call = self._resume(stage, meaning), Call(step, align=align)
            earlier, end = session.script, stage.position + max(lengths)
            data = session.secret("data", end)[8 * stage.position :] if step == "update" else ()
            for length, seen in sorted(session.sweep(call, lengths, data).items(), reverse=True):
                script = (*earlier, call.with_length(length))
                session.blame(script)
                self.cases += 1
                yield length, script, *seen

    def _update(self, stage: Stage) -> None:
        standard = self._standard
        meaning = standard.any_meaning(stage, is_ending=False)
        start = standard.meaning(meaning.state, ())
        for length, script, context, _ in self._sweeps("update", stage, meaning):
            same = [(stage, meaning)] * (not length)
            self._arrive(script, context, same + standard.absorbed(start, stage.position + length))

    def _end(self, stage: Stage) -> None:
        standard, interface = self._standard, self._design.description.interface
        meaning, spec = standard.any_meaning(stage, is_ending=True), standard.hash
        if interface.sizes:
            if isinstance(spec, LshHash):
                digest = spec.finish(meaning.state, meaning.pending)
            else:
                digest = spec.squeeze(
                    spec.end(meaning.state, meaning.pending), interface.sizes["result"]
                )
            for align in (1, WELL_ALIGNED)[: 1 + (self._sees_alignment or stage.position < 2)]:
                session, self.cases = self._resume(stage, meaning), self.cases + 1
                self._expect(session.call(Call("final", 0, len(digest) // 8, align), ()), digest)
            return
        assert isinstance(spec, Sponge)
        is_squeezing = stage.phase is Phase.SQUEEZING
        start = (
            meaning
            if is_squeezing
            else standard.meaning(spec.end(meaning.state, meaning.pending), ())
        )
        if stage.phase is Phase.ABSORBING and {"final", "squeeze"} <= self._steps.keys():
            session = self._resume(stage, meaning)
            session.call(Call("final"), ())
            *blocks, last = pieces(spec.pad(meaning.pending), spec.block_bits)
            padded = spec.add(spec.absorb(meaning.state, join(blocks))[0], last)
            choices = [
                *standard.squeezed(start, 0),
                (Stage(False, Phase.SQUEEZING, self._block), standard.meaning(padded, ())),
                (stage._replace(phase=Phase.ENDED), meaning),
            ]
            self._arrive(session.script, session.context(), choices)
            return
        step, offset = (
            "squeeze" if "squeeze" in self._steps else "final",
            stage.position * is_squeezing,
        )
        output = cache(lambda blocks: spec.squeeze(start.state, blocks * spec.block_bits))
        for length, script, context, got in self._sweeps(step, stage, meaning):
            end = offset + length
            self._expect(got, output(-(-end // self._block))[8 * offset : 8 * end])
            if step == "squeeze":
                same = [(stage._replace(phase=max(stage.phase, Phase.ENDED)), meaning)] * (
                    not length
                )
                self._arrive(script, context, standard.squeezed(start, end) + same)

    def _expect(self, got: Bits, expected: Bits) -> None:
        if not self._standard.session.owe(got, expected):
            raise NotProved("the output is not the standard's")

    def _arrive(
        self, script: Script, context: Context, choices: list[tuple[Stage, _Meaning]]
    ) -> None:
        """The context must fit one of the choices, all of which mean the same."""
        for stage, meaning in choices:
            known = self._known.get(stage)
            fitted = known and known.blocks == context.blocks and meaning.fitted.get(known.template)
            if known and fitted == known.template.said_of(context.cells):
                return
        session = self._standard.session
        for stage, meaning in sorted(choices, key=lambda choice: choice[0] not in self._known):
            if not (known := self._known.get(stage)):
                template = Template.learnt(session, context.cells, meaning.sources)
            elif known.blocks == context.blocks:
                template = known.template.widened(session, context.cells, meaning.sources)
            else:
                continue
            got = template.said_of(context.cells)
            is_held = stage.is_first or meaning.is_held_by(template)
            if is_held and session.owe(got, template.said_of(template.filled(meaning.sources))):
                meaning.fitted[template] = got
                if not known or template is not known.template:
                    scripts = [*(known.scripts if known else ()), script]
                    self._known[stage] = _Known(context.blocks, template, scripts)
                    self._pending |= {(True, stage), (stage.phase > Phase.ABSORBING, stage)}
                return
        others = [
            s for stage, _ in choices if stage in self._known for s in self._known[stage].scripts
        ]
        raise Suspicion("the context does not hold the standard's state", [script, *others])
