"""What is left of a module's syntax without its assertions, and without what only they use."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from pyslang.parsing import Token, TokenKind
from pyslang.syntax import SyntaxKind

# Beside the names that it assigns, code may have these effects.
_ANYTHING, _LEAVES, _RETURNS, _WAITS = "(anything)", "(leaves)", "(returns)", "(waits)"

_WRITING_CALL = re.compile(r"\$(\w*(read|scanf|fgets|swrite|plusargs|cast|deposit)\w*|sformat)")
_ASSIGNING = re.compile(r"\w*(Assignment|crement)Expression")
_LOOPS = re.compile(r"(ForLoop|ForeachLoop|Loop|DoWhile|Forever)Statement")
_PROCESSES = re.compile(r"(Always\w*|Initial|Final)Block|(Function|Task)Declaration")
_WAITING = re.compile(r"(TimingControl|Wait\w*|ExpectProperty)Statement")
_OPAQUE = re.compile(
    r"(Hierarchy|Primitive)Instantiation|BindDirective|DefParam|NetAlias"
    r"|(Disable\w*|Procedural\w*|\w*EventTrigger)Statement"
)
_DECLARATIONS = re.compile(r"(Data|Net|Genvar|Function|Task)Declaration|ParameterDeclarationS\w*")
_LOCAL = re.compile(r"(Data|Net|ForVariable|Port)Declaration|FunctionPrototype")
_ASSERTIONS = re.compile(
    r"(Immediate\w*|\w*Property|CoverSequence)Statement|\w*AssertionMember"
    r"|(Property|Sequence|Clocking|Covergroup|DefaultDisable)Declaration|DefaultClockingReference"
)
# These can go as a whole if they have no effect.
_REMOVABLE = re.compile(
    r"\w*Statement|(Always\w*|Initial|Final|Generate)Block|(If|Loop|Case)Generate|GenerateRegion"
    r"|ContinuousAssign|ElseClause|DefaultCaseItem|EmptyMember|ElabSystemTask"
)


def _kinds(pattern: re.Pattern[str]) -> list[SyntaxKind]:
    return [kind for name, kind in SyntaxKind.__members__.items() if pattern.fullmatch(name)]


def _children(node: Any) -> Iterator[Any]:
    return (child for child in node if child is not None and not isinstance(child, Token))


def names_in(node: Any) -> set[str]:
    names: set[str] = set()
    node.visit(lookup_table={TokenKind.Identifier: lambda token: names.add(token.valueText)})
    return names


def _declared(node: Any) -> set[str]:
    """Anywhere within the node."""
    if node.kind in (SyntaxKind.FunctionDeclaration, SyntaxKind.TaskDeclaration):
        return names_in(node.prototype.name)
    if node.kind == SyntaxKind.GenvarDeclaration:
        return names_in(node)
    if node.kind == SyntaxKind.Declarator:
        return {node.name.valueText}
    return set().union(*map(_declared, _children(node)))


def _targets(node: Any) -> set[str]:
    if node.kind in (SyntaxKind.IdentifierName, SyntaxKind.IdentifierSelectName):
        return {node.identifier.valueText}
    if node.kind == SyntaxKind.ConcatenationExpression:
        return set().union(*map(_targets, _children(node)))
    return {_ANYTHING}  # such as a name in another module


class Essence:
    def __init__(self, root: Any) -> None:
        self._subroutines: dict[str, list[Any]] = {}
        self._calling: set[str] = set()

        def note(node: Any) -> None:
            for name in names_in(node.prototype.name):
                self._subroutines.setdefault(name, []).append(node)

        kinds = (SyntaxKind.FunctionDeclaration, SyntaxKind.TaskDeclaration)
        root.visit(lookup_table=dict.fromkeys(kinds, note))

    def _of_call(self, name: str) -> set[str]:
        if name in self._calling:
            return set()
        self._calling.add(name)
        effects: set[str] = set()
        for subroutine in self._subroutines[name]:
            effects |= self._within(subroutine) - {name, _RETURNS}
            if re.search(r"\b(output|inout|ref)\b", str(subroutine)):
                effects.add(_ANYTHING)
        self._calling.remove(name)
        return effects

    def _within(self, node: Any) -> set[str]:
        """The effects of the node's parts, but for those on what is declared right there."""
        children = list(_children(node))
        effects = set().union(*map(self.effects, children))
        for child in children:
            if _LOCAL.fullmatch(child.kind.name):
                effects -= _declared(child)
        return effects

    def effects(self, node: Any) -> set[str]:
        kind = node.kind.name
        if kind in ("FunctionDeclaration", "TaskDeclaration"):
            return set()
        effects = self._within(node)
        if _ASSIGNING.fullmatch(kind):
            effects |= _targets(next(_children(node)))
        elif kind == "IdentifierName" and node.identifier.valueText in self._subroutines:
            effects |= self._of_call(node.identifier.valueText)
        elif _OPAQUE.fullmatch(kind) or (
            kind == "SystemName" and _WRITING_CALL.fullmatch(node.systemIdentifier.valueText)
        ):
            effects.add(_ANYTHING)
        elif kind in ("JumpStatement", "ReturnStatement"):
            effects.add(_LEAVES if kind == "JumpStatement" else _RETURNS)
        elif _WAITING.fullmatch(kind):
            effects.add(_WAITS)
        elif _LOOPS.fullmatch(kind):
            effects.discard(_LEAVES)
        elif _PROCESSES.fullmatch(kind):
            effects.discard(_WAITS)
        return effects

    def assertions_with_effects(self, node: Any) -> list[Any]:
        found: list[Any] = []
        node.visit(lookup_table=dict.fromkeys(_kinds(_ASSERTIONS), found.append))
        return [assertion for assertion in found if self.effects(assertion) - {_WAITS}]

    def tokens(self, node: Any, others_names: Collection[str]) -> list[Any]:
        """`others_names` are those in another reading of the node, which none of its own can be."""
        own = _declared(node).difference(others_names)

        def kept(part: Any) -> Iterator[Any]:
            if isinstance(part, Token):
                yield part
                return
            kind = part.kind.name
            if _DECLARATIONS.fullmatch(kind):
                if _declared(part) | self.effects(part) <= own:
                    return
            elif (_REMOVABLE.fullmatch(kind) or _ASSERTIONS.fullmatch(kind)) and self._is_idle(
                part, own
            ):
                return
            for child in part:
                if child is not None:
                    yield from kept(child)

        return list(kept(node))

    def _is_idle(self, node: Any, own: set[str]) -> bool:
        if not self.effects(node) <= own:
            return False
        # A generate block may declare what other code reads through its label.
        is_scope = "Generate" in node.kind.name
        return not is_scope or _declared(node) <= own
