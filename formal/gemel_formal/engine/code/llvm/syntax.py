"""Reads LLVM IR text: its types, its tokens, and the layout of a module."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from gemel_formal.engine.verdicts import NotProved

T = TypeVar("T")

_TOKEN = re.compile(r'c?"[^"]*"|[%@]?[-\w.$]+|\S')
_METADATA = re.compile(r",? ![\w.]+ !\d+| #\d+")
_MARK = re.compile(r"!dbg !(\d+)")
_PRIVATE = re.compile(r"^define (?:private|internal) [^@]*@([^(]+)", re.MULTILINE)
# Promises that help the optimiser, and change nothing in a program free of undefined behaviour.
_HINTS = re.compile(
    r"(?<![\w.%@])(?:(?:nuw|nusw|exact|disjoint|nneg|inbounds|tail|notail|fastcc|noundef|nonnull"
    r"|noalias|nocapture|readonly|writeonly|readnone|writable|signext|zeroext|immarg|returned"
    r"|volatile|coldcc|inreg|dead_on_unwind|dead_on_return|samesign|nofree)\s"
    r"|(?:dereferenceable|dereferenceable_or_null|dead_on_return|range|inrange|elementtype|alignstack|sret|captures|initializes)"
    r"\((?:[^()]|\([^()]*\))*\))"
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

    @property
    def size(self) -> int:
        """The bytes from one of these to the next in memory."""
        return -(-self.width // (8 * self.align)) * self.align

    def member(self, index: int) -> tuple[int, Type]:
        return (index * self.element.width, self.element) if self.element else self.fields[index]


def unescaped(string: str) -> bytes:
    parts = re.findall(r"\\([0-9A-F]{2})|\\?(.)", string)
    return bytes(int(code, 16) if code else ord(char) for code, char in parts)


def _natural_alignment(width: int) -> int:
    return 1 << (max(width - 1, 0) // 8).bit_length()


def _struct(members: list[Type], packed: bool) -> Type:
    end, fields = 0, []
    for member in members:
        end += 0 if packed else -end % (8 * member.align)
        fields.append((end, member))
        end += 8 * member.size
    align = 1 if packed else max((member.align for member in members), default=1)
    return Type(end + -end % (8 * align), align, fields=tuple(fields))


class Tokens:
    def __init__(self, text: str, module: Module) -> None:
        self.text, self.module = text, module
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]

    def peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def next(self) -> str:
        if not self._tokens:
            raise NotProved(f"cannot read `{self.text[:200]}`: it ends too soon")
        return self._tokens.pop()

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.next())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise NotProved(f"cannot read `{self.text[:200]}`: expected `{token}`")

    def finish(self) -> None:
        if self._tokens:
            raise NotProved(f"cannot read `{self.text[:200]}`: unknown `{self.peek()}`")

    def alignment(self, default: int) -> int:
        return int(self.next()) if self.accept("align") else default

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
        if token in ("<", "["):
            count = int(self.next())
            self.expect("x")
            element = self.type()
            self.next()
            width = count * element.width
            if token == "<":
                return Type(width, _natural_alignment(width), element)
            if element.width != 8 * element.size:
                raise NotProved(f"an array with gaps in `{self.text[:200]}`")
            return Type(width, element.align, element)
        named = {"void": 0, "ptr": self.module.pointer_width, "float": 32, "double": 64}
        if token not in named and not re.fullmatch(r"i\d+", token):
            raise NotProved(f"unknown type `{token}` in `{self.text[:200]}`")
        width = named[token] if token in named else int(token[1:])
        return Type(width, min(_natural_alignment(width), self.module.widest_alignment))


@dataclass
class Function:
    parameters: dict[str, str]  # name -> type
    entry: str  # empty if no call of it is modelled
    blocks: dict[str, list[str]] = field(default_factory=dict)
    # For each of those lines, the number of its debug location, or else an empty string.
    marks: dict[str, list[str]] = field(default_factory=dict)

    @property
    def lines(self) -> list[str]:
        return [line for block in self.blocks.values() for line in block]

    @cached_property
    def scalars(self) -> set[str]:
        """The addresses of the local variables that are one integer or pointer."""
        return set(re.findall(r"(%\S+) = alloca (?:i\d+|ptr),", "\n".join(self.blocks[self.entry])))

    @cached_property
    def unaddressed(self) -> set[str]:
        """Those of the scalars that are only loaded and stored whole, and so need no memory."""
        lines = self.lines
        types = dict(re.findall(r"(%\S+) = alloca (i\d+|ptr), align \d+$", "\n".join(lines), re.M))
        for line in lines:
            access = re.fullmatch(r"(?:\S+ = load|store) (\w+)(.*), ptr (%\S+), align \d+", line)
            if access and types.get(access[3]) == access[1]:
                line = access[2]
            elif re.match(r"\S+ = alloca \w+, align|call void @llvm\.lifetime", line):
                continue
            for name in re.findall(r"%[-\w.$]+", line):
                types.pop(name, None)
        return set(types)

    @cached_property
    def subtracted(self) -> set[str]:
        """In clang's own IR, the numbers that serve only for a difference of two pointers."""
        pattern = r"(%\S+) = ptrto.*\n(%\S+) = ptrto.*\n\S+ = sub \w+ \1, \2$"
        return {name for pair in re.findall(pattern, "\n".join(self.lines), re.M) for name in pair}

    @cached_property
    def block_local(self) -> set[str]:
        """The names that nothing reads once their block has reached its last instruction."""
        defined, read_later = set(), set()
        for lines in self.blocks.values():
            here = {line.partition(" = ")[0] for line in lines}
            defined |= here
            for line in lines:
                names = set(re.findall(r"%[-\w.$]+", line.rpartition(" = ")[2]))
                read_later |= names if " = phi " in line or line is lines[-1] else names - here
        return defined - read_later


@dataclass(frozen=True)
class Global:
    writable: bool
    definition: str  # its type, its first value and its alignment

    @property
    def align(self) -> int:
        """Zero if it is the type's."""
        return int("".join(re.findall(r', align (\d+)[^"]*$', self.definition)) or 0)


def _plain(text: str) -> str:
    """Without comments, and with no name in quotes, as C++ and Rust have them."""

    def rewrite(found: re.Match[str]) -> str:
        before, string, after = found.groups()
        if string is None:
            return ""
        if not (before or after):
            return found[0]
        return before + re.sub(r"[^\w.]", lambda c: f"${ord(c[0]):x}$", string) + after

    return re.sub(r';.*|([%@]?)"([^"]*)"(:?)', rewrite, text)


def _apart(text: str, unit: int) -> str:
    """With the unit's own names, and its metadata's numbers, made unlike any other unit's."""
    own = set(re.findall(r"^(%\S+) = type ", text, re.MULTILINE))
    own |= set(re.findall(r"^(@\S+) = (?:private|internal) ", text, re.MULTILINE))
    own |= {f"@{name}" for name in _PRIVATE.findall(text)}

    def rewrite(found: re.Match[str]) -> str:
        if found[0][0] == "!":
            return f"!{unit * 10**9 + int(found[0][1:])}"
        return f"{found[0]}.unit{unit}" if found[0] in own else found[0]

    return re.sub(r'"[^"]*"|!\d+|[%@][-\w.$]+', rewrite, text)


def _function(signature: str, body: str) -> Function:
    declared = re.sub(r"byval\([^)]*\)", "", _HINTS.sub("", signature)).partition(")")[0]
    pairs = re.findall(r"([^%]+?) *(?:align \d+ +)?(%[-\w.$]+),? *", declared)
    unnamed = sum(name[1:].isdigit() for _, name in pairs)
    named_entry = re.match(r"([-\w.$]+):", body)
    entry = f"%{named_entry[1] if named_entry else unnamed}"
    if "(" in declared or "..." in declared:  # an unknown attribute, or variable arguments
        pairs, entry = [], ""
    function = Function({name: type_ for type_, name in pairs}, entry)
    current = entry
    # A switch, an invoke and a landingpad span lines.
    for line in re.sub(r"\n    |\n  (?=\])", " ", body).splitlines():
        if label := re.match(r"([-\w.$]+):", line):
            current = f"%{label[1]}"
        elif line.strip() and "#dbg_" not in line:
            text = _HINTS.sub("", _METADATA.sub("", line)).strip()
            # A throw is a fault, so an invoke always goes on as a call does.
            invoke = re.fullmatch(r"(\S+ = |)invoke (.*?) +to (label \S+) unwind .*", text)
            for part in (f"{invoke[1]}call {invoke[2]}", f"br {invoke[3]}") if invoke else [text]:
                function.blocks.setdefault(current, []).append(part)
                function.marks.setdefault(current, []).append("".join(_MARK.findall(line)))
    return function


class Module:
    def __init__(self, *units: str) -> None:
        """Several units are linked."""
        text = "\n".join(_apart(_plain(t), n) if n else _plain(t) for n, t in enumerate(units))
        layout, *_ = re.findall(r'^target datalayout = "(.*)"', text, re.MULTILINE) or [""]
        if len(set(re.findall(r'^target triple = "(\w+)', text, re.MULTILINE))) > 1:
            raise NotProved("the units of IR are for different processors")
        if layout and not (layout.startswith("e") and "-i64:64" in layout):
            raise NotProved(f"the data layout `{layout}` is big-endian, or packs 64-bit integers")
        self.pointer_width = 32 if "-p:32" in layout else 64
        self.widest_alignment = 16 if "-i128:128" in layout else 8
        self.types = dict(re.findall(r"^(%\S+) = type (.*)", text, re.MULTILINE))
        variables = re.findall(r"^@(\S+) = (?:(?!extern)\w+ )*(constant|global) (.*)", text, re.M)
        self.globals = {name: Global(kind == "global", rest) for name, kind, rest in variables}
        declared = re.findall(r"^declare [^@]*@([-\w.$]+)\(", text, re.MULTILINE)
        declared += re.findall(r"^@(\S+) = extern", text, re.MULTILINE)
        definitions = re.findall(r"^define [^@]*@([-\w.$]+)\((.*)\{\n((?:.*\n)*?)\}", text, re.M)
        self.functions = {name: _function(signature, body) for name, signature, body in definitions}
        self.private = set(_PRIVATE.findall(text))  # functions that no other file can call
        self.aliases = dict(re.findall(r"^@(\S+) = (?:\w+ )*alias .* @(\S+)$", text, re.MULTILINE))
        defined = [name for name, *_ in (*variables, *definitions)]
        for name, count in Counter(defined).items() if len(units) > 1 else ():
            if count > 1 and not name.startswith("llvm."):
                raise NotProved(f"{name} is defined in two units of IR")
        self.numbers = {name: n for n, name in enumerate(dict.fromkeys(defined + declared))}
        features = ",".join(re.findall(r'"target-features"="([^"]*)"', text))
        self.target_features = set(re.findall(r"\+([^,]+)", features))
        self._widths: dict[str, list[int]] = {}
        self._debug = dict(re.findall(r"^!(\d+) = (?:distinct )?!DI(.*)", text, re.MULTILINE))

    def source_line(self, mark: str) -> str:
        """The file and line of a debug location, or an empty string if there is none."""
        node = self._debug.get(mark, "")
        if not (found := re.search(r"line: ([1-9]\d*).*scope: !(\d+)", node)):
            return ""
        file = self._debug[re.findall(r"file: !(\d+)", self._debug[found[2]])[0]]
        name, folder = (unescaped(part).decode(errors="replace") for part in file.split('"')[1:4:2])
        return f"{Path(folder, name).resolve()}:{found[1]}"

    def parameter_widths(self, function: str) -> list[int]:
        if function not in self._widths:
            types = self.functions[function].parameters.values()
            self._widths[function] = [Tokens(type_, self).type().width for type_ in types]
        return self._widths[function]
