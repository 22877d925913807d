"""The contracts of HIGHT's primitives."""

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.contracts.contract import Contract, SerialContract, model
from gemel_formal.spec.primitives import Primitives


def _block_function(spec: Primitives, argument: Bits) -> Bits:
    block, key, (decrypt,) = argument[:64], argument[64:192], argument[192:]
    if decrypt > 1:
        raise NotProved("the direction of a marked block must be known")
    return spec.hight(spec.hight_schedule(key), block, bool(decrypt))


def contract(design: Design) -> Contract:
    if design.is_masked:
        masked = model("hight_masked_contract", "masked_timing")
        return Contract(masked, _block_function, ("valid", "decrypt", "random_valid"))
    tag, parameters = design.width("tag"), design.parameters
    if parameters["PIPELINED"]:
        pipeline = model("hight_pipeline_contract", TAG_WIDTH=tag, HOLD_KEY=parameters["HOLD_KEY"])
        return Contract(pipeline, _block_function, ("result_ready",))
    cycles = 32 // parameters["ROUNDS_PER_CYCLE"]
    iterative = model("hight_iterative_contract", TAG_WIDTH=tag, CYCLES=cycles)
    return Contract(iterative, _block_function, ("valid", "result_ready", "decrypt"))


def serial_contract(design: Design) -> SerialContract:
    return SerialContract(
        model("serial_contract", CIPHER=1, CLEAR_CYCLES=2, BLOCK_CYCLES=263, BYTE_CYCLES=1),
        _block_function,
        ("decrypt",),
        block_bytes=8,
        argument=lambda logic, _, block, settings: block + settings["key"] + settings["decrypt"],
        result=lambda logic, image, settings: image,
    )
