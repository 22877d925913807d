"""Runs a primitive beside its contract, and shows that it does only what the contract can do."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import HIGH, LOW, Bits, is_constant
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.explore import HELD, STATE, Explorer, State, Step, Violation
from gemel_formal.engine.netlist.reader import Netlist, Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts import contract_of
from gemel_formal.hardware.secrecy import key_schedule, prove_clear
from gemel_formal.hardware.sharing import without_masks
from gemel_formal.spec.primitives import Primitives


class _Phase(NamedTuple):
    control: Bits
    mark: Bits = ()  # the direction of the marked block, if there is one


class _Pair:
    """Its state is the primitive's flip-flops, and then the contract's."""

    def __init__(self, explorer: Explorer, core: ByRole, folder: Path) -> None:
        self._explorer, self._contract = explorer, contract_of(core.design)
        self._core, self._model = core, Netlist(self._contract.model, folder)
        self._algorithm = cache(
            partial(self._contract.algorithm, Primitives(explorer.logic, explorer.cuts))
        )
        self._view = lru_cache(maxsize=256)(lambda flops: self._run_model(flops, {})[0])
        self._split = len(self._core.flops)
        # A marked block keeps these symbols all the way through, and so does a key that is held.
        self._marks = "marked" in self._model.inputs
        roles = ("key", "block") if self._marks else ()
        self._held = {role: explorer.variables(self._core.widths[role], HELD) for role in roles}
        self.widths: Mapping[str, int] = self._core.widths
        # The sharing proof carries this one over to all other masks.
        self._no_masks = without_masks(self.widths)
        quiet = {"valid": LOW, "result_ready": HIGH, "random_valid": HIGH}
        self.draining: Ports = {role: quiet[role] for role in quiet if role in self.widths}
        self.results_seen = 0

    def _run_model(self, flops: Bits, given: Ports) -> tuple[Ports, Bits]:
        inputs = {**self._model.zero_inputs(), **given}
        return self._model.cycle(self._explorer.logic, inputs, flops)

    def _concrete(self, bits: Bits) -> Bits:
        if not is_constant(bits):
            raise Violation(f"{self._core.design.port('ready')} depends on data")
        return bits

    def power_on(self) -> State:
        return State(self._explorer.variables(self._split + len(self._model.flops), STATE), None)

    def moves(self, state: State) -> list[Ports]:
        if not isinstance(state.phase, _Phase):
            return [{"clear": HIGH}]
        view, held_roles = self._view(state.bits[self._split :]), self._contract.held_roles
        due = {role: view[f"held_{role}"] for role in held_roles if view["must_hold"] == HIGH}
        controls = [role for role in self._contract.controls if role not in due]
        moves: list[Ports] = []
        for values in product((HIGH, LOW), repeat=len(controls)):
            move = {"clear": LOW, **self._no_masks, **due, **dict(zip(controls, values))}
            if self._marks and "key" in held_roles and move.get("valid") == HIGH:
                move.setdefault("key", self._held["key"])
            moves.append(move)
            if self._marks and not state.phase.mark and move.get("valid") != LOW:
                ways = [move["decrypt"]] if "decrypt" in move else [LOW, HIGH]
                marked = self._held | move | {"marked": HIGH, "valid": HIGH}
                moves += [marked | {"decrypt": way} for way in ways]
        return [*moves, {"clear": HIGH, **due}]

    def can_wait(self, move: Ports) -> bool:
        return "marked" in move

    def step(self, state: State, inputs: Ports) -> Step | None:
        core_flops, model_flops = state.bits[: self._split], state.bits[self._split :]
        outputs, core_after = self._core.cycle(self._explorer.logic, inputs, core_flops)
        given = {**inputs, **{f"any_{role}": bits for role, bits in outputs.items()}}
        model, model_after = self._run_model(model_flops, given)
        for role, bits in outputs.items() if state.phase else ():
            if not self._explorer.owe(bits, model[role]):
                raise Violation(f"{self._core.design.port(role)} is wrong")

        cleared = inputs["clear"] == HIGH
        applies = not cleared and self._concrete(model["applies"]) == HIGH
        if applies:
            image = self._algorithm(model["argument"])
            _, model_after = self._run_model(model_flops, given | {"image": image})
        view = self._view(model_after)

        mark = state.phase.mark if isinstance(state.phase, _Phase) else ()
        if "marked" in inputs:
            mark = inputs["decrypt"]
        if mark and self._concrete(view["holds_a_mark"]) == LOW:
            # The marked block has gone, or was not taken. The runs with no mark cover what follows.
            self.results_seen += not cleared and "marked" not in inputs
            return None
        self.results_seen += applies and not self._marks

        idle = view["idle"] == HIGH
        holding = bool(mark) or view.get("must_hold") == HIGH
        after = State(
            core_after + model_after, _Phase(self._concrete(view["phase"]), mark), holding
        )
        return Step(after, generalise=cleared or idle or model["ready"] == HIGH, at_rest=idle)


def prove_refinement(design: Design, folder: Path) -> str:
    core = ByRole(design, folder)
    # Subkeys of one key differ by constants, so some of their bits are too alike for simulation.
    explorer = Explorer(key_schedule(core) if design.parameters.get("HOLD_KEY") else ())
    prove_clear(core, folder)
    pair = _Pair(explorer, core, folder)
    method = explorer.prove(pair, folder)
    if not pair.results_seen:
        raise NotProved("vacuous: no result was ever checked")
    return method
