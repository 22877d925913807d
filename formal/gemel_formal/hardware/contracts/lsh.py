"""The contracts of LSH's primitives."""

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits, Logic, from_bytes
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.hardware.contracts.contract import Contract, SerialContract, model
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes


def contract(design: Design) -> Contract:
    w, units = design.width("chain") // 16, design.parameters["MIX_UNITS"]
    # With fewer than eight Mix units, the final MsgAdd takes as long as a step.
    cycles = (LSH[w].steps + (units < 8)) * 8 // units
    adds_early = units == 16 or (units == 8 and design.parameters["SPLIT_STEPS"])
    return Contract(
        model("lsh_contract", "hash_timing", W=w, CYCLES=cycles, ADDS=int(adds_early)),
        lambda spec, argument: spec.lsh(argument[: 16 * w], argument[16 * w :]),
        ("valid",),
    )


def serial_contract(design: Design) -> SerialContract:
    def digest_bits(settings: Ports) -> int:
        return (256, 224)[settings["short"][0]]

    def argument(logic: Logic, chain: Bits, block: Bits, settings: Ports) -> Bits:
        return (chain or from_bytes(to_bytes(LSH[32].initial_value(digest_bits(settings))))) + block

    def digest(logic: Logic, chain: Bits, settings: Ports) -> Bits:
        return logic.bit_xor(chain[:256], chain[256:])[: digest_bits(settings)]

    return SerialContract(
        model("serial_contract", CLEAR_CYCLES=129, BLOCK_CYCLES=1728, BYTE_CYCLES=7),
        lambda spec, argument: spec.lsh(argument[:512], argument[512:]),
        ("short",),
        block_bytes=128,
        argument=argument,
        result=digest,
    )
