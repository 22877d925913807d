"""The sponge's calls. A context stands for a state and a position in the block.

While absorbing, the bytes before that position are already XORed into the state, so every context
is one in which they were zero.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from gemel_formal.calling import bounds
from gemel_formal.engine.logic.bits import Bits
from gemel_formal.software.kernels.arguments import bare_rounds
from gemel_formal.software.library.lsh import check_export
from gemel_formal.software.library.session import (
    MESSAGE_ENDED,
    NULL,
    Case,
    Context,
    Members,
    Session,
)
from gemel_formal.spec.hashes import Sponge, right_encode, saved_state
from gemel_formal.spec.keccak import full_rounds
from gemel_formal.spec.strings import number, zeros

STRUCT = "gemel_sponge_ctx"
SAVED_FAMILY, SAVED_KMAC_FAMILY = 2, 3


@dataclass(frozen=True)
class Function:
    width: int
    rate: int
    rounds: int
    suffix: int
    digest_bits: int = 0  # or an extendable output
    kmac: bool = False

    def specification(self, s: Session) -> Sponge:
        permute = partial(s.opaque.permute, rounds=self.rounds)
        return Sponge(s.logic, permute, self.width, 8 * self.rate, self.suffix)

    def ending(self) -> Bits:
        return right_encode(self.digest_bits) if self.kmac else ()

    def as_struct(self) -> Bits:
        """A gemel_sponge_params."""
        small = (number(n, 4) for n in (self.width, self.rate, self.rounds, self.suffix))
        return sum(small, ()) + number(self.digest_bits, 8)

    def parameters(self, s: Session) -> int:
        return s.buffer(self.as_struct(), align=8)

    def saved(self, state: Bits) -> Bits:
        family = SAVED_KMAC_FAMILY if self.kmac else SAVED_FAMILY
        shape = (self.width // 25, self.suffix, 8 * self.rate, self.rounds, self.digest_bits)
        return saved_state(family, *shape) + state


def standard(security: int, suffix: int, digest_bits: int = 0, rounds: int = 24) -> Function:
    return Function(1600, 200 - security // 4, rounds, suffix, digest_bits)


SHAKE128, SHAKE256, SHA3_256 = standard(128, 0x1F), standard(256, 0x1F), standard(256, 0x06, 256)
# The name of each one-shot call, and its leading arguments.
STANDARD: dict[tuple[str, tuple[int, ...]], Function] = {
    **{("gemel_sha3", (n,)): standard(n, 0x06, n) for n in (224, 256, 384, 512)},
    **{("gemel_shake", (n,)): standard(n, 0x1F) for n in (128, 256)},
    **{("gemel_turboshake", (n, 0x1F)): standard(n, 0x1F, rounds=12) for n in (128, 256)},
    ("gemel_turboshake", (128, 0x7F)): standard(128, 0x7F, rounds=12),
    ("gemel_keccak256", ()): standard(256, 0x01, 256),
}
# Each width; rates that split a lane; suffixes of 1 and 8 bits; more rounds than Keccak-f has.
UNUSUAL = [
    Function(200, 1, 18, 0xFF),
    Function(200, 24, 2, 0x01, 13),
    Function(400, 18, 20, 0x80),
    Function(200, 2, 19, 0x06, 9),
    Function(400, 7, 20, 0x06, 163),
    Function(800, 12, 11, 0x9B, 100),
    Function(1600, 5, 24, 0x1F),
]


def _members(state: Bits, position: int) -> Members:
    return {"state": state, "position": position}


def _start(s: Session, address: int, function: Function, squeezing: bool) -> None:
    saved = function.saved(zeros(function.width))
    s.call("gemel_sponge_import", address, s.buffer(saved), len(saved) // 8, NULL)
    if squeezing:
        s.call("gemel_sponge_squeeze", address, NULL, 0)
        offset, size = s.layout(f"{STRUCT}_partial_bits")
        s.machine.write(address + offset, s.logic.unknown(8 * size))  # what the padding left there
        s.call("gemel_sponge_update", address, NULL, 0, status=MESSAGE_ENDED)


def expect_absorbed(s: Session, address: int, function: Function, state: Bits, data: Bits) -> None:
    sponge = function.specification(s)
    state, rest = sponge.absorb(state, data)
    members = _members(sponge.add(state, rest), len(rest) // 8)
    s.context(STRUCT, _start, function, False).expect(address, members)


def _any_context(
    s: Session, function: Function, position: int, squeezing: bool = False
) -> tuple[Context, int, Bits]:
    context = s.context(STRUCT, _start, function, squeezing)
    state = s.secret("state", function.width // 8)
    return context, context.holding(_members(state, position)), state


def init(s: Session, function: Function) -> None:
    s.call("gemel_sponge_init", address := s.blank(STRUCT), function.parameters(s), NULL)
    expect_absorbed(s, address, function, zeros(function.width), ())


def init_standard(s: Session, name: str, leading: tuple[int, ...]) -> None:
    s.call(f"{name}_init", address := s.blank(STRUCT), *leading, NULL)
    expect_absorbed(s, address, STANDARD[name, leading], zeros(1600), ())
    s.call(f"{name}_params", output := s.blank("gemel_sponge_params"), *leading)
    s.expect_at(output, STANDARD[name, leading].as_struct())


def get_parameters(s: Session, function: Function, squeezing: bool) -> None:
    _, address, _ = _any_context(s, function, function.rate // 2, squeezing)
    s.call("gemel_sponge_get_params", address, output := s.blank("gemel_sponge_params"))
    s.expect_at(output, function.as_struct())


def update(s: Session, function: Function, position: int, *lengths: int) -> None:
    _, address, state = _any_context(s, function, position)
    for data in s.updates("gemel_sponge_update", address, lengths):
        expect_absorbed(s, address, function, state, zeros(8 * position) + data)


def huge(s: Session, function: Function, position: int, length: int) -> None:
    s.run_off("gemel_sponge_update", _any_context(s, function, position)[1], length)
    if not function.digest_bits:
        address = _any_context(s, function, position, squeezing=True)[1]
        s.run_off("gemel_sponge_squeeze", address, length, writes=True)


def final(s: Session, function: Function, position: int, bits: int) -> None:
    _, address, state = _any_context(s, function, position)
    sponge, data = function.specification(s), s.secret("data", (bits + 7) // 8)
    s.call("gemel_sponge_update_bits", address, s.buffer(data), bits)
    if bits % 8:
        s.call("gemel_sponge_update", address, s.buffer(data), 1, status=MESSAGE_ENDED)
    state = sponge.end(state, zeros(8 * position) + data[:bits] + function.ending())
    if function.digest_bits:
        _expect_final(s, address, sponge.squeeze(state, function.digest_bits))
    else:
        s.call("gemel_sponge_squeeze", address, output := s.output(1), 1)
        s.expect_at(output, state[:8])
        s.context(STRUCT, _start, function, True).expect(address, _members(state, 1))


def _expect_final(s: Session, address: int, digest: Bits) -> None:
    s.call("gemel_sponge_final", address, output := s.output(len(digest) // 8), len(digest) // 8)
    s.expect_at(output, digest)
    s.expect_wiped(address, STRUCT)


def squeeze(s: Session, function: Function, position: int, length: int) -> None:
    """The position may be the rate: the next block is made only when it is needed."""
    context, address, state = _any_context(s, function, position, squeezing=True)
    sponge, end = function.specification(s), position + length
    expected = sponge.squeeze(state, 8 * end)[8 * position :]
    _expect_final(s, context.holding(_members(state, position)), expected)
    s.call("gemel_sponge_squeeze", address, output := s.output(length), length)
    s.expect_at(output, expected)
    while end > function.rate:
        state, end = sponge.permute(state), end - function.rate
    context.expect(address, _members(state, end))


def save(s: Session, function: Function, position: int) -> None:
    context, address, state = _any_context(s, function, position)
    saved = function.saved(state)
    check_export(s, "gemel_sponge_export", address, None if position else saved)
    context.expect(address, _members(state, position))
    if not position:
        copy = s.blank(STRUCT)
        s.call("gemel_sponge_import", copy, s.buffer(saved), len(saved) // 8, NULL)
        context.expect(copy, _members(state, 0))


def _digest(s: Session, function: Function, length: int) -> tuple[int, int, Bits]:
    data = s.secret("data", length)
    digest = function.specification(s).digest(data, function.digest_bits or 8 * (length + 1))
    return s.buffer(data), s.output(len(digest) // 8), digest


def at_once(s: Session, function: Function, length: int) -> None:
    data, output, digest = _digest(s, function, length)
    s.call("gemel_sponge", function.parameters(s), data, length, output, len(digest) // 8, NULL)
    s.expect_at(output, digest)


def at_once_standard(s: Session, name: str, leading: tuple[int, ...], length: int) -> None:
    function = STANDARD[name, leading]
    data, output, digest = _digest(s, function, length)
    size = () if function.digest_bits else (len(digest) // 8,)
    s.call(name, *leading, data, length, output, *size, NULL)
    s.expect_at(output, digest)


def permutation(s: Session, width: int, rounds: int) -> None:
    state = s.secret("state", width // 8)
    s.call("gemel_keccak_p", address := s.buffer(state, writable=True), width // 8, rounds, NULL)
    s.expect_at(address, s.opaque.permute(state, rounds))


def ending_cases(function: Function, exhaustive: bool) -> Iterator[Case]:
    rate = function.rate
    for position in range(rate):
        every_bit = exhaustive or position == 0 or position >= rate - 5
        yield from ((final, function, position, bits) for bits in range(8 if every_bit else 1))
    yield from ((final, function, 0, 8 * length + 3) for length in bounds.edges(rate))
    yield from ((save, function, position) for position in {0, rate // 2, rate - 1})
    yield (get_parameters, function, False)
    if not function.digest_bits:
        yield (get_parameters, function, True)


def _streaming_cases(function: Function, exhaustive: bool) -> Iterator[Case]:
    rate = function.rate
    for position in range(rate):
        yield (update, function, position, *bounds.lengths_from(rate, position, exhaustive))
    if not function.digest_bits:
        yield from ((squeeze, function, *pair) for pair in bounds.updates(rate))
        yield from ((squeeze, function, rate, length) for length in bounds.lengths(rate))


def standard_cases(rate: int, exhaustive: bool) -> Iterator[Case]:
    """Of the functions of one rate, one is updated from every position, and the others from 1."""
    calls = {call: function for call, function in STANDARD.items() if function.rate == rate}
    for call, function in calls.items():
        yield from ((init, function), (init_standard, *call))
        yield from ((at_once_standard, *call, length) for length in bounds.edges(rate))
        yield (update, function, 1, *bounds.edges(rate, 1))
        yield from ending_cases(function, exhaustive)
    yield from _streaming_cases(one := min(calls.values(), key=lambda f: f.digest_bits), exhaustive)
    for position in (0, 1, rate - 1):
        yield from ((huge, one, position, length) for length in bounds.huge(rate, position))


def permutation_cases(every_round_count: bool) -> Iterator[Case]:
    for word in (8, 16, 32, 64):
        beyond = (full_rounds(word) + extra for extra in (1, 2))
        counts = (0, *bare_rounds(word, every_round_count), *beyond)
        yield from ((permutation, 25 * word, rounds) for rounds in counts)
    yield (permutation, 200, 64)


def unusual_cases() -> Iterator[Case]:
    for function in UNUSUAL:
        yield (init, function)
        yield from ((at_once, function, length) for length in bounds.lengths(function.rate))
        yield from ending_cases(function, exhaustive=True)
        yield from _streaming_cases(function, exhaustive=True)
    yield from permutation_cases(False)
