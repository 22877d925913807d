"""The manual's builds for Windows, macOS and big-endian Linux. Only the last can run here."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.long
DEBIAN = "on Debian, install the packages in .ci/packages.txt"
EXAMPLE = Path(__file__).parent / "installed/example.c"
MACH_O_FOR_ARM64 = bytes.fromhex("cffaedfe0c000001")


def wheel_files(shell, checkout, build):
    """What the Python package's build backend, which sets SKBUILD, would be given."""
    shell(f"rm {build}/libgemel.* && cmake -DSKBUILD=2 {build}", checkout)
    shell(f"cmake --build {build} -j2", checkout)
    shell(f"cmake --install {build} --prefix wheel", checkout)
    files = (path for path in (checkout / "wheel").rglob("*") if path.is_file())
    return [str(path.relative_to(checkout / "wheel")) for path in files]


def test_windows(checkout, recipe, shell, run, need, public_calls):
    gcc = need("x86_64-w64-mingw32-gcc", DEBIAN)
    shell(recipe("building.md", "Windows"), checkout)
    build = checkout / "build/windows"

    def exports(file):
        listing = run("x86_64-w64-mingw32-objdump", "-p", build / file)
        names = listing.partition("[Ordinal/Name Pointer] Table")[2]
        return set(re.findall(r"^\t\[ *\d+\].* (\w+)$", names, re.MULTILINE))

    assert exports("libgemel.dll") == public_calls
    for library in ("libgemel.dll.a", "libgemel.a"):
        link = [gcc, "-Wall", "-Werror", "-Isw/include", EXAMPLE, build / library]
        run(*link, "-o", build / "app.exe", cwd=checkout)
        assert exports("app.exe") == set()
    assert wheel_files(shell, checkout, "build/windows") == ["gemel/libgemel.dll"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_windows_needs_no_flag_for_its_unaligned_stack(checkout, run, need, level):
    """Debian patches its compiler to emit no aligned move, so the test adds a stock one's."""
    moves = ("vmovaps", "vmovapd", "vmovdqa", "vmovdqa32", "vmovdqa64")
    spills = "".join(f'__asm__("{move} %ymm0, 32(%rsp)");' for move in moves)
    source = f'#include "sw/simd/x86/lsh256_avx2_x8.c"\nvoid spill(void) {{ {spills} }}\n'
    (checkout / "spill.c").write_text(source)
    gcc = need("x86_64-w64-mingw32-gcc", DEBIAN)
    run(gcc, level, "-DGEMEL_ROLLED", "-Isw/include", "-Isw/src", "-c", "spill.c", cwd=checkout)
    code = run("x86_64-w64-mingw32-objdump", "--disassemble=spill", checkout / "spill.o")
    unaligned = ["vmovups", "vmovupd", "vmovdqu", "vmovdqu32", "vmovdqu64"]
    assert re.findall(r"vmov\w+", code) == unaligned


def test_macos(checkout, recipe, shell, run, need):
    zig = need("python-zig", "pip install ziglang")
    shell(recipe("building.md", "macOS"), checkout)
    build = checkout / "build/macos"
    for library in ("libgemel.dylib", "libgemel.a"):
        link = [zig, "cc", "-target", "aarch64-macos", "-Isw/include", EXAMPLE, build / library]
        run(*link, "-o", build / "app", cwd=checkout)
        assert (build / "app").read_bytes().startswith(MACH_O_FOR_ARM64)
    assert wheel_files(shell, checkout, "build/macos") == ["gemel/libgemel.dylib"]


def test_big_endian(checkout, recipe, shell, run, need):
    gcc, qemu = need("s390x-linux-gnu-gcc", DEBIAN), need("qemu-s390x", DEBIAN)
    shell(recipe("building.md", "Big-endian Linux"), checkout)
    sources = [*Path(__file__).parent.glob("*.c"), "build/s390x/libgemel.a"]
    run(gcc, "-O1", "-static", "-Isw/include", *sources, "-o", "gemel_test", cwd=checkout)
    assert "checks passed" in run(qemu, checkout / "gemel_test")
