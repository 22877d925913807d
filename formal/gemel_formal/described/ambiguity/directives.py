"""Macros and comments with which a source tells some tools what it does not tell the others."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from pyslang import ast
from pyslang.syntax import SyntaxKind

from gemel_base.designs.dialects import PROVERS, dialects
from gemel_base.designs.elaboration import Compiled, Parsed
from gemel_base.designs.module import Module
from gemel_formal.described.ambiguity.cases import is_full, is_parallel
from gemel_formal.described.ambiguity.essence import Essence, names_in

_OBEYS_REGIONS = "GEMEL_OBEYS_TRANSLATE_OFF"
AS_PROVED = (*PROVERS, _OBEYS_REGIONS)

_COMMENT = re.compile(rb'"(?:\\.|[^"\\\n])*"|(//.*|/\*[\s\S]*?\*/)')
_REGION = re.compile(rb"(?i)/[/*]\s*(?:\w+\s+)?(?:translate|synthesis)[ _](off|on)\b")
_PRAGMA = rb"(?i)/[/*]\s*\$?(?:s|synopsys|synthesis|pragma|cadence|ambit|altera|xilinx|exemplar)\b"
_CASE_PRAGMAS = {"full_case": is_full, "parallel_case": is_parallel}
# Each lets a synthesis tool build something other than the code says.
_OTHER_PRAGMAS = re.compile(
    rb"(?i)\b(read_comments_as_hdl|(syn_)?black_?box|map_to_\w+|one_hot|one_cold|dc_\w*script_begin)\b"
)
_ATTRIBUTES = re.compile(r"(?i)init|(syn_)?black_?box|(any|all)(const|seq)|gclk")


def with_regions_as_macros(module: Module) -> Module:
    """`translate_off` becomes an `ifndef`, so that it can be read both ways."""

    def directive(comment: re.Match[bytes]) -> bytes:
        if not (region := _REGION.match(comment[0])):
            return comment[0]
        text = f" `ifndef {_OBEYS_REGIONS} " if region[1].lower() == b"off" else " `endif "
        return text.encode() + b"\n" * comment[0].count(b"\n")

    sources = module.sources
    files = {name: _COMMENT.sub(directive, text) for name, text in sources.files.items()}
    return replace(module, sources=replace(sources, files=files))


def _units(code: Parsed, used: set[str]) -> dict[str, list[Any]]:
    """The code that counts: each module in use, and all that stands outside modules."""
    units: dict[str, list[Any]] = {}
    for member in code.tree.root.members:
        name = member.header.name.valueText if member.kind == SyntaxKind.ModuleDeclaration else ""
        if name in used or not name:
            units.setdefault(name, []).append(member)
    return units


def _first_difference(ours: Parsed, theirs: Parsed, used: set[str]) -> str:
    sides = [(code, Essence(code.tree.root), _units(code, used)) for code in (ours, theirs)]
    for name in sorted(used | {""}):
        names = [set().union(*map(names_in, units.get(name, ()))) for _, _, units in sides]
        tokens = [
            [(code, token) for unit in units.get(name, ()) for token in essence.tokens(unit, other)]
            for (code, essence, units), other in zip(sides, names[::-1])
        ]
        for pair in zip_longest(*tokens):
            if not all(pair) or pair[0][1].rawText != pair[1][1].rawText:
                places = [code.place(token.location) for code, token in filter(None, pair)]
                return min(places, key=lambda place: int(place.rpartition(":")[2]))
    return ""


def _other_readings(module: Module, code: Compiled, used: set[str]) -> Iterator[str]:
    sources = module.sources
    (proved, _), *others = dialects(sources.files.values(), sources.defines).items()
    for macros, tool in others:
        other = Parsed(sources, [*macros, _OBEYS_REGIONS])
        if place := other.first_error().partition(": ")[0] or _first_difference(code, other, used):
            names = " and ".join(sorted(macros ^ proved))
            yield (
                f"{place}: {tool} reads other code here, since it goes by {names}. "
                "To prove one reading, set the macro in the description's defines"
            )
    if any(_OBEYS_REGIONS.encode() in text for text in sources.files.values()):
        for macros in (proved, *(macros for macros, _ in others)):
            other = Parsed(sources, macros)
            if place := other.first_error().partition(": ")[0] or _first_difference(
                code, other, used
            ):
                yield f"{place}: a simulator reads this, and translate_off hides it from synthesis"


def _pragmas(module: Module, code: Compiled) -> Iterator[str]:
    cases: list[tuple[tuple[str, int, int], Any]] = []
    bodies: list[tuple[str, int, int]] = []
    code.top.visit(
        lookup_table={
            ast.StatementKind.Case: lambda case: cases.append((code.span(case.sourceRange), case)),
            ast.SymbolKind.Instance: lambda i: bodies.append(code.span(i.body.syntax.sourceRange)),
        }
    )
    for name, text in module.sources.files.items():
        for comment in _COMMENT.finditer(text):
            if not re.match(_PRAGMA, comment[0]):
                continue
            at, line = comment.start(), text.count(b"\n", 0, comment.start()) + 1
            place = f"{module.sources.origins.get(name, name)}:{line}"
            around = [
                (span, case) for span, case in cases if span[0] == name and span[1] < at < span[2]
            ]
            innermost = [case for span, case in around if span == max(s for s, _ in around)]
            for pragma, holds in _CASE_PRAGMAS.items():
                if pragma.encode() in comment[0].lower() and not all(
                    holds(case, ast.EvalContext(code.top)) for case in innermost
                ):
                    yield (
                        f"{place}: this case's items do not show that it is a {pragma}, so the "
                        "comment lets some tools build other logic. Write `unique case` instead"
                    )
            in_use = any(file == name and at < end for file, _, end in bodies)
            if in_use and (other := _OTHER_PRAGMAS.search(comment[0])):
                yield f"{place}: {other[0].decode()} in a comment lets synthesis build other logic"


def problems(module: Module, code: Compiled) -> Iterator[str]:
    used = {module.top, *(instance.module for instance in module.instances.values())}
    yield from _other_readings(module, code, used)
    yield from _pragmas(module, code)
    essence = Essence(code.tree.root)
    for unit in (unit for units in _units(code, used).values() for unit in units):
        for assertion in essence.assertions_with_effects(unit):
            place = code.place(assertion.sourceRange.start)
            yield f"{place}: this assertion changes a variable, and synthesis leaves it out"
        attributes: list[Any] = []
        unit.visit(lookup_table={SyntaxKind.AttributeSpec: attributes.append})
        for name in (
            each.name for each in attributes if _ATTRIBUTES.fullmatch(each.name.valueText)
        ):
            yield f"{code.place(name.location)}: only synthesis obeys (* {name.valueText} *)"
