"""Reads an LLVM instruction that is no jump or call, once, into a closure over the locals."""

import re
from collections.abc import Callable
from functools import partial
from operator import itemgetter

from gemel_formal.engine.code.llvm import arithmetic
from gemel_formal.engine.code.llvm.syntax import Tokens, Type, unescaped
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.logic.bits import (
    Bits,
    constant,
    from_bytes,
    is_constant,
    join,
    resize,
    split,
    to_int,
    to_signed,
)

Locals = dict[str, Bits]
Value = Callable[[Locals], Bits]

CASTS = ("zext", "sext", "trunc", "bitcast", "ptrtoint", "ptrtoaddr", "inttoptr")
_NAMED_NUMBERS = {"zeroinitializer": "0", "null": "0", "false": "0", "true": "1"}


class Reader:
    def __init__(self, machine: Machine, address_of: Callable[[str], int]) -> None:
        self.machine, self.logic, self.address_of = machine, machine.logic, address_of

    def operand(self, tokens: Tokens) -> tuple[Type, Value]:
        type_ = tokens.type()
        value = self.value(tokens, type_)
        tokens.accept(",")
        return type_, value

    def value(self, tokens: Tokens, type_: Type) -> Value:
        if tokens.peek().startswith("%"):
            return itemgetter(tokens.next())
        if tokens.accept("undef") or tokens.accept("poison"):
            return lambda _: self.logic.unknown(type_.width)  # two uses need not agree
        bits = self._constant(tokens, type_)
        return lambda _: bits

    def _constant(self, tokens: Tokens, type_: Type) -> Bits:
        token = tokens.next()
        if token.startswith("@"):
            return constant(self.address_of(token[1:]), type_.width)
        if token.startswith('c"'):
            return from_bytes(unescaped(token[2:-1]))
        if token == "splat":
            tokens.expect("(")
            element, value = self.operand(tokens)
            tokens.expect(")")
            return value({}) * (type_.width // element.width)
        if token in CASTS:
            tokens.expect("(")
            value = self._cast(token, tokens)
            tokens.expect(")")
            return value({})
        if token == "getelementptr":
            while tokens.accept("inbounds") or tokens.accept("nuw"):
                pass
            tokens.expect("(")
            return self._op_getelementptr(tokens, ")")({})
        if token in ("<", "[", "{"):
            packed = token == "<" and tokens.accept("{")
            end = "}" if packed else {"<": ">", "[": "]", "{": "}"}[token]
            bits: Bits = ()
            for i, (_, member) in enumerate(tokens.items(lambda: self.operand(tokens), end)):
                bits = resize(bits, type_.member(i)[0]) + member({})
            if packed:
                tokens.expect(">")
            return resize(bits, type_.width)
        token = _NAMED_NUMBERS.get(token, token)
        if not re.fullmatch(r"-?\d+", token):
            raise self.machine.refuse(f"an unknown constant `{token}`")
        return constant(int(token), type_.width)

    def instruction(self, opcode: str, tokens: Tokens) -> Value:
        if opcode in arithmetic.OPCODES or opcode == "icmp":
            return self._binary(opcode, tokens)
        if opcode in CASTS:
            return self._cast(opcode, tokens)
        handler: Callable[[Tokens], Value] | None = getattr(self, f"_op_{opcode}", None)
        if handler is None:
            raise self.machine.refuse("an unknown instruction")
        return handler(tokens)

    def _binary(self, opcode: str, tokens: Tokens) -> Value:
        predicate = tokens.next() if opcode == "icmp" else ""
        no_signed_wrap = tokens.accept("nsw")
        type_, a = self.operand(tokens)
        b = self.value(tokens, type_)
        width = type_.width if opcode in arithmetic.BITWISE else type_.lane_width
        if predicate:
            operation = arithmetic.comparison(self.machine, predicate)
        else:
            operation = arithmetic.binary(self.machine, opcode, width, no_signed_wrap)
        if width == type_.width:
            return lambda v: operation(a(v), b(v))
        return lambda v: join(map(operation, split(a(v), width), split(b(v), width)))

    def _cast(self, opcode: str, tokens: Tokens) -> Value:
        tokens.accept("nsw")
        source, a = self.operand(tokens)
        tokens.expect("to")
        convert = partial(resize, width=tokens.type().lane_width, signed=opcode == "sext")
        if opcode == "bitcast":
            return a
        if source.element is None:
            return lambda v: convert(a(v))
        return lambda v: join(map(convert, split(a(v), source.lane_width)))

    def _op_getelementptr(self, tokens: Tokens, end: str = "") -> Value:
        type_ = Type(0, element=tokens.type())
        tokens.expect(",")
        operands = tokens.items(lambda: self.operand(tokens), end)
        count = max(each.width // each.lane_width for each, _ in operands)
        if count == 1:
            return self._address(type_, *(value for _, value in operands))

        def in_lane(each: Type, value: Value, lane: int) -> Value:
            """Beside a vector, a scalar serves every lane."""
            return (lambda v: split(value(v), each.lane_width)[lane]) if each.element else value

        lanes = [
            self._address(type_, *(in_lane(*operand, lane) for operand in operands))
            for lane in range(count)
        ]
        return lambda v: join(address(v) for address in lanes)

    def _address(self, type_: Type, base: Value, *indices: Value) -> Value:
        width, fixed, scaled = self.machine.pointer_width, 0, []
        for index in indices:
            if type_.element:
                type_ = type_.element
                scaled.append((index, type_.size))
            else:
                start, type_ = type_.member(to_int(index({})))
                fixed += start // 8

        def address(values: Locals) -> Bits:
            result, offset = base(values), fixed
            for index, size in scaled:
                bits = index(values)
                if is_constant(bits):
                    offset += to_signed(bits) * size
                else:
                    step = self.logic.mul(resize(bits, width, signed=True), constant(size, width))
                    result = self.logic.add(result, step)
            return self.logic.add(result, constant(offset, width)) if offset else result

        return address

    def _access(self, tokens: Tokens, type_: Type) -> tuple[Value, int]:
        """A load's or a store's address, and the alignment that it needs."""
        if type_.width % 8 and type_.element:
            raise self.machine.refuse("an access to part of a byte")
        _, address = self.operand(tokens)
        # With one thread, an atomic access is a plain one.
        if tokens.accept("monotonic"):
            tokens.expect(",")
        return address, tokens.alignment(type_.align)

    def _op_load(self, tokens: Tokens) -> Value:
        tokens.accept("atomic")
        type_ = tokens.type()
        tokens.expect(",")
        (address, align), width = self._access(tokens, type_), type_.width
        stored = width + -width % 8

        def load(values: Locals) -> Bits:
            bits = self.machine.load(address(values), stored, 0, align)[:width]
            return constant(to_int(bits), width) if width <= 64 and is_constant(bits) else bits

        return load

    def _op_store(self, tokens: Tokens) -> Value:
        tokens.accept("atomic")
        type_, value = self.operand(tokens)
        address, align = self._access(tokens, type_)

        padding = (0,) * (-type_.width % 8)

        def store(values: Locals) -> Bits:
            self.machine.store(address(values), value(values) + padding, 0, align)
            return ()

        return store

    def _op_freeze(self, tokens: Tokens) -> Value:
        return self.operand(tokens)[1]

    def select(self, tokens: Tokens, on_data: bool) -> Value:
        (mask, condition), (type_, a), (_, b) = (self.operand(tokens) for _ in range(3))
        if mask.element is None and not on_data:
            return lambda v: self.machine.choose(condition(v)[0], a(v), b(v), "a select")
        width = type_.width // mask.width
        return lambda v: join(
            map(self.logic.select, condition(v), split(a(v), width), split(b(v), width))
        )

    def _op_shufflevector(self, tokens: Tokens) -> Value:
        type_, a = self.operand(tokens)
        width, count = type_.lane_width, type_.width // type_.lane_width
        (_, b), (_, mask) = self.operand(tokens), self.operand(tokens)
        sources = [to_int(index) if is_constant(index) else None for index in split(mask({}), 32)]
        reads_both = any(source is not None and source >= count for source in sources)

        def shuffle(values: Locals) -> Bits:
            elements = split(a(values) + b(values) if reads_both else a(values), width)
            return join(self.logic.unknown(width) if i is None else elements[i] for i in sources)

        return shuffle

    def _lane(self, type_: Type, index: Bits) -> slice:
        start = self.machine.number(index, "an index") * type_.lane_width
        if start >= type_.width:
            raise self.machine.fault("an index past the end of a vector")
        return slice(start, start + type_.lane_width)

    def _op_extractelement(self, tokens: Tokens) -> Value:
        (type_, vector), (_, index) = self.operand(tokens), self.operand(tokens)
        return lambda v: vector(v)[self._lane(type_, index(v))]

    def _op_insertelement(self, tokens: Tokens) -> Value:
        (type_, vector), (_, element), (_, index) = (self.operand(tokens) for _ in range(3))

        def insert(values: Locals) -> Bits:
            bits, lane = vector(values), self._lane(type_, index(values))
            return bits[: lane.start] + element(values) + bits[lane.stop :]

        return insert

    def _member(self, tokens: Tokens, type_: Type) -> slice:
        start = 0
        for index in tokens.items(tokens.next, ""):
            offset, type_ = type_.member(int(index))
            start += offset
        return slice(start, start + type_.width)

    def _op_extractvalue(self, tokens: Tokens) -> Value:
        type_, aggregate = self.operand(tokens)
        member = self._member(tokens, type_)
        return lambda v: aggregate(v)[member]

    def _op_insertvalue(self, tokens: Tokens) -> Value:
        (type_, aggregate), (_, value) = self.operand(tokens), self.operand(tokens)
        member = self._member(tokens, type_)
        return lambda v: (bits := aggregate(v))[: member.start] + value(v) + bits[member.stop :]
