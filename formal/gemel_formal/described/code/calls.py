"""Makes a user's call on symbols, again and again, until its globals hold nothing new.

What a call leaves in a global is kept if it is the same for all data, and is otherwise any value.
So is a global that the call does not own, since other code in the sources may write it.
"""

from collections.abc import Collection, Iterator
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import in_order
from gemel_formal.described.algorithms.trial import Values
from gemel_formal.described.code.harness import Compilation, roles_of
from gemel_formal.described.session import concrete, in_hex
from gemel_formal.engine.code.llvm.interpreter import Interpreter
from gemel_formal.engine.code.llvm.writers import written_elsewhere
from gemel_formal.engine.code.machine import Leak, Violation
from gemel_formal.engine.logic.bits import Bits, Logic, to_int
from gemel_formal.engine.logic.circuit import MIXED, node_of
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.verdicts import Counterexample, NotProved

EXACT_CALLS = 3  # after these, a global that still changes is taken to hold any value

_State = dict[str, tuple[int | None, ...]]  # by global; None is any value


class Calls:
    def __init__(self, design: Design, code: Compilation, logic: Logic, allow_tables: bool) -> None:
        self._design, self._logic = design, logic
        self._machine = machine = Interpreter(code.module, logic, allow_tables)
        machine.as_written, machine.require = code.as_written, self._require
        self._required: dict[int, str] = {}
        self._buffers: list[int] = []
        self._owners: dict[int, str] = {}  # the global in which each unknown bit began

    def _require(self, bit: int, otherwise: str) -> None:
        if bit != 1:
            self._required.setdefault(bit, str(self._machine.fault(otherwise)))
        if bit == 0:
            raise Violation(self._required[bit])

    def _refuse_unknown(self, bits: Bits, what: str) -> None:
        if max(bits) < MIXED:
            return
        if owners := sorted({self._owners.get(node, "") for node in self._logic.cone(bits)} - {""}):
            raise NotProved(
                f"{what} depends on the global {owners[0]}, which an earlier call or other code "
                "may have left with any value. If nothing writes it, make it const"
            )
        raise Violation(f"{what} depends on uninitialised memory, or is left unwritten")

    def _check_required(self, operands: Values, folder: Path) -> None:
        required, self._required = self._required, {}
        for bit, fault in required.items():
            self._refuse_unknown((bit,), fault)
        if required:
            claim = Claim(self._logic, operands, (1,) * len(required), 8, [tuple(required)])
            try:
                prove(claim, folder)
            except Counterexample as found:
                fault = next(f for bit, f in required.items() if not concrete(found.values, (bit,)))
                inputs = ", ".join(f"{r} {in_hex(found.values, v)}" for r, v in operands.items())
                raise Violation(f"{fault}, for {inputs}") from None

    def _run(self, operands: Values, functions: Collection[str]) -> Values:
        """Each call has new variables, so a pointer that is kept from the last leads nowhere."""
        design, machine, buffers = self._design, self._machine, []
        for name in design.description.software.variables:
            size, align = (to_int(machine.call(f"gemel_{x}_of_{name}")) for x in ("size", "align"))
            buffers.append(machine.reserve(size, align))
        places = {r: machine.allocate(in_order(design, r, operands[r])) for r in design.operands}
        places["result"] = machine.reserve(design.size("result") // 8)
        stale, self._buffers = self._buffers, [*buffers, *places.values()]
        for address in stale:
            machine.free(address)
        for function in functions:
            try:
                machine.call(f"gemel_{function}", *self._buffers)
            except Leak as leak:
                self._refuse_unknown(leak.bits, str(leak).replace(" depends on data", ""))
                raise
        return {
            role: in_order(design, role, machine.read(places[role], design.size(role)))
            for role in roles_of(design)
        }

    def _call(self, operands: Values, folder: Path) -> Bits:
        after = self._run(operands, ("load", "call", "store"))
        self._check_required(operands, folder)
        self._refuse_unknown(after["result"], "the result")
        # The result may take an operand's place. Marks in the operands show which.
        marks = {role: self._logic.inputs(len(bits)) for role, bits in operands.items()}
        overwritten = set(self._run(marks, ("load", "store"))["result"])
        for role in sorted(set(operands).difference(self._design.description.software.clobbers)):
            bits = zip(marks[role], operands[role], after[role])
            if changed := [
                (old, new) for m, old, new in bits if m not in overwritten and old != new
            ]:
                old, new = map(tuple, zip(*changed))
                try:
                    prove(Claim(self._logic, operands, old, 8, [new]), folder)
                except (Counterexample, NotProved):
                    allow = f'If it may, say clobbers = ["{role}"]'
                    raise Violation(f"the call overwrites its input {role}. {allow}") from None
        return after["result"]

    def _state(self) -> _State:
        return {
            name: tuple(bit if bit < 2 else None for bit in self._machine.read(address, width))
            for name, (address, width) in self._machine.writable_globals().items()
        }

    def _restore(self, state: _State) -> None:
        for name, known in state.items():
            unknown = self._logic.unknown(known.count(None))
            self._owners |= dict.fromkeys(map(node_of, unknown), name)
            rest = iter(unknown)
            bits = tuple(next(rest) if bit is None else bit for bit in known)
            self._machine.write(self._machine.address_of(name), bits)

    def shared_globals(self, operands: Values, folder: Path) -> set[str]:
        """Those that code may write which a first call does not run."""
        if not any(variable.writable for variable in self._machine.module.globals.values()):
            return set()
        self._machine.on_first_use = lambda _: None
        self._call(operands, folder)
        return written_elsewhere(self._machine.module, self._machine.entered)

    def results(self, operands: Values, shared: Collection[str], folder: Path) -> Iterator[Bits]:
        """Of calls in a row, until the globals are as they were before an earlier one.

        All have the same symbols. That loses nothing, as no global keeps any of them.
        """
        first: _State = {}  # each global's value before any call, once it has been used

        def is_shared(name: str) -> bool:
            """An optimiser may split a global into several, and numbers them."""
            return name in shared or name.rpartition(".")[0] in shared

        def start(name: str) -> None:
            known = self._state()[name]
            first[name] = (None,) * len(known) if is_shared(name) else known
            self._restore({name: first[name]})

        self._machine.on_first_use = start
        seen, state, unsettled = list[_State](), _State(), set[str]()
        while not any(first | earlier == first | state for earlier in seen):
            seen.append(state)
            self._restore(state)
            yield self._call(operands, folder)
            before, state = first | state, self._state()
            for name, known in state.items():
                if is_shared(name) or (len(seen) >= EXACT_CALLS and known != before[name]):
                    unsettled.add(name)
                if name in unsettled:
                    state[name] = (None,) * len(known)
