"""The proofs of the library above its kernels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.kernels import kernel_proofs
from gemel_formal.software.kernels.arguments import STANDARD_RATES
from gemel_formal.software.kernels.table import kernels
from gemel_formal.software.library import (
    base,
    batches,
    dispatch,
    hight,
    in_step,
    keyed,
    kt,
    kt_calls,
    lsh,
    sponge,
    wiping,
)
from gemel_formal.software.library.build import ALWAYS, Build, build
from gemel_formal.software.library.session import Case, prove_cases

MAIN, SMALL = "x86-64", "armv6-small"
# Between them, these reach the code that GEMEL_SMALL changes.
ALSO_SMALL = ("LSH-256", "sponges of rate 72", "HIGHT's modes, long updates", "_many calls")

_USUAL = "follows its standard, in constant time"
_LSH = ("src/lsh.c", "src/saved_state.c")
_SPONGE = ("src/sponge.c", "src/sha3.c", "src/saved_state.c", "ref/keccak_ref.c")
_LANES = ("src/sponge_lanes.c", *_SPONGE)
# A kernel with several lanes gets an unusual initial value from here. The rest is only tested.
_GOLDEN_IV = ("src/golden.c", "ref/lsh_ref.c")
_HIGHT = ("src/hight_modes.c", "src/hight_ctr.c", "src/hight_blocks.c", "ref/hight_ref.c")
_HMAC = ("src/hmac.c", "src/lsh.c", *_SPONGE)
_BATCHES = ("src/batch.c", "src/sponge_batch.c", "src/lsh.c", *_LANES, *_GOLDEN_IV)
_KT = ("src/kt.c", "src/batch.c", *_LANES)
_CMAC = ("src/hight_cmac.c", *_HIGHT)


@dataclass(frozen=True)
class Subject:
    name: str
    files: Sequence[str]
    cases: Callable[[], Iterable[Case]]
    tier: Tier = Tier.DEFAULT
    every_round_count: bool = False


# Every other subject may read and write dispatch's memos because of this one.
_MEMOS = Subject("dispatch's memos change no answer", (), partial(dispatch.memo_cases, MAIN))


def _dispatch(target: str) -> Iterator[Subject]:
    yield Subject("dispatch on every CPU", (), partial(dispatch.cases, target))
    cases = partial(dispatch.message_cases, target)
    yield Subject("messages on every CPU's kernels", ("src/kt.c", *_BATCHES, *_CMAC), cases)


def _backends(target: str, hight_too: bool) -> list[str]:
    rows = (row for row in kernels(target) if hight_too or row.family != "HIGHT")
    return sorted({row.backend.lower().replace("_", "-") for row in rows})


def _hashes(target: str, exhaustive: bool) -> Iterator[Subject]:
    """The subjects that have both usual bounds and wider ones."""
    for word in (32, 64):
        yield Subject(f"LSH-{8 * word}", _LSH, partial(lsh.cases, word, exhaustive))
    for rate in STANDARD_RATES:
        cases = partial(sponge.standard_cases, rate, exhaustive)
        yield Subject(f"sponges of rate {rate}", _SPONGE, cases)
    cases = partial(batches.cases, _backends(target, hight_too=False), kernels(target), exhaustive)
    yield Subject("_many calls", _BATCHES, cases)


def subjects(target: str) -> Iterator[Subject]:
    yield from _hashes(target, exhaustive=False)
    yield Subject("unusual sponges, and Keccak-p", _SPONGE, sponge.unusual_cases)
    yield Subject("cSHAKE and KMAC", _SPONGE, keyed.sp800_185_cases)
    widest = max(row.lanes for row in kernels(target) if row.family == "KECCAK")
    cases = partial(in_step.cases, _backends(target, hight_too=False), widest)
    yield Subject("sponges in step", _LANES, cases)
    yield Subject("KT128 and KT256", _KT, kt.cases)
    cases = partial(kt_calls.cases, widest)
    yield Subject("KT128 and KT256, from any context", _KT, cases)
    yield Subject("HMAC", _HMAC, keyed.hmac_cases)
    yield Subject("HIGHT's modes, short updates", _HIGHT, hight.short_cases)
    cases = partial(hight.long_cases, _backends(target, hight_too=True))
    yield Subject("HIGHT's modes, long updates", _HIGHT, cases)
    yield Subject("CMAC", _CMAC, hight.cmac_cases, Tier.QUICK)
    yield Subject("CMAC's key, and verification", _CMAC, hight.tag_cases)
    yield Subject("wiping, and the contexts' sizes", (), base.cases)
    yield Subject("keyed calls wipe their buffers", (*_HMAC, *_CMAC), wiping.cases, Tier.QUICK)
    yield _MEMOS
    yield from _dispatch(target)


def build_of(name: str, folder: Path) -> Build:
    """The files of one subject."""
    files = next(subject.files for subject in subjects(MAIN) if subject.name == name)
    return build(MAIN, files, None, folder)


def _prove(subject: Subject, target: str, bug: Bug | None, folder: Path) -> str:
    built = build(target, subject.files, bug, folder)
    built = replace(built, every_round_count=subject.every_round_count)
    return prove_cases(built, subject.cases(), folder)


def _proof(subject: Subject, target: str, property_: str, tier: Tier) -> Proof:
    inputs = kernel_proofs.sources()
    name, run_with = f"{subject.name} ({target})", partial(_prove, subject, target)
    run = partial(run_with, None)
    uses_memos = subject is not _MEMOS and target != SMALL
    memos = [_proof(_MEMOS, MAIN, _USUAL, _MEMOS.tier)] if uses_memos else []
    return Proof("library", property_, name, run, inputs, tier, False, memos, run_with)


def _sound_proofs() -> Iterator[tuple[Subject, Proof]]:
    for subject in subjects(MAIN):
        yield subject, _proof(subject, MAIN, _USUAL, subject.tier)
    for subject in _dispatch("aarch64"):
        yield subject, _proof(subject, "aarch64", _USUAL, subject.tier)
    cases = partial(sponge.permutation_cases, True)
    permutations = Subject("Keccak-p", _SPONGE, cases, every_round_count=True)
    for subject in (*_hashes(MAIN, exhaustive=True), permutations):
        yield subject, _proof(subject, MAIN, "the same, within wider bounds", Tier.ALL)
    for subject in subjects(SMALL):
        if subject.name in ALSO_SMALL:
            yield subject, _proof(subject, SMALL, _USUAL, Tier.ALL)


def proofs_by_file() -> dict[str, list[Proof]]:
    """For each file of sw/src, the proofs that read it."""
    found: dict[str, list[Proof]] = {}
    for subject, proof in _sound_proofs():
        for file in (*subject.files, *ALWAYS):
            if file.startswith("src/") and file not in _GOLDEN_IV:
                found.setdefault(file, []).append(proof)
    return found


def proofs() -> Iterator[Proof]:
    yield from (proof for _, proof in _sound_proofs())
