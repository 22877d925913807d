"""Keccak's round and permutation, as the RTL proofs see them."""

from collections.abc import Iterator

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Interface
from gemel_formal.described.trials import Fresh, Trial, Values, index_of
from gemel_formal.engine.bits import Bits, Logic, constant, flatten, resize
from gemel_formal.engine.netlist import Ports
from gemel_formal.primitives import Primitives
from gemel_formal.rtl.contracts import Contract, SerialContract, model
from gemel_formal.rtl.stream.jobs import harness_files
from gemel_formal.spec import keccak
from gemel_formal.spec.hashes import Sponge


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    w = design.description.interface.word_bits
    state, rounds = fresh(25 * w), range(keccak.full_rounds(w))
    constants = [constant(keccak.round_constant(index, w), w) for index in rounds]
    before_iota = flatten(keccak.round_(logic.words(state, w), 0))
    for index, bits in enumerate([fresh(w)] if design.is_gemels else constants):
        packed = tuple(bits[2**j - 1] for j in range(w.bit_length()))
        operands = {"state": state, "constant": bits, "packed_constant": packed}
        operands |= index_of(design, index)
        result = logic.bit_xor(before_iota[:w], bits) + before_iota[w:]
        yield Trial(f"round {index}", operands | {"enable": (1,)}, {"result": result})
        if "enable" in design.roles:
            yield Trial("not enabled", operands | {"enable": (0,)}, {"result": constant(0, 25 * w)})


def step_scope(design: Design) -> str:
    return "every round, each with its own constant"


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.keccak(operands["state"])


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    suffix = {"sha3": 0x06, "shak": 0x1F, "kecc": 0x01}[interface.name[:4]]
    sponge = Sponge(spec.logic, spec.keccak, 1600, 8 * interface.block_bytes, suffix)
    return sponge.digest(operands["data"], bits)


def contract(design: Design) -> Contract:
    # A row that leaves ROUNDS alone means Keccak-f, whatever default the RTL has.
    width = design.width("block")
    full = keccak.full_rounds(width // 25)
    if design.is_masked:
        masked = model("keccak_masked_contract", "masked_timing", WIDTH=width, ROUNDS=full)
        return Contract(masked, Primitives.keccak, ("valid", "random_valid"))
    rounds = design.parameters["ROUNDS"] if "ROUNDS" in design.module.overrides else full
    cycles = rounds // design.parameters["ROUNDS_PER_CYCLE"]
    return Contract(
        model("keccak_contract", "hash_timing", WIDTH=width, ROUNDS=rounds, CYCLES=cycles),
        lambda spec, state: spec.keccak(state, rounds),
        ("valid", "absorb", "permute"),
    )


def serial_contract(design: Design) -> SerialContract:
    """The sponge of SHA3-256."""
    return SerialContract(
        model("serial_contract", CLEAR_CYCLES=130, BLOCK_CYCLES=3052, BYTE_CYCLES=3),
        Primitives.keccak,
        (),
        block_bytes=136,
        argument=lambda logic, state, block, _: logic.bit_xor(
            resize(state, 1600), resize(block, 1600)
        ),
        result=lambda logic, state, _: state[:256],
    )


def stream_files(design: Design) -> dict[str, bytes]:
    return harness_files("serial_hash_monitor.sv" if design.is_serial else "hash_monitor.sv")


def kernel_primitive(design: Design) -> str:
    return f"keccak{design.width('block')}"


def request(state: Bits, _: Bits) -> Ports:
    """A clear has left the state zero, so absorbing loads it."""
    return {"block": state, "absorb": (1,), "permute": (1,)}
