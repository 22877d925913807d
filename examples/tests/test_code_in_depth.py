"""Whole hashes and ciphers in C and C++ are proved, and each bug or wrong word order is named."""

import re

import pytest

from gemel_base.workspace import ROOT

pytestmark = pytest.mark.long

LOOP = "    while (length) {"
PERMUTE = "    unsigned lfsr = 1;"
MEMBER = "    unsigned used;"
FINAL = "    hash->state.bytes[hash->used] ^= 0x06;"


def prove(project, name, *edits, passes=True):
    """Each edit has a file, its right text and the wrong one."""
    for edit in edits:
        project.edit(*edit)
    return project.dv(f"prove {name}.toml", passes)


def before(text, addition, file="sha3.c"):
    return file, text, f"{addition}\n{text}"


def write(project, files):
    for name, text in files.items():
        (project.path / name).write_text(text)


# As machine code, a hash has only one form, and so takes half the time.
COMPILED = ("sha3.toml", '["sha3.c"]', '["sha3.c", "keccak_x2.S"]')
WRONG = {
    "one position and length": (
        [before(LOOP, "if (hash->used == 37 && length == 101) length--;")],
        r"update\(\d+ bytes\), update\(101 bytes\), final.*: byte 0 of the result is",
    ),
    "the position afterwards": (
        [before(LOOP, "if (hash->used == 5 && length == 3) { hash->used += 1; }")],
        r"update\(3 bytes\), final.*: byte 0 of the result is",
    ),
    "padding in one byte": (
        [("sha3.c", "[RATE - 1] ^= 0x80", "[RATE - 1] ^= 0x80 | 6 * (hash->used == RATE - 1)")],
        "byte 0 of the result is",
    ),
    "rare data": (
        [before(LOOP, "if (length == 4) { int word; __builtin_memcpy(&word, data, 4); "
                      "hash->state.bytes[99] ^= word == 0x07070707; }")],
        "byte 0 of the result is .*07070707",
    ),
    "an aligned buffer": (
        [before(LOOP, "if ((uintptr_t)data % 8 == 0 && length == 72) length--;")],
        r"update\(72 bytes, aligned to 64\).*byte 0 of the result is",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_digest_is_refuted_and_replays(project, name):
    edits, verdict = WRONG[name]
    output = prove(project, "sha3", COMPILED, *edits, passes=False)
    assert re.search(rf"sha3-512 \S+ s\): REFUTED .*{verdict}", output)
    assert project.replay_code(output) == "the result is wrong\n"


FAULTY = {
    "a read past the data": (
        [before(LOOP, "if (length == 2) (void)((volatile uint8_t *)data)[2];")],
        r"REFUTED .*update\(2 bytes\): an access out of bounds at `\w+\+0x",
    ),
    "a primitive that is wrong for one lane": (
        [before(PERMUTE, "a[1] ^= a[0] == 0x123456789;")],
        "REFUTED permute is wrong for the argument in the trace",
    ),
    "a primitive that touches a global": (
        [before(PERMUTE, "static volatile int last; last = 1;")],
        "NOT PROVED nothing can stand in for permute: a write to a global",
    ),
    "a primitive that touches its neighbour": (
        [before(PERMUTE, "((struct sha3 *)a)->spare = 1;"), before(MEMBER, "unsigned spare;"),
         before(LOOP, "if (hash->spare && length == 3) length--;")],
        r"REFUTED .*update\(3 bytes\), final.*: byte 0",
    ),
    "a secret branch": (
        [before(FINAL, "if (hash->state.bytes[3] & 1) __asm__ volatile(\"nop\");")],
        r"NOT PROVED .*constant time \S+ s\): REFUTED .*a branch depends on data",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_in_a_hash_is_found(project, name):
    edits, verdict = FAULTY[name]
    assert re.search(verdict, prove(project, "sha3", COMPILED, *edits, passes=False))


ALIGNED = "(uintptr_t){} % 16 == 0"
IN_SOME_MEMORY = {
    "an aligned context": (
        [COMPILED, before(LOOP, f"if ({ALIGNED.format('hash')} && length == 30) length--;")],
        r"init\(aligned to 64\).*update\(30 bytes\), final.*: byte 0",
    ),
    "an aligned context on AArch64": (
        [("sha3.toml", '["sha3.c"]', '["sha3.c", "empty.S"]\ntarget = "aarch64"'),
         before(LOOP, f"if ({ALIGNED.format('hash')} && length == 30) length--;")],
        r"init\(aligned to 64\).*update\(30 bytes\), final.*: byte 0",
    ),
    "a context that one length looks at": (
        [before(LOOP, f"if (length == 30 && {ALIGNED.format('hash')}) length--;")],
        r"init\(aligned to 64\).*update\(30 bytes\), final.*: byte 0",
    ),
    "a buffer that one length looks at": (
        [before(LOOP, f"if (length == 30 && !hash->used && {ALIGNED.format('data')}) length--;")],
        r"update\(30 bytes, aligned to 64\).*: byte 0",
    ),
    "the stack of a primitive": (
        [COMPILED, before(PERMUTE, "a[0] ^= (uintptr_t)__builtin_frame_address(0) % 64 == 16;")],
        r"init\(aligned to \d+\).*: byte 0",
    ),
    "a local of an earlier call": (
        [before(MEMBER, "volatile uint8_t *kept;"),
         ("sha3.c", "*hash = (struct sha3){0};",
          "volatile uint8_t gone[16]; *hash = (struct sha3){.kept = gone};"),
         before(LOOP, "volatile uint8_t own[16]; own[0] = 0; hash->kept[0] = own[0];")],
        r"update\(\d+ bytes\): an access out of bounds",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", IN_SOME_MEMORY)
def test_a_fault_that_depends_on_an_address_is_refuted(project, name):
    edits, verdict = IN_SOME_MEMORY[name]
    write(project, {"empty.S": ""})
    output = prove(project, "sha3", *edits, passes=False)
    assert re.search(rf"sha3-512 \S+ s\): REFUTED .*{verdict}", output)


def test_a_count_that_matters_later_leaves_only_a_bounded_proof(project):
    edits = before(MEMBER, "unsigned calls;"), before(LOOP, "if (++hash->calls == 1000) return;")
    output = prove(project, "sha3", COMPILED, *edits)
    assert "proved only for two updates" in output and "any number" not in output


LSH = """
#include "lsh_ref.c"
#include <string.h>

struct lsh { uint8_t chain[64], block[128]; size_t used; };

void lsh_init(struct lsh *h) {
    *h = (struct lsh){.chain = {[0] = 32, [5] = 1}};
    compress(32, h->chain, h->block, 1);
}

void lsh_update(struct lsh *h, const uint8_t *data, size_t length) {
    for (size_t part; length; data += part, length -= part, h->used += part) {
        if (h->used == 128)
            compress(32, h->chain, h->block, 1), h->used = 0;
        memcpy(h->block + h->used, data, part = length < 128 - h->used ? length : 128 - h->used);
    }
}

void lsh_final(struct lsh *h, uint8_t *digest) {
    lsh_update(h, (const uint8_t *)"\\x80", 1);
    memset(h->block + h->used, 0, 128 - h->used);
    compress(32, h->chain, h->block, 1);
    for (int i = 0; i < 32; i++)
        digest[i] = h->chain[i] ^ h->chain[32 + i];
}
"""


def test_a_hash_that_keeps_a_full_block_is_proved(project):
    write(project, {"lsh.c": LSH})
    folders = " ".join(f"-I {ROOT}/sw/{name}" for name in ("ref", "src", "include"))
    project.dv(f"init lsh.c {folders} -o lsh.toml")
    output = prove(project, "lsh", before("init =", 'primitive = "compress"', "lsh.toml"))
    assert "proved for any number of updates, each of 0 to 257 bytes" in output


SHAKE = """
#include "sha3.c"
#include <cstring>
#include <memory>

class Shake {
    std::unique_ptr<sha3> hash = std::make_unique<sha3>();
    bool squeezing = false;

  public:
    virtual ~Shake() {}
    virtual void update(const uint8_t *data, size_t size) { sha3_update(hash.get(), data, size); }
    void end() {
        hash->state.bytes[hash->used] ^= 0x1f, hash->state.bytes[RATE - 1] ^= 0x80;
        hash->used = RATE, squeezing = true;
    }
    void read(uint8_t *output, size_t size) {
        if (!squeezing) throw 1;
        while (size) {
            if (hash->used == RATE) permute(hash->state.lanes), hash->used = 0;
            size_t part = size < RATE - hash->used ? size : RATE - hash->used;
            std::memcpy(output, hash->state.bytes + hash->used, part);
            output += part, size -= part, hash->used += part;
        }
    }
};
"""


def test_a_class_that_squeezes_wrongly_from_one_position_is_refuted(project):
    wrong = SHAKE.replace("hash->used += part", "hash->used += part - (hash->used + size == 5)")
    write(project, {"shake.cpp": wrong})
    project.dv("init shake.cpp -o shake.toml")
    project.edit("shake.toml", "init =", 'primitive = "permute"\ninit =')
    output = prove(project, "shake", ("sha3.c", "DIGEST = 64", "DIGEST = 32"), passes=False)
    assert re.search(r"REFUTED .*squeeze\(\d+ bytes out\), squeeze.*of the result is", output)
    assert project.replay_code(output) == "the result is wrong\n"


AT_ONCE = """
#include "sha3.c"
void finish(struct sha3 *hash, uint8_t *output, size_t size) {
    hash->state.bytes[hash->used] ^= 0x1f, hash->state.bytes[RATE - 1] ^= 0x80;
    for (size_t i = 0; i < size; i++) {
        if (i % RATE == 0) permute(hash->state.lanes);
        output[i] = hash->state.bytes[i % RATE];
    }
}
"""


def test_a_verdict_bounds_the_output_too(project):
    write(project, {"short.c": AT_ONCE})
    calls = (
        "sha3_init(&hash), sha3_update(&hash, data, length), finish(&hash, digest, digest_length)"
    )
    description = f"""
        computes = "shake256"
        sources = ["short.c", "keccak_x2.S"]
        call = "{calls}"
        primitive = "permute"
        variables.hash = "struct sha3"
    """
    write(project, {"short.toml": description})
    output = prove(project, "short", ("sha3.c", "DIGEST = 64", "DIGEST = 32"))
    assert "proved only for every length up to 273 bytes, of the data with 32 bytes out" in output


MODES = """
#include "block.c"
#include <stddef.h>
#include <string.h>

void cbc(const uint8_t *key, const uint8_t *iv, const uint8_t *in, uint8_t *out, size_t size) {
    struct schedule keys;
    expand(&keys, key);
    for (size_t at = 0; at < size; iv = out + at, at += 8) {
        for (int i = 0; i < 8; i++)
            out[at + i] = in[at + i] ^ iv[i];
        encrypt(&keys, out + at);
    }
}

struct ctr { struct schedule keys; uint8_t counter[8], stream[8], left; };

void ctr_init(struct ctr *c, const uint8_t *key, const uint8_t *iv) {
    expand(&c->keys, key), memcpy(c->counter, iv, 8), c->left = 0;
}

void ctr_update(struct ctr *c, const uint8_t *in, uint8_t *out, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (!c->left) {
            memcpy(c->stream, c->counter, 8), encrypt(&c->keys, c->stream), c->left = 8;
            for (int i = 7, carry = 1; i >= 0; i--)
                carry += c->counter[i], c->counter[i] = carry, carry >>= 8;
        }
        out[at] = in[at] ^ c->stream[8 - c->left--];
    }
}
"""
CARRY = "carry += c->counter[i], c->counter[i] = carry, carry >>= 8;"
BRANCHING = ("modes.c", CARRY, "if (++c->counter[i]) break;")
SHORT_CARRY = ("modes.c", "i >= 0", "i >= 3")


@pytest.fixture
def modes(project):
    write(project, {"modes.c": MODES})
    project.dv("init modes.c --top cbc -o cbc.toml")
    project.dv("init modes.c --top ctr_update -o ctr.toml")
    for name in ("cbc.toml", "ctr.toml"):
        project.edit(name, "sources =", 'primitive = "encrypt"\nsources =')
    return project


@pytest.mark.parametrize(
    ("name", "edits", "verdict"),
    [
        ("cbc", [], "proved for a call with whole blocks up to 24 bytes"),
        ("ctr", [], "proved only for three updates"),
        ("ctr", [BRANCHING], "for 8 counters that carry"),
    ],
)
def test_a_mode_is_proved(modes, name, edits, verdict):
    assert verdict in prove(modes, name, *edits)


@pytest.mark.parametrize("edits", [[SHORT_CARRY], [SHORT_CARRY, BRANCHING]])
def test_a_counter_that_carries_through_five_bytes_is_refuted(modes, edits):
    output = prove(modes, "ctr", *edits, passes=False)
    assert re.search(r"REFUTED .*of the result is .* iv: \w{6}f{8}", output)
    assert modes.replay_code(output) == "the result is wrong\n"


@pytest.mark.parametrize("role", ["key", "iv"])
def test_a_mode_that_is_wrong_for_an_aligned_operand_is_refuted(modes, role):
    wrong = f"if ({ALIGNED.format(role)}) c->counter[0] ^= 1;"
    output = prove(modes, "ctr", ("modes.c", "c->left = 0;", f"c->left = 0; {wrong}"), passes=False)
    assert re.search(r"REFUTED .*init\(aligned to 64\).*of the result is", output)
    assert modes.replay_code(output) == "the result is wrong\n"


def test_a_short_length_must_be_declared(modes):
    output = prove(modes, "cbc", ("cbc.toml", " length)", " (unsigned)length)"), passes=False)
    assert "it returns too soon" in output
    assert modes.replay_code(output) == "the result is wrong\n"
    prove(modes, "cbc", before("call =", "max_length = 0xffffffff", "cbc.toml"))


def test_a_mode_is_proved_with_no_stand_in(modes):
    prove(modes, "cbc", ("cbc.toml", 'primitive = "encrypt"', ""))


TRANSPOSED = """
#include "sha3.c"
void keccak_f(uint64_t *state) {
    uint64_t lanes[25];
    for (int i = 0; i < 25; i++) lanes[i % 5 * 5 + i / 5] = state[i];
    permute(lanes);
    for (int i = 0; i < 25; i++) state[i] = lanes[(i + 1) % 25];
}
"""


def test_the_hint_finds_a_word_order(project):
    write(project, {"other.c": TRANSPOSED})
    project.dv("init other.c")
    output = prove(project, "keccak_f", passes=False)
    hint = re.search(
        r"It is proved with (words = { result = \[1, 2,.* state = \[0, 5,.*? })", output
    )
    prove(project, "keccak_f", before("top =", hint[1], "keccak_f.toml"))
