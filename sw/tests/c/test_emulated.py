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
NEED_SHA3 = [f"keccak1600_neon_sha3{suffix}" for suffix in ("_hybrid_x4", "_x2", "")]


def skipped_kernels(output):
    return re.findall(r"cannot run it: (\w+)", output)


def tuning(output):
    """The CPU's model, and the default kernels."""
    model, kernels = re.search(r"tuned for ([\w-]+):(.*)", output).groups()
    return model, set(kernels.split())


@pytest.fixture
def emulate(run, need, build_tests):
    def emulate(cross, cpu, *arguments):
        triple, flags, emulator = cross
        compiler = need(f"{triple}-gcc", "on Debian, install the packages in .ci/packages.txt")
        qemu = need(emulator, "on Debian, install qemu-user")
        return run(qemu, "-cpu", cpu, build_tests(triple, compiler, flags, *STATIC), *arguments)

    return emulate


@pytest.mark.parametrize(
    ("cross", "cpu", "lacks"),
    [
        (AARCH64, "cortex-a72", NEED_SHA3),
        (AARCH64, "max", []),
        (ARM11, "arm1176", []),
    ],
    ids=["cortex-a72", "max", "arm1176"],
)
def test_arm(emulate, cross, cpu, lacks):
    assert skipped_kernels(emulate(cross, cpu)) == lacks


@pytest.mark.parametrize(
    ("cpu", "model", "one", "many"),
    [
        ("cortex-a53", "cortex-a55", "lazy", "lazy"),
        ("cortex-a72", "cortex-a72", "portable", "neon_x2"),
        ("cortex-a72,midr=0x413fd0c1", "neoverse-n1", "lazy", "neon_hybrid_x4"),
        ("max,midr=0x410fd4f1", "neoverse-v2", "lazy", "neon_sha3_hybrid_x4"),
        ("max,midr=0x611f0231", "apple", "neon_sha3", "neon_sha3_x2"),
        ("max,midr=0x510fd080", "other", "lazy", "neon_sha3_hybrid_x4"),  # another maker's 0xd08
    ],
)
def test_arm_cores_get_their_own_keccak(emulate, cpu, model, one, many):
    found, kernels = tuning(emulate(AARCH64, cpu, "kernel_choice"))
    assert found == model
    assert {k for k in kernels if "1600" in k} == {f"keccak1600_{one}", f"keccak1600_{many}"}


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


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 build")
@pytest.mark.parametrize(
    ("cpu", "model", "kernels"),
    [
        ("Haswell", "intel", {"lsh256_ssse3", "hight_avx2"}),
        ("EPYC,family=25", "zen4", {"lsh256_avx2", "hight_avx2"}),
        ("EPYC,family=26", "zen5", {"lsh256_avx2", "hight_portable"}),
        ("EPYC,family=27", "other", {"lsh256_avx2", "hight_avx2"}),
    ],
)
def test_x86_models_get_their_own_kernels(default_build, run, need, cpu, model, kernels):
    qemu = need("qemu-x86_64", "on Debian, install qemu-user")
    output = run(qemu, "-cpu", cpu, default_build / "tests/c/gemel_test", "kernel_choice")
    found, chosen = tuning(output)
    assert found == model and kernels <= chosen
