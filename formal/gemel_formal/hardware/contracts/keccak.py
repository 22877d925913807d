"""The contracts of Keccak's primitives."""

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import resize
from gemel_formal.hardware.contracts.contract import Contract, SerialContract, model
from gemel_formal.spec import keccak
from gemel_formal.spec.primitives import Primitives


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
