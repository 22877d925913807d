"""Keccak's round and permutation, as the RTL proofs see them."""

from functools import cache

from gemel_dv.designs.design import Design
from gemel_formal.engine.bits import Bits, Logic, constant, flatten
from gemel_formal.engine.netlist import Ports
from gemel_formal.rtl.contracts import HashContract
from gemel_formal.rtl.explore import Contract, Explorer, Ghost
from gemel_formal.rtl.step import Step, Values, word_width
from gemel_formal.rtl.stream.jobs import harness_files
from gemel_formal.spec import keccak


def step(design: Design) -> Step:
    w = word_width(design, 25, (8, 16, 32, 64))

    def outputs(logic: Logic, ports: Values) -> Values:
        lanes = keccak.round_(logic.words(ports["state"], w), logic.words(ports["constant"], w)[0])
        return {"result": flatten(lanes) if ports["enable"][0] else constant(0, 25 * w)}

    return Step(w, {"state": 25 * w, "constant": w}, "enable", 1, outputs)


class KeccakPermute(HashContract):
    controls, blocks_held = ("valid", "absorb", "permute"), 0

    def __init__(self, explorer: Explorer, rounds: int) -> None:
        super().__init__(explorer)
        self._permute = cache(lambda state: self.spec.keccak(state, rounds))

    def request(self, finishing: bool, *data: Bits, inputs: Ports) -> Ghost:
        valid, absorb, permute = (inputs[name][0] for name in self.controls)
        state = self._permute(data[0]) if finishing else data[0]
        if valid and absorb:
            state = self.logic.bit_xor(state, inputs["block"])
        return Ghost(bool(valid and permute), (state, ()))


def contract(explorer: Explorer, design: Design) -> Contract:
    # A row that leaves ROUNDS alone means Keccak-f, whatever default the RTL has.
    full = keccak.full_rounds(design.width("block") // 25)
    rounds = design.parameters["ROUNDS"] if "ROUNDS" in design.module.overrides else full
    return KeccakPermute(explorer, rounds)


def stream_files(design: Design) -> dict[str, bytes]:
    return harness_files("hash_contracts.sv", "hash_monitor.sv")


def kernel_primitive(design: Design) -> str:
    return f"keccak{design.width('block')}"


def request(state: Bits, _: Bits) -> Ports:
    """A clear has left the state zero, so absorbing loads it."""
    return {"block": state, "absorb": (1,), "permute": (1,)}
