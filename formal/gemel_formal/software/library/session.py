"""Calls the library's API on symbolic data, and decides whether the results are as expected."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from gemel_formal.calling.opaque import Opaque
from gemel_formal.calling.symbols import PiecewiseLogic, Symbols
from gemel_formal.engine.code.every_length import EveryLength
from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.code.machine import RanOff, Violation, refuting_faults
from gemel_formal.engine.logic.bits import Bits, constant, from_bytes, join, split, to_int
from gemel_formal.engine.logic.circuit import MIXED
from gemel_formal.engine.logic.equivalence import METHODS, Claim, prove
from gemel_formal.engine.logic.functions import Uninterpreted
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.software.kernels.cpus import Cpu
from gemel_formal.software.library.build import Build
from gemel_formal.software.library.stand_ins import StandIns

# From gemel/base.h, where they are fixed.
OK, MESSAGE_ENDED, BLOCK_BOUNDARY, WRONG_TAG = 0, 6, 7, 10
NULL = 0
_PART = 1024  # the bytes of a huge buffer that exist

Members = Mapping[str, Bits | int]


class Session(Symbols):
    def __init__(self, build: Build, by_value: bool) -> None:
        super().__init__(PiecewiseLogic())
        self.machine = Interpreter(build.module, self.logic)
        self.machine.declassifying = {"gemel_verify"}
        self._memos, self._refuse_global = build.memos, self.machine.on_first_use
        self.machine.on_first_use = self._admit
        self.opaque = Opaque(Uninterpreted(self.logic, by_value))
        self.stand_ins, self.kernels = StandIns(self.machine, self.opaque, build), build.kernels
        self.differences: list[tuple[Bits, Bits]] = []
        self.layout = cache(self._layout)
        self._buffers: list[int] = []
        self._contexts: dict[object, Context] = {}

    def _admit(self, name: str) -> None:
        if name not in self._memos:
            self._refuse_global(name)

    def memos(self) -> dict[str, Bits]:
        found = self.machine.writable_globals().items()
        return {name: self.machine.read(*place) for name, place in found}

    def set_memos(self, memos: Mapping[str, Bits]) -> None:
        """Those that are not given become empty."""
        empty = {name: (0,) * len(bits) for name, bits in self.memos().items()}
        for name, bits in (empty | dict(memos)).items():
            self.machine.write(self.machine.address_of(name), bits)

    def buffer(self, content: Bits, writable: bool = False, align: int = 1) -> int:
        """Just large enough, and at an odd address. An empty one is NULL."""
        if not content:
            return NULL
        self._buffers.append(self.machine.allocate(content, writable, align))
        return self._buffers[-1]

    def output(self, length: int, align: int = 1) -> int:
        if not length:
            return NULL
        self._buffers.append(self.machine.reserve(length, align))
        return self._buffers[-1]

    def name(self, backend: str) -> int:
        return self.buffer(from_bytes(backend.encode() + b"\0")) if backend else NULL

    def array(self, numbers: Iterable[int]) -> int:
        """Of pointers, or of size_t."""
        width = self.machine.pointer_width
        return self.buffer(join(constant(n, width) for n in numbers), align=width // 8)

    def _layout(self, name: str) -> list[int]:
        numbers = self.machine.read(self.machine.address_of(f"layout_{name}"), 64)
        return list(map(to_int, split(numbers, 32)))

    def blank(self, struct: str) -> int:
        align, size = self.layout(struct)
        return self.output(size, align)

    def context(self, struct: str, start: Callable[..., None], *settings: object) -> "Context":
        """What `start(session, address, *settings)` makes of a blank struct."""
        key = (start, settings, self.stand_ins.cpu)
        if key not in self._contexts:
            address = self.blank(struct)
            start(self, address, *settings)
            self._contexts[key] = Context(self, struct, address)
        return self._contexts[key]

    def call(self, function: str, *arguments: int | Bits, status: int = OK) -> None:
        returned = self.machine.number(self.machine.call(function, *arguments), "the status")
        if returned != status:
            raise Violation(f"{function} gives the status {returned}, not {status}")

    def updates(self, function: str, address: int, lengths: Collection[int]) -> Iterator[Bits]:
        """Gives the data of each length, with the context as that update leaves it."""
        machine, data = self.machine, self.secret("data", max(lengths))
        source, width = machine.region_at(self.buffer(data)), machine.region_at(address).width
        every, before = EveryLength(machine), machine.read(address, width)
        left = every.run(
            lengths,
            partial(self.call, function, address, source.base),
            lambda length: setattr(source, "width", 8 * length),
            lambda: every.plain(machine.read(address, width)),
        )
        for length, cells in left.items():
            machine.write(address, cells)
            yield data[: 8 * length]
        machine.write(address, before)
        self.call(function, address, NULL, 0)
        yield ()

    def run_off(self, function: str, address: int, length: int, writes: bool = False) -> None:
        """A call with a huge buffer, of which only the start exists, must get as far as that."""
        length = min(length, (1 << self.machine.pointer_width) - 1)
        start = self.output(_PART) if writes else self.buffer(self.secret("data", _PART))
        self.machine.region_at(start).claimed_bytes = length
        with suppress(RanOff):
            self.call(function, address, start, length)
            raise Violation(f"{function} returns before the end of its buffer")

    def expect(self, got: Bits, expected: Bits) -> None:
        if got != expected:
            if len(got) != len(expected):
                raise NotProved("a result does not have the expected size")
            if max(got) >= MIXED:
                raise Violation("a result is left unwritten, or comes from uninitialised memory")
            self.differences.append((got, expected))

    def expect_at(self, address: int, expected: Bits) -> None:
        if expected:
            self.expect(self.machine.read(address, len(expected)), expected)

    def expect_wiped(self, address: int, struct: str) -> None:
        self.expect_at(address, (0,) * 8 * self.layout(struct)[1])

    def run(self, case: "Case") -> None:
        self.differences = []
        function, *arguments = case
        function(self, *arguments)
        while self._buffers:
            self.machine.free(self._buffers.pop())


class Context:
    """All the contexts that differ from a given one only in some members.

    What the given one leaves uninitialised may hold anything, and so may what follows a member that
    is named only in part. A call that takes each such context to another can be repeated for ever.
    """

    def __init__(self, session: Session, struct: str, address: int) -> None:
        self.session, self.struct = session, struct
        self._align, size = session.layout(struct)
        self._cells = session.machine.read(address, 8 * size)
        self._initialised = []
        start = 0
        for initialised, run in groupby(bit < MIXED for bit in self._cells):
            end = start + len(list(run))
            if initialised:
                self._initialised.append(slice(start, end))
            start = end

    def _with(self, members: Members) -> tuple[Bits, list[slice]]:
        cells, spans = list(self._cells), []
        for name, value in members.items():
            offset, size = self.session.layout(f"{self.struct}_{name}")
            bits = constant(value, 8 * size) if isinstance(value, int) else value
            spans.append(span := slice(8 * offset, 8 * offset + len(bits)))
            cells[span] = bits
        return tuple(cells), spans

    def holding(self, members: Members) -> int:
        return self.session.buffer(self._with(members)[0], writable=True, align=self._align)

    def expect(self, address: int, members: Members) -> None:
        expected, spans = self._with(members)
        got = self.session.machine.read(address, len(expected))
        for span in (*spans, *self._initialised):
            self.session.expect(got[span], expected[span])


def on_cpu(s: Session, cpu: Cpu, case: Callable[..., None], *arguments: object) -> None:
    """A case in a new process on another CPU."""
    usual, s.stand_ins.cpu = s.stand_ins.cpu, cpu
    s.set_memos({})
    case(s, *arguments)
    s.stand_ins.cpu = usual
    s.set_memos({})


def leaving_no_secret(s: Session, case: Callable[..., None], *arguments: object) -> None:
    """A case in which no local variable may hold data when it ceases to exist."""

    def require_wiped(cells: Bits) -> None:
        if any(1 < bit < MIXED for bit in set(cells)):
            raise s.machine.fault("a buffer that still holds a secret is left on the stack")

    s.machine.before_release = require_wiped
    case(s, *arguments)
    s.machine.before_release = None


# A function of a session and of public arguments, with those arguments.
Case = tuple[Any, ...]


def _name(case: Case) -> str:
    name, *arguments = (getattr(part, "__name__", repr(part)) for part in case)
    return f"{name}({', '.join(arguments)})"


def _decide(build: Build, memos: Mapping[str, Bits], case: Case, folder: Path) -> str:
    """For a case whose results are not the very gates of the specification.

    It runs again, from the same memos, with calls of a primitive matched by their values.
    """
    session = Session(build, by_value=True)
    session.set_memos(memos)
    session.run(case)
    pairs = session.differences + session.opaque.functions.debts
    if not pairs:
        raise NotProved(f"{_name(case)} differs after the cases before it, but not on its own")
    got, expected = map(join, zip(*pairs))
    return prove(Claim(session.logic, session.secrets, expected, 8, [got]), folder)


def prove_cases(build: Build, cases: Iterable[Case], folder: Path) -> str:
    session, methods = Session(build, by_value=False), []
    for case in cases:
        try:
            with refuting_faults(folder):
                memos = session.memos()
                session.run(case)
                differs = bool(session.differences)
                methods.append(_decide(build, memos, case, folder) if differs else METHODS[0])
        except Refuted as refuted:
            name = _name(case)
            refuted.trace.write_text(f"case: {name}\n{refuted.trace.read_text()}")
            reason = str(refuted).partition("; trace:")[0]
            raise Refuted(f"{name[:160]}: {reason}", refuted.trace) from None
    if not methods:
        raise NotProved("there are no cases")
    return f"{build.description}, {len(methods)} cases: {max(methods, key=METHODS.index)}"
