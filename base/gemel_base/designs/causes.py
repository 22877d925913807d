"""Finds the cause when Yosys's front end gives up on a design without naming one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyslang
from pyslang import ast

from gemel_base.designs.elaboration import Compiled
from gemel_base.designs.module import Module
from gemel_base.errors import UsageError
from gemel_base.tools import ToolError

_PLAIN_NETS = ("wire", "tri", "uwire", "wand", "wor", "triand", "trior")
_EVENTFUL = (ast.StatementKind.Timed, ast.StatementKind.ConcurrentAssertion)


def _suspects(code: Compiled) -> list[tuple[Any, str]]:
    found = []

    def net(symbol: Any) -> None:
        if (kind := symbol.netType.name) not in _PLAIN_NETS:
            found.append((symbol.location, f"{symbol.name} is a {kind} net; make it a wire"))

    def process(symbol: Any) -> None:
        if (
            symbol.procedureKind == ast.ProceduralBlockKind.Always
            and symbol.body.kind not in _EVENTFUL
        ):
            found.append((symbol.location, "this always does not begin with an event control"))

    def generated(block: Any) -> ast.VisitAction:
        return ast.VisitAction.Skip if block.isUninstantiated else ast.VisitAction.Advance

    kinds = ast.SymbolKind
    code.top.visit(
        lookup_table={
            kinds.Net: net,
            kinds.ProceduralBlock: process,
            kinds.GenerateBlock: generated,
        }
    )
    return found


def _cause(module: Module, error: ToolError) -> str:
    if re.search(r"\w:[1-9]\d*:", error.cause) and "unsynthesizable feature" not in error.cause:
        return error.cause
    if found := re.search(r"^Source line (\S+?):(\d+):", error.log.read_text("latin-1"), re.M):
        return f"{found[1]}:{found[2]}: it has no model of an expression here"
    if not re.search("Abort|Assert|unimplemented|unsynthesizable|elaboration failed", error.cause):
        return error.cause
    code = Compiled(module)
    engine = pyslang.DiagnosticEngine(code.manager)
    errors = filter(lambda each: each.isError(), code.compilation.getAllDiagnostics())
    causes = [*_suspects(code), *((each.location, engine.formatMessage(each)) for each in errors)]
    return next((f"{code.place(location)}: {what}" for location, what in causes), error.cause)


@contextmanager
def naming_the_cause(module: Module) -> Iterator[None]:
    """Around a Yosys that reads the module."""
    try:
        yield
    except ToolError as error:
        cause = module.sources.in_users_terms(_cause(module, error), error.log.parent)
        raise UsageError(f"Yosys cannot read {module.top}: {cause}") from None
