"""gemel_sha3 in RTL, and the same functions in C."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.hardware.twins.core import Core
from gemel_formal.hardware.twins.lengths import bit_lengths
from gemel_formal.software.library.session import NULL, Case, Session
from gemel_formal.software.library.sponge import STANDARD, STRUCT

SUBJECT = "sponges of rate 136"
# The library's call for each value of cfg_mode_i.
MODES = [
    *(("gemel_sha3", (bits,)) for bits in (224, 256, 384, 512)),
    *(("gemel_shake", (bits,)) for bits in (128, 256)),
    ("gemel_keccak256", ()),
]


def algorithm(s: Session, state: Bits) -> Bits:
    return s.opaque.permute(state, 24)


def digest(s: Session, core: Core, mode: int, bits: int, output_bytes: int) -> None:
    name, leading = MODES[mode]
    data, output = s.secret("data", (bits + 7) // 8), s.output(output_bytes)
    s.call(f"{name}_init", context := s.blank(STRUCT), *leading, NULL)
    s.call("gemel_sponge_update_bits", context, s.buffer(data), bits)
    s.call("gemel_sponge_final", context, output, output_bytes)
    settings = {"mode": mode, "output_bits": 8 * output_bytes, "restore": 0, "save": 0}
    s.expect(core.run(s, settings, data, -bits % 8), s.machine.read(output, 8 * output_bytes))


def messages(core: Core, every: bool) -> Iterator[Case]:
    for mode, call in enumerate(MODES):
        if core.design.parameters["MODES"] >> mode & 1:
            function = STANDARD[call]
            size = function.digest_bits // 8 or 16
            yield from ((digest, core, mode, n, size) for n in bit_lengths(function.rate, every))
            if not function.digest_bits:
                sizes = (function.rate, function.rate + 1, 2 * function.rate + 1)
                yield from ((digest, core, mode, 24, size) for size in sizes)


def kernel_primitive(design: Design) -> str:
    return f"keccak{design.width('block')}"


def request(state: Bits, _: Bits) -> Ports:
    """A clear has left the state zero, so absorbing loads it."""
    return {"block": state, "absorb": (1,), "permute": (1,)}
