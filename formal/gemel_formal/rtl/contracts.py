"""What each iterated core promises, as its module's header states it."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from gemel_formal.engine.bits import Bits, constant, flatten, join, split
from gemel_formal.engine.netlist import Ports
from gemel_formal.rtl.explore import HELD, POWER_ON, Contract, Edge, Explorer, Ghost, Violation
from gemel_formal.spec import hight

CLEAR: Ports = {"clear_i": (1,)}


def _choices(*names: str) -> Iterator[dict[str, Bits]]:
    for values in product((1, 0), repeat=len(names)):
        yield {"clear_i": (0,)} | {name: (value,) for name, value in zip(names, values)}


class _HashCore(Contract):
    """The ghost is whether a request is under way, and the state (and block) that it began with."""

    controls: tuple[str, ...]
    state_port: str
    blocks_held: int

    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        if ghost != POWER_ON:
            yield from _choices(*self.controls)
        yield CLEAR  # with the other controls free

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        if inputs["clear_i"][0]:
            width = len(outputs[self.state_port])
            zeros = constant(0, width), constant(0, self.blocks_held * len(inputs["block_i"]))
            return Edge(Ghost(False, zeros), generalise=True)
        busy = bool(ghost.phase)
        self.expect(outputs, "idle_o", (not busy,))
        if not busy:
            self.expect(outputs, "ready_o", (1,))
            self.expect(outputs, self.state_port, ghost.data[0])
        if not self.flag(outputs, "ready_o"):
            return Edge(ghost, waiting=True)
        self.results_seen += busy
        return Edge(self.request(busy, *ghost.data, inputs=inputs), generalise=True)

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        raise NotImplementedError


class LshCompress(_HashCore):
    controls, state_port, blocks_held = ("valid_i",), "cv_o", 1

    def _write(self, old: Bits, new: Bits, strobes: Bits) -> Bits:
        return join(map(self.logic.select, strobes, split(new, 8), split(old, 8)))

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        chain, block = data
        if finishing:
            chain, block = self.spec.lsh(chain, block), constant(0, len(block))
        else:
            chain = self._write(chain, inputs["cv_i"], inputs["cv_strb_i"])
        block = self._write(block, inputs["block_i"], inputs["block_strb_i"])
        return Ghost(bool(inputs["valid_i"][0]), (chain, block))


class KeccakPermute(_HashCore):
    controls, state_port, blocks_held = ("valid_i", "absorb_i", "permute_i"), "state_o", 0

    def __init__(self, explorer: Explorer, rounds: int | None) -> None:
        super().__init__(explorer)
        self._permute = cache(lambda state: self.spec.keccak(state, rounds))

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        valid, absorb, permute = (inputs[name][0] for name in self.controls)
        state = self._permute(data[0]) if finishing else data[0]
        if valid and absorb:
            state = self.logic.bit_xor(state, inputs["block_i"])
        return Ghost(bool(valid and permute), (state, ()))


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
            for move in _choices("valid_i", "ready_i", "decrypt_i"):
                if not queue.finished:
                    yield move | ({"key_i": self._key} if move["valid_i"][0] else {})
                elif move["decrypt_i"] == (queue.decrypt,):
                    yield move | {"key_i": self._key}
        yield CLEAR

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        if inputs["clear_i"][0]:
            return Edge(Ghost(_Queue()), generalise=True)
        queue = ghost.phase
        assert isinstance(queue, _Queue)
        decrypt = bool(inputs["decrypt_i"][0])
        valid, ready = self.flag(outputs, "valid_o"), self.flag(outputs, "ready_o")
        self.expect(outputs, "idle_o", (not queue.finished,))
        if not (queue.finished or ready):
            raise Violation("ready_o is low while idle")
        if (queue.offered and not valid) or (valid and not queue.finished):
            raise Violation("valid_o is wrong")

        blocks = list(zip(queue.finished, ghost.data[::2], ghost.data[1::2]))
        for i, (finished, state, tag) in enumerate(blocks):
            # Run the specification before new data makes the explorer forget how states relate.
            if not finished and (ready or (valid and i == 0)):
                blocks[i] = (True, self._rounds(state, decrypt), tag)
        if valid:
            self.expect(outputs, "block_o", self._whiten(blocks[0][1], decrypt, at_end=True))
            self.expect(outputs, "tag_o", blocks[0][2])
            self.results_seen += 1
            del blocks[: inputs["ready_i"][0]]
        if ready and inputs["valid_i"][0]:
            state = self._whiten(inputs["block_i"], decrypt, at_end=False)
            blocks.append((False, state, inputs["tag_i"]))

        offered = bool(valid and not inputs["ready_i"][0])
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


class HightPipeline(Contract):
    """Follows one slot, a block or a bubble, from any state: all slots are therefore right."""

    LATENCY = 34

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        names = ("key_i", "block_i", "tag_i")
        self._block = {n: explorer.variables(len(explorer.netlist.inputs[n]), HELD) for n in names}

    def moves(self, ghost: Ghost) -> Iterator[Ports]:
        if ghost == POWER_ON:
            yield CLEAR
            yield {"clear_i": (0,), "ready_i": (1,), "valid_i": (0,)}
            for move in _choices("decrypt_i"):
                yield move | self._block | {"ready_i": (1,), "valid_i": (1,)}
        else:
            yield from _choices("ready_i")

    def _entering(self, inputs: Ports) -> _Slot:
        if inputs["clear_i"][0]:
            return _Slot(self.LATENCY - 1, "what a clear leaves")
        if not inputs["valid_i"][0]:
            return _Slot(self.LATENCY - 1, "bubble")
        return _Slot(self.LATENCY - 1, "decryption" if inputs["decrypt_i"][0] else "encryption")

    def edge(self, ghost: Ghost, inputs: Ports, outputs: Ports) -> Edge:
        self.expect(outputs, "ready_o", inputs["ready_i"])
        if not isinstance(slot := ghost.phase, _Slot):
            return Edge(Ghost(self._entering(inputs), holding=True), generalise=True)

        is_block = slot.holds in ("encryption", "decryption")
        if is_block:
            self.expect(outputs, "idle_o", (0,))
        if slot.holds == "what a clear leaves" or not slot.moves_left:
            self.expect(outputs, "valid_o", (is_block,))
        if is_block and not slot.moves_left:
            schedule = self.spec.hight_schedule(self._block["key_i"])
            result = self.spec.hight(schedule, self._block["block_i"], slot.holds == "decryption")
            self.expect(outputs, "block_o", result)
            self.expect(outputs, "tag_o", self._block["tag_i"])
            self.results_seen += 1
        if not inputs["ready_i"][0]:
            return Edge(ghost)
        if not slot.moves_left:
            return Edge(None)
        after = Ghost(slot._replace(moves_left=slot.moves_left - 1), holding=True)
        return Edge(after, generalise=True, waiting=True)
