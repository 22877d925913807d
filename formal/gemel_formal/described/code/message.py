"""Proves a described whole hash or cipher.

Only real calls, from blank variables and with the real primitive, can refute it.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from random import Random

from gemel_base.designs.design import Design
from gemel_formal.calling import bounds
from gemel_formal.described.code import build, replay
from gemel_formal.described.code.cases import Cases
from gemel_formal.described.code.contexts import Induction, Suspicion
from gemel_formal.described.code.findings import CONSTANT_TIME, Findings, Line, refutation
from gemel_formal.described.code.primitive import StandIn, Summary, summarise
from gemel_formal.described.code.session import (
    WELL_ALIGNED,
    Call,
    Case,
    FalseDebt,
    Memory,
    Session,
    blurred,
)
from gemel_formal.described.search.graph import PROGRESS
from gemel_formal.engine.code.machine import Leak, RanOff, Violation
from gemel_formal.engine.logic.bits import Bits, constant, from_bytes, join, to_bytes
from gemel_formal.engine.logic.circuit import LANE
from gemel_formal.engine.logic.equivalence import METHODS
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.verdicts import NotProved, Proved, Refuted

HUGE = "is safe at huge lengths"
_LIMIT = "If it takes no such length, set max_length"
_TESTED_ALIGNMENTS = (8, 16, 32, 64)
_MAX_NODES = 3_000_000  # in a session

Secrets = Mapping[str, Bits]


class _BranchesOnIv(Exception):
    """That is no leak, but only a counter that is a number can be followed."""


def _spelt(case: Case) -> str:
    return ", ".join(map(str, case))


class _Prover:
    def __init__(self, design: Design, form: str) -> None:
        self._design, self._form, self._cases = design, form, Cases(design)
        self.findings, self._folder = Findings(), Path()
        self._summary: Summary | None = None
        self._current: Session | None = None
        self._fixed: Secrets = {}
        self._is_ready = False  # with the code built, and its primitive proved
        self._methods = [METHODS[0]]
        self._numbered: set[Memory] = set()  # by any session

    @cached_property
    def _code(self) -> build.Code:
        return build.build(self._design, self._form, self._folder)

    def _new(self, secrets: Secrets, stands_in: bool = False) -> Session:
        summary = self._summary if stands_in else None
        session = Session(self._design, self._code, secrets, is_opaque=bool(summary))
        session.report = lambda claim, reason: self._report(claim, reason, session.case)
        session.numbered = self._numbered
        if summary:
            StandIn(session, summary)
        return session

    def _session(self) -> Session:
        """One that is not too large."""
        if self._current:
            (self._folder / PROGRESS).write_text(f"{self._form}: at {_spelt(self._current.case)}")
        if self._current and len(self._current.logic.nodes) > _MAX_NODES:
            self._settle()
        self._current = self._current or self._new(self._fixed, stands_in=True)
        return self._current

    def _settle(self) -> None:
        session, self._current = self._current, None
        try:
            self._methods += [session.settle(self._folder)] if session else []
        except FalseDebt as debt:
            raise Suspicion("the result is wrong for rare data", [debt.case]) from None

    def _any_data(self, case: Case) -> Secrets:
        rng = Random(0)
        sizes = {"data": sum(self._cases.existing(call) for call in case), "key": 16, "iv": 8}
        return {**{name: from_bytes(rng.randbytes(n)) for name, n in sizes.items()}, **self._fixed}

    def _replay(self, case: Case, secrets: Secrets, stem: str) -> Path:
        is_huge = self._cases.is_huge(case[-1])
        expected = (
            b"" if is_huge else to_bytes(Session(self._design, self._code, secrets).expected(case))
        )
        data = {name: to_bytes(bits) for name, bits in secrets.items()}
        statements = replay.calls(self._design, case, data, expected, self._cases.part * is_huge)
        return replay.write(self._design, self._folder, stem, statements)

    def _report(self, claim: str, reason: str, case: Case) -> None:
        if claim not in self.findings.found:
            case = case or self._cases.tests()[0]
            write = partial(self._replay, case, self._any_data(case))
            self.findings.add(claim, self._folder, f"{_spelt(case)}: {reason}", write)

    def _refuted(
        self,
        case: Case,
        secrets: Secrets,
        reason: str,
        notes: Iterable[str] = (),
        stem: str = "replay",
    ) -> Refuted:
        write = partial(self._replay, case, secrets)
        return refutation(self._folder, stem, f"{_spelt(case)}: {reason}", write, notes)

    def _test(self, case: Case, secrets: Secrets) -> None:
        session = self._new(secrets)
        try:
            got, expected = map(to_bytes, (session.play(case), session.expected(case)))
        except Violation as fault:
            reason = str(fault).replace("depends on data", "depends on uninitialised memory")
            raise self._refuted(session.case, secrets, reason) from None
        if got != expected:
            at = next(i for i, (a, b) in enumerate(zip(got, expected)) if a != b)
            given = ["data", *session.operands]
            notes = [f"{name}: {to_bytes(secrets[name]).hex() or '(empty)'}" for name in given]
            reason = f"byte {at} of the result is {got[at]:02x}, not {expected[at]:02x}"
            raise self._refuted(case, secrets, reason, notes)

    def _play(self, session: Session, case: Case) -> bool:
        """Whether it seems right, which its debts are yet to show."""
        try:
            return session.owe(session.play(case), session.expected(case))
        except Leak as leak:
            self._leaked(session, leak)
            raise

    def _leaked(self, session: Session, leak: Leak) -> None:
        if session.is_public(leak.bits):
            raise _BranchesOnIv
        if max(leak.bits) < LANE:
            self._report(CONSTANT_TIME, str(leak), session.case)
            raise NotProved(str(leak))

    def _decide(self, case: Case) -> None:
        """Refute that one case, if it is wrong for any data."""
        self._test(case, self._any_data(case))
        session = self._new(self._fixed, stands_in=True)
        if not self._play(session, case):
            name = self._design.description.software.primitive
            raise NotProved(
                f"{_spelt(case)} passes a test, but not with a stand-in for {name}, "
                "so other code may compute the primitive too. Leave primitive out"
            )
        try:
            session.settle(self._folder)
        except FalseDebt as debt:
            secrets = session.secrets.items()
            numbers = {
                name: constant(concrete(debt.values, bits), len(bits)) for name, bits in secrets
            }
            self._test(case, {**self._any_data(case), **numbers})
            raise NotProved(
                f"{_spelt(case)} is wrong for a state to which no data was found"
            ) from None

    def _confirm(self, suspicion: Suspicion) -> None:
        cases = [whole for case in suspicion.cases for whole in self._cases.completed(case)]
        for case in cases:
            self._test(case, self._any_data(case))
        for case in cases[:3]:
            self._decide(case)

    def _require_right(self, session: Session, case: Case) -> None:
        with suppress(Violation):
            if self._play(session, case):
                return
        raise Suspicion(f"{_spelt(case)} fails after other calls", [case])

    def _each(self, cases: Iterable[Case]) -> int:
        for case in (cases := list(cases)):
            self._require_right(self._session(), case)
        self._settle()
        return len(cases)

    def _second_updates(self, session: Session, position: int) -> int:
        """From a real context. Those that leave the same one need only one ending."""
        lengths, ending = bounds.lengths(self._cases.block), self._cases.ending()
        session.play(start := (Call("init"), Call("update", position)))
        data = session.secret("data", position + max(lengths))[8 * position :]
        for length, (context, _) in session.sweep(Call("update"), lengths, data).items():
            if session.is_new((position + length, context.blocks, blurred(context.cells))):
                session.resume(case := (*start, Call("update", length)), context)
                got = join(session.call(call, ()) for call in ending)
                if not session.owe(got, session.expected(case + ending)):
                    raise Violation("the output is not the standard's")
        return len(lengths)

    def _two_updates(self) -> int:
        count = 0
        for position in range(self._cases.block):
            session = self._session()
            try:
                count += self._second_updates(session, position)
            except NotProved as error:
                raise Suspicion(str(error), [session.case]) from None
        return count

    def _compare_work(self) -> None:
        """Code that takes more instructions or fewer on aligned memory sees its addresses."""
        session = self._session()

        def work(case: Case) -> int:
            self._require_right(session, case)
            return session.executed

        for case, aligned in zip(self._cases.tests(), self._cases.tests(WELL_ALIGNED)):
            usual, buffers, both = work(case), work(case[:1] + aligned[1:]), work(aligned)
            if buffers != usual:
                self._numbered.add(Memory.BUFFERS)
            if both != buffers:
                self._numbered.add(Memory.VARIABLES)

    def _induct(self, align: int) -> int:
        longest = self._cases.longest if self._summary else 0
        induction = Induction(self._design, self._session, longest)
        induction.prove(align)
        self._settle()
        return induction.case_count

    def _test_alignments(self) -> None:
        """A stand-in hides what the primitive makes of the stack's, so these runs have none."""
        if self._numbered or self._code.form == build.LINKED:
            for case, _ in map(self._cases.tests, _TESTED_ALIGNMENTS):
                self._test(case, self._any_data(case))

    def _learn(self) -> None:
        if self._code.primitive:
            session = self._new({})
            try:
                self._summary = summarise(session, self._cases.tests()[0], self._folder)
            except Leak as leak:
                with suppress(_BranchesOnIv):
                    self._leaked(session, leak)
                    raise
                return  # the counter comes first, so the primitive really runs each time
            self._methods.append(self._summary.method)

    def _cover(self) -> tuple[int, str]:
        """How many cases were run, and what they show."""
        cases, is_quick = self._cases, bool(self._summary)
        if cases.is_cipher:
            try:
                return self._each(cases.of_cipher(every=True)), cases.reach_of_cipher()
            except _BranchesOnIv:
                count = 0
                for number, counter in enumerate(cases.counters()):
                    self._current, self._fixed = None, {"iv": counter}
                    count += self._each(cases.of_cipher(every=not number))
                return count, cases.reach_of_cipher(with_counters=True)
        if not cases.is_streaming:
            return self._each(cases.of_one_call(is_quick)), cases.reach_of_one_call(is_quick)
        if self._code.sees_addresses:
            self._compare_work()
        try:
            count = self._induct(1)
            if Memory.VARIABLES in self._numbered:
                count += self._induct(WELL_ALIGNED)
            return count, cases.reach_of_induction()
        except Suspicion as suspicion:
            self._current = None
            self._confirm(suspicion)
            why = f"The induction over more calls failed, because {suspicion}"
        count = self._two_updates() if is_quick else 0
        count += self._each(cases.of_stream())
        return count, f"{cases.reach_of_stream(is_quick)}. {why}"

    def prove(self, folder: Path) -> Proved:
        self._folder = folder
        self._test(case := self._cases.tests()[0], self._any_data(case))
        self._learn()
        self._is_ready = True
        try:
            count, reach = self._cover()
        except Suspicion as suspicion:
            self._confirm(suspicion)
            raise NotProved(f"a fault does not replay: {suspicion}") from None
        self._test_alignments()
        method = f"{self._code.method}, {count} cases: {max(self._methods, key=METHODS.index)}"
        self.findings.covered = Proved(method, reach.partition(". ")[0])
        return Proved(method, reach)

    def try_huge(self, folder: Path) -> Proved:
        if not self._is_ready:
            raise NotProved("the runs of the first line ended early")
        self._current, cases, part = None, self._cases.huge(), self._cases.part
        for case in cases:
            session, secrets = self._session(), self._any_data(case)
            *earlier, last = case
            try:
                session.play(tuple(earlier))
                taken = sum(call.taken for call in earlier)
                data = session.secret("data", taken + self._cases.existing(last))[8 * taken :]
                session.call(last, data, limit=part)
            except RanOff:
                continue
            except Leak as leak:
                raise NotProved(f"{_spelt(case)}: {leak}") from None
            except Violation as fault:
                raise self._refuted(session.case, secrets, str(fault), stem="huge") from None
            except NotProved as error:
                raise NotProved(f"{_spelt(case)}: {error}. {_LIMIT}") from None
            if max(last.taken, last.given) <= bounds.LARGEST_BUFFER:
                raise self._refuted(case, secrets, f"it returns too soon. {_LIMIT}", stem="huge")
        try:
            self._settle()
        except Suspicion as suspicion:
            raise NotProved(f"{_spelt(suspicion.cases[0])} may fail for rare data") from None
        method = f"{self._code.method}, {len(cases)} cases"
        return Proved(method, f"only as far as the first {part} bytes of each buffer")


def lines(design: Design, form: str) -> Mapping[str, Line]:
    """To be run in this order, and in one process."""
    prover, claim = _Prover(design, form), f"computes {design.description.interface.name}"
    return {claim: prover.prove, HUGE: prover.try_huge} | prover.findings.lines()


def stimulus_of(design: Design) -> Iterator[str]:
    software = design.description.software
    steps = ", ".join(f"`{text}`" for text in software.steps.values())
    yield f"It covers all data, in {steps}."
    if software.primitive:
        yield f"{software.primitive} is proved once, with its accesses, and then stood in for."
    yield "No buffer is null, and no two overlap."
    yield "A call's buffers all lie 1 byte past a multiple of 64, and its variables have their"
    yield "types' alignments. All lie at multiples of 64 too: for every length in an induction"
    yield "that sees the code tell the two apart, and otherwise for some."
    yield "Huge lengths lie around 2^29, 2^31, 2^32, 2^61 and 2^64."
    if software.max_length < (1 << 64) - 1:
        yield f"No length is above {software.max_length}."
