"""`gemel mac`, against the standard library, PyCryptodome and a published CMAC tag."""

import hmac
from functools import partial

import pytest
from Crypto.Hash import KMAC128, KMAC256

import gemel

KEY, TEXT = bytes(range(200, 232)), b"twin" * 300_000
SHA3 = ("mac", "-a", "hmac-sha3-256", "--key", KEY.hex())
TAG = hmac.digest(KEY, TEXT, "sha3_256").hex()


@pytest.fixture(autouse=True)
def text(tmp_path):
    (tmp_path / "text").write_bytes(TEXT)


@pytest.mark.parametrize(
    ("flags", "peer"),
    [
        (["HMAC_SHA3_384"], lambda: hmac.digest(KEY, TEXT, "sha3_384")),
        (["hmac-sha3-256", "-l", 128], lambda: hmac.digest(KEY, TEXT, "sha3_256")[:16]),
        (["hmac-lsh-512"], lambda: hmac.digest(KEY, TEXT, partial(gemel.new, "lsh-512"))),
        (["kmac128"], lambda: KMAC128.new(key=KEY, data=TEXT, mac_len=32).digest()),
        (
            ["kmac256", "-l", 160, "--customization", "pair"],
            lambda: KMAC256.new(key=KEY, data=TEXT, mac_len=20, custom=b"pair").digest(),
        ),
    ],
)
def test_tags_equal_their_peers(inline, flags, peer):
    assert inline("mac", "--key", KEY.hex(), "text", "-a", *flags).out == f"{peer().hex()}  text\n"


def test_cmac(command):
    # The empty message of KCMVP's CMACGenHIGHT.txt, and then a file of several chunks.
    key = bytes.fromhex("caee9e66f060d74bda1c7636f765ffb5")
    listing = command("mac", "-a", "hight-cmac", "--key", key.hex(), "-", "text").out
    assert listing == f"dd8b2a052ba3e843  -\n{gemel.hight.cmac(key, TEXT).hex()}  text\n"


def test_verifying_one_tag(inline):
    assert inline(*SHA3, "--verify", TAG.upper(), "text").out == "text: OK\n"
    assert inline(*SHA3, "--verify", TAG[::-1], "text", status=1).out == "text: FAILED\n"
    assert "No such file" in inline.refuses(*SHA3, "--verify", TAG, "absent")
    for short in ("", TAG[:2], TAG[:32]):
        assert "not 256" in inline.refuses(*SHA3, "--verify", short, "text")
    inline(*SHA3, "--verify", TAG[:32], "-l", 128, "text")


@pytest.mark.parametrize(
    "line", (f"{TAG[::-1]}  text", f"{TAG[:8]}  text", f"{TAG}  absent", "nonsense")
)
def test_every_line_of_a_list_must_verify(inline, tmp_path, line):
    (tmp_path / "tags").write_text(f"\ufeff{TAG}  text\r\n\r\n")
    assert inline(*SHA3, "-c", "tags").out == "text: OK\n"
    (tmp_path / "tags").write_text(f"{TAG}  text\n{line}\n")
    inline(*SHA3, "-c", "tags", status=1)


@pytest.mark.parametrize(
    "line",
    (
        f"HMAC-SHA3-256(text)= {TAG}",
        f"HMAC-SHA3-256(text)= {bytes.fromhex(TAG).hex(':')}",
        f"SHA3-256(stdin)= {TAG}",
        f"{TAG} *text",
    ),
)
def test_openssls_lines_verify(command, tmp_path, line):
    (tmp_path / "tags").write_text(f"{line}\n")
    assert command(*SHA3, "-c", "tags", stdin=TEXT).out.endswith(": OK\n")


@pytest.mark.parametrize(
    ("name", "label", "agrees"),
    [
        ("hmac-lsh-256", "HMAC-LSH-256-256", True),
        ("hight-cmac", "CMAC", True),
        ("kmac128", "KMAC-128", True),
        ("hmac-lsh-256", "HMAC-SHA3-256", False),
        ("hmac-sha3-256", "SHA3-256", False),
        ("kmac128", "KMAC256", False),
    ],
)
def test_a_lines_label_must_agree_with_the_flag(inline, tmp_path, name, label, agrees):
    flags = ("mac", "-a", name, "--key", KEY[:16].hex())
    (tmp_path / "tags").write_text(f"{label}(text)= {inline(*flags, 'text').out.split()[0]}")
    done = inline(*flags, "-c", "tags", status=int(not agrees))
    assert done.out == "text: OK\n" if agrees else f"the line says {label}" in done.err


@pytest.mark.parametrize(
    ("saved", "flags", "key"),
    [
        (KEY + b"\n", (), KEY + b"\n"),
        (b"\xef\xbb\xbf" + KEY.hex().encode() + b"\r\n", (), KEY),
        (b"Jefe", (), b"Jefe"),
        (b"cafe\n", ("--key-format", "raw"), b"cafe\n"),
        (b"0011223344556677", ("--key-format", "hex"), bytes.fromhex("0011223344556677")),
        (b"0011223344556677", (), None),
        (b"password\n", (), None),
        (KEY.hex()[1:].encode(), (), None),
        (KEY.hex().encode("utf-16"), (), None),
        (b"", (), None),
    ],
)
def test_a_key_file_is_read_one_way_or_refused(inline, tmp_path, saved, flags, key):
    (tmp_path / "key").write_bytes(saved)
    arguments = (*SHA3[:3], "--key-file", "key", *flags, "text")
    if key is None:
        assert inline.refuses(*arguments).startswith("gemel: key: ")
    else:
        assert inline(*arguments).out.split()[0] == hmac.digest(key, TEXT, "sha3_256").hex()


@pytest.mark.parametrize(
    ("flags", "mentions"),
    [
        (["-a", "sha3-256"], "unknown MAC"),
        (["-a", "hight-cmac"], "32 hex digits"),
        (["-l", 512], "256 bits at most"),
        (["-l", 8], "from 32"),
        (["--customization", "pair"], "KMAC only"),
        (["--verify", TAG, "text"], "one file"),
    ],
)
def test_bad_flags_get_one_line(inline, flags, mentions):
    assert mentions in inline.refuses(*SHA3, "text", *flags)
