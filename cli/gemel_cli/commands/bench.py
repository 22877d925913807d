"""The targets that measure the software."""

import shlex
from pathlib import Path

from gemel_bench import arm, bindings, cuda, cuda_times, search_p, small, times
from gemel_cli.settings import Settings


def _peers(settings: Settings) -> list[Path]:
    # Split as PATH is, so that a name may hold spaces.
    names = filter(None, settings.text("PEERS").split(":"))
    return [settings.located(name).resolve(strict=True) for name in names]


def bench(settings: Settings) -> int:
    rounds, only = settings.integer("ROUNDS"), settings.text("ONLY")
    own = _peers(settings)
    compilers = {name: settings.text(name) for name in ("CC", "CXX")}
    packaged = times.packaged_peers(compilers, required=settings.text("CI") == "true")
    times.report(settings.workspace, [*packaged, *own], rounds, only)
    return 0


def bench_python(settings: Settings) -> int:
    bindings.report(settings.workspace, settings.integer("ROUNDS"))
    return 0


def bench_arm(settings: Settings) -> int:
    arm.report(settings.workspace, _peers(settings), settings.text("ONLY"))
    return 0


def bench_small(settings: Settings) -> int:
    small.report(settings.workspace)
    return 0


def rank_permutations(settings: Settings) -> int:
    isa = settings.choice("ISA", ("ssse3", "avx2", "neon"), "avx2")
    search_p.report(isa, int(settings.choice("W", ("32", "64"), "32")))
    return 0


def inspect_cuda(settings: Settings) -> int:
    cuda.build(shlex.split(settings.text("GEMEL_CMAKE_OPTIONS")))
    cuda.report(settings.workspace)
    return 0


def bench_cuda(settings: Settings) -> int:
    cuda.build(shlex.split(settings.text("GEMEL_CMAKE_OPTIONS")))
    return cuda_times.report(settings.workspace)
