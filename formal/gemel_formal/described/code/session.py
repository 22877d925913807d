"""Makes the calls of a whole hash or cipher on one machine, and keeps what is yet to be proved."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_formal.calling.opaque import Opaque
from gemel_formal.calling.symbols import PiecewiseLogic, Symbols
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.code.build import Code
from gemel_formal.described.code.findings import ALIGNED, CONSTANT_TIME
from gemel_formal.described.code.harness import roles_of
from gemel_formal.engine.code.every_length import EveryLength
from gemel_formal.engine.code.machine import UNSET, Leak, Region, Violation
from gemel_formal.engine.code.processor import Processor
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join, to_int
from gemel_formal.engine.logic.circuit import INPUT, LANE, MIXED, node_of
from gemel_formal.engine.logic.equivalence import METHODS, Claim, prove
from gemel_formal.engine.logic.functions import Uninterpreted
from gemel_formal.engine.logic.values import concrete
from gemel_formal.engine.verdicts import Counterexample
from gemel_formal.spec.primitives import Primitives

WELL_ALIGNED = 64


class Call(NamedTuple):
    step: str
    taken: int = 0  # bytes of data
    given: int = 0  # bytes of output
    align: int = 1  # of both buffers; for a case's first call, of its variables, key and IV too

    def with_length(self, length: int) -> "Call":
        """Of an update's data, or of another call's output."""
        return self._replace(taken=length) if self.step == "update" else self._replace(given=length)

    def __str__(self) -> str:
        lengths = [f"{self.taken} bytes"] * (self.step in ("update", "call"))
        lengths += [f"{self.given} bytes out"] * (self.step != "update" and self.given > 0)
        lengths += [f"aligned to {self.align}"] * (self.align > 1)
        return self.step + f"({', '.join(lengths)})" * bool(lengths)


Case = tuple[Call, ...]  # in turn, from blank variables


class Context(NamedTuple):
    """All that lasts from one call to the next: the variables and the heap."""

    blocks: tuple[tuple[int, int], ...]  # each with its address and its width
    cells: Bits  # UNSET where they may hold anything


class Memory(Enum):
    """Each kind has an alignment of its own."""

    VARIABLES = auto()
    BUFFERS = auto()


class _Placement(NamedTuple):
    table: int  # the harness's
    variables: list[int]
    blank: Context


class FalseDebt(Exception):
    def __init__(self, case: Case, values: list[int]) -> None:
        self.case, self.values = case, values


class Specification(Primitives):
    """Its primitive is one function, whose argument is a string of bits."""

    def __init__(self, session: "Session", opaque: Opaque | None) -> None:
        super().__init__(session.logic)
        self._interface, self._opaque = session.design.description.interface, opaque
        key = session.secret("key", 16) if self._interface.mode else ()
        self._schedule = super().hight_schedule(key) if key else ()
        self.keys = key + self._schedule
        self.results: dict[Bits, Bits] = {}  # by argument

    def apply(self, argument: Bits) -> Bits:
        if argument not in self.results:
            self.results[argument] = self._result(argument)
        return self.results[argument]

    def _result(self, argument: Bits) -> Bits:
        opaque, decrypts = self._opaque, self._interface.decrypts
        if self._interface.algorithm == "lsh":
            chain, block = argument[: len(argument) // 3], argument[len(argument) // 3 :]
            return (opaque.compress if opaque else super().lsh)(chain, block)
        if self._interface.algorithm == "keccak":
            return opaque.permute(argument, 24) if opaque else super().keccak(argument)
        if opaque:
            return opaque.cipher(self._schedule, decrypts)(argument)
        return super().hight(self._schedule, argument, decrypts)

    def lsh(self, chain: Bits, block: Bits) -> Bits:
        return self.apply(chain + block)

    def keccak(self, state: Bits, rounds: int | None = None) -> Bits:
        return self.apply(state)

    def hight_schedule(self, key: Bits) -> Bits:
        return self._schedule

    def hight(self, schedule: Bits, block: Bits, decrypt: bool) -> Bits:
        return self.apply(block)


class Session(Symbols):
    def __init__(
        self,
        design: Design,
        code: Code,
        secrets: Mapping[str, Bits],
        is_opaque: bool = False,
        logic: Logic | None = None,
    ) -> None:
        """The secrets that are given are constants, and all others are symbols."""
        super().__init__(logic or PiecewiseLogic())
        self.design, self.code, self.secrets = design, code, dict(secrets)
        # Bits of two of HIGHT's subkeys may differ for only one key in 128.
        patterns = 2048 if design.description.interface.mode else 64
        self.functions = Uninterpreted(self.logic, True, patterns)
        self.spec = Specification(self, Opaque(self.functions) if is_opaque else None)
        self.machine = machine = code.machine(self.logic)
        machine.require, machine.on_leak = self._require, self._leaks
        machine.on_misaligned = lambda fault: self.report(ALIGNED, str(fault))
        self.report: Callable[[str, str], None] = lambda claim, reason: None
        self.numbered: set[Memory] = set()  # whose addresses the code has taken as numbers
        machine.on_numbered = self._note_numbered
        self.is_public = cache(self._is_public)

        self._earlier: Case = ()
        self._making: Callable[[], Case] = tuple  # the call that is running
        self._debts: dict[tuple[int, int], Case] = {}
        self._seen: set[Hashable] = set()
        self.executed = 0  # instructions, since the last resumption
        self._lent: tuple[Region, ...] = ()  # to the call that is running
        self.operands = {
            role: self.secret(role, design.size(role) // 8) for role in roles_of(design)
        }
        self._placed = cache(self._place)
        # These are made now, so that their contexts have the same addresses in every session.
        self._placement, _ = self._placed(1), self._placed(WELL_ALIGNED)

    def _place(self, align: int) -> _Placement:
        machine, blocks = self.machine, []
        for name in self.design.description.software.variables:
            size, least = (to_int(machine.call(f"gemel_{x}_of_{name}")) for x in ("size", "align"))
            blocks.append((machine.buffer(size, max(least, align)).base, 8 * size))
        variables = [base for base, _ in blocks]
        buffers = [machine.buffer(len(x) // 8, align, x).base for x in self.operands.values()]
        table = join(constant(address, 64) for address in variables + buffers)
        blank = Context(tuple(blocks), (UNSET,) * sum(width for _, width in blocks))
        return _Placement(machine.buffer(len(table) // 8, 8, table).base, variables, blank)

    def _note_numbered(self, address: int) -> None:
        if self.machine.has_region(address):
            base = self.machine.region_at(address).base
            if base in self._placement.variables:
                self.numbered.add(Memory.VARIABLES)
            if any(base == region.base for region in self._lent):
                self.numbered.add(Memory.BUFFERS)

    @property
    def case(self) -> Case:
        """The calls so far."""
        return self._earlier + self._making()

    def blame(self, case: Case) -> None:
        """For the debts that follow."""
        self._owe_for_arguments()
        self._earlier = case

    def is_new(self, key: Hashable) -> bool:
        count = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > count

    def _is_public(self, bits: Bits) -> bool:
        """Whether they depend on the IV alone."""
        if max(bits) >= LANE or "iv" not in self.operands:
            return False
        inputs = {node for node in self.logic.cone(bits) if self.logic.nodes[node][0] == INPUT}
        return inputs <= set(map(node_of, self.operands["iv"]))

    def _leaks(self, leak: Leak) -> None:
        if max(leak.bits) >= LANE:  # garbage, or a length that several runs share
            raise leak
        if not self.is_public(leak.bits):
            self.report(CONSTANT_TIME, str(leak))

    def _require(self, bit: int, otherwise: str) -> None:
        if (bit := self.machine.settled(bit)) != 1:
            if bit == 0 or bit >= LANE:
                raise self.machine.fault(otherwise)
            self._debts.setdefault((bit, 1), self.case)

    def signatures(self, cells: Sequence[int]) -> list[int | None]:
        """Bits that are equal have equal ones. Garbage has none."""
        found = self.functions.on_random(tuple(max(cell, 0) for cell in cells))
        return [each if 0 <= cell < LANE else None for cell, each in zip(cells, found)]

    def _owe_for_arguments(self) -> None:
        """Two calls of an uninterpreted primitive share a result if their arguments are alike."""
        while self.functions.debts:
            self._add_debts(*self.functions.debts.pop())

    def _add_debts(self, got: Bits, expected: Bits) -> None:
        case = self.case
        self._debts |= {pair: case for pair in zip(got, expected) if pair[0] != pair[1]}

    def owe(self, got: Bits, expected: Bits) -> bool:
        """If the two are alike on random data, take on the debt of proving them equal."""
        if got != expected:
            if self.signatures(got) != list(self.functions.on_random(expected)):
                return False
            self._add_debts(got, expected)
        return True

    def settle(self, folder: Path) -> str:
        """Pay the debts, and give the method that did."""
        self._owe_for_arguments()
        debts, self._debts = self._debts, {}
        if not debts:
            return METHODS[0]
        got, expected = map(tuple, zip(*debts))
        try:
            return prove(Claim(self.logic, {}, expected, 8, [got], self.spec.cuts), folder)
        except Counterexample as found:
            values = found.values
            false = (s for (a, b), s in debts.items() if concrete(values, (a, b)) in (1, 2))
            raise FalseDebt(next(false), values) from None

    def context(self) -> Context:
        regions = map(self.machine.region_at, self._placement.variables + sorted(self.machine.heap))
        blocks, cells = [], list[int]()
        for region in regions:
            blocks.append((region.base, region.width))
            cells += region.up_to(region.width)
        return Context(tuple(blocks), tuple(cells))

    def resume(self, case: Case, context: Context) -> None:
        """Go on as if those calls had left that context."""
        self.blame(case)
        self._lay_out(case[0].align, context)

    def _lay_out(self, align: int, context: Context) -> None:
        self._placement = self._placed(align)
        if isinstance(self.machine, Processor):
            self.machine.place_stack(align)
        self._making, self.executed, machine, start = tuple, 0, self.machine, 0
        while machine.heap:
            machine.free(machine.heap.pop())
        blocks, cells = context
        for base, width in blocks:
            machine.map(base, cells[start : start + width], writable=True)
            start += width
        machine.heap = {base for base, _ in blocks[len(self._placement.variables) :]}

    def _buffers(self, call: Call, data: Bits, room: int) -> tuple[Region, Region]:
        source = self.machine.buffer(len(data) // 8, call.align, data)
        self._lent = lent = source, self.machine.buffer(room, call.align)
        return lent

    def _run(self, step: str, source: Region, target: Region, *lengths: int | Bits) -> None:
        (taken, given), table = lengths, self._placement.table
        self.machine.generation = len(self.case)  # so a pointer to an old local leads nowhere
        self.machine.call(f"gemel_{step}", table, source.base, taken, target.base, given)

    def _release(self, *regions: Region) -> None:
        for region in regions:
            self.machine.free(region.base)

    def call(self, call: Call, data: Bits, limit: int | None = None) -> Bits:
        """Gives its output. With a limit, only so many bytes of the buffers exist."""
        self._earlier += (call,)
        source, target = self._buffers(call, data, min(call.given, limit or call.given))
        if limit:
            source.claimed_bytes, target.claimed_bytes = call.taken, call.given
        try:
            self._run(call.step, source, target, call.taken, call.given)
            self.executed += self.machine.executed
            return tuple(target.up_to(target.width))
        finally:
            self._release(source, target)

    def sweep(
        self, call: Call, lengths: Collection[int], data: Bits
    ) -> dict[int, tuple[Context, Bits]]:
        """The context and the output after that call with each length."""
        source, target = self._buffers(call, data, 0 if data else max(lengths))
        varying, every = source if data else target, EveryLength(self.machine)
        self._making = lambda: (call.with_length(every.length),)

        def run(length: Bits) -> None:
            self._run(call.step, source, target, *((length, 0) if data else (0, length)))

        def bound(length: int) -> None:
            varying.width = 8 * length

        def observe() -> tuple[Context, Bits]:
            blocks, cells = self.context()
            output = tuple(target.up_to(target.width)[: target.width])
            return Context(blocks, every.plain(cells)), every.plain(output)

        seen = every.run(lengths, run, bound, observe)
        self._release(source, target)
        self._making = tuple
        return seen

    def expected(self, case: Case) -> Bits:
        """All that the calls must give, joined."""
        data = self.secret("data", sum(call.taken for call in case))
        interface, bits = self.design.description.interface, 8 * sum(c.given for c in case)
        operands = self.operands | {"data": data}
        return algorithm_of(self.design).message(interface, self.spec, operands, bits)

    def play(self, case: Case) -> Bits:
        """From blank variables. Gives all the output, joined."""
        self.blame(())
        align = case[0].align if case else 1
        self._lay_out(align, self._placed(align).blank)
        outputs, taken = [], 0
        for call in case:
            taken += call.taken
            outputs.append(self.call(call, self.secret("data", taken)[8 * (taken - call.taken) :]))
        output = join(outputs)
        if output and not 0 <= min(output) <= max(output) < MIXED:
            raise Violation("the result depends on uninitialised memory, or is left unwritten")
        return output


def blurred(cells: Bits) -> Bits:
    """With no difference between one piece of garbage and another."""
    if max(cells, default=0) < MIXED:
        return cells
    return tuple(UNSET if cell >= MIXED else cell for cell in cells)
