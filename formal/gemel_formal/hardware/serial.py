"""Runs a serial primitive beside its contract, and compares its bytes with the specification's.

A step of the exploration is one cycle in which the caller has a choice, and then every cycle up to
the primitive's next offer. In those, each input that the contract leaves open is a new variable.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import HIGH, LOW, Bits, Logic, is_constant, join, split
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.netlist.explore import FRESH, HELD, STATE, Explorer, State, Step, Violation
from gemel_formal.engine.netlist.reader import Netlist, Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts import contract_of
from gemel_formal.hardware.contracts.contract import SerialContract
from gemel_formal.spec.primitives import Primitives

_OFFERS = ("ready", "result_valid")
_HANDSHAKE = ("valid", "finish", "result_ready")

# The cycles to the next offer, by where the primitive stood and what its caller did.
Waits = dict[Hashable, set[int]]


class _Flops(NamedTuple):
    core: Bits
    model: Bits


class _Phase(NamedTuple):
    offer: str  # none just after a clear
    byte: int  # of the block or the result
    controls: Bits  # the settings that the proof tries at 0 and at 1, as the contract has them
    image_bits: int


class _Pair:
    """Its state is the flip-flops, and then what the specification made of the last block."""

    def __init__(self, explorer: Explorer, design: Design, folder: Path) -> None:
        contract = contract_of(design)
        assert isinstance(contract, SerialContract)
        self._explorer, self._contract = explorer, contract
        self._core = ByRole(design, folder)
        self._model = Netlist(contract.model, folder)
        self._is_cipher = "finish" not in design.roles
        self._held_roles = [role for role in contract.held_roles if role in design.roles]
        self._taken_roles = [r for r in design.roles if f"taken_{r}" in self._model.outputs]
        # Every block is these same variables. A state forgets them before the next one begins.
        self._block = explorer.variables(8 * contract.block_bytes, HELD)
        self._algorithm = cache(
            partial(contract.algorithm, Primitives(explorer.logic, explorer.cuts))
        )
        self._until_offer = cache(self._run_to_offer)
        self.widths: Mapping[str, int] = self._core.widths
        # What a clear meets stays in the registers until the wipe is over, so no cycle reuses it.
        self._at_clear = {role: explorer.variables(n, HELD) for role, n in self.widths.items()}
        self.draining: Ports = {}  # the first move always heads for a result
        self.results_seen = 0
        self.waits: Waits = {}

    def require_outputs_ignore_clear(self) -> None:
        """A clear is tried only once, from any state at all, where no output can be checked."""
        logic = Logic()
        inputs, state = self._core.free_inputs(logic), logic.inputs(len(self._core.flops))
        low, high = (self._core.cycle(logic, inputs | {"clear": c}, state)[0] for c in (LOW, HIGH))
        if low != high:
            raise NotProved(f"an output depends on {self._core.design.port('clear')}")

    def _run_model(self, flops: Bits, given: Ports) -> tuple[Ports, Bits]:
        inputs = {**self._model.zero_inputs(), **given}
        return self._model.cycle(self._explorer.logic, inputs, flops)

    def _held(self, flops: _Flops) -> dict[str, Bits]:
        view, _ = self._run_model(flops.model, {})
        return {role: view[f"held_{role}"] for role in self._held_roles if view["must_hold"][0]}

    def _settings(self, flops: _Flops) -> dict[str, Bits]:
        view, _ = self._run_model(flops.model, {})
        return self._held(flops) | {role: view[f"taken_{role}"] for role in self._taken_roles}

    def _cycle(self, flops: _Flops, inputs: Ports) -> tuple[Ports, _Flops]:
        outputs, core = self._core.cycle(self._explorer.logic, inputs, flops.core)
        given = {**inputs, **{f"any_{role}": bits for role, bits in outputs.items()}}
        allowed, model = self._run_model(flops.model, given)
        for role in _OFFERS if inputs["clear"] == LOW else ():
            if outputs[role] != allowed[role] or not is_constant(outputs[role]):
                raise Violation(f"{self._core.design.port(role)} is wrong")
        return outputs, _Flops(core, model)

    def _run_to_offer(self, flops: _Flops) -> tuple[str, _Flops, int]:
        """Also counts the cycles, which the contract's deadline bounds."""
        fixed = {"clear": LOW, **self._held(flops)}
        free = {role: width for role, width in self.widths.items() if role not in fixed}
        cycles = 0
        while True:
            inputs = {role: self._explorer.variables(width, FRESH) for role, width in free.items()}
            outputs, after = self._cycle(flops, inputs | fixed)
            for offer in _OFFERS:
                if outputs[offer] == HIGH:
                    return offer, flops, cycles
            flops, cycles = after, cycles + 1

    def _parts(self, state: State) -> tuple[_Flops, Bits]:
        core = len(self._core.flops)
        model = core + len(self._model.flops)
        return _Flops(state.bits[:core], state.bits[core:model]), state.bits[model:]

    def power_on(self) -> State:
        count = len(self._core.flops) + len(self._model.flops)
        return State(self._explorer.variables(count, STATE), None)

    def _handshakes(self, flops: _Flops, phase: _Phase) -> list[dict[str, Bits]]:
        if phase.offer != "ready":
            return [{"result_ready": HIGH}, {"result_ready": LOW}] if phase.offer else [{}]
        moves = []
        for finish, valid in product([LOW] if self._is_cipher else [HIGH, LOW], (HIGH, LOW)):
            move: dict[str, Bits] = {"finish": finish, "valid": valid}
            if self._run_model(flops.model, move | {"any_ready": HIGH})[0]["misused"] != HIGH:
                data = {"data": split(self._block, 8)[phase.byte]} if valid == HIGH else {}
                moves.append(move | data)
        return moves

    def _choices(self, roles: Sequence[str]) -> list[dict[str, Bits]]:
        """Every value of those that steer the primitive. The others stay symbols."""
        controls = [role for role in self._contract.controls if role in roles]
        return [dict(zip(controls, each)) for each in product((LOW, HIGH), repeat=len(controls))]

    def moves(self, state: State) -> list[Ports]:
        if not isinstance(state.phase, _Phase):
            clear = self._at_clear | {"clear": HIGH}
            return [clear | settings for settings in self._choices(self._taken_roles)]
        flops, _ = self._parts(state)
        held = self._held(flops)
        return [
            {"clear": LOW, **move, **settings}
            for move in self._handshakes(flops, state.phase)
            for settings in (
                self._choices(self._held_roles) if "data" in move and not held else [held]
            )
        ]

    def can_wait(self, move: Ports) -> bool:
        return False

    def _require(self, outputs: Ports, role: str, expected: Bits) -> None:
        if not self._explorer.owe(outputs[role], expected):
            raise Violation(f"{self._core.design.port(role)} is wrong")

    def step(self, state: State, inputs: Ports) -> Step | None:
        (flops, image), phase = self._parts(state), state.phase
        outputs, flops = self._cycle(flops, inputs)
        settings = self._settings(flops)
        controls = join(settings.get(role, ()) for role in self._contract.controls)
        if not isinstance(phase, _Phase):
            cleared = State(flops.core + flops.model, _Phase("", 0, controls, 0))
            return Step(cleared, generalise=False, at_rest=False)

        logic, contract, byte = self._explorer.logic, self._contract, phase.byte
        if not phase.offer and HIGH in map(outputs.get, _OFFERS):
            raise NotProved("the primitive makes an offer in the cycle after a clear")
        if phase.offer == "ready" and inputs["valid"] == HIGH:
            byte = (byte + 1) % contract.block_bytes
            self._require(outputs, "last", (int(byte == 0),))
            if byte == 0:
                image = self._algorithm(contract.argument(logic, image, self._block, settings))
        elif phase.offer == "result_valid":
            result = split(contract.result(logic, image, settings), 8)
            self._require(outputs, "result", result[byte])
            self._require(outputs, "last", (int(byte == len(result) - 1),))
            byte = (byte + inputs["result_ready"][0]) % len(result)
            if inputs["result_ready"] == HIGH and byte == 0:
                self.results_seen += 1
                if not self._is_cipher:
                    return None
                image = ()

        offer, flops, cycles = self._until_offer(flops)
        asked = tuple(role for role in _HANDSHAKE if inputs.get(role) == HIGH)
        self.waits.setdefault((phase, asked), set()).add(cycles)
        after = State(flops.core + flops.model + image, _Phase(offer, byte, controls, len(image)))
        between_blocks = offer == "ready" and byte == 0
        return Step(after, between_blocks, at_rest=between_blocks and phase.offer == "result_valid")


def prove_and_time(design: Design, folder: Path) -> tuple[str, Waits]:
    explorer = Explorer()
    pair = _Pair(explorer, design, folder)
    pair.require_outputs_ignore_clear()
    method = explorer.prove(pair, folder)
    if not pair.results_seen:
        raise NotProved("vacuous: no result was ever checked")
    return method, pair.waits


def prove_serial(design: Design, folder: Path) -> str:
    return prove_and_time(design, folder)[0]
