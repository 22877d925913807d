"""Processes that a simulator runs otherwise than the logic which synthesis makes of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import pyslang
from pyslang import ast
from pyslang.ast import ProceduralBlockKind, StatementKind, SymbolKind, TimingControlKind

from gemel_base.designs.elaboration import Compiled
from gemel_formal.described.ambiguity.flow import Access, Flow

# Gemel's benches look at the outputs this long after they set the inputs.
MAX_DELAY_NS = 4
_NANOSECONDS: Any = pyslang.TimeScale.fromString("1ns/1fs")

Problem = tuple[Any, str]  # a location, and what is wrong there


def _symbols(accesses: Iterable[Access]) -> set[Any]:
    return {access.symbol for access in accesses}


def _is_edge(event: Any) -> bool:
    return "Edge" in event.edge.name


def _uncovered(reads: Iterable[Access], listed: Iterable[Access]) -> Iterator[Access]:
    bits = defaultdict[Any, int](int)
    for access in listed:
        bits[access.symbol] |= access.bits
    return (access for access in reads if access.bits & ~bits[access.symbol])


class _Survey:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._subroutines: dict[Any, Flow] = {}
        # The signals that follow from each within the same instant, and the other way round.
        self._feeds, self._fed_by = defaultdict[Any, set[Any]](set), defaultdict[Any, set[Any]](set)
        self._clocked: list[Flow] = []
        self._clocks: set[Any] = set()
        self._late: dict[Any, Any] = {}  # signals that lag what they follow, each with a location

    def _flow(self, owner: Any, *expressions: Any) -> Flow:
        flow = Flow(owner, self._subroutines)
        for expression in expressions:
            flow.expression(expression)
        return flow

    def _connect(self, sources: set[Any], targets: set[Any]) -> None:
        for symbol in sources:
            self._feeds[symbol] |= targets
        for symbol in targets:
            self._fed_by[symbol] |= sources

    def _check_delay(self, owner: Any, delay: Any) -> None:
        if delay.kind not in (TimingControlKind.Delay, TimingControlKind.Delay3):
            self.problems.append((delay.sourceRange.start, "synthesis ignores this event control"))
            return
        scale = owner.parentScope.timeScale or _NANOSECONDS
        for name in ("expr", "expr1", "expr2", "expr3"):
            if (amount := getattr(delay, name, None)) is not None:
                value = amount.eval(ast.EvalContext(owner)).convertToReal().value
                base = scale.base
                if value is None or (
                    _NANOSECONDS.apply(value * base.magnitude.value, base.unit, False)
                    > MAX_DELAY_NS
                ):
                    why = f"a delay must be a constant of at most {MAX_DELAY_NS} ns"
                    self.problems.append((delay.sourceRange.start, f"{why}, to end within a cycle"))

    def _logic(self, owner: Any, flow: Flow, hidden: Iterable[Access], delay: Any = None) -> None:
        """`hidden` are the reads that do not make it run again."""
        for read in hidden:
            why = f"a simulator does not run this again when {read.symbol.name} changes"
            self.problems.append((read.location, f"{why}, as the sensitivity list lacks it"))
        if delay is not None:
            self._check_delay(owner, delay)
        late = flow.nonblocking + (flow.blocking if delay is not None else [])
        self._late |= {access.symbol: access.location for access in late}
        self._connect(_symbols(flow.inputs), _symbols(flow.blocking + flow.nonblocking))

    def _wire(self, owner: Any, expressions: Iterable[Any], delay: Any = None) -> Flow:
        flow = self._flow(owner, *expressions)
        direct = [access for access in flow.inputs if not access.in_subroutine]
        self._logic(owner, flow, _uncovered(flow.inputs, direct), delay)
        return flow

    def assignment(self, symbol: Any) -> None:
        self._wire(symbol, [symbol.assignment], symbol.delay)

    def gate(self, symbol: Any) -> None:
        self._wire(symbol, symbol.portConnections, symbol.delay)

    def net(self, symbol: Any) -> None:
        if symbol.initializer is not None:
            self._connect(_symbols(self._wire(symbol, [symbol.initializer]).inputs), {symbol})
        if symbol.delay is not None:
            self._check_delay(symbol, symbol.delay)
            self._late[symbol] = symbol.location

    def variable(self, symbol: Any) -> None:
        if symbol.initializer is not None and symbol.lifetime == ast.VariableLifetime.Static:
            for read in self._flow(symbol, symbol.initializer).inputs:
                why = f"{symbol.name} takes this value once, and does not follow {read.symbol.name}"
                self.problems.append((read.location, why))

    def select(self, node: Any) -> None:
        """Synthesis takes a memory's address for unsigned, so a negative one may name a word."""
        array, index = node.value.type.canonicalType, node.selector
        if array.kind != SymbolKind.FixedSizeUnpackedArrayType or not index.type.isSigned:
            return
        if index.constant is None and array.range.upper >> index.type.bitWidth - 1 > 0:
            why = "this signed index is too narrow for its array, and tools widen it differently"
            self.problems.append((index.sourceRange.start, why))

    def instance(self, symbol: Any) -> None:
        for connection in symbol.portConnections:
            if connection.expression is not None and connection.port.kind == SymbolKind.Port:
                flow = self._wire(symbol, [connection.expression])
                inner = connection.port.internalSymbol
                self._connect(_symbols(flow.inputs), {inner})
                self._connect({inner}, _symbols(flow.blocking))

    def _level_sensitive(self, symbol: Any, flow: Flow, timing: Any, events: list[Any]) -> None:
        listed = flow.inputs  # always_comb sees into functions, but not what it writes itself
        if timing is None:
            listed = list(_uncovered(listed, flow.nonblocking))
        elif events:
            listed = self._flow(symbol, *(event.expr for event in events)).inputs
            for event in events:
                if len(self._flow(symbol, event.expr).inputs) != 1 or "Op" in event.expr.kind.name:
                    why = "an operator in a sensitivity list hides some changes from a simulator"
                    self.problems.append((event.sourceRange.start, why))
        else:
            listed = [access for access in listed if not access.in_subroutine]
            if not listed:
                why = "a simulator never runs this block, since it reads no signal"
                self.problems.append((symbol.location, why))
        for read in flow.read_too_soon:
            why = f"{read.symbol.name} is read before the process writes it, so a simulator"
            self.problems.append((read.location, f"{why} sees its old value"))
        self._logic(symbol, flow, _uncovered(flow.inputs, listed + flow.blocking))

    def _edge_sensitive(self, symbol: Any, flow: Flow, body: Any, events: list[Any]) -> None:
        edges = self._flow(symbol, *(event.expr for event in events)).inputs
        self._clocks |= _symbols(edges)
        self._clocked.append(flow)
        if len(events) > 2 or any(not _is_edge(event) for event in events):
            why = "tools disagree on a process with other events than a clock's and a reset's edge"
            self.problems.append((symbol.location, why))
        elif len(events) == 2:
            tests: list[Any] = []
            body.visit(lookup_table={StatementKind.Conditional: tests.append})
            for test in tests[:1]:
                (reset := self._flow(symbol)).statement(test.ifTrue)
                for read in reset.inputs:
                    why = f"an asynchronous reset to {read.symbol.name} follows it in hardware"
                    self.problems.append((read.location, f"{why}, but not in a simulator"))

    def process(self, symbol: Any) -> None:
        kind, body, timing = symbol.procedureKind, symbol.body, None
        repeats = kind in (ProceduralBlockKind.Always, ProceduralBlockKind.AlwaysFF)
        if repeats and body.kind == StatementKind.Timed and "Event" in body.timing.kind.name:
            timing, body = body.timing, body.stmt
        (flow := self._flow(symbol)).statement(body)
        writes = flow.blocking + flow.nonblocking
        if not writes or kind == ProceduralBlockKind.Final:
            return  # only assertions
        for what, location in flow.unmodelled:
            self.problems.append((location, f"{what} means nothing to synthesis"))
        for delay in flow.delays:
            self._check_delay(symbol, delay)
        if kind == ProceduralBlockKind.Initial:
            return
        if repeats and timing is None and not flow.unmodelled and not flow.delays:
            self.problems.append((symbol.location, "an always with no event control never ends"))
        events: list[Any] = []
        if timing is not None and timing.kind != TimingControlKind.ImplicitEvent:
            events = timing.events if timing.kind == TimingControlKind.EventList else [timing]
        if any(event.iffCondition is not None for event in events):
            self.problems.append((symbol.location, "tools disagree on `iff` in an event control"))
        elif any(_is_edge(event) for event in events):
            self._edge_sensitive(symbol, flow, body, events)
        else:
            self._level_sensitive(symbol, flow, timing, events)

    def races(self) -> Iterator[Problem]:
        for clock in _closure(self._clocks, self._fed_by) & self._late.keys():
            why = f"the clock or reset {clock.name} lags its source in a simulator"
            yield self._late[clock], f"{why}, so registers race"
        for flow in self._clocked:
            for symbol, access in {access.symbol: access for access in flow.blocking}.items():
                through_logic = _closure(self._feeds[symbol], self._feeds)
                for other in self._clocked:
                    if _symbols(other.inputs) & (
                        through_logic | ({symbol} if other is not flow else set())
                    ):
                        why = (
                            f"{symbol.name} is set with `=` on a clock edge, and read on that edge"
                        )
                        yield access.location, f"{why}, so simulators race. Use `<=`"


def _closure(symbols: set[Any], neighbours: dict[Any, set[Any]]) -> set[Any]:
    found, pending = set(symbols), list(symbols)
    while pending:
        new = neighbours[pending.pop()] - found
        found |= new
        pending += new
    return found


def problems(code: Compiled) -> Iterator[str]:
    survey = _Survey()

    def generated(block: Any) -> ast.VisitAction:
        return ast.VisitAction.Skip if block.isUninstantiated else ast.VisitAction.Advance

    handlers = {
        SymbolKind.GenerateBlock: generated,
        SymbolKind.ProceduralBlock: survey.process,
        SymbolKind.ContinuousAssign: survey.assignment,
        SymbolKind.PrimitiveInstance: survey.gate,
        SymbolKind.Net: survey.net,
        SymbolKind.Variable: survey.variable,
        SymbolKind.Instance: survey.instance,
        ast.ExpressionKind.ElementSelect: survey.select,
    }
    code.top.visit(lookup_table=handlers)
    for location, problem in [*survey.problems, *survey.races()]:
        yield f"{code.place(location)}: {problem}"
