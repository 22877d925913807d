"""Executes LLVM IR: its blocks, its calls and its global variables."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from inspect import signature
from typing import Any

from gemel_formal.engine.code import c_library
from gemel_formal.engine.code.llvm import intrinsics
from gemel_formal.engine.code.llvm.instructions import Locals, Reader, Value
from gemel_formal.engine.code.llvm.syntax import Module, Tokens, Type
from gemel_formal.engine.code.machine import Machine, Region
from gemel_formal.engine.logic.bits import Bits, Logic, constant, is_constant, resize, to_int

TERMINATORS = ("ret", "br", "switch", "unreachable")
_NO_VALUE = "a read of a variable that has no value yet"
_SANITIZER = re.compile(r"@__ubsan_handle_(\w+)_minimal")


@dataclass
class _Frame:
    function: str
    label: str
    values: Locals
    part: int = 0  # of the block
    allocas: list[int] = field(default_factory=list)


@dataclass
class _Part:
    """Straight-line code, ended by a jump or by a call that may need a frame of its own."""

    body: list[tuple[str, str, Value]]  # each line, the name that it defines, and its value
    last_line: str
    target: str
    leave: Callable[[_Frame], None]


class Interpreter(Machine):
    def __init__(self, module: Module, logic: Logic, allow_tables: bool = False) -> None:
        super().__init__(logic, allow_tables, module.pointer_width)
        self.module = module
        # Stand-ins for functions, by name. Each takes its arguments' bits, and gives the result's.
        self.externals: dict[str, Callable[..., Bits]] = {}
        # Functions whose result is public, and which may therefore choose it by the data.
        self.declassifying: set[str] = set()
        # For IR that no optimiser has seen, in which a load is a read that the source makes.
        self.as_written = False
        # Must account for each writable global, which holds its initial value until then.
        self.on_first_use: Callable[[str], None] = self._refuse_global
        self.written: Collection[str] = ()  # with `shares_globals`, those that any code may write
        self.entered: set[str] = set()  # the functions that have run
        self._signature = cache(signature)
        self._reader = Reader(self, self.address_of)
        self._addresses: dict[str, int] = {}
        self._functions_at: dict[int, str] = {}
        self._blocks: dict[tuple[str, str], list[_Part]] = {}
        self._frames: list[_Frame] = []
        self._result: Bits = ()

    def address_of(self, name: str) -> int:
        """Of a global variable or a function."""
        name = self.module.aliases.get(name, name)
        if name not in self._addresses:
            if name not in self.module.numbers:
                raise self.refuse(f"an unknown function or variable @{name}")
            if name in self.module.globals:
                self._add_variable(name)
            else:
                self._addresses[name] = self._global_address(self.module.numbers[name], 0, 1)
                self._functions_at[self._addresses[name]] = name
        return self._addresses[name]

    def _add_variable(self, name: str) -> None:
        variable = self.module.globals[name]
        type_ = Tokens(variable.definition, self.module).type()
        size, align = type_.size, variable.align or type_.align
        writable = variable.writable and (name in self.written or not self.shares_globals)
        # In a table that starts a page, an index sets no other bits of the address.
        placed = max(align, 4096) if self.allow_tables else align
        address = self._global_address(self.module.numbers[name], size, placed)
        region = Region(address, 8 * size, writable, [], promised_align=align)
        self._addresses[name] = address  # first, as its value may lead back to it
        if writable and self.shares_globals:
            region.shared_as = f"the global {name}, which any code may have written,"
        else:
            _, content = self._reader.operand(Tokens(variable.definition, self.module))
            region.cells = list(resize(content({}), 8 * size))
        self._add_global(region)
        if writable and not self.shares_globals:
            self.on_first_use(name)

    def _in_image(self, address: int) -> None:
        for start, name in self._functions_at.items():
            if 0 <= address - start < 1 << 16 and name not in self.module.functions:
                raise self.refuse(f"{name}, which the sources do not define, is used")

    def _refuse_global(self, name: str) -> None:
        raise self.refuse(f"the global variable {name}, which may hold anything by now,")

    def writable_globals(self) -> dict[str, tuple[int, int]]:
        """Those that have been used so far, each with its address and its width."""
        found = {}
        for name, address in self._addresses.items():
            if (variable := self.module.globals.get(name)) and variable.writable:
                found[name] = address, 8 * Tokens(variable.definition, self.module).type().size
        return found

    def globals_pointed_to(self) -> set[str]:
        """The writable ones to which memory now holds a pointer."""
        pointers = (to for region in self._changing() for _, to in self.pointers_in(region.base))
        bases = {self.region_at(to).base for to in pointers}
        return {name for name, (base, _) in self.writable_globals().items() if base in bases}

    def _enter(self, function: str, arguments: tuple[int | Bits, ...]) -> None:
        self._frames, self.location = [], function
        if function not in self.module.functions:
            raise self.refuse("no such function")
        widths = self.module.parameter_widths(function)
        if len(widths) != len(arguments):
            raise self.refuse(f"a call with {len(arguments)} arguments")
        pairs = zip(arguments, widths)
        self._push(function, [constant(x, w) if isinstance(x, int) else x for x, w in pairs])

    def _push(self, name: str, arguments: Sequence[Bits]) -> None:
        function = self.module.functions[name]
        if not function.entry or list(map(len, arguments)) != self.module.parameter_widths(name):
            raise self.refuse(f"a call that does not fit the parameters of {name}")
        self.entered.add(name)
        self._frames.append(_Frame(name, function.entry, dict(zip(function.parameters, arguments))))

    def _run(self) -> Bits:
        while self._frames:
            frame = self._frames[-1]
            part, values = self._part(frame), frame.values
            self.spend(len(part.body) + 1)
            try:
                # A run that resumes has been through the body, and waits at its end.
                for line, target, value in part.body if self._decision is None else ():
                    self.location = line
                    values[target] = value(values)
                self.location = part.last_line
                part.leave(frame)
            except KeyError as error:
                raise self.refuse(f"{error} has no value") from error
        return self._result

    def _save(self) -> tuple[Hashable, Mapping[str, Bits]]:
        place = tuple((f.function, f.label, f.part, *f.allocas) for f in self._frames)
        top = self._frames[-1]
        spent = self.module.functions[top.function].block_local
        return place, {
            f"{depth} {name}": bits
            for depth, frame in enumerate(self._frames)
            for name, bits in frame.values.items()
            if frame is not top or name not in spent
        }

    def _load(self, place: Any, registers: dict[str, Bits]) -> None:
        self._frames = [_Frame(name, label, {}, part, rest) for name, label, part, *rest in place]
        for key, bits in registers.items():
            depth, _, name = key.partition(" ")
            self._frames[int(depth)].values[name] = bits

    def _checkpoint(self) -> Callable[[], None]:
        def copied(frames: list[_Frame]) -> list[_Frame]:
            return [
                _Frame(f.function, f.label, f.values.copy(), f.part, f.allocas[:]) for f in frames
            ]

        frames, location = copied(self._frames), self.location

        def roll_back() -> None:
            self._frames, self.location = copied(frames), location

        return roll_back

    def _part(self, frame: _Frame) -> _Part:
        key = frame.function, frame.label
        if key not in self._blocks:
            self._blocks[key] = self._compile_block(*key)
        return self._blocks[key][frame.part]

    def _compile_block(self, function: str, label: str) -> list[_Part]:
        parts: list[_Part] = []
        body: list[tuple[str, str, Value]] = []
        code = self.module.functions[function]
        lines, scalars = code.blocks[label], code.scalars if self.as_written else ()
        unaddressed = code.unaddressed if self.as_written else ()
        for line, mark, following in zip(lines, code.marks[label], [*lines[1:], ""]):
            target, _, text = line.partition(" = ") if line[0] == "%" else ("", "", line)
            self.location = line = self.module.source_line(mark) or line
            tokens = Tokens(text, self.module)
            opcode = tokens.next()
            if opcode == "phi" or "@llvm.experimental.noalias" in text:
                continue
            # A function may end without a value, as long as its caller uses none.
            must_be_set = not following.startswith("ret ")
            names = re.findall(r"%[-\w.$]+", text)
            if (local := target if opcode == "alloca" else "".join(names[-1:])) in unaddressed:
                body.append((line, *self._on_local(opcode, local, target, tokens, must_be_set)))
                continue
            if opcode in TERMINATORS:
                parts.append(_Part(body, line, target, self._jump(function, label, opcode, tokens)))
            elif opcode == "call" and not re.search(r" (@llvm\.|asm )", text):
                parts.append(_Part(body, line, target, self._call(tokens)))
                body = []
            else:
                read = re.fullmatch(r"load .*, ptr (%\S+), align \d+", text)
                if read and read[1] in scalars and must_be_set:
                    body.append((line, "", partial(self._require_set, read[1])))
                body.append((line, target, self._instruction(function, opcode, tokens)))
                if self.as_written and opcode.startswith("ptrto") and target not in code.subtracted:
                    body.append((line, "", partial(self._numbered, target)))
            tokens.finish()
        return parts

    def _instruction(self, function: str, opcode: str, tokens: Tokens) -> Value:
        if opcode == "alloca":
            type_ = tokens.type()
            tokens.accept(",")
            return partial(self._alloca, type_.size, tokens.alignment(type_.align))
        if opcode == "select":
            return self._reader.select(tokens, on_data=function in self.declassifying)
        if opcode == "call":
            return self._built_in(tokens)
        return self._reader.instruction(opcode, tokens)

    def _on_local(
        self, opcode: str, local: str, target: str, tokens: Tokens, must_be_set: bool
    ) -> tuple[str, Value]:
        """A variable whose address is never taken is a value of its frame, while it has one."""
        if opcode == "store":
            return local, self._reader.operand(tokens)[1]
        if opcode != "load":  # its life begins or ends
            return "", lambda values: values.pop(local, ())
        width = tokens.type().width

        def load(values: Locals) -> Bits:
            if must_be_set and local not in values:
                raise self.fault(_NO_VALUE)
            return values.get(local) or self.logic.unknown(width)

        return target, load

    def _require_set(self, variable: str, values: Locals) -> Bits:
        if self.is_unset(self.resolve(values[variable])):
            raise self.fault(_NO_VALUE)
        return ()

    def _numbered(self, number: str, values: Locals) -> Bits:
        if is_constant(values[number]):
            self.on_numbered(to_int(values[number]))
        return ()

    def _alloca(self, size: int, align: int, _: Locals) -> Bits:
        self._frames[-1].allocas.append(address := self.reserve(size, align))
        return constant(address, self.pointer_width)

    def _jump(
        self, function: str, label: str, opcode: str, tokens: Tokens
    ) -> Callable[[_Frame], None]:
        def edge() -> Callable[[_Frame], None]:
            tokens.expect("label")
            follow = self._edge(function, label, tokens.next())
            tokens.accept(",")
            return follow

        if opcode == "unreachable":
            return self._unreachable
        if opcode == "ret":
            result = None if tokens.accept("void") else self._reader.operand(tokens)[1]
            return lambda frame: self._return(result(frame.values) if result else ())
        if tokens.peek() == "label":
            return edge()
        _, condition = self._reader.operand(tokens)
        if opcode == "br":
            otherwise = self.module.functions[function].blocks[tokens.text.split()[-1]]
            edges = [edge(), edge()]
            if check := _SANITIZER.search(" ".join(otherwise)):
                what = f"undefined behaviour ({check[1].replace('_', ' ')})"
                return partial(self._checked, condition, what, edges[0])
            return lambda frame: edges[1 - self.branch(condition(frame.values)[0])](frame)
        default = edge()
        tokens.expect("[")
        listed = tokens.items(lambda: (self._reader.operand(tokens)[1]({}), edge()), "]")
        cases = {self.number(value, "a case"): follow for value, follow in listed}
        return lambda f: cases.get(self.number(condition(f.values), "a branch"), default)(f)

    def _checked(
        self, condition: Value, what: str, go_on: Callable[[_Frame], None], frame: _Frame
    ) -> None:
        self.require(condition(frame.values)[0], what)
        go_on(frame)

    def _edge(self, function: str, source: str, label: str) -> Callable[[_Frame], None]:
        """A jump, with the phis of the block where it lands."""
        phis: list[tuple[str, Value]] = []
        for line in self.module.functions[function].blocks[label]:
            if found := re.fullmatch(r"(\S+) = phi (.*?) +(\[ .*)", line):
                choices = dict(
                    pair[::-1] for pair in re.findall(r"\[ (.*?), (%[-\w.$]+) \]", found[3])
                )
                tokens = Tokens(f"{found[2]} {choices[source]}", self.module)
                phis.append((found[1], self._reader.operand(tokens)[1]))

        def follow(frame: _Frame) -> None:
            if phis:
                frame.values.update([(name, value(frame.values)) for name, value in phis])
            frame.label, frame.part = label, 0

        return follow

    def _unreachable(self, _: _Frame) -> None:
        raise self.fault("undefined behaviour")

    def _return(self, result: Bits) -> None:
        for address in self._frames.pop().allocas:
            self.forget(address)
            self.free(address)
        self._deliver(result)

    def _deliver(self, result: Bits) -> None:
        self._result = result
        if self._frames:
            frame = self._frames[-1]
            frame.values[self._part(frame).target] = result
            frame.part += 1

    def _arguments(self, tokens: Tokens) -> list[tuple[Type, Value]]:
        def argument() -> tuple[Type, Value]:
            type_, size = tokens.type(), 0
            if tokens.accept("byval"):
                tokens.expect("(")
                size = tokens.type().size
                tokens.expect(")")
            align = tokens.alignment(1)
            value = self._reader.value(tokens, type_)
            if size:
                return type_, partial(self._by_value, value, size, align)
            return type_, partial(self._promised_aligned, value, align) if align > 1 else value

        tokens.expect("(")
        return tokens.items(argument, ")")

    def _by_value(self, pointer: Value, size: int, align: int, values: Locals) -> Bits:
        copy = self._alloca(size, align, values)
        self.copy(copy, pointer(values), constant(size, self.pointer_width))
        return copy

    def _promised_aligned(self, pointer: Value, align: int, values: Locals) -> Bits:
        self.resolve(bits := pointer(values), align)
        return bits

    def _call(self, tokens: Tokens) -> Callable[[_Frame], None]:
        tokens.alignment(1)  # of a pointer that it returns, and which any access then checks
        tokens.type()
        callee = self._reader.value(tokens, Type(self.pointer_width))
        operands = [value for _, value in self._arguments(tokens)]

        def call(frame: _Frame) -> None:
            name = self._functions_at.get(self.number(callee(frame.values), "a call"))
            arguments = [value(frame.values) for value in operands]
            if name is None:
                raise self.fault("a call of something that is no function")
            if name in self.externals:
                if len(arguments) != len(self._signature(self.externals[name]).parameters):
                    raise self.fault(f"a call of {name} with {len(arguments)} arguments")
                self._deliver(self.externals[name](*arguments))
            elif name in self.stand_ins and (result := self.stand_ins[name](arguments)) is not None:
                self._deliver(result)
            elif name in self.module.functions:
                self._push(name, arguments)
            else:
                self._deliver(c_library.call(self, name, arguments))

        return call

    def _built_in(self, tokens: Tokens) -> Value:
        tokens.alignment(1)
        result, name = tokens.type(), tokens.next()
        if name == "asm":
            return self._barrier(tokens)
        operands = self._arguments(tokens)
        if name == "@llvm.assume" and tokens.accept("["):
            tokens.expect('"align"')
            (_, pointer), (_, align) = self._arguments(tokens)
            tokens.expect("]")
            return partial(self._promised_aligned, pointer, self.number(align({}), "an alignment"))
        if name == "@llvm.assume" and self.as_written:
            return partial(self._assumed, operands[0][1])
        # A structured load has no vector argument to take the element width from.
        typical = result.fields[0][1] if result.fields else operands[0][0] if operands else result
        call = partial(intrinsics.call, self, name[1:], width=typical.lane_width)
        return lambda v: call([value(v) for _, value in operands])

    def _assumed(self, condition: Value, values: Locals) -> Bits:
        self.require(condition(values)[0], "a false assumption")
        return ()

    def _barrier(self, tokens: Tokens) -> Value:
        """Assembly that does nothing but hide memory or a value from the optimiser, or wait."""
        tokens.accept("sideeffect")
        template = tokens.next()
        tokens.expect(",")
        constraints = tokens.next()
        operands = self._arguments(tokens)
        if template == '""' and "=" not in constraints:
            return lambda _: ()
        if template == '"vmovd $0, %eax; .rept ${1:c}; test %eax, %eax; .endr"':
            return lambda _: ()  # the gate of sw/simd/x86/gate.h
        if template == '""' and re.fullmatch(r'"=[rvw],0(,~\{\w+\})*"', constraints):
            return operands[0][1]
        raise self.refuse("inline assembly")
