"""The proofs of each row of the kernel table."""

import platform
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.kernels import arguments, cuda, prove
from gemel_formal.software.kernels.code import (
    LIBRARY,
    Code,
    aarch64_clang,
    aarch64_gcc,
    llvm_ir,
    machine_code,
)
from gemel_formal.software.kernels.compilers import SW, TARGETS, aarch64_tool, installed
from gemel_formal.software.kernels.cpus import cpus, default_kernels
from gemel_formal.software.kernels.run import Case
from gemel_formal.software.kernels.table import Kernel, kernels

Reader = Callable[[Kernel, Bug | None, Path], Code]
Prover = Callable[[Kernel, Code, Sequence[Case], Path], str]

FORMS: dict[Reader, str] = {
    llvm_ir: "IR",
    machine_code: "binary",
    aarch64_gcc: "binary, gcc",
    aarch64_clang: "binary, clang",
}
AARCH64_READERS: list[Reader] = [aarch64_clang, aarch64_gcc]
# Kernels whose terms differ from the specification's, so that ABC has something to decide.
SECOND_OPINIONS = ("lsh256_avx2", "hight_avx2_bitslice", "keccak1600_avx512_x4")
# Machine code is read from the library that was built here.
READS_MACHINE_CODE = platform.machine() == "x86_64"


def sources() -> list[Path]:
    return [SW / folder for folder in ("include", "src", "simd", "ref")]


def inputs_of(reader: Reader) -> list[Path]:
    if reader is machine_code:
        return [*sources(), LIBRARY, *LIBRARY.parent.glob("compile_commands.json")]
    if reader in AARCH64_READERS:
        return [*sources(), *installed(partial(aarch64_tool, "gcc"))]
    return sources()


def _usual_cases(kernel: Kernel) -> list[Case]:
    if kernel.family == "HIGHT":
        return [Case(), Case(decrypt=True), *([Case(chained=True)] if kernel.chained else [])]
    if kernel.family == "LSH":
        return [Case()]
    repeated = (Case(rate_words=w, rounds=n) for w, n in sorted(arguments.for_every_count(kernel)))
    return [*repeated, *_single_blocks(arguments.for_one_block(kernel, False))]


def _single_blocks(pairs: set[arguments.Arguments]) -> list[Case]:
    return [Case(rate_words=w, rounds=n, every_count=False) for w, n in sorted(pairs)]


def _other_keccak_cases(kernel: Kernel) -> list[Case]:
    rates = [Case(rate_words=words, rounds=1) for words in range(25)]
    more = arguments.for_one_block(kernel, True) - arguments.for_one_block(kernel, False)
    return rates + _single_blocks(more | {(0, rounds) for rounds in (2, 4, 5, 6, 7)})


def _prove(
    prover: Prover,
    kernel: Kernel,
    reader: Reader,
    cases: Sequence[Case],
    bug: Bug | None,
    folder: Path,
) -> str:
    return prover(kernel, reader(kernel, bug, folder), cases, folder)


def _proof(
    kernel: Kernel,
    reader: Reader,
    property_: str,
    tier: Tier,
    *,
    prover: Prover = prove.equals_specification,
    cases: Sequence[Case] = (),
    planted: bool = False,
) -> Proof:
    target = f"{kernel.name} ({kernel.target} {FORMS[reader]})"
    run_with = partial(_prove, prover, kernel, reader, cases or _usual_cases(kernel))
    if reader in AARCH64_READERS:
        tier = Tier.ALL  # these need a toolchain of their own
    run, inputs = partial(run_with, None), inputs_of(reader)
    return Proof("kernel", property_, target, run, inputs, tier, planted, run_with=run_with)


def _rows() -> Iterator[Kernel]:
    for target in TARGETS:
        yield from (row for row in kernels(target) if row.backend != "REF" or target == "x86-64")


def _readers(kernel: Kernel) -> list[Reader]:
    if kernel.source.startswith("simd/arm/"):
        return [llvm_ir, *AARCH64_READERS]
    if kernel.target == "x86-64" and kernel.backend != "REF" and READS_MACHINE_CODE:
        return [llvm_ir, machine_code]
    return [llvm_ir]


def _tier(kernel: Kernel) -> Tier:
    """`make test` has one message of LSH-256 on the best unknown CPU of each SIMD architecture."""
    best = cpus(kernel.target)[0]
    if kernel.features and kernel.name == best.default("LSH256", 1).name:
        return Tier.QUICK
    return Tier.DEFAULT if kernel.name in default_kernels(kernel.target) else Tier.ALL


def proofs_of(kernel: Kernel) -> Iterator[Proof]:
    readers = _readers(kernel)
    for reader in readers:
        if kernel.constant_time:
            yield _proof(
                kernel, reader, "equals the specification, in constant time", _tier(kernel)
            )
        else:
            with_tables = partial(prove.equals_specification, tables=True)
            yield _proof(kernel, reader, "equals the specification", Tier.ALL, prover=with_tables)
            tier = Tier.QUICK if kernel.target == "x86-64" else Tier.ALL
            yield _proof(kernel, reader, "table-based: must fail constant time", tier, planted=True)
    if kernel.family == "KECCAK":
        name = "the same at every rate, and with fewer rounds"
        yield _proof(kernel, readers[-1], name, Tier.ALL, cases=_other_keccak_cases(kernel))
    if kernel.name in SECOND_OPINIONS:
        name = "second opinion: ABC in place of the normal form"
        # LSH's terms are the specification's own until a second block.
        own = {"LSH": [Case(count=2)], "KECCAK": [Case(rate_words=17, rounds=24)]}
        cases = own.get(kernel.family, [])
        yield _proof(kernel, llvm_ir, name, Tier.DEFAULT, prover=prove.second_opinion, cases=cases)


def proofs() -> Iterator[Proof]:
    for kernel in _rows():
        yield from proofs_of(kernel)
    yield from cuda.proofs(sources())
