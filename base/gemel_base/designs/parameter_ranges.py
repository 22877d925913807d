"""Gemel's modules state each parameter's range once, in a $fatal. This reads those."""

from collections.abc import Iterator
from typing import Any

from pyslang import ast

from gemel_base.designs.elaboration import Compiled
from gemel_base.designs.module import Module, Overrides
from gemel_base.designs.sources import as_options, gather
from gemel_base.errors import UsageError


def _refusals(scope: Any) -> Iterator[str]:
    """A module's own come before those of its parts, which a bad value may have spoilt."""
    instances = []
    for member in scope:
        if member.kind == ast.SymbolKind.ElabSystemTask:
            yield member.message.removeprefix(": ")
        elif member.kind == ast.SymbolKind.Instance:
            instances.append(member)
        elif member.kind == ast.SymbolKind.GenerateBlockArray or (
            member.kind == ast.SymbolKind.GenerateBlock and not member.isUninstantiated
        ):
            yield from _refusals(member)
    for instance in instances:
        yield from _refusals(instance.body)


def require_in_range(top: str, usual: Overrides, changed: Overrides) -> None:
    """A tool would bury the one message that matters under those about its effects."""
    code = Compiled(Module(top, gather(top), {**usual, **changed}))
    if code.top and (refusal := next(_refusals(code.top.body), "")):
        raise UsageError(f"{top} with {', '.join(as_options(changed))}: {refusal}")
