"""What the constant items of a `case` statement show of it."""

from itertools import combinations
from typing import Any

import pyslang
from pyslang import ast

# The digits that match anything, for each kind of case.
_WILD = {
    ast.CaseStatementCondition.Normal: "",
    ast.CaseStatementCondition.WildcardJustZ: "z",
    ast.CaseStatementCondition.WildcardXOrZ: "xz",
    ast.CaseStatementCondition.Inside: "xz",
}


def _patterns(case: Any, context: Any) -> list[tuple[int, str | None]]:
    """For each label that can match, its item's number and its digits, if they are constant.

    The digits are 0, 1 and ?, and there are as many as the selector has before it is widened.
    """
    selector = case.expr
    while selector.kind == ast.ExpressionKind.Conversion and selector.isImplicit:
        selector = selector.operand
    width = case.expr.type.bitWidth if case.expr.type.isSigned else selector.type.bitWidth
    found: list[tuple[int, str | None]] = []
    for number, item in enumerate(case.items):
        for label in item.expressions:
            value = label.eval(context).value
            if not isinstance(value, pyslang.SVInt):
                found.append((number, None))
                continue
            digits = "".join(str(value[i]) for i in reversed(range(value.bitWidth)))
            digits = "".join("?" if d in _WILD[case.condition] else d for d in digits)
            if set(digits) <= set("01?") and "1" not in digits[:-width]:
                found.append((number, digits[-width:]))
    return found


def _cover(patterns: set[str]) -> bool:
    if not patterns or any(set(pattern) <= {"?"} for pattern in patterns):
        return bool(patterns)
    return all(_cover({p[1:] for p in patterns if p[0] in (digit, "?")}) for digit in "01")


def is_full(case: Any, context: Any) -> bool:
    """Whether some item always matches."""
    if case.defaultCase is not None:
        return True
    return _cover({digits for _, digits in _patterns(case, context) if digits})


def is_parallel(case: Any, context: Any) -> bool:
    """Whether two items never match at once."""
    return all(
        i == j or (a and b and any({x, y} == {"0", "1"} for x, y in zip(a, b)))
        for (i, a), (j, b) in combinations(_patterns(case, context), 2)
    )
