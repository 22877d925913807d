"""Reads LLVM IR text: its types, its tokens, and the layout of a module."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from gemel_formal.engine.verdicts import NotProved

T = TypeVar("T")

_TOKEN = re.compile(r'c"[^"]*"|[%@]?[-\w.$]+|\S')
_METADATA = re.compile(r",? ![\w.]+ !\d+| #\d+")
# Promises that help the optimiser, and change nothing in a program free of undefined behaviour.
_HINTS = re.compile(
    r"\b(?:nuw|nsw|nusw|exact|disjoint|nneg|inbounds|tail|notail|fastcc|noundef|nonnull|noalias"
    r"|nocapture|readonly|writeonly|readnone|writable|signext|zeroext|immarg|returned|volatile"
    r"|dead_on_unwind)\s|,? ?\balign \d+|\b(?:dereferenceable|range|alignstack|sret)\([^)]*\)"
)


@dataclass(frozen=True)
class Type:
    width: int  # in bits
    align: int = 1  # in bytes
    element: Type | None = None  # of a vector or an array
    fields: tuple[tuple[int, Type], ...] = ()  # of a struct, each with its offset in bits

    @property
    def lane_width(self) -> int:
        return self.element.width if self.element else self.width

    def member(self, index: int) -> tuple[int, Type]:
        return (index * self.element.width, self.element) if self.element else self.fields[index]


def _struct(members: list[Type], packed: bool) -> Type:
    end, fields = 0, []
    for member in members:
        end += 0 if packed else -end % (8 * member.align)
        fields.append((end, member))
        end += member.width
    align = 1 if packed else max(member.align for member in members)
    return Type(end + -end % (8 * align), align, fields=tuple(fields))


class Tokens:
    def __init__(self, text: str, module: Module) -> None:
        self.text, self.module = text, module
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]

    def peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def next(self) -> str:
        return self._tokens.pop()

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.next())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise NotProved(f"cannot read `{self.text[:200]}`: expected `{token}`")

    def items(self, item: Callable[[], T], end: str) -> list[T]:
        items = []
        while not (self.accept(end) if end else not self._tokens):
            items.append(item())
            self.accept(",")
        return items

    def type(self) -> Type:
        token = self.next()
        if token in self.module.types:
            return Tokens(self.module.types[token], self.module).type()
        if token == "{" or (token == "<" and self.accept("{")):
            struct = _struct(self.items(self.type, "}"), packed=token == "<")
            if token == "<":
                self.expect(">")
            return struct
        if token in "<[":
            count = int(self.next())
            self.expect("x")
            element = self.type()
            self.next()
            width = count * element.width
            return Type(width, max(width // 8, 1) if token == "<" else element.align, element)
        named = {"void": 0, "ptr": self.module.pointer_width, "float": 32, "double": 64}
        if token not in named and not re.fullmatch(r"i\d+", token):
            raise NotProved(f"unknown type `{token}` in `{self.text[:200]}`")
        width = named[token] if token in named else int(token[1:])
        return Type(width, min(max(width // 8, 1), 8))


@dataclass
class Function:
    parameters: list[str]
    entry: str
    blocks: dict[str, list[str]] = field(default_factory=dict)


class Module:
    def __init__(self, text: str) -> None:
        self.pointer_width = 32 if re.search(r"datalayout = .*-p:32", text) else 64
        self.types = dict(re.findall(r"^(%\S+) = type (.*)", text, re.MULTILINE))
        constants = re.findall(r"^(@\S+) = (?:(?!external)\w+ )*constant (.*)", text, re.MULTILINE)
        self.constants = dict(constants)
        self.functions: dict[str, Function] = {}
        definitions = re.finditer(r"^define [^@]*@([\w.]+)\((.*)\{\n((?:.*\n)*?)\}", text, re.M)
        for name, signature, body in (found.groups() for found in definitions):
            parameters = re.findall(r"%\d+", signature)
            function = self.functions[name] = Function(parameters, f"%{len(parameters)}")
            block = function.blocks[function.entry] = []
            # A switch is the one instruction that spans lines.
            for line in re.sub(r"\n    |\n  (?=\])", " ", body).splitlines():
                if label := re.match(r"([\w.]+):", line):
                    block = function.blocks[f"%{label[1]}"] = []
                elif line.strip():
                    block.append(_HINTS.sub("", _METADATA.sub("", line)).strip())
