"""The C tests, built in every way that could change their result."""

import platform
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

long = pytest.mark.long


def test_default_build(default_build, run):
    run(default_build / "tests/c/gemel_test")


@long
def test_updates_of_four_gibibytes(default_build, run):
    run(default_build / "tests/c/gemel_test", "--long")


def test_sanitizers(build_tests, run, cc):
    flags = "-Og -g1 -DGEMEL_ROLLED -fsanitize=address,undefined -fno-sanitize-recover=all"
    run(build_tests("sanitized", cc, flags), env={"ASAN_OPTIONS": "detect_leaks=0"})


@pytest.mark.parametrize(
    ("compiler", "level"),
    [
        pytest.param(compiler, level, marks=[] if (compiler, level) == ("clang", 2) else [long])
        for compiler in ("gcc", "clang")
        for level in range(4)
    ],
)
def test_compiler(build_tests, run, need, compiler, level):
    path = need(compiler, "install it, or run make without TOOLS=system")
    run(build_tests(f"{compiler}-O{level}", path, f"-O{level}"))


@long
@pytest.mark.skipif(platform.machine() != "x86_64", reason="SIMDe stands in for x86 kernels")
def test_avx512_and_gfni_through_simde(build_tests, run, need, cc):
    need("/usr/include/simde/x86/gfni.h", "on Debian, install libsimde-dev")
    output = run(build_tests("simde", cc, "-O1 -DGEMEL_ROLLED", "-DGEMEL_SIMDE=ON"))
    assert "skipped" not in output


@pytest.mark.parametrize("target", ["riscv32-unknown-elf", "armv6-none-eabi"])
def test_portable_part_needs_no_c_library(run, need, tmp_path, target):
    folders = ("src", "ref", "simd/portable")
    sources = [path for folder in folders for path in (ROOT / "sw" / folder).glob("*.c")]
    flags = ["-std=c11", "-ffreestanding", "-nostdlibinc", "-Wall", "-Wextra", "-Werror", "-c"]
    clang = need("clang", "run make without TOOLS=system")
    includes = [f"-I{ROOT}/sw/include", f"-I{ROOT}/sw/src"]
    run(clang, f"--target={target}", *flags, *includes, *sources, cwd=tmp_path)
    lines = run("nm", "--undefined-only", *tmp_path.glob("*.o")).splitlines()
    needed = {line.split()[-1] for line in lines if " U " in line}
    assert "gemel_wipe" in needed
    # Names with two underscores are the compiler's own runtime: division, mostly.
    assert {name for name in needed if not name.startswith(("gemel_", "__"))} <= {
        "memcpy",
        "memset",
    }


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_ignoring_a_verify_call_is_a_warning(need, public_calls, compiler):
    arguments = {"gemel_verify": "0, 0, 0", "gemel_hight_cmac_verify": "0, 0, 0, 0, 0, 0, 0"}
    assert set(arguments) == {call for call in public_calls if "verify" in call}
    path = need(compiler, "install it, or run make without TOOLS=system")
    command = [path, f"-I{ROOT}/sw/include", "-xc", "-S", "-o", "-", "-"]
    for call, given in arguments.items():
        source = f"#include <gemel.h>\nvoid check(void) {{ {call}({given}); }}"
        done = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
        assert "-Wunused-result" in done.stderr
