"""The proofs of each row of the kernel table, and the bugs that they must reject."""

import platform
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from gemel_formal.kernels import run
from gemel_formal.kernels.table import (
    LIBRARY,
    SW,
    TARGETS,
    Code,
    Kernel,
    kernels,
    llvm_ir,
    machine_code,
)
from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier

Reader = Callable[[Kernel, Bug | None, Path], Code]

# The back ends that some current CPU gets by default.
DEFAULT_BACKENDS = ("AVX512", "AVX2", "GFNI", "NEON", "NEON_SHA3")
QUICK = ("lsh256_avx2", "lsh256_neon", "hight_avx2_byteslice")
# Kernels whose terms differ from the specification's, so that ABC has something to decide.
SECOND_OPINIONS = ("lsh256_avx2", "hight_avx2_bitslice", "keccak1600_avx512_x4")
# Machine code is read from the library that was built here.
READS_MACHINE_CODE = platform.machine() == "x86_64"

# `make test` runs the first.
BUGS: list[tuple[str, Reader, Bug]] = [
    (
        "lsh256_portable",
        llvm_ir,
        Bug(
            "planted: wrong for one word in 2^32",
            "lsh_by_word.h",
            "= load_state(cv, l);",
            "= load_state(cv, l) ^ (l == 3 && load_state(cv, 0) == 0x5eed1e55);",
        ),
    ),
    (
        "lsh256_portable",
        machine_code,
        Bug(
            "planted: a branch on data",
            "lsh_by_word.h",
            "count--, offset",
            "count = t[0] ? count - 1 : 0, offset",
        ),
    ),
    (
        "keccak1600_neon_x2",
        llvm_ir,
        Bug("misprint: chi without its NOT", "keccak.h", "~(b)", "(b)"),
    ),
    (
        "hight_ssse3_byteslice",
        machine_code,
        Bug("misprint: SK[4r] in place of SK[4r+2]", "hight_byteslice_rounds.h", "sk[2]", "sk[0]"),
    ),
]


def inputs_of(reader: Reader) -> list[Path]:
    sources = [SW / folder for folder in ("include", "src", "simd", "ref")]
    if reader is machine_code:
        return [*sources, LIBRARY, LIBRARY.with_name("compile_commands.json")]
    return sources


def _prove(
    kernel: Kernel,
    reader: Reader,
    cases: Sequence[run.Case],
    bug: Bug | None,
    options: Mapping[str, bool],
    folder: Path,
) -> str:
    return run.prove_kernel(kernel, reader(kernel, bug, folder), cases, folder, **options)


def _proof(
    kernel: Kernel,
    reader: Reader,
    property_: str,
    tier: Tier,
    *,
    cases: Sequence[run.Case] = (),
    bug: Bug | None = None,
    planted: bool = False,
    **options: bool,
) -> Proof:
    target = f"{kernel.name} ({kernel.target} {'IR' if reader is llvm_ir else 'binary'})"
    prove = partial(_prove, kernel, reader, cases or run.usual_cases(kernel), bug, options)
    return Proof("kernel", property_, target, prove, inputs_of(reader), tier, planted or bool(bug))


def _rows() -> Iterator[Kernel]:
    for target in TARGETS:
        yield from (row for row in kernels(target) if row.backend != "REF" or target == "x86-64")


def _tier(kernel: Kernel) -> Tier:
    if kernel.name in QUICK:
        return Tier.QUICK
    # SIMD back ends borrow the portable Keccak: for one state, and for the small widths.
    borrowed = re.fullmatch(r"keccak\d+_portable", kernel.name) and kernel.target != "armv6"
    shipped = kernel.backend in DEFAULT_BACKENDS and not kernel.name.endswith("_plain")
    return Tier.DEFAULT if shipped or borrowed else Tier.ALL


def proofs() -> Iterator[Proof]:
    rows = list(_rows())
    reader: Reader
    for kernel in rows:
        has_binary = READS_MACHINE_CODE and kernel.target == "x86-64" and kernel.backend != "REF"
        for reader in (llvm_ir, machine_code) if has_binary else (llvm_ir,):
            if kernel.constant_time:
                yield _proof(
                    kernel, reader, "equals the specification, in constant time", _tier(kernel)
                )
            else:
                tier = Tier.QUICK if kernel.target == "x86-64" else Tier.ALL
                yield _proof(
                    kernel, reader, "equals the specification", Tier.ALL, allow_tables=True
                )
                yield _proof(
                    kernel, reader, "table-based: must fail constant time", tier, planted=True
                )
        if kernel.primitive.startswith("KECCAK") and kernel.backend != "REF":
            reader, cases = machine_code if has_binary else llvm_ir, run.other_keccak_cases()
            yield _proof(
                kernel,
                reader,
                "the same at every rate, and with fewer rounds",
                Tier.ALL,
                cases=cases,
            )
        if kernel.name in SECOND_OPINIONS:
            yield _proof(
                kernel,
                llvm_ir,
                "second opinion: ABC in place of the normal form",
                Tier.DEFAULT,
                abc_only=True,
            )

    for i, (name, reader, bug) in enumerate(BUGS):
        if reader is llvm_ir or READS_MACHINE_CODE:
            kernel = next(row for row in rows if row.name == name)
            yield _proof(kernel, reader, bug.name, Tier.DEFAULT if i else Tier.QUICK, bug=bug)
