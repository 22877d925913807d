"""HIGHT's modes and CMAC, under any key schedule and any cipher.

A context stands for the register at the start of a segment, and the input since then. In CTR it
stands for a counter and a place in its block, with any amount of keystream made ahead.
"""

from collections.abc import Iterable, Iterator

from gemel_formal.engine.code.machine import Violation
from gemel_formal.engine.logic.bits import Bits, constant
from gemel_formal.software.kernels.table import SCHEDULE_BITS
from gemel_formal.software.library.session import NULL, WRONG_TAG, Case, Members, Session
from gemel_formal.spec.modes import SEGMENT_BITS, Cipher
from gemel_formal.spec.primitives import Primitives
from gemel_formal.spec.strings import zeros

STRUCT = "gemel_hight_ctx"
MODES = list(SEGMENT_BITS)  # in the order of gemel_hight_mode
SHORT = range(26)
KEYSTREAM = 96  # the bytes of it that a CTR context has room for
CHUNK = 1024  # the segments that the library gathers at a time
# Around the widths of the kernels, and around the counts at which dispatch turns to them.
SEGMENTS = (4, 15, 17, 33, 48, 49, 64, 65, 129)


def _cipher(s: Session, schedule: Bits) -> Cipher:
    return Cipher(s.logic, s.opaque.cipher(schedule, False), s.opaque.cipher(schedule, True))


def _keyed(s: Session) -> tuple[int, Bits]:
    key = s.secret("key", 16)
    return s.buffer(key), Primitives(s.logic).hight_schedule(key)


def _register(s: Session, last_byte: int | None) -> Bits:
    """CTR branches on its counter's last byte, which is therefore given."""
    register = s.secret("register", 8)
    return register if last_byte is None else register[:56] + constant(last_byte, 8)


def _settings(s: Session, mode: str, decrypt: bool, key: int, iv: Bits) -> tuple[int, ...]:
    iv = () if mode == "ECB" else iv
    return MODES.index(mode), int(decrypt), key, 16, s.buffer(iv), len(iv) // 8


def _init(s: Session, address: int, mode: str, decrypt: bool, backend: str) -> None:
    settings = _settings(s, mode, decrypt, s.buffer(zeros(128)), zeros(64))
    s.call("gemel_hight_init", address, *settings, s.name(backend))


def _members(
    s: Session, mode: str, decrypt: bool, schedule: Bits, register: Bits, begun: Bits
) -> Members:
    if mode == "ECB":
        return {"schedule": schedule}
    cipher = _cipher(s, schedule)
    chain = cipher.run(mode, decrypt, register, begun)[1]
    pad = cipher.encrypt(register) if begun else ()
    return {"schedule": schedule, "chain": chain, "pad": pad, "used": len(begun) // 8}


def start(s: Session, mode: str, decrypt: bool, last_byte: int | None) -> None:
    """From the key: _init, _final and the one-shot call."""
    (key, schedule), iv, address = _keyed(s), _register(s, last_byte), s.blank(STRUCT)
    settings = _settings(s, mode, decrypt, key, iv)
    s.call("gemel_hight_init", address, *settings, NULL)
    members = _members(s, mode, decrypt, schedule, iv, ())
    s.context(STRUCT, _init, mode, decrypt, "").expect(address, members)
    s.call("gemel_hight_final", address)
    s.expect_wiped(address, STRUCT)
    data, output = s.secret("data", 24), s.output(24)
    s.call("gemel_hight", *settings, s.buffer(data), output, 24, NULL)
    s.expect_at(output, _cipher(s, schedule).run(mode, decrypt, iv, data)[0])


def update(s: Session, mode: str, decrypt: bool, backend: str, used: int, bits: int) -> None:
    schedule, register = s.secret("schedule", SCHEDULE_BITS // 8), _register(s, None)
    begun, data = s.secret("begun", used), s.secret("data", (bits + 7) // 8)
    cipher, length = _cipher(s, schedule), len(begun) + bits
    whole = length - length % SEGMENT_BITS[mode]
    rest = (begun + data)[whole:length]
    output, following = cipher.run(mode, decrypt, register, begun + data, whole)
    output += cipher.run(mode, decrypt, following, rest)[0]

    context = s.context(STRUCT, _init, mode, decrypt, backend)
    before = _members(s, mode, decrypt, schedule, register, begun)
    after = _members(s, mode, decrypt, schedule, following, rest)
    for in_place in (False, True):
        address, source = context.holding(before), s.buffer(data, writable=in_place)
        target = source if in_place else s.output(len(data) // 8)
        if bits % 8 or (in_place and not used):
            s.call("gemel_hight_update_bits", address, source, target, bits)
        else:
            s.call("gemel_hight_update", address, source, target, bits // 8)
        s.expect_at(target, output[len(begun) :])
        context.expect(address, after)


def _ctr_members(
    s: Session, schedule: Bits, counter: Bits, done: int, used: int
) -> tuple[Members, Bits]:
    """After `done` bytes from the counter on; and the keystream that must lie from `used` on."""
    left, cipher = -used % KEYSTREAM, _cipher(s, schedule)
    if (done + left) % 8 or used > KEYSTREAM:
        raise Violation("the context's keystream does not end with a block")
    chain = cipher.run("CTR", False, counter, zeros(8 * done))[1]
    stream = cipher.run("CTR", False, counter, zeros(8 * (done + left)))[0]
    return {"schedule": schedule, "chain": chain, "used": used}, stream[8 * done :]


def ctr_update(s: Session, backend: str, last_byte: int, used: int, length: int) -> None:
    """How much keystream an update leaves is its own choice, but that keystream must be right."""
    schedule, counter = s.secret("schedule", SCHEDULE_BITS // 8), _register(s, last_byte)
    place, data = used % 8, s.secret("data", length)
    output = _cipher(s, schedule).run("CTR", False, counter, zeros(8 * place) + data)[0]
    context = s.context(STRUCT, _init, "CTR", False, backend)
    before, stream = _ctr_members(s, schedule, counter, place, used)
    before = {**before, "keystream": s.logic.unknown(8 * KEYSTREAM - len(stream)) + stream}
    for in_place in (False, True):
        address, source = context.holding(before), s.buffer(data, writable=in_place)
        target = source if in_place else s.output(length)
        s.call("gemel_hight_update", address, source, target, length)
        s.expect_at(target, output[8 * place :])
        now = s.machine.number(s.machine.read(address + s.layout(f"{STRUCT}_used")[0], 8), "used")
        after, stream = _ctr_members(s, schedule, counter, place + length, now)
        context.expect(address, after)
        s.expect_at(address + s.layout(f"{STRUCT}_keystream")[0] + now, stream)


def new_iv(s: Session, mode: str) -> None:
    schedule, iv = s.secret("schedule", SCHEDULE_BITS // 8), _register(s, None)
    context, old = s.context(STRUCT, _init, mode, False, ""), s.secret("begun", 9)
    address = context.holding({"schedule": schedule, "chain": old[:64], "used": old[64:]})
    s.call("gemel_hight_set_iv", address, *_settings(s, mode, False, NULL, iv)[-2:])
    context.expect(address, _members(s, mode, False, schedule, iv, ()))


def _short_ctr_cases() -> Iterator[Case]:
    yield from ((start, "CTR", False, last_byte) for last_byte in (0xFF, 0xFE, 0xFD, 0))
    yield (start, "CTR", True, 0xFE)
    for used in range(KEYSTREAM + 1):
        left = -used % KEYSTREAM
        lengths = SHORT if left < 8 else (0, 1, left - 1, left, left + 1, left + 8)
        yield from ((ctr_update, "", 0xF8, used, length) for length in lengths)
    for last_byte in range(256):
        yield from ((ctr_update, "", last_byte, 0, length) for length in (1, 51))


def short_cases() -> Iterator[Case]:
    yield from _short_ctr_cases()
    for mode, segment in reversed(SEGMENT_BITS.items()):
        yield (new_iv, mode)
        step = {"ECB": 64, "CBC": 64, "CFB1": 1}.get(mode, 8)
        lengths = SHORT if mode == "CFB1" else range(0, 8 * len(SHORT), step)
        places = range(1 if step == segment else segment // 8)
        for decrypt in () if mode == "CTR" else (False, True):
            yield (start, mode, decrypt, None)
            for used in places:
                yield from ((update, mode, decrypt, "", used, n) for n in lengths)


def long_cases(backends: Iterable[str]) -> Iterator[Case]:
    """The paths that hand many blocks to a kernel at once, to just beyond a chunk."""
    for backend in backends:
        for decrypt in (False, True):
            yield from ((update, "ECB", decrypt, backend, 0, 64 * n) for n in SEGMENTS)
        # The counters are made by code of the kernel's own width.
        yield (ctr_update, backend, 0xF3, 0, 8 * SEGMENTS[-1])
        yield from ((ctr_update, backend, 0xF3, KEYSTREAM, n) for n in (1, KEYSTREAM + 1))
        # Only some back ends have a chained entry.
        yield from ((update, mode, False, backend, 0, 64 * 3) for mode in ("CBC", "CFB64", "OFB"))
    for count in (*SEGMENTS, CHUNK + 9):
        yield from ((ctr_update, "", 0xF3, 0, 8 * count - stray) for stray in (0, 3))
        for mode, segment in SEGMENT_BITS.items():
            if mode != "CTR":
                yield (update, mode, True, "", 0, segment * count)
    for mode, segment in SEGMENT_BITS.items():
        if mode != "CTR":
            yield (update, mode, False, "", 0, segment * (CHUNK + 9 if mode == "CFB64" else 67))


def _init_cmac(s: Session, address: int) -> None:
    s.call("gemel_hight_cmac_init", address, s.buffer(zeros(128)), 16, NULL)


def _cmac_members(s: Session, schedule: Bits, chain: Bits, last: Bits) -> Members:
    return {
        "schedule": schedule,
        "chain": s.logic.bit_xor(chain, last + zeros(64 - len(last))),
        "pad": _cipher(s, schedule).encrypt(zeros(64)),
        "used": len(last) // 8,
    }


def cmac_update(s: Session, used: int, length: int) -> None:
    """The bytes in use are already XORed into the chain, so they may as well have been zero."""
    schedule, chain = s.secret("schedule", SCHEDULE_BITS // 8), s.secret("register", 8)
    context, begun, data = s.context(STRUCT, _init_cmac), zeros(8 * used), s.secret("data", length)
    address = context.holding(_cmac_members(s, schedule, chain, begun))
    s.call("gemel_hight_cmac_update", address, s.buffer(data), length)
    cipher = _cipher(s, schedule)
    context.expect(address, _cmac_members(s, schedule, *cipher.cmac_absorb(chain, begun + data)))
    tag_length = 8 - length % 8
    s.call("gemel_hight_cmac_final", address, tag := s.output(tag_length), tag_length)
    s.expect_at(tag, cipher.cmac(begun + data, chain)[: 8 * tag_length])
    s.expect_wiped(address, STRUCT)


def cmac_from_key(s: Session, length: int, tag_length: int) -> None:
    (key, schedule), data = _keyed(s), s.secret("data", length)
    s.call("gemel_hight_cmac_init", address := s.blank(STRUCT), key, 16, NULL)
    s.context(STRUCT, _init_cmac).expect(address, _cmac_members(s, schedule, zeros(64), ()))
    expected = _cipher(s, schedule).cmac(data)[: 8 * tag_length]
    message = (key, 16, s.buffer(data), length)
    s.call("gemel_hight_cmac", *message, tag := s.output(tag_length), tag_length, NULL)
    s.expect_at(tag, expected)
    offered = s.secret("tag", tag_length)
    status = s.machine.call(
        "gemel_hight_cmac_verify", *message, s.buffer(offered), tag_length, NULL
    )
    s.expect(status, _verdict(s, offered, expected))


def _verdict(s: Session, tag: Bits, expected: Bits) -> Bits:
    return s.logic.select(s.logic.equal(tag, expected), zeros(32), constant(WRONG_TAG, 32))


def verify(s: Session, length: int) -> None:
    tag, expected = s.secret("tag", length), s.secret("expected", length)
    status = s.machine.call("gemel_verify", s.buffer(tag), s.buffer(expected), length)
    s.expect(status, _verdict(s, tag, expected))


def cmac_cases() -> Iterator[Case]:
    yield from ((cmac_update, used, length) for used in range(9) for length in SHORT)
    yield (cmac_update, 3, 8 * (CHUNK + 3))


def tag_cases() -> Iterator[Case]:
    yield from ((cmac_from_key, *lengths) for lengths in [(0, 8), (8, 1), (9, 5)])
    yield from ((verify, length) for length in (2, 33))
