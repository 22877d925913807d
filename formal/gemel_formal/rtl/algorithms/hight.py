"""HIGHT's round and block function, as the RTL proofs see them."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Interface
from gemel_formal.described.trials import Fresh, Trial, Values
from gemel_formal.engine.bits import Bits, Logic, flatten
from gemel_formal.engine.netlist import Ports
from gemel_formal.primitives import Primitives
from gemel_formal.rtl.contracts import CLEAR, choices
from gemel_formal.rtl.explore import HELD, POWER_ON, Contract, Edge, Explorer, Ghost
from gemel_formal.rtl.stream.jobs import harness_files
from gemel_formal.spec import hight
from gemel_formal.spec.modes import Cipher


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    data = {"state": fresh(64), "subkeys": fresh(32)}
    for decrypt in (False, True) if "decrypt" in design.roles else (False,):
        mixed = hight.mix(logic.words(data["state"], 8), logic.words(data["subkeys"], 8), decrypt)
        expected = {"result": flatten(hight.rotate(mixed, decrypt)), "mixed": flatten(mixed)}
        yield Trial("decrypting" if decrypt else "", data | {"decrypt": (int(decrypt),)}, expected)


def step_scope(design: Design) -> str:
    if "decrypt" in design.roles:
        return "It covers both directions."
    return "It has no port for decrypt, so the proof covers encryption."


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.hight(spec.hight_schedule(operands["key"]), operands["block"], interface.decrypts)


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    block = partial(spec.hight, spec.hight_schedule(operands["key"]))
    cipher = Cipher(spec.logic, partial(block, decrypt=False), partial(block, decrypt=True))
    mode = interface.name.split("-")[1].upper()
    return cipher.run(mode, interface.decrypts, operands.get("iv", ()), operands["data"])[0]


class _Queue(NamedTuple):
    decrypt: bool = False
    finished: tuple[bool, ...] = ()  # for each block inside, oldest first: past its rounds
    offered: bool = False


class HightIterative(Contract):
    """The ghost's data is each block's state and then its tag. The key is held until idle."""

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self._key = explorer.variables(128, HELD)
        self._rounds = cache(self._all_rounds)

    def _all_rounds(self, state: Bits, decrypt: bool) -> Bits:
        _, subkeys = hight.key_schedule(self.logic.words(self._key, 8))
        return self.spec.record("round", hight.rounds(self.logic.words(state, 8), subkeys, decrypt))

    def _whiten(self, block: Bits, decrypt: bool, at_end: bool) -> Bits:
        whitening, _ = hight.key_schedule(self.logic.words(self._key, 8))
        whiten = hight.whiten_output if at_end else hight.whiten_input
        return flatten(whiten(self.logic.words(block, 8), whitening, decrypt))

    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        if isinstance(queue := ghost.phase, _Queue):
            for move in choices("valid", "result_ready", "decrypt"):
                if not queue.finished:
                    yield move | ({"key": self._key} if move["valid"][0] else {})
                elif move["decrypt"] == (queue.decrypt,):
                    yield move | {"key": self._key}
        yield CLEAR

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        if inputs["clear"][0]:
            return Edge(Ghost(_Queue()), generalise=True)
        queue = ghost.phase
        assert isinstance(queue, _Queue)
        decrypt = bool(inputs["decrypt"][0])
        valid, ready = self.flag(outputs, "result_valid"), self.flag(outputs, "ready")
        self.expect(outputs, "idle", (not queue.finished,))
        if not (queue.finished or ready):
            raise self.violation("ready", "is low while idle")
        if (queue.offered and not valid) or (valid and not queue.finished):
            raise self.violation("result_valid", "is wrong")

        blocks = list(zip(queue.finished, ghost.data[::2], ghost.data[1::2]))
        for i, (finished, state, tag) in enumerate(blocks):
            # Run the specification before new data makes the explorer forget how states relate.
            if not finished and (ready or (valid and i == 0)):
                blocks[i] = (True, self._rounds(state, decrypt), tag)
        if valid:
            self.expect(outputs, "result", self._whiten(blocks[0][1], decrypt, at_end=True))
            self.expect(outputs, "result_tag", blocks[0][2])
            self.results_seen += 1
            del blocks[: inputs["result_ready"][0]]
        if ready and inputs["valid"][0]:
            state = self._whiten(inputs["block"], decrypt, at_end=False)
            blocks.append((False, state, inputs["tag"]))

        offered = bool(valid and not inputs["result_ready"][0])
        phase = (
            _Queue(decrypt, tuple(block[0] for block in blocks), offered) if blocks else _Queue()
        )
        after = Ghost(phase, tuple(item for block in blocks for item in block[1:]), bool(blocks))
        return Edge(
            after, generalise=bool(ready) or not blocks, waiting=bool(queue.finished) and not valid
        )


class _Slot(NamedTuple):
    moves_left: int
    holds: Literal["encryption", "decryption", "bubble", "what a clear leaves"]


class _Draining(NamedTuple):
    """Nothing enters any more."""

    moves_to_empty: int


_THEN_NOTHING = "(then nothing)"  # marks a move, and is no port


class HightPipeline(Contract):
    """Follows one slot, a block or a bubble, from any state: all slots are therefore right.

    It also lets a last block, or a clear, be followed by nothing, to see that idle rises on time.
    """

    LATENCY = 34

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        names = ("key", "block", "tag")
        self._block = {n: explorer.variables(explorer.netlist.widths[n], HELD) for n in names}

    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        if ghost == POWER_ON:
            yield CLEAR
            yield {"clear": (0,), "result_ready": (1,), "valid": (0,)}
            for move in choices("decrypt"):
                yield move | self._block | {"result_ready": (1,), "valid": (1,)}
            yield {**CLEAR, _THEN_NOTHING: (1,)}
            yield {"clear": (0,), "result_ready": (1,), "valid": (1,), _THEN_NOTHING: (1,)}
        elif isinstance(ghost.phase, _Draining):
            yield {"clear": (0,), "result_ready": (1,), "valid": (0,)}
            yield {"clear": (0,), "result_ready": (0,)}
        else:
            yield from choices("result_ready")

    def _entering(self, inputs: Ports) -> _Slot:
        if inputs["clear"][0]:
            return _Slot(self.LATENCY - 1, "what a clear leaves")
        if not inputs["valid"][0]:
            return _Slot(self.LATENCY - 1, "bubble")
        return _Slot(self.LATENCY - 1, "decryption" if inputs["decrypt"][0] else "encryption")

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        self.expect(outputs, "ready", inputs["result_ready"])
        if _THEN_NOTHING in inputs:
            return Edge(
                Ghost(_Draining(0 if inputs["clear"][0] else self.LATENCY)), generalise=True
            )
        if isinstance(ghost.phase, _Draining):
            left = ghost.phase.moves_to_empty
            self.expect(outputs, "idle", (left == 0,))
            if not inputs["result_ready"][0]:
                return Edge(ghost)
            return Edge(Ghost(_Draining(max(left - 1, 0))), generalise=True)
        if not isinstance(slot := ghost.phase, _Slot):
            return Edge(Ghost(self._entering(inputs), holding=True), generalise=True)

        is_block = slot.holds in ("encryption", "decryption")
        if is_block:
            self.expect(outputs, "idle", (0,))
        if slot.holds == "what a clear leaves" or not slot.moves_left:
            self.expect(outputs, "result_valid", (is_block,))
        if is_block and not slot.moves_left:
            schedule = self.spec.hight_schedule(self._block["key"])
            result = self.spec.hight(schedule, self._block["block"], slot.holds == "decryption")
            self.expect(outputs, "result", result)
            self.expect(outputs, "result_tag", self._block["tag"])
            self.results_seen += 1
        if not inputs["result_ready"][0]:
            return Edge(ghost)
        if not slot.moves_left:
            return Edge(None)
        after = Ghost(slot._replace(moves_left=slot.moves_left - 1), holding=True)
        return Edge(after, generalise=True, waiting=True)


def contract(explorer: Explorer, design: Design) -> Contract:
    return (HightPipeline if design.parameters.get("PIPELINED") else HightIterative)(explorer)


def stream_files(design: Design) -> dict[str, bytes]:
    return harness_files("hight_contract.sv")


def kernel_primitive(design: Design) -> str:
    return "hight"


def request(key: Bits, block: Bits) -> Ports:
    return {"key": key, "block": block}
