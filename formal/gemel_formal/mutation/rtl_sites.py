"""The expressions of an elaborated design in which a fault can be planted."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pyslang import ast

from gemel_base.designs.design import Design
from gemel_base.designs.elaboration import Compiled, own_parameters

_DATA_BITS = 8  # narrower inputs are control


@dataclass(frozen=True)
class Signal:
    path: str
    name: str
    width: int


@dataclass(frozen=True)
class Site:
    """What is assigned, what an input port is given, or the condition of an `if`."""

    file: str
    span: slice  # in bytes
    width: int
    parameters: Mapping[str, int]  # of its instance
    lanes: Mapping[str, int]  # the indices of the generate loops around it
    signals: list[Signal]  # those that it reads, and then the inputs of its module


@dataclass(frozen=True)
class _Scope:
    parameters: Mapping[str, int]
    inputs: list[Signal]
    lanes: Mapping[str, int] = field(default_factory=dict)


def _signal(symbol: Any) -> Signal:
    width = symbol.type.bitWidth if symbol.type.isIntegral else 0
    return Signal(symbol.hierarchicalPath, symbol.name, width)


def _nodes(root: Any, kind: Any) -> list[Any]:
    found: list[Any] = []
    root.visit(lambda node: found.append(node) if getattr(node, "kind", None) == kind else None)
    return found


def _signals(expression: Any) -> list[Signal]:
    symbols = (node.symbol for node in _nodes(expression, ast.ExpressionKind.NamedValue))
    kinds = (ast.SymbolKind.Variable, ast.SymbolKind.Net)
    return [_signal(symbol) for symbol in symbols if symbol.kind in kinds]


def _scope_of(instance: Any) -> _Scope:
    inputs = (p for p in instance.body.portList if p.direction == ast.ArgumentDirection.In)
    return _Scope(own_parameters(instance.body), [_signal(p.internalSymbol) for p in inputs])


class Sites:
    """Those of a design, apart from what lies inside the modules that are left out."""

    def __init__(self, design: Design, left_out: Collection[str]) -> None:
        self._left_out, self._clocks = left_out, {design.port("clock"), "clk_i"}
        self._flows: list[tuple[list[Signal], list[Signal]]] = []
        code = Compiled(design.module)
        self._manager, top = code.manager, code.top
        scope = _scope_of(top)
        self.all = list(self._within(top.body, scope))
        self._data = {signal.path for signal in scope.inputs if signal.width >= _DATA_BITS}
        while more := self._reached() - self._data:
            self._data |= more

    def _reached(self) -> set[str]:
        flows = (to for read, to in self._flows if any(s.path in self._data for s in read))
        return {signal.path for written in flows for signal in written}

    def data_at(self, site: Site) -> list[Signal]:
        """Signals of 32 bits or more into which the design's data flows."""
        return [s for s in site.signals if s.width >= 32 and s.path in self._data]

    def _site(self, expression: Any, type_: Any, scope: _Scope) -> Iterator[Site]:
        start, end = expression.sourceRange.start, expression.sourceRange.end
        if type_.isIntegral and not type_.isEnum:
            file = self._manager.getFullPath(start.buffer).name
            span = slice(start.offset, end.offset)
            signals = _signals(expression) + scope.inputs
            yield Site(file, span, type_.bitWidth, scope.parameters, scope.lanes, signals)

    def _within(self, members: Any, scope: _Scope) -> Iterator[Site]:
        for member in members:
            if member.kind in (ast.SymbolKind.ContinuousAssign, ast.SymbolKind.ProceduralBlock):
                yield from self._of_process(member, scope)
            elif member.kind == ast.SymbolKind.Instance:
                yield from self._of_instance(member, scope)
            elif member.kind == ast.SymbolKind.GenerateBlock and not member.isUninstantiated:
                yield from self._within(member, scope)
            elif member.kind == ast.SymbolKind.GenerateBlockArray:
                for block in member.entries:
                    index = next(iter(block))  # slang makes it the block's first member
                    lanes = {**scope.lanes, index.name: int(index.value.value)}
                    yield from self._within(block, _Scope(scope.parameters, scope.inputs, lanes))

    def _of_process(self, process: Any, scope: _Scope) -> Iterator[Site]:
        for node in _nodes(process, ast.ExpressionKind.Assignment):
            self._flows.append((_signals(node.right), _signals(node.left)))
            if not node.isCompound:
                yield from self._site(node.right, node.left.type, scope)
        for node in _nodes(process, ast.StatementKind.Conditional):
            condition = node.conditions[0].expr
            yield from self._site(condition, condition.type, scope)

    def _of_instance(self, instance: Any, scope: _Scope) -> Iterator[Site]:
        opaque = instance.definition.name in self._left_out
        for connection in instance.portConnections:
            port, expression = connection.port, connection.expression
            if expression is None:
                continue
            inside, outside = [_signal(port.internalSymbol)], _signals(expression)
            if port.direction != ast.ArgumentDirection.In:
                self._flows.append((scope.inputs if opaque else inside, outside))
                continue
            self._flows.append((outside, inside))
            written_out = expression.syntax is not None  # and not just `.name`
            if written_out and port.name not in self._clocks:
                yield from self._site(expression, port.type, scope)
        if not opaque:
            yield from self._within(instance.body, _scope_of(instance))
