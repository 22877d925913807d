"""GEMEL_SMALL: right answers on three microcontrollers, in the memory that the manual promises."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.long  # they need system packages
HERE = Path(__file__).parent
TOOLCHAINS = HERE.parents[1] / "cmake/toolchains"
DEBIAN = "on Debian, install the packages in .ci/packages.txt"
# qemu 7.2 cannot start a Linux process on a Cortex-M, so an application core runs the Thumb code.
CPUS = {
    "cortex-m0": ("arm-none-eabi-gcc", "qemu-arm"),
    "cortex-m4": ("arm-none-eabi-gcc", "qemu-arm"),
    "rv32imc": ("clang", "qemu-riscv32"),
}
CODE_BUDGETS = {"gemel_hight": 4096, "gemel_lsh": 6144, "gemel_sha3": 6144}
FAMILIES = {"hight": "hight", "lsh": "lsh", "sha3": "keccak|sponge|sha3"}
KNOWN_ANSWER = """
#include <gemel.h>
#include <string.h>
int main(void) {
    char digest[32];
    return gemel_lsh(32, 256, "", 0, digest, NULL) || memcmp(digest, "\\xf3\\xcd\\x41\\x6a", 4);
}
"""


@pytest.fixture
def build_for(build_variant, need):
    """Gives the folder of the bare-metal programs; the C tests are one level up."""

    def build_for(cpu, target="gemel_footprint"):
        for tool in CPUS[cpu]:
            need(tool, DEBIAN)
        options = [f"-DCMAKE_TOOLCHAIN_FILE={TOOLCHAINS / cpu}.cmake", "-DGEMEL_SMALL=ON"]
        return build_variant(cpu, target, *options) / "tests/c/bare"

    return build_for


@pytest.mark.parametrize("cpu", CPUS)
def test_c_tests(build_for, run, cpu):
    _, qemu = CPUS[cpu]
    program = build_for(cpu, "gemel_test").parent / "gemel_test"
    assert "checks passed on 7 kernels" in run(qemu, program)


def test_sanitizers(build_tests, run, cc):
    flags = "-Og -g1 -DGEMEL_ROLLED -fsanitize=address,undefined -fno-sanitize-recover=all"
    program = build_tests("small-sanitized", cc, flags, "-DGEMEL_SMALL=ON")
    run(program, env={"ASAN_OPTIONS": "detect_leaks=0"})


@pytest.mark.parametrize("cpu", CPUS)
def test_a_call_links_no_other_algorithm(build_for, run, cpu):
    images = list(build_for(cpu).glob("only_gemel_*"))
    assert images
    for image in images:
        symbols = " ".join(re.findall(r"\bgemel_\w+", run("nm", image)))
        linked = [family for family, names in FAMILIES.items() if re.search(names, symbols)]
        assert linked == [image.name.split("_")[2]], image.name


@pytest.mark.parametrize("call", CODE_BUDGETS)
def test_budgets_on_a_cortex_m4(build_for, run, call):
    folder = build_for("cortex-m4")
    code, data, zeroed = map(int, run("size", folder / f"only_{call}").splitlines()[1].split()[:3])
    assert 1000 < code <= CODE_BUDGETS[call] and data == zeroed == 0
    jobs = [line.split("\t") for line in run("qemu-arm", folder / "gemel_footprint").splitlines()]
    assert 256 < max(int(stack) for name, _, stack, _ in jobs if name == call) < 1024


@pytest.mark.parametrize(
    ("heading", "folder", "left_out"),
    [
        ("By hand", "by-hand", ""),
        ("With CMake", "cortex-m4", ""),
        ("With CMake", "cortex-m4", "-DGEMEL_SMALL=ON"),
    ],
    ids=["by hand", "CMake", "CMake, not small"],
)
def test_recipe(checkout, recipe, shell, run, need, heading, folder, left_out):
    gcc, qemu = (need(tool, DEBIAN) for tool in CPUS["cortex-m4"])
    shell(recipe("building.md", heading).replace(left_out, ""), checkout)
    (checkout / "app.c").write_text(KNOWN_ANSWER)
    flags = ["-mcpu=cortex-m4", "-mthumb", "-ffreestanding", "-nostdlib", "-Wl,--gc-sections"]
    runtime = [f"-I{HERE}/bare/include", HERE / "bare/runtime.c", HERE / "bare/string.c"]
    program = ["-Isw/include", "app.c", f"build/{folder}/libgemel.a", "-lgcc"]
    run(gcc, *flags, *runtime, *program, cwd=checkout)
    run(qemu, checkout / "a.out")
    assert ("hight" in run("nm", checkout / "a.out")) == bool(left_out)
