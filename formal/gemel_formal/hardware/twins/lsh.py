"""gemel_lsh in C and in RTL."""

from collections.abc import Iterator

from gemel_base.designs.design import Design
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.engine.netlist.reader import Ports
from gemel_formal.hardware.twins.core import Core
from gemel_formal.hardware.twins.lengths import bit_lengths
from gemel_formal.software.library.lsh import STRUCT
from gemel_formal.software.library.session import NULL, Case, Session

SUBJECT = "LSH-256"


def algorithm(s: Session, argument: Bits) -> Bits:
    chain_bits = len(argument) // 3
    return s.opaque.compress(argument[:chain_bits], argument[chain_bits:])


def _started(s: Session, core: Core, digest_bits: int) -> int:
    word_bits = core.design.parameters["WORD_WIDTH"]
    s.call("gemel_lsh_init", context := s.blank(STRUCT), word_bits, digest_bits, NULL)
    return context


def digest(s: Session, core: Core, digest_bits: int, bits: int) -> None:
    context, data = _started(s, core, digest_bits), s.secret("data", (bits + 7) // 8)
    s.call("gemel_lsh_update_bits", context, s.buffer(data), bits)
    s.call("gemel_lsh_final", context, output := s.output(digest_bits // 8), digest_bits // 8)
    settings = {"output_bits": digest_bits, "restore": 0, "save": 0}
    s.expect(core.run(s, settings, data, -bits % 8), s.machine.read(output, digest_bits))


def messages(core: Core, every: bool) -> Iterator[Case]:
    word_bits = core.design.parameters["WORD_WIDTH"]
    *shorter, longest = (size for size in (224, 256, 384, 512) if size <= 8 * word_bits)
    yield from ((digest, core, size, 24) for size in shorter)
    yield from ((digest, core, longest, bits) for bits in bit_lengths(4 * word_bits, every))


def kernel_primitive(design: Design) -> str:
    return f"lsh{design.width('chain') // 2}"


def request(chain: Bits, block: Bits) -> Ports:
    strobes = {"chain_strobes": (1,) * (len(chain) // 8), "block_strobes": (1,) * (len(block) // 8)}
    return {"chain": chain, "block": block, **strobes}
