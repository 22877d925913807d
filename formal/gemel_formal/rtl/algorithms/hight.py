"""HIGHT's round and block function, as the RTL proofs see them."""

from collections.abc import Iterator
from functools import partial

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Interface
from gemel_formal.described.trials import Fresh, Trial, Values
from gemel_formal.engine.bits import Bits, Logic, flatten
from gemel_formal.engine.netlist import Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.primitives import Primitives
from gemel_formal.rtl.contracts import Contract, SerialContract, model
from gemel_formal.spec import hight
from gemel_formal.spec.modes import Cipher


def step_trials(design: Design, logic: Logic, fresh: Fresh) -> Iterator[Trial]:
    data = {"state": fresh(64), "subkeys": fresh(32)}
    for decrypt in (False, True) if "decrypt" in design.roles else (False,):
        mixed = hight.mix(logic.words(data["state"], 8), logic.words(data["subkeys"], 8), decrypt)
        expected = {"result": flatten(hight.rotate(mixed, decrypt)), "mixed": flatten(mixed)}
        yield Trial("decrypting" if decrypt else "", data | {"decrypt": (int(decrypt),)}, expected)


def step_scope(design: Design) -> str:
    return "both directions" if "decrypt" in design.roles else "encryption only"


def operation(interface: Interface, spec: Primitives, operands: Values) -> Bits:
    return spec.hight(spec.hight_schedule(operands["key"]), operands["block"], interface.decrypts)


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    block = partial(spec.hight, spec.hight_schedule(operands["key"]))
    cipher = Cipher(spec.logic, partial(block, decrypt=False), partial(block, decrypt=True))
    mode = interface.name.split("-")[1].upper()
    return cipher.run(mode, interface.decrypts, operands.get("iv", ()), operands["data"])[0]


def _block_function(spec: Primitives, argument: Bits) -> Bits:
    block, key, (decrypt,) = argument[:64], argument[64:192], argument[192:]
    if decrypt > 1:
        raise NotProved("the direction of a marked block must be known")
    return spec.hight(spec.hight_schedule(key), block, bool(decrypt))


def contract(design: Design) -> Contract:
    if design.is_masked:
        masked = model("hight_masked_contract", "masked_timing")
        return Contract(masked, _block_function, ("valid", "decrypt", "random_valid"))
    tag = design.width("tag")
    if design.parameters["PIPELINED"]:
        pipeline = model("hight_pipeline_contract", TAG_WIDTH=tag)
        return Contract(pipeline, _block_function, ("result_ready",))
    iterative = model("hight_iterative_contract", TAG_WIDTH=tag)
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


def stream_files(design: Design) -> dict[str, bytes]:
    return {}


def kernel_primitive(design: Design) -> str:
    return "hight"


def request(key: Bits, block: Bits) -> Ports:
    return {"key": key, "block": block}
