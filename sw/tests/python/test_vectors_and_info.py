"""`gemel vectors`, `gemel info` and the help pages."""

import hashlib
import hmac

import pytest

import gemel
from gemel import golden, hight


def written(command, *arguments):
    """The rows of the files, as $readmemh would load them."""
    command("vectors", "-o", "out", "-n", 40, "-a", *arguments)
    columns = {
        path.stem: [bytes.fromhex(line)[::-1] for line in path.read_text().splitlines()[2:]]
        for path in (command.folder / "out").iterdir()
    }
    rows = [dict(zip(columns, row)) for row in zip(*columns.values(), strict=True)]
    assert len(rows) == 40
    return rows


def used(row, field):
    return row[field][: int.from_bytes(row["length"], "little")]


def string(row, field):
    return row[field][: int.from_bytes(row[f"{field}_length"], "little")]


def kmac(row, strength, **size):
    custom = string(row, "custom")
    return gemel.kmac(
        strength, string(row, "key"), used(row, "message"), customization=custom, **size
    )


CHECKS = {
    "kmac256": lambda r: kmac(r, 256).digest() == r["tag"],
    "kmacxof128": lambda r: kmac(r, 128, digest_size=0).digest(32) == r["tag"],
    "cshake128": lambda r: (
        r["digest"]
        == gemel.cshake(
            128,
            used(r, "message"),
            function_name=string(r, "name"),
            customization=string(r, "custom"),
        ).digest(32)
    ),
    "hmac-sha3-256": lambda r: (
        hmac.digest(string(r, "key"), used(r, "message"), "sha3_256") == r["tag"]
    ),
    "hight-cmac": lambda r: hight.cmac(r["key"], used(r, "message")) == r["tag"],
    "lsh-512-compress": lambda r: golden.lsh_compress(r["cv"], r["block"]) == r["result"],
    "lsh-256-step": lambda r: golden.lsh_step(*r["index"], r["state"], r["message"]) == r["result"],
    "hight-block": lambda r: golden.hight_block(r["key"], r["plaintext"]) == r["ciphertext"],
    "hight-round": lambda r: (
        golden.hight_round(*r["index"], r["state"], r["subkeys"]) == r["result"]
    ),
    "keccak-p200": lambda r: golden.keccak_p(r["state"]) == r["result"],
    "keccak-p1600-round": lambda r: golden.keccak_round(*r["index"], r["state"]) == r["result"],
    "sha3-256": lambda r: hashlib.sha3_256(used(r, "message")).digest() == r["digest"],
    "shake256": lambda r: hashlib.shake_256(used(r, "message")).digest(64) == r["digest"],
    "hight-cbc": lambda r: (
        hight.new(r["key"], hight.MODE_CBC, r["iv"]).encrypt(used(r, "plaintext"))
        == used(r, "ciphertext")
    ),
}


@pytest.mark.parametrize("name", CHECKS)
def test_answers_follow_from_inputs(command, name):
    assert all(map(CHECKS[name], written(command, name)))


def test_a_tag_has_the_length_that_is_asked_for(command):
    rows = written(command, "kmac128", "--length", 64)
    assert all(kmac(row, 128, digest_size=8).digest() == row["tag"] for row in rows)
    assert {len(string(row, "key")) for row in rows} >= {0, 31, 32, 64}
    assert "64 bits at most" in command.refuses("vectors", "-a", "hight-cmac", "-l", 72, "-o", "x")


def test_inputs_are_shake128_of_the_seed(command):
    first = written(command, "keccak-p200", "--seed", 7)[0]["state"]
    assert first == hashlib.shake_128(b"\7" + bytes(7)).digest(25)


def test_an_unknown_name_writes_nothing(command, tmp_path):
    assert "hight-block" in command.refuses("vectors", "-a", "aes", "-o", "out")
    assert not list(tmp_path.iterdir())


def test_info_walks_the_kernel_table(command):
    words = command("info").out.split()
    assert {*golden.cpu_features(), *(kernel.name for kernel in golden.kernels())} <= set(words)
    assert "portable" in command.refuses("info", "--backend", "mmx")


def test_help_and_a_missing_library(command, monkeypatch):
    monkeypatch.setenv("GEMEL_LIBRARY", "absent.so")
    assert "encrypt" in command("--help").out
    for name in ("sum", "mac", "encrypt", "kat", "vectors", "info"):
        assert command(name, "--help").out.startswith(f"usage: gemel {name}")
    assert "make library" in command.refuses("info")
    assert "COMMAND" in command.refuses()
