"""The timing that the manual promises for each of Gemel's stream cores."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gemel_base.designs.design import Design
from gemel_verif.models.core import Core
from gemel_verif.models.message import Message


class Timing(NamedTuple):
    block: int  # cycles for each, sustained with no stalls
    latency: int  # from the last beat of an eight-byte message to the first beat of its answer
    squeeze: int = 0  # for each further block of an extendable output


def lsh_compression_cycles(parameters: Mapping[str, int]) -> int:
    steps, units = 26 if parameters["WORD_WIDTH"] == 32 else 28, parameters["MIX_UNITS"]
    return (steps + (units < 8)) * 8 // units


def hight_block_cycles(parameters: Mapping[str, int]) -> int:
    """The cycles in which a block passes through the rounds."""
    return 32 // parameters["ROUNDS_PER_CYCLE"]


def _beats(core: Core, message: Message) -> int:
    return core.block_bytes(message.algorithm) // core.lanes


def _hight(core: Core, message: Message) -> Timing:
    beats = _beats(core, message)
    is_chained = message.algorithm == "hight-cbc" and not message.decrypt
    if core.pipelined:
        return Timing(35 if is_chained else 2 * beats - 1, 36)
    rounds = hight_block_cycles(core.parameters)
    return Timing(rounds + 4 + beats if is_chained else max(rounds, beats + 1), rounds + 6)


def _lsh(core: Core, message: Message) -> Timing:
    compress, load = lsh_compression_cycles(core.parameters), _beats(core, message) + 1
    block = max(compress, load) if core.parameters["DOUBLE_BUFFER"] else compress + load
    return Timing(block, compress + (4 if core.lanes <= 8 else 3))


def _sha3(core: Core, message: Message) -> Timing:
    permute, beats = 24 // core.parameters["ROUNDS_PER_CYCLE"], _beats(core, message)
    if core.parameters["SQUEEZE_BUFFER"]:
        return Timing(max(permute, beats + 1), permute + 5, max(permute, beats + 2))
    return Timing(max(permute, beats + 1), permute + 4, permute + beats + 1)


def _kmac(core: Core, message: Message) -> Timing:
    """The message's beats are taken while the key's block is permuted."""
    permute, beats = 72 if core.masked else 24, _beats(core, message)
    return Timing(max(permute, beats + 1), 2 * permute + 2 - 8 // core.lanes, permute + beats + 1)


_TIMINGS: dict[str, Callable[[Core, Message], Timing]] = {
    "gemel_hight": _hight,
    "gemel_hight_masked": lambda core, message: Timing(545 + 2 * _beats(core, message), 547),
    "gemel_hight_tiny": lambda *_: Timing(8 * 2 + 32 * 8 + 6 + 8 * 2, 32 * 8 + 6 + 3),
    "gemel_kmac": _kmac,
    "gemel_kmac_masked": _kmac,
    "gemel_lsh": _lsh,
    # With every lane at work. The latency is that of a lane which just misses its turn.
    "gemel_lsh_interleaved": lambda *_: Timing(26, 136),
    "gemel_lsh_tiny": lambda *_: Timing(128 + 27 * 64, (128 - 8) + 27 * 64 + 10),
    "gemel_sha3": _sha3,
    "gemel_sha3_tiny": lambda *_: Timing(136 * 3 + 24 * 127 + 2, (136 - 7) * 3 + 24 * 127 + 7),
}


def timing_of(design: Design, core: Core, message: Message) -> Timing:
    return design.for_module(_TIMINGS, __file__)(core, message)
