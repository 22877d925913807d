"""Primitives as IR, objects, libraries and assembly: each is proved, and each bug refuted."""

import re

import pytest

pytestmark = pytest.mark.long

BLOCK = """declare = '''
struct schedule { char bytes[136]; };
void expand(void *, void *), encrypt(void *, void *);
'''
sources ="""


@pytest.mark.parametrize(
    "commands",
    [
        "gcc -O2 -c block.c -o code.o",
        "gcc -O1 -c block.c && ar rc code.a block.o",
        "gcc -Os -shared -fPIC -s block.c -o code.so",
        "aarch64-linux-gnu-gcc -O2 -c block.c -o code.o",
        "clang -O1 -S -emit-llvm block.c -o code.ll",
    ],
)
def test_what_a_compiler_made_is_proved_and_refuted(project, commands):
    project.edit("block.toml", "sources =", BLOCK)
    project.edit("block.toml", "block.c", re.search(r"code\.\w+", commands)[0])
    for is_right in (True, False):
        assert project.shell("sh", "-c", commands).returncode == 0
        assert ("REFUTED" in project.dv("prove block.toml", passes=is_right)) != is_right
        project.edit("block.c", "0x5a", "0x5a + 1")


VERSIONS = """
#define encrypt right
#include "block.c"
#undef encrypt
void wrong(const struct schedule *keys, uint8_t x[8]) {{ right(keys, x), x[0]++; }}
__asm__(".symver {}, encrypt@{}; .symver {}, encrypt@@{}");
"""


@pytest.mark.parametrize("versions", [("A", "B"), ("B", "A")])
@pytest.mark.parametrize(("other", "default"), [("right", "wrong"), ("wrong", "right")])
def test_the_version_that_a_program_gets_is_the_one_proved(project, versions, other, default):
    source = VERSIONS.format(other, versions[0], default, versions[1])
    (project.path / "two.c").write_text(source)
    (project.path / "versions").write_text("A {}; B {};")
    project.edit("block.toml", "sources =", BLOCK)
    project.edit("block.toml", "block.c", "code.so")
    command = "gcc -O2 -shared -fPIC -Wl,--version-script=versions two.c -o code.so"
    assert project.shell(*command.split()).returncode == 0
    is_right = default == "right"
    assert ("REFUTED" in project.dv("prove block.toml", passes=is_right)) != is_right


@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        ("    dec ", "mov 8(%rdi), %rdx; xor %rdx, (%rdi); dec ", "REFUTED state 0: result word"),
        ("punpcklqdq %xmm1, %xmm1", "", "REFUTED state 1: result word"),
        ("movdqu  %xmm0, (%rdi)", "movdqa %xmm0, (%rdi)", "proved .*misaligned .* REFUTED"),
        ("    ret", "movq $0, 8(%rsp); ret", "NOT PROVED a write to the caller's part"),
        ("    ret", "test $16, %rsp; jnz 2f; notq (%rdi); 2: ret", "REFUTED state 0, aligned to"),
        (".section .rodata", ".data", "NOT PROVED a read of .data, .*constant_data = true"),
    ],
)  # fmt: skip
def test_a_fault_in_assembly_is_found(project, right, wrong, verdict):
    project.edit("keccak_x2.S", right, wrong)
    output = project.dv("prove keccak_x2.toml", passes=False)
    assert re.search(verdict, output)


def test_a_table_may_be_declared_constant(project):
    project.edit("keccak_x2.S", ".section .rodata", ".data")
    project.edit("keccak_x2.toml", "top =", "constant_data = true\ntop =")
    project.dv("prove keccak_x2.toml")
