"""The C tests on CPUs other than this one. They also show that dispatch skips what a CPU lacks."""

import platform
import re

import pytest

pytestmark = pytest.mark.long  # they need system packages

# The compiler's triple and flags, and the emulator.
AARCH64 = ("aarch64-linux-gnu", "", "qemu-aarch64")
ARM11 = ("arm-linux-gnueabi", "-mcpu=arm1176jzf-s -marm", "qemu-arm")
STATIC = [
    "-DCMAKE_SYSTEM_NAME=Linux",
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_EXE_LINKER_FLAGS=-static",
]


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
def test_arm(run, need, build_tests, cross, cpu, lacks):
    triple, flags, emulator = cross
    compiler = need(f"{triple}-gcc", "on Debian, install the packages in .ci/packages.txt")
    qemu = need(emulator, "on Debian, install qemu-user")
    output = run(qemu, "-cpu", cpu, build_tests(triple, compiler, flags, *STATIC))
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
