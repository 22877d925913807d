"""Proves a hash's or a cipher's primitive once, and then stands in for it.

A real call shows where the function finds its argument. It then runs on a machine of its own, with
any argument in those places. Each pointer is a symbol there, and leads to a region of its own, so
that every access is known by its pointer and its offset. The stand-in makes just those accesses.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby
from pathlib import Path

from gemel_formal.described.code.session import Case, FalseDebt, Session
from gemel_formal.described.code.template import Template
from gemel_formal.engine.code.machine import UNSET, Leak, Machine, Violation
from gemel_formal.engine.code.processor import Processor
from gemel_formal.engine.logic.bits import Bits, constant, is_constant, join, to_int
from gemel_formal.engine.logic.circuit import LANE
from gemel_formal.engine.logic.linear_words import PublicLogic, Sum
from gemel_formal.engine.logic.values import in_hex
from gemel_formal.engine.verdicts import NotProved, Refuted

# An argument's number, and then the offset of each pointer that is followed from there.
Route = tuple[int, ...]


Span = tuple[Route, int, int]  # a pointer, an offset from it, and a count of bytes


@dataclass(frozen=True)
class Summary:
    """All that the function does."""

    method: str
    argument_bits: int
    literals: Mapping[int, Bits]  # arguments that must be just these
    aligned: Sequence[tuple[Route, int, int]]  # each with an offset, and the alignment needed there
    pointers: Sequence[Route]
    reads: Sequence[Span]
    before: Template  # of those, in terms of the argument and the keys
    writes: Sequence[Span]
    after: Template  # of those, in terms of the result
    returned: Template
    registers: frozenset[str]  # that it changes
    stack_skew: int


class _Logic(PublicLogic):
    def less(self, a: Bits, b: Bits, signed: bool = False) -> int:
        """Two pointers into one object compare as their offsets do."""
        sums = self._decode_both(a, b)
        if sums and len(a) == 64 and not signed and sums[0].terms == sums[1].terms:
            return int(sums[0].constant < sums[1].constant)
        return super().less(a, b, signed)


@dataclass
class _Mirror:
    """A copy of the region that a pointer leads to."""

    address: int  # of the pointer
    first: Bits
    start: int  # the pointer's offset in the region
    read: set[int] = field(default_factory=set)  # offsets, before anything wrote there
    written: set[int] = field(default_factory=set)


def _spans(route: Route, offsets: set[int]) -> Iterator[Span]:
    for _, run in groupby(enumerate(sorted(offsets)), lambda pair: pair[1] - pair[0]):
        first, *rest = (offset for _, offset in run)
        yield route, first, 1 + len(rest)


def _skew(machine: Machine) -> int:
    if not isinstance(machine, Processor):
        return 0
    return -(machine.stack_pointer() + machine.architecture.link_bytes) % 16


class _Isolated:
    """One run of the function alone."""

    def __init__(self, caller: Session, argument: Bits) -> None:
        self._caller, self._logic = caller, _Logic()
        self._own = Session(caller.design, caller.code, {}, logic=self._logic)
        self._own.report = caller.report
        self._argument = self._logic.inputs(len(argument))
        self._sources = argument + caller.spec.keys, self._argument + self._own.spec.keys
        self._routes: dict[object, tuple[Route, int]] = {}  # each with its value for the caller
        self._mirrors: dict[Route, _Mirror] = {}
        self._aligned: set[tuple[Route, int, int]] = set()
        machine = self._machine = self._own.machine
        machine.locate, machine.public, machine.watch = self._locate, self._is_set, self._watch

    def _pointer(self, route: Route, value: int) -> Bits:
        named = Sum.named(str(route))
        self._routes[named.terms] = route, value
        return self._logic.encode(named, 64)

    def _mirror(self, route: Route, value: int) -> _Mirror:
        if route not in self._mirrors:
            theirs, ours = self._sources
            region = self._caller.machine.region_at(value)
            cells = list(Template.learnt(self._caller, region.cells, theirs).filled(ours))
            start = value - region.base
            for offset, target in self._caller.machine.pointers_in(value):
                low = 8 * (start + offset)
                cells[low : low + 64] = self._pointer((*route, offset), target)
            copy = self._machine.buffer(region.width // 8, 4096)
            copy.cells = cells
            self._mirrors[route] = _Mirror(copy.base + start, tuple(copy.up_to(copy.width)), start)
        return self._mirrors[route]

    def _locate(self, address: Bits, align: int) -> int | None:
        value = self._logic.decode(address)
        if value is None or value.terms not in self._routes:
            return None
        return self._mirror(*self._routes[value.terms]).address + value.constant

    def _is_set(self, bits: Bits) -> int | None:
        """A pointer that is in use is not null."""
        value, width = self._logic.tests.get(bits[0] & ~1, (Sum(), 0))
        if (
            len(bits) > 1
            or width != 64
            or abs(value.constant) >> 16
            or value.terms not in self._routes
        ):
            return None
        self._mirror(*self._routes[value.terms])
        return ~bits[0] & 1

    def _watch(self, address: int, width: int, writes: bool) -> None:
        if not self._machine.has_region(address) or self._machine.region_at(address).shared_as:
            if writes:
                raise self._machine.refuse("a write to a global")
            return
        base = self._machine.region_at(address).base
        for mirror in self._mirrors.values():
            if mirror.address - mirror.start == base:
                offsets = set(
                    range(address - mirror.address, address - mirror.address + width // 8)
                )
                (mirror.written if writes else mirror.read).update(offsets - mirror.written)

    def _note_alignment(self, address: int, align: int) -> bool:
        base = self._machine.region_at(address).base if self._machine.has_region(address) else 0
        for route, mirror in self._mirrors.items():
            if mirror.address - mirror.start == base:
                self._aligned.add((route, (address - mirror.address) % align, align))
                return True
        return False

    def _cells(self, span: Span, is_first: bool) -> Bits:
        route, offset, size = span
        mirror = self._mirrors[route]
        low = 8 * (mirror.start + offset)
        cells = mirror.first if is_first else self._machine.region_at(mirror.address).cells
        return tuple(cells[low : low + 8 * size])

    def summary(self, arguments: Sequence[Bits], literal: int, folder: Path) -> Summary:
        """So many of the first arguments are kept, unless they are pointers. The rest are free."""
        own, machine, given, literals = self._own, self._machine, [], dict[int, Bits]()
        for number, bits in enumerate(arguments):
            if (
                is_constant(bits)
                and len(bits) == 64
                and self._caller.machine.has_region(to_int(bits))
            ):
                given.append(self._pointer((number,), to_int(bits)))
            elif number < literal and is_constant(bits):
                given.append(literals.setdefault(number, bits))
            else:
                given.append(self._logic.unknown(len(bits)))
        machine.defers_alignment = self._note_alignment
        if isinstance(machine, Processor):
            machine.stack_skew = _skew(self._caller.machine)
        returned = machine.call(own.code.primitive, *given)
        if machine.heap:
            raise NotProved("it leaves memory allocated")

        reads = [span for route, m in self._mirrors.items() for span in _spans(route, m.read)]
        writes = [span for route, m in self._mirrors.items() for span in _spans(route, m.written)]
        before = Template.learnt(own, join(self._cells(s, True) for s in reads), self._sources[1])
        result, last = own.spec.apply(self._argument), join(self._cells(s, False) for s in writes)
        after = Template.learnt(own, last, result)
        if len(after.held) < len(result):
            raise NotProved("it does not leave the primitive's whole result in memory")
        if not own.owe(after.said_of(last), after.said_of(after.filled(result))):
            raise NotProved("its result does not fit its own template")
        try:
            method = own.settle(folder)
        except FalseDebt as debt:
            name = own.design.description.software.primitive
            (trace := folder / "primitive.txt").write_text(
                f"{in_hex(debt.values, self._sources[1])}\n"
            )
            raise Refuted(f"{name} is wrong for the argument in the trace", trace) from None
        registers = machine.changed_registers() if isinstance(machine, Processor) else ()
        return Summary(
            method=method,
            argument_bits=len(self._argument),
            literals=literals,
            aligned=sorted(self._aligned),
            pointers=sorted(self._mirrors),
            reads=reads,
            before=before,
            writes=writes,
            after=after,
            returned=Template(tuple(bit if bit < 2 else UNSET for bit in returned)),
            registers=frozenset(registers),
            stack_skew=_skew(self._caller.machine),
        )


class _Learnt(Exception):
    def __init__(self, summary: Summary) -> None:
        self.summary = summary


def _reachable(machine: Machine, arguments: Sequence[Bits]) -> list[int]:
    """The cells of the regions that the arguments lead to, directly or not."""
    pending = [to_int(bits) for bits in arguments if is_constant(bits)]
    regions = {}
    for address in filter(machine.has_region, pending):
        if (region := machine.region_at(address)).base not in regions:
            regions[region.base] = region
            pending += (target for _, target in machine.pointers_in(address))
    return [cell for region in regions.values() for cell in region.cells if cell > 1]


def summarise(session: Session, case: Case, folder: Path) -> Summary:
    """From the first call that the case makes with an argument of symbols alone."""
    name = session.design.description.software.primitive
    session.expected(case)
    candidates = [argument for argument in session.spec.results if min(argument) > 1]

    def learn(arguments: Sequence[Bits]) -> None:
        cells = _reachable(session.machine, arguments)
        for argument in candidates:
            if len(Template.learnt(session, cells, argument).held) == len(argument):
                raise _Learnt(_first_that_works(session, argument, arguments, folder))

    session.machine.stand_ins[session.code.primitive] = learn
    try:
        session.play(case)
    except _Learnt as learnt:
        return learnt.summary
    raise NotProved(f"no call of {name} is given just one block's argument. Leave primitive out")


def _first_that_works(
    session: Session, argument: Bits, arguments: Sequence[Bits], folder: Path
) -> Summary:
    """Machine code does not say how many of its registers are arguments."""
    counts = range(len(arguments) + 1)
    for literal in counts if isinstance(session.machine, Processor) else counts[-1:]:
        try:
            return _Isolated(session, argument).summary(arguments, literal, folder)
        except NotProved as error:
            if isinstance(error, Leak) and max(error.bits) < LANE:
                raise
            reason = str(error).replace("depends on data", "depends on a pointer or on garbage")
    name = session.design.description.software.primitive
    raise NotProved(f"nothing can stand in for {name}: {reason}. Leave primitive out")


class StandIn:
    def __init__(self, session: Session, summary: Summary) -> None:
        self._session, self._machine, self._summary = session, session.machine, summary
        codes = {code: place for place, code in enumerate(summary.before.codes) if code > 1}
        width = summary.argument_bits
        self._places = [
            (codes[code], 0) if code in codes else (codes.get(code + 1, 0), 1)
            for code in range(2, 2 + 2 * width, 2)
        ]
        self._machine.stand_ins[session.code.primitive] = self
        if isinstance(self._machine, Processor):
            self._machine.changed_by[session.code.primitive] = summary.registers

    def _unlike(self, what: str) -> NotProved:
        name = self._session.design.description.software.primitive
        return self._machine.refuse(f"{name} is given {what} than it was proved with")

    def _pointers(self, arguments: Sequence[Bits]) -> dict[Route, int]:
        machine, found = self._machine, dict[Route, int]()
        for route in self._summary.pointers:  # each comes after the one that leads to it
            if len(route) == 1:
                found[route] = machine.resolve(arguments[route[0]])
            else:
                found[route] = machine.resolve(machine.read(found[route[:-1]] + route[-1], 64))
            if not found[route]:
                raise self._unlike("other pointers")
        for route, offset, align in self._summary.aligned:
            machine.resolve(constant(found[route] + offset, 64), align)
        return found

    def _require_apart(self, pointers: Mapping[Route, int]) -> None:
        summary = self._summary
        accesses = [(s, False) for s in summary.reads] + [(s, True) for s in summary.writes]
        for ((a, at, size), writes), ((b, other, more), too) in combinations(accesses, 2):
            at, other = pointers[a] + at, pointers[b] + other
            if a != b and (writes or too) and at < other + more and other < at + size:
                raise self._unlike("buffers that overlap more")

    def __call__(self, arguments: Sequence[Bits]) -> Bits:
        session, machine, summary = self._session, self._machine, self._summary
        for number, bits in summary.literals.items():
            if machine.number(arguments[number], "an argument") != to_int(bits):
                raise self._unlike("other arguments")
        if _skew(machine) != summary.stack_skew:
            raise self._unlike("another stack")
        pointers = self._pointers(arguments)
        self._require_apart(pointers)

        def address(route: Route, offset: int) -> Bits:
            return constant(pointers[route] + offset, 64)

        cells = join(
            machine.load(address(route, at), 8 * size) for route, at, size in summary.reads
        )
        argument = tuple([cells[place] ^ flip for place, flip in self._places])
        if max(argument) >= LANE:
            raise Violation(f"the primitive is given uninitialised memory at `{machine.place()}`")
        said = summary.before.said_of
        if not session.owe(said(cells), said(summary.before.filled(argument + session.spec.keys))):
            raise self._unlike("other constants or keys")
        result = summary.after.filled(session.spec.apply(argument))
        for route, at, size in summary.writes:
            machine.store(address(route, at), result[: 8 * size])
            result = result[8 * size :]
        return tuple(
            session.logic.unknown(1)[0] if b == UNSET else b for b in summary.returned.codes
        )
