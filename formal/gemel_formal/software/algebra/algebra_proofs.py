"""The list of identities, and of the misprints and bugs that they must reject."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gemel_base.workspace import ROOT
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.algebra import identity, rewrites
from gemel_formal.software.algebra.permutation import PROPERTIES, Permuted, Table, parse_permutation
from gemel_formal.spec.lsh import LSH

# From Kim, Jung, Ju and Song (2019) for x86, and from Sim for ARMv8.
PUBLISHED = [
    (32, "3 0 2 1 7 4 5 6", Tier.QUICK),  # NEON
    (64, "0 2 1 3 6 7 4 5", Tier.QUICK),  # NEON
    (32, "0 1 3 2 7 5 6 4", Tier.DEFAULT),  # AVX2
    (32, "0 1 2 3 6 4 5 7", Tier.DEFAULT),  # SSSE3
    (64, "0 1 2 3 6 4 5 7", Tier.DEFAULT),  # AVX2
]

_proof = partial(Proof, "algebra")


def _name(p: Table) -> str:
    return "".join(f"{word:x}" for word in p[:8])


def _kernel_phases() -> Iterator[tuple[int, list[Table]]]:
    """A kernel's source states its P in a comment, a line for each phase if P changes."""
    for source in sorted((ROOT / "sw/simd").glob("*/lsh*.c")):
        for comment in re.findall(r"/\*.*?\*/", source.read_text(), re.DOTALL):
            stated = re.findall(r"\bP = ((?:\d+ +){7,15}\d+)", comment)
            if stated:
                widths = [w for w in LSH if f"lsh{8 * w}" in source.name] or list(LSH)
                yield from ((width, list(map(parse_permutation, stated))) for width in widths)


def _permutation_proofs() -> Iterator[Proof]:
    tiers = {Permuted.derive(LSH[w], [parse_permutation(p)]): tier for w, p, tier in PUBLISHED}
    for width, phases in _kernel_phases():
        for phase in range(len(phases)):
            tiers.setdefault(Permuted.derive(LSH[width], phases, phase), Tier.DEFAULT)
    for step, tier in tiers.items():
        phases = [step.earlier, step.before, step.after]
        path = ">".join(map(_name, phases if len(set(phases)) > 1 else phases[:1]))
        for property_, prove in PROPERTIES.items():
            only_step = tier if prove is Permuted.prove_steps else Tier.DEFAULT
            yield _proof(
                property_,
                f"lsh-{8 * step.lsh.width} P={path}",
                partial(prove, step),
                tier=only_step,
            )

    step = next(iter(tiers))
    sigma, tau = (table[1::-1] + table[2:] for table in (step.sigma, step.tau))
    planted = partial(_proof, target=f"lsh-256 P={_name(step.before)}", planted=True)
    yield planted(
        "planted: wrong sigma'", run=replace(step, sigma=sigma).prove_steps, tier=Tier.QUICK
    )
    yield planted("planted: wrong tau'", run=replace(step, tau=tau).prove_expansion)
    yield planted(
        "planted: gamma not permuted", run=replace(step, gamma=tuple(step.lsh.gamma)).prove_steps
    )


def _right_and_wrong(
    target: str,
    prove: Callable[..., str],
    sides: Callable[..., rewrites.Sides],
    right: tuple[str, object],
    wrong: tuple[str, object],
) -> Iterator[Proof]:
    """One identity with its right parameter, and with a wrong one that it must reject."""
    for (name, parameter), planted in ((right, False), (wrong, True)):
        yield _proof(name, target, partial(prove, partial(sides, parameter)), planted=planted)


def proofs() -> Iterator[Proof]:
    yield from _permutation_proofs()
    for width, lsh in LSH.items():
        run = partial(identity.prove, {"y": 8}, width, partial(rewrites.gamma_as_byte_shuffle, lsh))
        yield _proof("gamma = its byte shuffle", f"lsh-{8 * width}", run)

    yield from _right_and_wrong(
        "lsh-256",
        partial(identity.prove, {"y": 1}, 32),
        partial(rewrites.gamma_as_shift_and_insert, 8),
        right=("gamma by 8 = shl #8, sri #24", 24),
        wrong=("misprint: sri #26", 26),
    )
    yield from _right_and_wrong(
        "lsh-256",
        partial(identity.prove, {"older": 16, "newer": 16}, 32),
        partial(rewrites.tau_as_pshufd, LSH[32]),
        right=("tau = pshufd 4b, 93, 4b, 93", (0x4B, 0x93, 0x4B, 0x93)),
        wrong=("misprint: pshufd 4b, 4b, 93, 93", (0x4B, 0x4B, 0x93, 0x93)),
    )
    yield from _right_and_wrong(
        "keccak-1600",
        partial(identity.prove, {"state": 25, "constant": 1}, 64),
        rewrites.interleaved_round,
        right=("round = its bit-interleaved form", 1),
        wrong=("planted: odd rotations fall short", 0),
    )
    yield from _right_and_wrong(
        "hight",
        partial(identity.prove, {"block": 8, "key": 16}, 8, sweep=True),
        rewrites.hight_round_trip,
        right=("decryption inverts encryption, 32 rounds", range(128)),
        wrong=("planted: decryption swaps two subkeys", (2, 1, 0, *range(3, 128))),
    )
