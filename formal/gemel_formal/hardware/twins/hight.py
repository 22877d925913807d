"""gemel_hight in C and in RTL."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits, constant, is_constant
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.twins.core import Core
from gemel_formal.software.library.hight import MODES
from gemel_formal.software.library.session import NULL, Case, Session
from gemel_formal.spec.primitives import Primitives

SUBJECT = "HIGHT's modes, short updates"
CORE_MODES = ("ECB", "CBC", "CTR")  # by the value of cfg_mode_i


def algorithm(s: Session, argument: Bits) -> Bits:
    block, key, decrypt = argument[:64], argument[64:192], argument[192:]
    if not is_constant(decrypt):
        raise NotProved("the direction depends on data")
    return s.opaque.cipher(Primitives(s.logic).hight_schedule(key), decrypt == (1,))(block)


def message(s: Session, core: Core, mode: str, decrypt: bool, length: int, low_byte: int) -> None:
    key, iv, data = s.secret("key", 16), s.secret("iv", 8), s.secret("data", length)
    if mode == "CTR":
        iv = iv[:56] + constant(low_byte, 8)  # the library branches on it
    given = () if mode == "ECB" else iv
    arguments = MODES.index(mode), int(decrypt), s.buffer(key), 16, s.buffer(given), len(given) // 8
    s.call("gemel_hight", *arguments, s.buffer(data), output := s.output(length), length, NULL)
    mode_number = CORE_MODES.index(mode)
    packet = core.run(s, {"mode": mode_number, "decrypt": decrypt, "key": key, "iv": iv}, data)
    s.expect(packet, s.machine.read(output, 8 * length))


def messages(core: Core, every: bool) -> Iterator[Case]:
    for index, mode in enumerate(CORE_MODES):
        if not core.design.parameters["MODES"] >> index & 1:
            continue
        if mode == "CTR":
            lengths = range(1, 26) if every else (1, 8, 9, 25)
            yield from ((message, core, mode, False, length, 0) for length in lengths)
            yield (message, core, mode, True, 25, 0xFE)
        else:
            for decrypt in (False, True):
                yield from ((message, core, mode, decrypt, length, 0) for length in (8, 24))


def kernel_primitive(design: Design) -> str:
    return "hight"


def request(key: Bits, block: Bits) -> Ports:
    return {"key": key, "block": block}
