"""Follows a process as a simulator does, and notes which bits it reads and writes, in what order.

Loops are unrolled, so that one which fills a vector a bit at a time is seen to write each bit
before it reads it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pyslang
from pyslang import ast
from pyslang.ast import ExpressionKind, StatementKind, VisitAction

from gemel_formal.described.ambiguity.cases import is_full

MAX_PASSES = 100_000

_PATHS = (
    ExpressionKind.NamedValue,
    ExpressionKind.HierarchicalValue,
    ExpressionKind.ElementSelect,
    ExpressionKind.RangeSelect,
    ExpressionKind.MemberAccess,
)
_SIGNALS = (ast.SymbolKind.Net, ast.SymbolKind.Variable, ast.SymbolKind.FormalArgument)
_JUMPS = (StatementKind.Break, StatementKind.Continue, StatementKind.Return)
_IGNORED = (
    StatementKind.Empty,
    StatementKind.ImmediateAssertion,
    StatementKind.ConcurrentAssertion,
)


@dataclass(frozen=True)
class Access:
    symbol: Any
    bits: int  # a mask
    location: Any
    in_subroutine: bool = False


@dataclass
class _State:
    """What holds on every way to a point."""

    written: dict[Any, int] = field(default_factory=dict)
    constants: dict[Any, Any] = field(default_factory=dict)

    def copy(self) -> "_State":
        return _State(dict(self.written), dict(self.constants))


def _meet(states: Iterable[_State | None]) -> _State | None:
    """None stands for a point that is never reached."""
    reached = [state for state in states if state]
    for other in reached[1:]:
        written, constants = reached[0].written, reached[0].constants
        reached[0] = _State(
            {symbol: bits & other.written.get(symbol, 0) for symbol, bits in written.items()},
            {s: value for s, value in constants.items() if other.constants.get(s) is value},
        )
    return reached[0] if reached else None


class Flow:
    def __init__(self, owner: Any, subroutines: dict[Any, "Flow"]) -> None:
        """`subroutines` keeps the flow of each one that is called."""
        self.inputs: list[Access] = []  # reads of bits that this run may not have written
        self.blocking: list[Access] = []
        self.nonblocking: list[Access] = []
        self.read_too_soon: list[Access] = []  # inputs that a blocking assignment then writes
        self.delays: list[Any] = []  # of nonblocking assignments
        self.unmodelled: list[tuple[str, Any]] = []  # each with its location
        self._subroutines = subroutines
        self._context = ast.EvalContext(owner, ast.EvalFlags.IsScript)
        self._context.pushEmptyFrame()
        self._state: _State | None = _State()
        self._in_context: dict[Any, Any] = {}
        self._inputs_of: dict[Any, list[Access]] = {}
        self._input_bits: dict[Any, int] = {}
        self._jumps: dict[Any, list[_State | None]] = {kind: [] for kind in _JUMPS}

    def _constants(self) -> Any:
        """slang's context, with each variable whose value is known here."""
        known = self._state.constants if self._state else {}
        for symbol in self._in_context.keys() - known.keys():
            self._context.deleteLocal(symbol)
        for symbol, value in known.items():
            if self._in_context.get(symbol) is not value:
                self._context.deleteLocal(symbol)
                self._context.createLocal(symbol, pyslang.ConstantValue(value))
        self._in_context = dict(known)
        return self._context

    def _value(self, expression: Any) -> Any:
        value = expression.eval(self._constants()).value
        return value if isinstance(value, pyslang.SVInt) and not value.hasUnknown else None

    def _read(self, access: Access) -> None:
        symbol = access.symbol
        new = access.bits & ~self._state.written.get(symbol, 0) if self._state else 0
        if new & ~self._input_bits.get(symbol, 0) or (new and not access.in_subroutine):
            self.inputs.append(access := Access(symbol, new, access.location, access.in_subroutine))
            self._inputs_of.setdefault(symbol, []).append(access)
            self._input_bits[symbol] = self._input_bits.get(symbol, 0) | new

    def _write(self, access: Access, certain: bool) -> None:
        symbol = access.symbol
        self.blocking.append(access)
        if self._input_bits.get(symbol, 0) & access.bits:
            early = (read for read in self._inputs_of[symbol] if read.bits & access.bits)
            self.read_too_soon.append(next(early))
        if self._state:
            self._state.constants.pop(symbol, None)
            if certain:
                self._state.written[symbol] = self._state.written.get(symbol, 0) | access.bits

    def _path(self, expression: Any) -> tuple[Access | None, bool]:
        """The bits that a name with selects may mean, and whether it means them all."""
        path, inner = ast.ValuePath(expression, self._constants()), expression
        while inner.kind in _PATHS[2:]:
            if inner.kind == ExpressionKind.ElementSelect:
                self.expression(inner.selector)
            elif inner.kind == ExpressionKind.RangeSelect:
                self.expression(inner.left)
            inner = inner.value
        if inner.kind not in _PATHS:
            self.expression(inner)
            return None, False
        if inner.symbol.kind not in _SIGNALS:
            return None, False
        low, high = path.lspBounds if path.lsp else (0, inner.type.selectableWidth - 1)
        bits = (1 << high + 1) - (1 << low)
        return Access(inner.symbol, bits, expression.sourceRange.start), path.isFullyStatic

    def _assign(self, target: Any, is_blocking: bool = True, value: Any = None) -> None:
        def part(node: Any) -> VisitAction:
            if node.kind not in _PATHS:
                return VisitAction.Advance
            access, certain = self._path(node)
            if access and is_blocking:
                self._write(access, certain)
            elif access:
                self.nonblocking.append(access)
            return VisitAction.Skip

        target.visit(part)
        if value is not None and is_blocking and self._state:
            self._state.constants[target.symbol] = value

    def _assignment(self, node: Any, target: Any) -> None:
        is_blocking = node.kind == ExpressionKind.UnaryOp or not node.isNonBlocking
        value = None
        if is_blocking and target.kind == ExpressionKind.NamedValue and target.type.bitWidth <= 64:
            value = self._new_value(node, target)
        if node.kind == ExpressionKind.UnaryOp or node.isCompound:
            self.expression(target)
        if node.kind == ExpressionKind.Assignment:
            self.expression(node.right)
            if node.timingControl is not None and is_blocking:
                self.unmodelled.append(("a wait within a process", node.sourceRange.start))
            elif node.timingControl is not None:
                self.delays.append(node.timingControl)
        self._assign(target, is_blocking, value)

    def _new_value(self, node: Any, target: Any) -> Any:
        if node.kind == ExpressionKind.Assignment and not node.isCompound:
            return None if node.isLValueArg else self._value(node.right)
        done = self._value(node)  # which changes the context's variable
        value = target.eval(self._context).value if done is not None else None
        self._in_context.update({target.symbol: None} if target.symbol in self._in_context else {})
        return value

    def _call(self, node: Any) -> None:
        is_output = [each.kind == ExpressionKind.Assignment for each in node.arguments]
        for argument in (a for a, output in zip(node.arguments, is_output) if not output):
            self.expression(argument)
        if not node.isSystemCall:
            inner = self._of_subroutine(node.subroutine)
            for access in inner.inputs:
                self._read(Access(access.symbol, access.bits, access.location, True))
            for access in inner.blocking:
                certain = inner._state.written.get(access.symbol, 0) if inner._state else 0
                self._write(access, not access.bits & ~certain)
            self.nonblocking += inner.nonblocking
            self.delays += inner.delays
            self.unmodelled += inner.unmodelled
        for argument in (a for a, output in zip(node.arguments, is_output) if output):
            self._assign(argument.left)

    def _of_subroutine(self, subroutine: Any) -> "Flow":
        """Its own variables are left out: one that it reads before it writes is undefined."""
        if subroutine not in self._subroutines:
            flow = self._subroutines[subroutine] = Flow(subroutine, self._subroutines)
            flow.statement(subroutine.body)
            flow._state = _meet([flow._state, *flow._jumps[StatementKind.Return]])
            own: set[Any] = set()
            subroutine.visit(lookup_table=dict.fromkeys(_SIGNALS, own.add))
            flow.inputs = [each for each in flow.inputs if each.symbol not in own]
            flow.blocking = [each for each in flow.blocking if each.symbol not in own]
        return self._subroutines[subroutine]

    def expression(self, expression: Any) -> None:
        def part(node: Any) -> VisitAction:
            kind = node.kind
            if kind in _PATHS:
                if access := self._path(node)[0]:
                    self._read(access)
            elif kind == ExpressionKind.Assignment:
                self._assignment(node, node.left)
            elif kind == ExpressionKind.UnaryOp and node.op.name.endswith("crement"):
                self._assignment(node, node.operand)
            elif kind == ExpressionKind.Call:
                self._call(node)
            elif kind == ExpressionKind.ConditionalOp:
                self._choice(node.conditions, node.left, node.right, self.expression)
            else:
                return VisitAction.Advance
            return VisitAction.Skip

        expression.visit(part)

    def _either(self, ways: Iterable[Any], follow: Callable[[Any], None]) -> None:
        """A way that is None does nothing."""
        before, after = self._state, []
        for way in ways:
            self._state = before and before.copy()
            if way is not None:
                follow(way)
            after.append(self._state)
        self._state = _meet(after)

    def _choice(self, conditions: Any, yes: Any, no: Any, follow: Callable[[Any], None]) -> None:
        known = self._value(conditions[0].expr) if len(conditions) == 1 else None
        for condition in conditions:
            self.expression(condition.expr)
        if known is None:
            self._either([yes, no], follow)
        elif (way := yes if int(known) else no) is not None:
            follow(way)

    def _loop(
        self, goes_on: Callable[[], bool | None], body: Any, steps: Iterable[Any] = ()
    ) -> None:
        """`goes_on` gives None if that depends on signals. Two passes then stand for any more."""
        outer, unsure = dict(self._jumps), 0
        ends = self._jumps[StatementKind.Break] = []
        for _ in range(MAX_PASSES):
            if not self._state or unsure == 2 or (more := goes_on()) is False:
                break
            if more is None:
                unsure, self._state.constants = unsure + 1, {}
                ends.append(self._state.copy())
            self._jumps[StatementKind.Continue] = []
            self.statement(body)
            self._state = _meet([self._state, *self._jumps[StatementKind.Continue]])
            for step in steps:
                self.expression(step)
        else:
            self.unmodelled.append(("a loop that does not end", body.sourceRange.start))
        self._state, self._jumps = _meet([self._state, *ends]), outer

    def _holds(self, condition: Any) -> bool | None:
        value = self._value(condition)
        self.expression(condition)
        return None if value is None else bool(int(value))

    def _declare(self, symbol: Any, value: Any = None) -> None:
        if self._state:
            self._state.written[symbol] = -1
            self._state.constants.pop(symbol, None)
            self._state.constants.update({} if value is None else {symbol: value})

    def _foreach(self, node: Any) -> None:
        rows: list[dict[Any, int]] = [{}]
        for each in (each for each in node.loopDims if each.loopVar is not None):
            step = 1 if each.range.left <= each.range.right else -1
            indices = range(each.range.left, each.range.right + step, step)
            rows = [row | {each.loopVar: i} for row in rows for i in indices]
        passes = iter(rows)

        def goes_on() -> bool:
            for symbol, index in (row := next(passes, {})).items():
                self._declare(symbol, pyslang.SVInt(32, index % 2**32, True))
            return bool(row)

        self._loop(goes_on, node.body)

    def statement(self, node: Any) -> None:
        kind = node.kind
        if kind in _IGNORED or not self._state:
            return
        if kind == StatementKind.List:
            for each in node.list:
                self.statement(each)
        elif kind == StatementKind.Block and node.blockKind == ast.StatementBlockKind.Sequential:
            self.statement(node.body)
        elif kind == StatementKind.ExpressionStatement:
            call = node.expr.kind == ExpressionKind.Call and node.expr.isSystemCall
            if not call or node.expr.subroutineName.startswith("$readmem"):  # others only print
                self.expression(node.expr)
        elif kind == StatementKind.VariableDeclaration:
            if (symbol := node.symbol).lifetime == ast.VariableLifetime.Automatic:
                value = None
                if symbol.initializer is not None:
                    value = self._value(symbol.initializer)
                    self.expression(symbol.initializer)
                self._declare(symbol, value)
        elif kind == StatementKind.Conditional:
            self._choice(node.conditions, node.ifTrue, node.ifFalse, self.statement)
        elif kind == StatementKind.Case:
            for each in (node.expr, *(label for item in node.items for label in item.expressions)):
                self.expression(each)
            # After `unique` or `priority`, the front end leaves the missing way undefined.
            full = node.check.name in ("Unique", "Priority") or is_full(node, self._constants())
            rest = [] if node.defaultCase is None and full else [node.defaultCase]
            self._either([*(item.stmt for item in node.items), *rest], self.statement)
        elif kind == StatementKind.ForLoop and node.stopExpr is not None:
            for each in node.initializers:
                self.expression(each)
            self._loop(lambda: self._holds(node.stopExpr), node.body, node.steps)
        elif kind in (StatementKind.WhileLoop, StatementKind.DoWhileLoop):
            first = iter([True] if kind == StatementKind.DoWhileLoop else [])
            self._loop(lambda: next(first, None) or self._holds(node.cond), node.body)
        elif kind == StatementKind.RepeatLoop:
            times = self._value(node.count)
            self.expression(node.count)
            left = iter(range(0 if times is None else int(times), 0, -1))
            self._loop(lambda: None if times is None else bool(next(left, 0)), node.body)
        elif kind == StatementKind.ForeachLoop:
            self._foreach(node)
        elif kind in _JUMPS:
            if kind == StatementKind.Return and node.expr is not None:
                self.expression(node.expr)
            self._jumps[kind].append(self._state)
            self._state = None
        else:
            waits = kind == StatementKind.Timed or kind.name.startswith("Wait")
            what = "a wait within a process" if waits else "this statement"
            self.unmodelled.append((what, node.sourceRange.start))
            if kind == StatementKind.Timed:
                self.statement(node.stmt)
            else:
                self.expression(node)  # for what it writes
