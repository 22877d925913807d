"""What HIGHT's round, block function and modes must give."""

from collections.abc import Iterator
from functools import partial

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Interface
from gemel_formal.described.algorithms.trial import Fresh, Trial, Values
from gemel_formal.engine.logic.bits import Bits, Logic, flatten
from gemel_formal.spec import hight
from gemel_formal.spec.modes import Cipher
from gemel_formal.spec.primitives import Primitives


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


def run_mode(
    interface: Interface, spec: Primitives, key: Bits, iv: Bits, data: Bits
) -> tuple[Bits, Bits]:
    """The output, and the IV with which a message goes on."""
    block = partial(spec.hight, spec.hight_schedule(key))
    cipher = Cipher(spec.logic, partial(block, decrypt=False), partial(block, decrypt=True))
    return cipher.run(interface.mode.upper(), interface.decrypts, iv, data)


def message(interface: Interface, spec: Primitives, operands: Values, bits: int) -> Bits:
    return run_mode(interface, spec, operands["key"], operands.get("iv", ()), operands["data"])[0]
