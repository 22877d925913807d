"""The C tests on CPUs other than this one. They also show that dispatch skips what a CPU lacks."""

import platform
import re

import pytest

from sw.bench.cross import AARCH64, ARM11

pytestmark = pytest.mark.long  # they need system packages


def skipped_kernels(output):
    return re.findall(r"cannot run it: (\w+)", output)


@pytest.mark.parametrize(
    ("cross", "cpu", "lacks"),
    [
        (AARCH64, "cortex-a72", ["keccak1600_neon_sha3_x2", "keccak1600_neon_sha3"]),
        (AARCH64, "max", []),
        (ARM11, "arm1176", []),
    ],
    ids=["cortex-a72", "max", "arm1176"],
)
def test_arm(run, need, cross, cpu, lacks):
    need(f"{cross.triple}-gcc", "on Debian, install the packages in .ci/packages.txt")
    need(cross.emulator, "on Debian, install qemu-user")
    cross.build("gemel_test")
    output = run(*cross.emulate(cpu), cross.folder / "tests/c/gemel_test")
    assert skipped_kernels(output) == lacks


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")
@pytest.mark.parametrize(
    ("cpu", "runs", "lacks"),
    [
        ("qemu64", "lsh256_portable", "lsh256_ssse3"),
        ("Nehalem", "lsh256_ssse3", "lsh256_avx2"),
        ("Haswell,-xsave", "lsh256_ssse3", "lsh256_avx2"),
        ("Haswell", "lsh256_avx2", "lsh256_avx512"),
    ],
)
def test_x86(default_build, run, need, cpu, runs, lacks):
    qemu = need("qemu-x86_64", "on Debian, install qemu-user")
    skipped = skipped_kernels(run(qemu, "-cpu", cpu, default_build / "tests/c/gemel_test"))
    assert lacks in skipped and runs not in skipped
