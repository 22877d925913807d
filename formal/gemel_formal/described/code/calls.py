"""Makes a user's call on symbols, again and again, until its globals hold nothing new.

What a call leaves in a global is kept if it is the same for all data, and is otherwise any value.
So is a global that the call does not own, since other code in the sources may write it.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.described.algorithms.trial import Values
from gemel_formal.described.code.build import Code
from gemel_formal.described.code.harness import roles_of
from gemel_formal.described.code.layout import laid_out, states_in
from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.code.llvm.writers import own_functions, written_elsewhere
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.code.processor import Processor
from gemel_formal.engine.logic.bits import Bits, Logic, constant, join, to_int
from gemel_formal.engine.logic.circuit import LANE, MIXED, in_lane, node_of
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.logic.values import concrete, in_hex
from gemel_formal.engine.verdicts import Counterexample, NotProved

EXACT_CALLS = 3  # after these, a global that still changes is taken to hold any value

States = Mapping[str, Sequence[Bits]]  # by role
_State = dict[str, tuple[int | None, ...]]  # by global; None is any value


class Mixed(Exception):
    """States that were given a lane each have met, so that each needs symbols of its own."""


class Triggered(Violation):
    """A fault that only some data brings about. The values are every node's, for such data."""

    def __init__(self, message: str, values: list[int]) -> None:
        super().__init__(message)
        self.values = values


class Calls:
    def __init__(self, design: Design, code: Code, logic: Logic, align: int) -> None:
        """Each variable has that alignment, or else its type's and no more."""
        self._design, self._code, self._logic, self.align = design, code, logic, align
        self.machine = code.machine(logic)
        self.machine.require, self.machine.on_leak = self._require, self._leaks
        self.on_leak: Callable[[Leak], None] = lambda leak: None
        self.made, self.least_align = 0, 0
        if isinstance(self.machine, Processor):
            self.machine.place_stack(align)
        self._has_lanes = False
        self._required: dict[int, str] = {}
        self._buffers: list[int] = []
        self._owners: dict[int, str] = {}  # the global in which each unknown bit began

    def _require(self, bit: int, otherwise: str) -> None:
        if bit != 1:
            self._required.setdefault(bit, str(self.machine.fault(otherwise)))
        if bit == 0:
            raise Violation(self._required[bit])

    def _leaks(self, leak: Leak) -> None:
        if max(leak.bits) >= MIXED:
            raise leak
        self.on_leak(leak)

    def _refuse_unknown(self, bits: Bits, what: str) -> None:
        if max(bits) < MIXED:
            return
        if self._has_lanes:
            raise Mixed
        if owners := sorted({self._owners.get(node, "") for node in self._logic.cone(bits)} - {""}):
            raise NotProved(
                f"{what} depends on the global {owners[0]}, which an earlier call or other code "
                "may have left with any value. If nothing writes it, make it const"
            )
        raise Violation(f"{what} depends on uninitialised memory, or is left unwritten")

    def _check_required(self, operands: States, folder: Path) -> None:
        required, self._required = self._required, {}
        for bit, fault in required.items():
            self._refuse_unknown((bit,), fault)
        if required:
            bits = tuple(in_lane(bit, 1) for bit in required)
            try:
                prove(Claim(self._logic, {}, (1,) * len(bits), 8, [bits]), folder)
            except Counterexample as found:
                fault = next(f for bit, f in required.items() if not concrete(found.values, (bit,)))
                inputs = (f"{r} {in_hex(found.values, join(v))}" for r, v in operands.items())
                raise Triggered(f"{fault}, for {', '.join(inputs)}", found.values) from None

    def _run(self, operands: Values, functions: Collection[str]) -> Values:
        """Each call has new variables, so a pointer that is kept from the last leads nowhere."""
        design, machine, variables = self._design, self.machine, []
        for name in design.description.software.variables:
            size, align = (to_int(machine.call(f"gemel_{x}_of_{name}")) for x in ("size", "align"))
            variables.append(machine.reserve(size, max(align, self.align)))
            self.least_align = min(align, self.least_align or align)
        sizes = {role: len(bits) for role, bits in operands.items()}
        sizes["result"] = design.size("result") * design.description.software.states
        places = {role: machine.allocate(operands[role]) for role in design.operands}
        places["result"] = machine.reserve(sizes["result"] // 8)
        buffers = [*variables, *places.values()]
        table = machine.allocate(join(constant(each, 64) for each in buffers), False, align=8)
        stale, self._buffers = self._buffers, [*buffers, table]
        for address in stale:
            machine.free(address)
        for function in functions:
            try:
                machine.call(f"gemel_{function}", table)
            except Leak as leak:
                self._refuse_unknown(leak.bits, str(leak).replace(" depends on data", ""))
                raise
        return {role: machine.read(places[role], sizes[role]) for role in roles_of(design)}

    def _run_on(self, states: States) -> tuple[Values, Values]:
        """The operands as memory holds them, and each role after the call."""
        operands = {role: laid_out(self._design, role, each) for role, each in states.items()}
        self._has_lanes = max(join(operands.values())) >= LANE
        return operands, self._run(operands, ("load", "call", "store"))

    def _call(self, states: States, folder: Path) -> list[Bits]:
        design, self.made = self._design, self.made + 1
        operands, after = self._run_on(states)
        self._check_required(states, folder)
        self._refuse_unknown(after["result"], "the result")
        # The result may take an operand's place. Marks in the operands show which.
        marks = {role: self._logic.inputs(len(bits)) for role, bits in operands.items()}
        overwritten = set(self._run(marks, ("load", "store"))["result"])
        for role in sorted(set(operands).difference(design.description.software.clobbers)):
            bits = zip(marks[role], operands[role], after[role])
            if changed := [
                (old, new) for m, old, new in bits if m not in overwritten and old != new
            ]:
                if self._has_lanes:
                    raise Mixed
                old, new = map(tuple, zip(*changed))
                try:
                    prove(Claim(self._logic, operands, old, 8, [new]), folder)
                except (Counterexample, NotProved):
                    allow = f'If it may, say clobbers = ["{role}"]'
                    raise Violation(f"the call overwrites its input {role}. {allow}") from None
        return states_in(design, "result", after["result"])

    def _state(self, machine: Interpreter) -> _State:
        return {
            name: tuple(bit if bit < 2 else None for bit in machine.read(address, width))
            for name, (address, width) in machine.writable_globals().items()
        }

    def _restore(self, machine: Interpreter, state: _State) -> None:
        for name, known in state.items():
            unknown = self._logic.unknown(known.count(None))
            self._owners |= dict.fromkeys(map(node_of, unknown), name)
            rest = iter(unknown)
            bits = tuple(next(rest) if bit is None else bit for bit in known)
            machine.write(machine.address_of(name), bits)

    def shared_globals(self, operands: States) -> set[str]:
        """Those that other code may write by name."""
        module = self._code.module
        if not module or not any(variable.writable for variable in module.globals.values()):
            return set()
        if self._code.has_constructors:
            return written_elsewhere(module, ())
        first = Calls(self._design, self._code, self._logic, self.align)
        machine = first.machine
        assert isinstance(machine, Interpreter)
        machine.shares_globals, machine.on_first_use = False, lambda _: None
        machine.on_misaligned = lambda _: None
        first._run_on(operands)
        own = own_functions(module, "gemel_call", machine.entered)
        return written_elsewhere(module, own)

    def results(
        self, operands: States, shared: Collection[str], folder: Path
    ) -> Iterator[list[Bits]]:
        """Of calls in a row, until the globals are as they were before an earlier one.

        All have the same symbols. That loses nothing, as no global keeps any of them.
        """
        if not isinstance(machine := self.machine, Interpreter):
            yield self._call(operands, folder)  # machine code finds anything in its globals
            return
        first: _State = {}  # each global's value before any call, once it has been used

        def is_shared(name: str) -> bool:
            """An optimiser may split a global into several, and numbers them."""
            return name in shared or name.rpartition(".")[0] in shared

        def start(name: str) -> None:
            known = self._state(machine)[name]
            first[name] = (None,) * len(known) if is_shared(name) else known
            self._restore(machine, {name: first[name]})

        machine.shares_globals, machine.on_first_use = False, start
        seen, state, unsettled = list[_State](), _State(), set[str]()
        while not any(first | earlier == first | state for earlier in seen):
            seen.append(state)
            self._restore(machine, state)
            yield self._call(operands, folder)
            before, state = first | state, self._state(machine)
            unsettled |= machine.globals_pointed_to()  # other code may write through the pointer
            for name, known in state.items():
                if is_shared(name) or (len(seen) >= EXACT_CALLS and known != before[name]):
                    unsettled.add(name)
                if name in unsettled:
                    state[name] = (None,) * len(known)
