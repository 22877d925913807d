"""Executes LLVM IR. Each instruction is read once, into a closure over the function's locals."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from gemel_formal.engine.bits import Bits, Logic, constant, join, resize, shl, shr, split, to_signed
from gemel_formal.engine.llvm import intrinsics
from gemel_formal.engine.llvm.syntax import Module, Tokens, Type
from gemel_formal.engine.machine import Machine

Locals = dict[str, Bits]
Value = Callable[[Locals], Bits]

_RESULT = "result"
_CASTS = ("zext", "sext", "trunc", "bitcast", "ptrtoint", "inttoptr")


class Interpreter(Machine):
    def __init__(self, module: Module, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(logic, allow_tables)
        self.module, self.pointer_width = module, module.pointer_width
        self._globals: dict[str, int] = {}
        self._compiled: dict[str, tuple[str, Value]] = {}
        self._binary: dict[str, Callable[[Bits, Bits], Bits]] = {
            "add": logic.add,
            "sub": logic.sub,
            "mul": logic.mul,
            "and": logic.bit_and,
            "or": logic.bit_or,
            "xor": logic.bit_xor,
            "shl": lambda a, b: shl(a, self.number(b, "a shift count")),
            "lshr": lambda a, b: shr(a, self.number(b, "a shift count")),
            "ashr": lambda a, b: shr(a, self.number(b, "a shift count"), signed=True),
            **{name: partial(self._divide, name) for name in ("udiv", "urem", "sdiv", "srem")},
        }

    def call(self, function: str, *arguments: int) -> None:
        # An `unsigned` parameter arrives too wide, and is cut to size where it is used.
        self._run(function, [constant(argument, 64) for argument in arguments])

    def _run(self, name: str, arguments: list[Bits]) -> Bits:
        function = self.module.functions[name]
        values: Locals = dict(zip(function.parameters, arguments, strict=True))
        previous = ""
        label: str | None = function.entry
        while label:
            *body, terminator = function.blocks[label]
            phis = [line for line in body if " = phi " in line]
            values |= dict(self._phi(line, previous, values) for line in phis)
            for line in body[len(phis) :]:
                self.begin(line)
                if line not in self._compiled:
                    self._compiled[line] = self._compile(line)
                target, value = self._compiled[line]
                values[target] = value(values)
            self.begin(terminator)
            previous, label = label, self._jump(Tokens(terminator, self.module), values)
        return values.get(_RESULT, ())

    def _phi(self, line: str, previous: str, values: Locals) -> tuple[str, Bits]:
        key = f"{previous} {line}"
        if key not in self._compiled:
            tokens = Tokens(line, self.module)
            target, _, _, type_ = tokens.next(), tokens.next(), tokens.next(), tokens.type()
            while tokens.accept("["):
                value, _, source, _ = self._value(tokens, type_), *(tokens.next() for _ in range(3))
                self._compiled[f"{source} {line}"] = target, value
                tokens.accept(",")
        target, value = self._compiled[key]
        return target, value(values)

    def _jump(self, tokens: Tokens, values: Locals) -> str | None:
        labels: list[str] = re.findall(r"label (%[\w.]+)", tokens.text)
        opcode = tokens.next()
        if opcode == "ret":
            if not tokens.accept("void"):
                values[_RESULT] = self._operand(tokens)[1](values)
            return None
        if opcode not in ("br", "switch"):
            raise self.refuse("an unknown terminator")
        if tokens.peek() == "label":
            return labels[0]
        type_, condition = self._operand(tokens)
        choice = self.number(condition(values), "a branch")
        if opcode == "br":
            return labels[1 - choice]
        cases = (
            int(case) % (1 << type_.width) for case in re.findall(r" (-?\d+), label", tokens.text)
        )
        return dict(zip(cases, labels[1:], strict=True)).get(choice, labels[0])

    def _operand(self, tokens: Tokens) -> tuple[Type, Value]:
        type_ = tokens.type()
        value = self._value(tokens, type_)
        tokens.accept(",")
        return type_, value

    def _value(self, tokens: Tokens, type_: Type) -> Value:
        if tokens.peek().startswith("%"):
            name = tokens.next()
            return lambda values: values[name][: type_.width]
        bits = self._constant(tokens, type_)
        return lambda _: bits

    def _constant(self, tokens: Tokens, type_: Type) -> Bits:
        token = tokens.next()
        if token in ("undef", "poison"):
            return self.logic.unknown(type_.width)
        if token.startswith("@"):
            return constant(self._global(token), type_.width)
        if token.startswith('c"'):
            text = re.findall(r"\\([0-9A-F]{2})|\\?(.)", token[2:-1])
            return join(constant(int(code, 16) if code else ord(char), 8) for code, char in text)
        if token == "getelementptr":
            tokens.expect("(")
            return self._element_pointer(tokens, ")")({})
        if token in ("<", "[", "{"):
            packed = token == "<" and tokens.accept("{")
            end = "}" if packed else {"<": ">", "[": "]", "{": "}"}[token]
            bits: Bits = ()
            for i, (_, member) in enumerate(tokens.items(lambda: self._operand(tokens), end)):
                bits = resize(bits, type_.member(i)[0]) + member({})
            if packed:
                tokens.expect(">")
            return resize(bits, type_.width)
        token = {"zeroinitializer": "0", "null": "0", "false": "0", "true": "1"}.get(token, token)
        if not re.fullmatch(r"-?\d+", token):
            raise self.refuse(f"an unknown constant `{token}`")
        return constant(int(token), type_.width)

    def _global(self, name: str) -> int:
        if name not in self._globals:
            if name not in self.module.constants:
                raise self.refuse(f"{name} is not a constant of this module")
            _, content = self._operand(Tokens(self.module.constants[name], self.module))
            self._globals[name] = self.allocate(content({}), writable=False)
        return self._globals[name]

    def _divide(self, opcode: str, a: Bits, b: Bits) -> Bits:
        x, y = self.number(a, "a dividend"), self.number(b, "a divisor")
        if opcode[0] == "s":
            x, y = to_signed(a), to_signed(b)
        quotient = int(Fraction(x, y))  # towards zero
        return constant(quotient if opcode.endswith("div") else x - quotient * y, len(a))

    def _element_pointer(self, tokens: Tokens, end: str) -> Value:
        pointee = Type(0, element=tokens.type())
        tokens.expect(",")
        (_, base), *indices = tokens.items(lambda: self._operand(tokens), end)
        width = self.pointer_width

        def address(values: Locals) -> Bits:
            result, type_ = base(values), pointee
            for _, index in indices:
                bits = resize(index(values), width, signed=True)
                if type_.element:
                    type_ = type_.element
                    offset = self.logic.mul(bits, constant(type_.width // 8, width))
                else:
                    start, type_ = type_.member(to_signed(bits))
                    offset = constant(start // 8, width)
                result = self.logic.add(result, offset)
            return result

        return address

    def _compare(self, predicate: str, a: Bits, b: Bits) -> Bits:
        if predicate in ("eq", "ne"):
            return (self.logic.equal(a, b) ^ (predicate == "ne"),)
        if predicate[1:] in ("gt", "le"):
            a, b = b, a
        return (self.logic.less(a, b, signed=predicate[0] == "s") ^ (predicate[2] == "e"),)

    def _compile(self, line: str) -> tuple[str, Value]:
        target, _, instruction = line.partition(" = ") if line[0] == "%" else ("", "", line)
        tokens = Tokens(instruction, self.module)
        opcode = tokens.next()
        if opcode in self._binary or opcode == "icmp":
            operation = self._binary.get(opcode) or partial(self._compare, tokens.next())
            type_, a = self._operand(tokens)
            b = self._value(tokens, type_)
            width = type_.width if opcode in ("and", "or", "xor") else type_.lane_width
            return target, lambda v: join(map(operation, split(a(v), width), split(b(v), width)))
        if opcode in _CASTS:
            source, a = self._operand(tokens)
            tokens.expect("to")
            if opcode == "bitcast":
                return target, a
            convert = partial(resize, width=tokens.type().lane_width, signed=opcode == "sext")
            return target, lambda v: join(map(convert, split(a(v), source.lane_width)))
        handler: Callable[[Tokens], Value] | None = getattr(self, f"_op_{opcode}", None)
        if handler is None:
            raise self.refuse("an unknown instruction")
        return target, handler(tokens)

    def _op_alloca(self, tokens: Tokens) -> Value:
        size = tokens.type().width // 8
        if tokens.peek():
            raise self.refuse("an array allocation")
        return lambda _: constant(self.reserve(size), self.pointer_width)

    def _op_load(self, tokens: Tokens) -> Value:
        width = tokens.type().width
        tokens.expect(",")
        _, address = self._operand(tokens)
        return lambda v: self.load(address(v), width)

    def _op_store(self, tokens: Tokens) -> Value:
        (_, value), (_, address) = self._operand(tokens), self._operand(tokens)

        def store(values: Locals) -> Bits:
            self.store(address(values), value(values))
            return ()

        return store

    def _op_getelementptr(self, tokens: Tokens) -> Value:
        return self._element_pointer(tokens, "")

    def _op_freeze(self, tokens: Tokens) -> Value:
        return self._operand(tokens)[1]

    def _op_select(self, tokens: Tokens) -> Value:
        (mask, condition), (type_, a), (_, b) = (self._operand(tokens) for _ in range(3))
        if mask.element is None:
            # The code generator is free to turn a scalar select into a branch.
            return lambda v: a(v) if self.number(condition(v), "a select") else b(v)
        width = type_.lane_width
        return lambda v: join(
            map(self.logic.select, condition(v), split(a(v), width), split(b(v), width))
        )

    def _op_shufflevector(self, tokens: Tokens) -> Value:
        (type_, a), (_, b), (_, mask) = (self._operand(tokens) for _ in range(3))
        undefined = self.logic.unknown(type_.lane_width)
        sources = [-1 if max(index) > 1 else to_signed(index) for index in split(mask({}), 32)]

        def shuffle(values: Locals) -> Bits:
            elements = [*split(a(values) + b(values), type_.lane_width), undefined]
            return join(elements[source] for source in sources)

        return shuffle

    def _op_extractelement(self, tokens: Tokens) -> Value:
        (type_, vector), (_, index) = self._operand(tokens), self._operand(tokens)
        return lambda v: split(vector(v), type_.lane_width)[self.number(index(v), "an index")]

    def _op_insertelement(self, tokens: Tokens) -> Value:
        (_, vector), (type_, element), (_, index) = (self._operand(tokens) for _ in range(3))

        def insert(values: Locals) -> Bits:
            elements = split(vector(values), type_.width)
            elements[self.number(index(values), "an index")] = element(values)
            return join(elements)

        return insert

    def _op_extractvalue(self, tokens: Tokens) -> Value:
        type_, aggregate = self._operand(tokens)
        start = 0
        for index in tokens.items(tokens.next, ""):
            offset, type_ = type_.member(int(index))
            start += offset
        return lambda v: aggregate(v)[start : start + type_.width]

    def _op_call(self, tokens: Tokens) -> Value:
        result, name = tokens.type(), tokens.next()[1:]
        if name.startswith("llvm.experimental.noalias"):
            return lambda _: ()
        tokens.expect("(")
        operands = tokens.items(lambda: self._operand(tokens), ")")
        if name in self.module.functions:
            return lambda v: self._run(name, [value(v) for _, value in operands])
        # A structured load has no vector argument to take the element width from.
        width = (result.fields[0][1] if result.fields else operands[0][0]).lane_width
        return lambda v: intrinsics.call(self, name, [value(v) for _, value in operands], width)
