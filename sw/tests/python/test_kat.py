"""The vector-file reader and `gemel kat`, on small files written here."""

import hashlib
import hmac
import json
from dataclasses import replace

import pytest

import gemel
from gemel import vectorfile

ABC = hashlib.sha3_256(b"abc").hexdigest()
RSP = f"""#  "SHA3-256 ShortMsg" information
[L = 256]

Len = 0
Msg = 00
MD = {hashlib.sha3_256().hexdigest()}

Len = 24
Msg = 616263
MD = {ABC}
"""
CRYPTOPP = f"""AlgorithmType: MessageDigest
Name: SHA3-256
Message: r2 61 \\
  62
Digest  : {hashlib.sha3_256(b"aab").hexdigest()}
Test: Verify
Message: 6162 63
Test: NotVerify
"""
ACVP_TESTS = [{"tcId": 1, "msg": "616263", "len": 24, "md": ABC}]
ACVP = json.dumps({"algorithm": "SHA3-256", "testGroups": [{"tests": ACVP_TESTS}]}, indent=1)
# The second example of TTAK.KO-12.0040/R1, as it is printed.
PRINTED = "KEY = ffeeddccbbaa99887766554433221100\nPT = 0011223344556677\nCT = 23ce9f72e543e6d8\n"

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "upper": str.upper,
    "lower": str.lower,
    "double-spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "unspaced": lambda text: text.replace("\n\n", "\n").rstrip(),
    "indented": lambda text: text.replace("\n", " \t\n  "),
}


def read(folder, text, name="vectors.txt", **options):
    (folder / name).write_bytes(text.encode())
    return [replace(case, where=None) for case in vectorfile.read(folder / name, **options)]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("text", (RSP, CRYPTOPP, ACVP), ids=("rsp", "cryptopp", "acvp"))
def test_how_a_file_was_saved_does_not_matter(tmp_path, text, saving):
    clean = read(tmp_path, text)
    assert (clean[-1].algorithm, clean[-1].message) == ("sha3-256", b"abc")
    assert read(tmp_path, SAVINGS[saving](text)) == clean


@pytest.mark.parametrize("text", (RSP, CRYPTOPP), ids=("rsp", "cryptopp"))
def test_a_title_on_top(tmp_path, text):
    assert read(tmp_path, "Lab results: March\n\n" + text) == read(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("LSH(256-224)ShortMsg.req", "lsh-256-224"),
        ("LSH-512_LongMsg.req", "lsh-512-512"),
        ("SHA3_384ShortMsg.req", "sha3-384"),
        ("HMAC_LSH-512_256.req", "hmac-lsh-512-256"),
        ("HIGHT(CFB8)MMT.req", "hight-cfb8"),
        ("CMACGenHIGHT.req", "hight-cmac"),
    ],
)
def test_the_file_name_gives_the_algorithm(tmp_path, name, algorithm):
    text = f"Key = {'00' * 16}\nIV = {'00' * 8}\nPT = 00\nMsg = 00\n"
    assert [case.algorithm for case in read(tmp_path, text, name)] == [algorithm]


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        (RSP.replace("616263", "61626"), 9, "not hex"),
        (RSP.replace("Len = 24", "Len = 32"), 8, "3 bytes where 4"),
        (RSP.replace("Len = 24", "Len = -24"), 8, "whole number"),
        (RSP.replace("Msg = 616263", "Msg 616263"), 9, "Name = value"),
        (RSP.replace("Msg = 616263\n", ""), 8, "no Msg"),
        (RSP.replace(f"MD = {ABC}", ""), 8, "no answer"),
        (RSP.replace(ABC, ABC[:8]), 8, "4 bytes where 32"),
        (RSP.replace("616263", "ptn:99999999999"), 9, "MiB"),
        ("# HIGHT-CBC\n" + PRINTED, 2, "needs an IV"),
        (CRYPTOPP.replace("6162 63", "61zz"), 7, "not hex"),
        (ACVP.replace('"len":', '"len"'), 9, "delimiter"),
        (ACVP.replace(": 24", ': "24"'), "tcId 1", "len must be a whole number"),
    ],
)
def test_a_malformed_file_is_reported_with_its_line(command, tmp_path, text, line, problem):
    (tmp_path / "bad.txt").write_text(text)
    complaint = command.refuses("kat", "bad.txt")
    assert f"bad.txt:{line}: " in complaint and problem in complaint


def test_counts_failures_and_reasons(command, tmp_path):
    (tmp_path / "a.rsp").write_text(RSP.replace("616263", "616264"))
    (tmp_path / "b.txt").write_text(CRYPTOPP + "Name: MD5\nTest: Verify\n")
    (tmp_path / "c.json").write_text(ACVP)
    (tmp_path / "notes.txt").write_text("Nothing to run.\n")
    report = command("kat", ".", status=1).out
    assert f"a.rsp:8: FAILED: output should be {ABC}" in report
    assert "skipped 1: Gemel does not have MD5" in report
    assert "notes.txt: 0 passed, 0 failed, 1 skipped" in report
    assert report.endswith("total: 4 passed, 1 failed, 2 skipped\n")
    assert "no usable case" in command.refuses("kat", "notes.txt")
    assert "No such file" in command.refuses("kat", "absent.rsp")
    assert "unknown algorithm" in command.refuses("kat", "-a", "sha256", "a.rsp")


def test_the_flag_overrides_the_header(command, tmp_path):
    (tmp_path / "a.rsp").write_text(RSP.replace("SHA3-256", "LSH-256"))
    command("kat", "a.rsp", status=1)
    assert "2 passed" in command("kat", "a.rsp", "-a", "SHA3_256").out


def test_a_failure_names_the_byte_order_that_cures_it(command, tmp_path):
    (tmp_path / "HIGHT(ECB)KAT.txt").write_text(PRINTED)
    assert "passes with --byte-order printed" in command("kat", ".", status=1).out
    assert "1 passed" in command("kat", "--byte-order", "printed", ".").out


def test_a_request_is_answered_and_nothing_is_overwritten(command, tmp_path):
    (tmp_path / "a.req").write_text(RSP.replace(ABC, "?").replace("MD = a7", "# a7"))
    command("kat", "a.req")
    assert (tmp_path / "a.rsp").read_text().endswith(f"Msg = 616263\nMD = {ABC}\n")
    assert "2 passed" in command("kat", "a.rsp").out
    assert "already exists" in command.refuses("kat", "a.req")

    (tmp_path / "hight_ecb.req").write_text(PRINTED.replace("PT = 0011223344556677\n", ""))
    answer = command("kat", "hight_ecb.req", "--byte-order=printed", "-o", "-").out
    assert answer.endswith("PT = 0011223344556677\n")


def test_a_verification_request_gets_verdicts(command, tmp_path):
    tag = gemel.hight.cmac(bytes(16), b"")
    records = (f"K = {'00' * 16}\nM = \nTlen = 64\nT = {t.hex()}\n" for t in (tag, tag[::-1]))
    (tmp_path / "CMACVerHIGHT.req").write_text("\n".join(records))
    command("kat", "CMACVerHIGHT.req")
    cases = vectorfile.read(tmp_path / "CMACVerHIGHT.rsp")
    assert [case.valid for case in cases] == [True, False]
    assert "2 passed" in command("kat", "CMACVerHIGHT.rsp").out


def test_hmac_over_sha3(command, tmp_path):
    tag = hmac.digest(b"k", b"m", "sha3_224")[:14]
    (tmp_path / "HMAC_SHA3-224.rsp").write_text(f"Tlen = 14\nKey = 6b\nMsg = 6d\nMac = {tag.hex()}")
    assert "1 passed" in command("kat", ".").out


def test_a_back_end_with_only_hight_skips_the_hashes(command, tmp_path):
    (tmp_path / "a.rsp").write_text(RSP)
    (tmp_path / "hight_ecb.rsp").write_text(PRINTED)
    report = command("kat", ".", "--backend", "bitslice32", "--byte-order", "printed").out
    assert report.endswith("total: 1 passed, 0 failed, 2 skipped\n")
