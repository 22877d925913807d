"""A user's C is proved as it is written: each fault that an optimiser would erase is found."""

import os
import re
import subprocess
from pathlib import Path

import pytest

SHIFT_ROUND = """\
        for (int i = 7; i > 0 && round < 31; i--) {
            uint8_t carried = x[i];
            x[i] = x[i - 1];
            x[i - 1] = carried;
        }
"""
FIRST, LAST = "    whiten(x, keys->whitening);", "    whiten(x, keys->whitening + 4);"
TYPES, SEED = "struct schedule {", "    unsigned delta = 0x5a;"
AT = r"at `\S+/block.c:\d+`"


def before(text, addition):
    return text, f"{addition}\n{text}"


# Other code that can set the global `mask`, and what the call itself does first.
ONCE = "static int done; if (!done) done = 1, "
WRITERS = {
    "a variadic function": ("void set(int n, ...) { mask = n; }", ""),
    "an alias": ('extern int same __attribute__((alias("mask"))); void set() { same = 1; }', ""),
    "assembly": ('void set(void) { __asm__("incl mask(%rip)"); }', ""),
    "an accessor": ("static int *at(void) { return &mask; } void set() { *at() = 1; }", "at()"),
    "a shared helper": (
        "static void put(int n) { mask = n; } void set(void) { put(1); }", f"{ONCE}put(0)"),
    "a public helper": ("void put(int n) { mask = n; }", f"{ONCE}put(0)"),
    "a pointer that the call leaves": ("int *at; void set(void) { *at = 1; }", "at = &mask"),
    "a pointer that a later call leaves": (
        "int *at; void set(void) { *at = 1; }", "static int n; if (n) at = &mask; n = 1"),
}  # fmt: skip

FAULTS = {
    "past a local array": (
        [(SHIFT_ROUND, "uint8_t c[8], *p = c; p[8] = 0;\n" + SHIFT_ROUND)],
        f"REFUTED an access out of bounds {AT}",
    ),
    "into the next member": (
        [before(FIRST, "int i = 8; x[0] ^= keys->whitening[i] ^ keys->subkeys[0];")],
        rf"REFUTED undefined behaviour \(out of bounds\) {AT}",
    ),
    "an unset variable": (
        [(SEED, "unsigned delta; if (!key) delta = 0x5a;")],
        f"REFUTED a read of a variable that has no value yet {AT}",
    ),
    "an unset array": (
        [before(LAST, "uint8_t spare[2]; x[0] ^= spare[1];")],
        "REFUTED the result depends on uninitialised memory",
    ),
    "after its block": (
        [before(LAST, "int *p; { int inner = 0; p = &inner; } *p = 1;")],
        f"REFUTED an access to a variable whose block has ended {AT}",
    ),
    "a shift by the width": (
        [before(LAST, "int n = 32; (void)(1u << n);")],
        rf"REFUTED undefined behaviour \(shift out of bounds\) {AT}",
    ),
    "an overflow for one value": (
        [before(FIRST, "int v = x[0] | x[1] << 8 | x[2] << 16 | (x[3] >> 1) << 24; v = v + 1;")],
        rf"REFUTED undefined behaviour \(add overflow\) {AT}, for key \w+, block fffffff[ef]",
    ),
    "an assumption that fails for one value": (
        [before(FIRST, "__builtin_assume((x[0] | x[1] << 8) != 0x5eed);")],
        # Clang 22's own sanitizer checks the assumption first.
        rf"REFUTED (a false assumption|undefined behaviour \(invalid builtin\)) {AT}, "
        r"for key \w+, block ed5e",
    ),
    "unsequenced": ([before(LAST, "int i = 0; i = i++ + i++;")], "NOT PROVED .*unsequenced"),
    "a secret if": (
        [before(LAST, "if (x[0] & 1) x[1] ^= 0;")],
        f"constant time .*REFUTED a branch depends on data {AT}",
    ),
    "a secret minimum": (
        [before(LAST, "(void)__builtin_elementwise_min(+x[0], 200);")],
        f"encrypt .*proved .*constant time .*REFUTED a minimum or maximum depends on data {AT}",
    ),
    "a misaligned load": (
        [before(LAST, "x[0] ^= *(uint16_t *)x ^ *(uint16_t *)x;")],
        f"proved .*misaligned access .*REFUTED an address that is not a multiple of 2 {AT}",
    ),
    "only where it is aligned": (
        [before(LAST, "if ((uintptr_t)x % 8 == 0) x[3] ^= 1;")],
        "REFUTED aligned to 8: result word 3",
    ),
    "a constructor": (
        [
            before(TYPES, "int mask; void set(int value) { mask = value; }"),
            before(TYPES, "__attribute__((constructor)) void early(void) { set(1); }"),
            before(LAST, "*x ^= mask; set(0);"),
        ],
        "NOT PROVED the result depends on the global mask",
    ),
    "state from the last call": ([(SEED, "static" + SEED)], "REFUTED call 2: result word"),
    "state from many calls ago": (
        [before(LAST, "static unsigned calls; x[0] ^= ++calls >> 20;")],
        "NOT PROVED the result depends on the global encrypt.calls",
    ),
    "data from the last call": (
        [before(LAST, "static uint8_t old; uint8_t now = x[1] & 1; x[0] ^= old; old = now;")],
        "NOT PROVED the result depends on the global encrypt.old",
    ),
    "state from another function": (
        [before(TYPES, "int mask; void set(void) { mask = 1; }"), before(LAST, "*x ^= mask;")],
        "NOT PROVED the result depends on the global mask",
    ),
    **{
        f"state from {name}": (
            [before(TYPES, f"static int mask; {code}"), before(LAST, f"{use}; *x ^= mask;")],
            "NOT PROVED the result depends on the global mask",
        )
        for name, (code, use) in WRITERS.items()
    },
    "a clobbered key": (
        [before("    for (unsigned n = 0;", "uint8_t *own = (uint8_t *)key;"), before(
            "        delta = delta >> 1", "if (n == 127) own[0] = 0;")],
        'REFUTED the call overwrites its input key. If it may, say clobbers = ."key".',
    ),
}  # fmt: skip

HARMLESS = {
    "a table that is not const": [
        before(TYPES, "uint8_t seeds[2] = {0x5a}; int peek(int i) { return seeds[i]; }"),
        (SEED, "unsigned delta = seeds[0];"),
    ],
    "a table that the first call fills": [
        (SEED, "static unsigned seed; if (!seed) seed = 0x5a; unsigned delta = seed;")
    ],
    "a table that a helper fills": [
        before(TYPES, "static unsigned seed; static void fill(void) { seed = 0x5a; }"),
        (SEED, "if (!seed) fill(); unsigned delta = seed;"),
    ],
    "a static buffer and a count": [
        before(LAST, "static uint8_t spare; static long calls; calls ^= 1; spare = *x; *x = spare;")
    ],
    "structs by value": [
        before(
            TYPES, "struct big { long a[4]; }; static struct big id(struct big b) { return b; }"
        ),
        before(LAST, "struct big b = {{x[0]}}; x[0] = id(b).a[0];"),
    ],
    "vectors": [
        before(TYPES, "typedef uint8_t bytes __attribute__((vector_size(8), aligned(1)));"),
        before(LAST, "*(bytes *)x ^= 0x33; *(bytes *)x ^= 0x33;"),
    ],
}


def edited(project, edits):
    for right, wrong in edits:
        project.edit("block.c", right, wrong)
    return project


@pytest.fixture(params=["the usual clang", *os.environ.get("GEMEL_OTHER_CLANGS", "").split()])
def any_clang(request, monkeypatch):
    """GEMEL_OTHER_CLANGS lists more folders that hold one."""
    if Path(request.param).is_absolute():
        monkeypatch.setenv("PATH", f"{request.param}:{os.environ['PATH']}")
        monkeypatch.delenv("GEMEL_TOOLS")
    return re.search(r"\d+\.\d+", subprocess.check_output(["clang", "--version"], text=True))[0]


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found(project, any_clang, name):
    edits, verdict = FAULTS[name]
    assert re.search(verdict, edited(project, edits).dv("prove block.toml", passes=False))


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless_code_is_proved(project, any_clang, name):
    output = edited(project, HARMLESS[name]).dv("prove block.toml")
    assert output.count("): proved for any") == 3 and f"clang {any_clang}" in output


@pytest.mark.parametrize(("rounds", "passes"), [("", True), (", int rounds", False)])
def test_other_code_may_only_make_the_same_call(project, rounds, passes):
    """With other arguments, it could have filled the table otherwise."""
    (project.path / "lazy.c").write_text(f"""#include "block.c"
        static int mask = -1;
        void both(uint8_t *key, uint8_t *x{rounds}) {{
            struct schedule keys;
            if (mask < 0) mask = {"rounds - 32" if rounds else 0};
            expand(&keys, key), encrypt(&keys, x), *x ^= mask;
        }}
        void other(uint8_t *key, uint8_t *x) {{ both(key, x{", 16" * bool(rounds)}); }}""")
    project.edit("block.toml", "block.c", "lazy.c")
    call = f"both(key, data{', 32' * bool(rounds)})"
    project.edit("block.toml", "expand(&keys, key); encrypt(&keys, data)", call)
    assert ("depends on the global mask" in project.dv("prove block.toml", passes)) != passes


def test_a_description_may_give_up_an_input(project):
    edited(project, FAULTS["a clobbered key"][0])
    project.edit("block.toml", "call =", 'clobbers = ["key"]\ncall =')
    assert "It may overwrite: key." in project.dv("prove block.toml")


@pytest.mark.parametrize(
    ("edits", "verdict"),
    [
        ([("rotate(x, 6)", "rotate(x, 5)")], "first difference: state 1, word 2"),
        (FAULTS["state from the last call"][0], "call 2"),
    ],
)
def test_a_wrong_result_replays(project, edits, verdict):
    output = edited(project, edits).dv("prove block.toml", passes=False)
    assert verdict in output
    assert project.replay_code(output) == "the result is wrong\n"


def test_a_table_is_right_but_not_constant_time(project):
    table = f"static const uint8_t same[] = {{{', '.join(map(str, range(256)))}}};"
    edited(project, [before(TYPES, table), ("f1(x[0])", "f1(same[x[0]])")])
    output = project.dv("prove block.toml", passes=False)
    assert re.search(r"\): proved .*constant time .*REFUTED an address depends on data", output)
