"""Proves a streaming hash for any number of calls, by induction over its context.

A *stage* is a phase and a position in the block. Its template says which cells of the context hold
the state and the pending bytes, and which are constant. From each stage's template, with symbols
for those, every call must give the right output and leave a context that fits the next stage's.
Where a cell does not fit, the template gives it up, and that stage's calls are made again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_formal.calling import bounds
from gemel_formal.described.algorithms import keccak
from gemel_formal.described.code.session import WELL_ALIGNED, Call, Case, Context, Memory, Session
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


class _Job(NamedTuple):
    is_ending: bool  # or else the calls are updates
    stage: Stage


def _turn(job: _Job) -> tuple[bool, bool, Stage]:
    """A stage is learnt from a state of symbols, so the empty message is first and ends last."""
    return job.is_ending, job.is_ending == job.stage.is_first, job.stage


class Suspicion(Exception):
    """Something went wrong from a template, which also holds contexts that no calls lead to."""

    def __init__(self, reason: str, cases: list[Case]) -> None:
        super().__init__(reason)
        self.cases = cases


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
    cases: list[Case]  # that led to it: the first, and each that widened it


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
            self.hash = keccak.sponge(interface, session.spec)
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

    @property
    def sponge(self) -> Sponge:
        assert isinstance(self.hash, Sponge)
        return self.hash

    def padded(self, meaning: _Meaning) -> _Meaning:
        """The state before the message's last permutation."""
        sponge = self.sponge
        *blocks, last = pieces(sponge.pad(meaning.pending), sponge.block_bits)
        return self.meaning(sponge.add(sponge.absorb(meaning.state, join(blocks))[0], last), ())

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
    def __init__(self, design: Design, session: Callable[[], Session], longest: int) -> None:
        """`session` gives the one in which to go on."""
        self._design, self._session, self._longest = design, session, longest
        self._steps = design.description.software.steps
        self._block = design.description.interface.block_bytes
        self._digest_bits = design.description.interface.sizes.get("result", 0)
        self._known: dict[Stage, _Known] = {}
        self._pending: set[_Job] = set()
        self._standard = _Standard(session())
        self.case_count = 0

    def prove(self, align: int) -> None:
        """With the variables so aligned. The sessions' debts are yet to be paid."""
        session, standard = self._standard.session, self._standard
        session.play((Call("init", align=align),))
        empty = standard.meaning(standard.initial, ())
        self._arrive(session.case, session.context(), [(START, empty)])
        while self._pending:
            self._pending.remove(job := min(self._pending, key=_turn))
            if (session := self._session()) is not self._standard.session:
                self._standard = _Standard(session)
            cases = self._known[job.stage].cases
            try:
                self._do(job)
            except NotProved as error:
                last = session.case[len(cases[0]) :]
                raise Suspicion(str(error), [case + last for case in cases]) from None

    def _do(self, job: _Job) -> None:
        stage, meaning = job.stage, self._standard.any_meaning(job.stage, job.is_ending)
        if not job.is_ending:
            self._update(stage, meaning)
        elif self._digest_bits:
            self._digest(stage, meaning)
        elif stage.phase is Phase.ABSORBING and {"final", "squeeze"} <= self._steps.keys():
            self._end(stage, meaning)
        else:
            self._squeeze(stage, meaning)

    def _resume(self, stage: Stage, meaning: _Meaning) -> Session:
        session, known = self._standard.session, self._known[stage]
        cells = known.template.filled(meaning.sources)
        session.resume(known.cases[0], Context(known.blocks, cells))
        return session

    def _alignments(self) -> Iterator[tuple[int, bool]]:
        """Each with whether it needs every case, which the runs of the one before may show."""
        yield 1, True
        yield WELL_ALIGNED, Memory.BUFFERS in self._standard.session.numbered

    def _sweeps(
        self, step: str, stage: Stage, meaning: _Meaning
    ) -> Iterator[tuple[int, Case, Context, Bits]]:
        """The longest first, as those leave a state of symbols."""
        every = [*bounds.lengths(self._block), *[self._longest] * (stage.position < 2)]
        for align, needs_every in self._alignments():
            lengths = every if needs_every else bounds.edges(self._block, stage.position)
            session, call = self._resume(stage, meaning), Call(step, align=align)
            earlier, end = session.case, stage.position + max(lengths)
            data = session.secret("data", end)[8 * stage.position :] if step == "update" else ()
            for length, seen in sorted(session.sweep(call, lengths, data).items(), reverse=True):
                session.blame(case := (*earlier, call.with_length(length)))
                self.case_count += 1
                yield length, case, *seen

    def _update(self, stage: Stage, meaning: _Meaning) -> None:
        start = self._standard.meaning(meaning.state, ())
        for length, case, context, _ in self._sweeps("update", stage, meaning):
            choices = self._standard.absorbed(start, stage.position + length)
            self._arrive(case, context, choices if length else [(stage, meaning), *choices])

    def _digest(self, stage: Stage, meaning: _Meaning) -> None:
        spec = self._standard.hash
        if isinstance(spec, LshHash):
            digest = spec.finish(meaning.state, meaning.pending)
        else:
            digest = spec.squeeze(spec.end(meaning.state, meaning.pending), self._digest_bits)
        for align, needs_every in self._alignments():
            if needs_every or stage.position < 2:
                session, self.case_count = self._resume(stage, meaning), self.case_count + 1
                self._expect(session.call(Call("final", 0, len(digest) // 8, align), ()), digest)

    def _end(self, stage: Stage, meaning: _Meaning) -> None:
        """The call may do the last permutation, or only pad, or do neither."""
        standard, session = self._standard, self._resume(stage, meaning)
        session.call(Call("final"), ())
        padded = standard.padded(meaning)
        choices = [
            *standard.squeezed(padded, self._block),
            (stage._replace(phase=Phase.ENDED), meaning),
        ]
        self._arrive(session.case, session.context(), choices)

    def _squeeze(self, stage: Stage, meaning: _Meaning) -> None:
        standard, block = self._standard, self._block
        start, offset = meaning, stage.position
        if stage.phase < Phase.SQUEEZING:  # as if the padded state had been squeezed dry
            start, offset = standard.padded(meaning), block
        step, spec = "squeeze" if "squeeze" in self._steps else "final", standard.sponge
        output = cache(lambda blocks: spec.squeeze(start.state, 8 * blocks * block))
        unchanged = stage._replace(phase=max(stage.phase, Phase.ENDED)), meaning
        for length, case, context, got in self._sweeps(step, stage, meaning):
            end = offset + length
            self._expect(got, output(-(-end // block))[8 * offset : 8 * end])
            if step == "squeeze":
                choices = standard.squeezed(start, end)
                self._arrive(case, context, choices if length else [*choices, unchanged])

    def _expect(self, got: Bits, expected: Bits) -> None:
        if not self._standard.session.owe(got, expected):
            raise NotProved("the output is not the standard's")

    def _arrive(self, case: Case, context: Context, choices: list[tuple[Stage, _Meaning]]) -> None:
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
                    cases = [*(known.cases if known else ()), case]
                    self._known[stage] = _Known(context.blocks, template, cases)
                    self._pending |= {_Job(True, stage), _Job(stage.phase > Phase.ABSORBING, stage)}
                return
        others = [
            s for stage, _ in choices if stage in self._known for s in self._known[stage].cases
        ]
        raise Suspicion("the context does not hold the standard's state", [case, *others])
