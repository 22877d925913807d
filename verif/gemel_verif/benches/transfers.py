"""Messages as the ports see them, well formed and not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from cocotbext.axi import AxiStreamFrame

from gemel_verif.benches.checks import Stimulus
from gemel_verif.models.core import CipherCore, Core, HashCore
from gemel_verif.models.message import Message, StreamError


@dataclass(frozen=True)
class Transfer:
    """A configuration, a packet, and the answer that they must get."""

    message: Message
    settings: dict[str, int]
    data: bytes  # whole beats, with noise in the bytes that are not kept
    keep: list[int]  # one entry a byte
    user: list[int]  # one entry a beat
    expected: bytes
    fault: StreamError | None = None

    def frame(self) -> AxiStreamFrame:
        lanes = len(self.data) // len(self.user)
        users = [user for user in self.user for _ in range(lanes)]
        return AxiStreamFrame(self.data, tkeep=self.keep, tuser=users)

    def stimulus(self) -> Stimulus:
        """Keys and data are in the order of their bytes, as `make cosim` takes them."""
        message, values = self.message, dict(self.settings)
        secrets: dict[str, bytes] = {
            role: getattr(message, role) for role in ("key", "iv") if role in values
        }
        settings = (f"{role}={int(values[role])}" for role in values if role not in secrets)
        facts: dict[str, bytes | str] = {
            "settings": " ".join(settings),
            **secrets,
            "input": message.restore + message.data,
        }
        if self.fault or message.unused_bits:
            facts |= {"tkeep": "".join(map(str, self.keep)), "tuser": "".join(map(str, self.user))}
        return facts

    def __str__(self) -> str:
        return f"{self.message}, with {self.fault.value}" if self.fault else str(self.message)


def _packet(core: Core, message: Message, expected: bytes, empty_end: bool = False) -> Transfer:
    payload = message.restore + message.data
    spare = -len(payload) % core.lanes
    if not payload or (empty_end and not spare and not message.unused_bits):
        spare = core.lanes
    data = payload + core.rng.randbytes(spare)
    user = [0] * (len(data) // core.lanes - 1) + [message.unused_bits]
    keep = [1] * len(payload) + [0] * spare
    return Transfer(message, core.settings(message), data, keep, user, expected)


def transfer(core: Core, message: Message, empty_end: bool = False) -> Transfer:
    """With `empty_end`, a message of whole beats ends on an extra, empty one."""
    return _packet(core, message, core.expected(message), empty_end)


def random_transfer(core: Core, most_blocks: float = 2) -> Transfer:
    algorithm = core.rng.choice(core.algorithms)
    length = core.rng.randrange(int(most_blocks * core.block_bytes(algorithm)) + 1)
    return transfer(core, core.message(algorithm, length), empty_end=core.rng.random() < 0.5)


def _broken_at(core: Core, good: Transfer, beat: int, fault: StreamError) -> Transfer:
    """The cipher has by then sent the blocks before that beat's; a hash has sent nothing."""
    sent = beat * core.lanes // 8 * 8 if isinstance(core, CipherCore) else 0
    keep, user = list(good.keep), list(good.user)
    return replace(good, keep=keep, user=user, expected=good.expected[:sent], fault=fault)


def _port_faults(core: Core, rng: Random) -> Iterator[Transfer]:
    def good(blocks: int = 2, empty_end: bool = False) -> Transfer:
        algorithm = rng.choice(core.algorithms)
        return transfer(
            core, core.message(algorithm, blocks * core.block_bytes(algorithm)), empty_end
        )

    for lane in range(core.lanes):
        whole = good()
        beat = rng.randrange(len(whole.user) - 1)
        bad = _broken_at(core, whole, beat, StreamError.SHORT_BEAT)
        bad.keep[beat * core.lanes + lane] = 0
        yield bad
    for lane in range(core.lanes - 1):
        whole = good(1)
        bad = _broken_at(core, whole, len(whole.user) - 1, StreamError.GAP)
        bad.keep[lane - core.lanes] = 0
        yield bad
    for bits in (1, 2, 4):
        whole = good()
        beat = rng.randrange(len(whole.user) - 1)
        bad = _broken_at(core, whole, beat, StreamError.EARLY_USER)
        bad.user[beat] = bits
        yield bad
        whole = good(rng.randrange(2), empty_end=True)
        bad = _broken_at(core, whole, len(whole.user) - 1, StreamError.USER_ON_EMPTY_BEAT)
        bad.user[-1] = bits
        yield bad


def _cipher_faults(core: Core, rng: Random) -> Iterator[Transfer]:
    for algorithm in core.algorithms:
        whole = transfer(core, core.message(algorithm, 16))
        bad = _broken_at(core, whole, len(whole.user) - 1, StreamError.PARTIAL_BYTE)
        bad.user[-1] = rng.randint(1, 7)
        yield bad
        for extra in range(1, 8) if core.whole_blocks_only(algorithm) else ():
            message = core.message(algorithm, 8 * rng.randrange(3))
            longer = replace(message, data=message.data + rng.randbytes(extra))
            bad = _packet(core, longer, core.expected(message), empty_end=rng.random() < 0.5)
            yield replace(bad, fault=StreamError.PARTIAL_BLOCK)


def _state_faults(core: Core, rng: Random) -> Iterator[Transfer]:
    algorithm, size = rng.choice(core.algorithms), core.state_bytes
    block, empty = core.block_bytes(algorithm), core.message(algorithm, 0)

    def bad(fault: StreamError, message: Message) -> Transfer:
        return replace(_packet(core, message, b"", rng.random() < 0.5), fault=fault)

    if not core.saves:
        yield bad(StreamError.NO_SAVE, replace(empty, save=True))
        yield bad(StreamError.NO_RESTORE, replace(empty, restore=rng.randbytes(size)))
        return
    for length in (1, core.lanes, size - core.lanes, size - 1):
        yield bad(StreamError.SHORT_STATE, replace(empty, restore=rng.randbytes(length)))
    nothing = bad(StreamError.SHORT_STATE, replace(empty, save=rng.random() < 0.5))
    yield replace(nothing, settings={**nothing.settings, "restore": 1})
    yield bad(StreamError.SHORT_STATE, replace(empty, restore=rng.randbytes(size), unused_bits=1))
    for length, unused_bits in ((1, 0), (1, 7), (core.lanes, 0), (block - 1, 0), (block, 1)):
        message = replace(core.message(algorithm, length), save=True, unused_bits=unused_bits)
        yield bad(StreamError.SAVE_INSIDE_BLOCK, message)
    for place in range(block.bit_length()):
        if 1 << place < block:
            yield bad(
                StreamError.SAVE_INSIDE_BLOCK,
                replace(core.message(algorithm, 1 << place), save=True),
            )


def faulty_transfers(core: Core, rng: Random) -> Iterator[Transfer]:
    """Every way in which a message can be wrong."""
    for change in core.illegal_settings():
        good = transfer(core, core.message(rng.choice(core.algorithms), rng.randrange(25)))
        yield replace(
            good, settings=good.settings | change, expected=b"", fault=StreamError.ILLEGAL_MODE
        )
    yield from _port_faults(core, rng)
    if core.content_faults():
        yield from (_state_faults if isinstance(core, HashCore) else _cipher_faults)(core, rng)
