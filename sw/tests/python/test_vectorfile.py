"""The readers of vector files: what they take, and the line that they name when they refuse."""

import gzip
import pickle
import re
from dataclasses import replace

import pytest

from gemel import vectorfile
from gemel.vectorfile import LongHashCase, Skipped, VectorFileError, _reading

KEY = f"KEY = {'00' * 16}\n"
BLOCK = f"{KEY}PT = {'00' * 8}\n"
CHAINED = f"{BLOCK}IV = {'00' * 8}\n"
XOF = "Msg = 00\nOutLen = 8\n"
DIGEST = f"MD = {'00' * 32}\n"

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "upper": str.upper,
    "lower": str.lower,
    "double-spaced": lambda text: "\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace("\n", " \t\n  "),
    "titled": lambda text: text if text[0] == "{" else "Lab results: March\n\n" + text,
}


def placeless(case):
    if isinstance(case, LongHashCase):
        case = replace(case, piece=placeless(case.piece))
    return replace(case, where=None)


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        content = text if isinstance(text, bytes) else text.encode(errors="surrogateescape")
        (tmp_path / name).write_bytes(content)
        return [placeless(case) for case in vectorfile.read(tmp_path / name, **options)]

    return read


@pytest.mark.parametrize("saving", SAVINGS)
def test_how_a_file_was_saved_does_not_matter(read, samples, saving):
    for name, text in samples.items():
        assert read(name, SAVINGS[saving](text)) == read(name, text), name


def test_without_blank_lines_or_packed(read, samples):
    for name in ("nist.rsp", "CMACVerHIGHT.txt", "fields.txt", "acvp.json"):
        text = samples[name]
        assert read(name, text.replace("\n\n", "\n").rstrip()) == read(name, text), name
        assert read(f"{name}.gz", gzip.compress(text.encode())) == read(name, text)


@pytest.mark.parametrize(
    ("name", "text", "algorithms"),
    [
        ("LSH(256-224)ShortMsg.req", "Msg = 00", "lsh-256-224"),
        ("LSH-512_LongMsg (2).req", "Msg = 00", "lsh-512-512"),
        ("SHA3_384ShortMsg.req", "Msg = 00", "sha3-384"),
        ("HMAC_LSH-512_256.req", f"{KEY}Msg = 00", "hmac-lsh-512-256"),
        ("HIGHT(CFB8)MMT.req", CHAINED, "hight-cfb8"),
        ("CMACGenHIGHT.req", f"{KEY}M = 00", "hight-cmac"),
        ("hightofbkat.req", f"# HIGHT, from the electronics desk\n{CHAINED}", "hight-ofb"),
        ("CBC.req", f"# HIGHT, not CTR, and no Monte Carlo\n{CHAINED}", "hight-cbc"),
        ("a.req", "# LSH-256, 100 cases from a DRBG\nMsg = 00", "lsh-256-256"),
        ("LSH-256.req", "# LSH-256-224\nMsg = 00", "lsh-256-224"),
        ("a.req", "# LSH-512\nMsg = 00\n\n# SHA3-224\nMsg = 00", "lsh-512-512 sha3-224"),
        ("a.req", f"# HIGHT-ECB\n{BLOCK}\n# OFB\n{CHAINED}", "hight-ecb hight-ofb"),
        ("a.req", "[SHA3-224]\nMsg = 00\n[SHA3-512]\nMsg = 00", "sha3-224 sha3-512"),
        ("a.req", "Alg = LSH-224\nMsg =\nAlg = SHA3-224\nMsg =", "lsh-256-224 sha3-224"),
        ("a.req", "# LSH-224\nMsg =\n\nAlg = SHA3-224\n\nMsg =", "lsh-256-224 sha3-224"),
        ("KangarooTwelve.req", XOF, "kt128"),
        ("a.req", f"# Algorithm name: Kangaroo Twelve\n{XOF}", "kt128"),
        ("a.req", f"[K12]\n{XOF}\nAlg = KangarooTwelve-256\n{XOF}", "kt128 kt256"),
        ("KT256.req", f"# KangarooTwelve\n{XOF}", "kt256"),
        ("KT256.req", f"Alg = KangarooTwelve\n{XOF}", "kt256"),
        ("a.req", f"# KangarooTwelve and TurboSHAKE\n# TurboSHAKE256\n{XOF}", "turboshake256"),
        ("a.req", f"# SHA3-224\nMsg =\n\n# KangarooTwelve\n{XOF}", "sha3-224 kt128"),
        ("SHAKE128.req", f"# Algorithm name: SHAKE\n{XOF}", "shake128"),
        ("SHAKE128.req", f"Alg = SHAKE\n{XOF}", "shake128"),
        ("a.req", f"Alg = HmacSHA3256\n{KEY}Msg =", "hmac-sha3-256"),
        ("SHA3-256.rsp", f"# SHA3-256\n# LSH-256\nMsg =\n{DIGEST}", "sha3-256"),
    ],
)
def test_the_algorithm_of_each_case(read, name, text, algorithms):
    cases = read(name, text)
    assert [case.algorithm for case in cases] == algorithms.split()
    assert not any("Monte" in type(case).__name__ for case in cases)


def test_an_optional_field_stays_with_its_own_case(read):
    text = '# cSHAKE128\nMsg = 00\nOutLen = 8\n\nS = "s"\nMsg = 01\nOutLen = 8\n'
    for saved in (text, SAVINGS["double-spaced"](text)):
        assert [case.customization for case in read("a.req", saved)] == [b"", b"s"]
    with pytest.raises(VectorFileError, match="blank lines"):
        read("a.req", text.replace("\n\n", "\n"))


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("SHA256ShortMsg.rsp", f"Len = 0\nMsg = 00\n{DIGEST}", "does not have SHA-256"),
        ("a.rsp", "# AESVS MCT test data\nKEY = 00\nFAIL\n", "does not have AES"),
        ("PBKDF_LSH-256_256.txt", "COUNT = 0\nPassword = a\n", "does not have PBKDF"),
        ("a.rsp", f"Alg = RSA/SHA3-256\nMsg =\n{DIGEST}", "does not have RSA/SHA3-256"),
        ("a.rsp", f"Alg = SHA3-256-128\nMsg =\n{DIGEST}", "does not have SHA3-256-128"),
        ("ShortMsgKAT_256.txt", f"# Algorithm Name: Skein\nMsg =\n{DIGEST}", "not have SKEIN"),
        ("a.rsp", f"# SHA3-265\nMsg =\n{DIGEST}", "does not have SHA-3-265"),
        ("registration.json", '{"vsId": 1, "algorithm": "SHA3-256"}', "no test case"),
    ],
)
def test_a_skip_has_a_true_reason(read, name, text, reason):
    (case,) = read(name, text)
    assert isinstance(case, Skipped) and reason in case.reason


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "problem"),
    [
        ("nist.rsp", "616263", "61626", 13, "not hex"),
        ("nist.rsp", "Len = 24", "Len = 32", 12, "3 bytes where 4"),
        ("nist.rsp", "Len = 24", "Len = -24", 12, "whole number"),
        ("nist.rsp", "Len = 24", "Length = 24", 12, "Length is not a field of NIST's"),
        ("nist.rsp", "Len = 24", "Key = 24", 12, "Key does not apply to sha3-256"),
        ("nist.rsp", "Len = 24", "Outputlen = 128", 12, "no output of 128"),
        ("nist.rsp", "Len = 0", "Len: 0", 4, "Name = value"),
        ("nist.rsp", "Msg = 616263", "Msg 616263", 13, "Name = value"),
        ("nist.rsp", "Msg = 616263\n", "", 12, "no Msg"),
        ("nist.rsp", "MD = 3a", "# 3a", 12, "no answer"),
        ("nist.rsp", "MD = 3a985da7", "MD = ", 12, "28 bytes where 32"),
        ("nist.rsp", "616263", "ptn:99999999999", 13, "MiB"),
        ("nist.rsp", "L = 256", "L = 224", 2, "not the length"),
        ("nist.rsp", "[L = 256]", "[L = 256]\n[Rounds = 12]", 3, "not a section"),
        ("nist.rsp", "[L = 256]", "# SHA3-512", 2, "line 1 says sha3-256, but line 2 says"),
        ("nist.rsp", "[L = 256]", "Alg = LSH-256", 2, "line 1 names another"),
        ("nist.rsp", "Len = 24", "# now with LSH-256\nLen = 24", 12, "another algorithm"),
        ("CMACVerHIGHT.txt", "COUNT = 0", "# LSH-256\nCOUNT = 0", 1, "the file's name says"),
        ("CMACVerHIGHT.txt", "INVALID (2)", "Result = maybe", 13, "must be P, F"),
        ("modes.txt", "HIGHT-ECB", "HIGHT-CBC", 2, "needs an IV"),
        ("modes.txt", "HIGHT-CTR", "HIGHT-ECB", 8, "CTR does not apply"),
        ("modes.txt", "HIGHT-ECB", "HIGHT", 2, "HIGHT's mode"),
        ("modes.txt", "HIGHT-ECB", "HIGHT-ECB KAT, see MCT", 1, "says known answers"),
        ("fields.txt", "KeyLen = 256", "KeyLen = 128", 9, "32 bytes where 16"),
        ("fields.txt", "NLen = 0", "NLen = 16", 1, "1 bytes where 2"),
        ("fields.txt", '"70"', '"\udcc7\udcd1"', 4, "not UTF-8"),
        ("cryptopp.txt", "6162 63", "61zz", 7, "not hex"),
        ("cryptopp.txt", "Test: NotVerify", "Tset: NotVerify", 8, "Tset is not a field"),
        ("cryptopp.txt", "Test: NotVerify", "Test: NotVerfy", 8, "not one that"),
        ("cryptopp.txt", "Test: Verify", "", 3, "followed by no Test"),
        ("cryptopp.txt", "Test: Encrypt", "Test: Encrypt \\", 13, "ends inside"),
        ("cryptopp.txt", "Test: Verify", "Key: 00\nTest: Verify", 6, "does not apply"),
        ("acvp.json", '"len":', '"len"', 13, "delimiter"),
        ("acvp.json", ": 24", ': "24"', 13, "tcId 1: len must be a whole number"),
        ("acvp.json", '"len": 24', '"len": 24, "Len": 8', 13, "given twice"),
        ("acvp.json", '"len": 24', '"len": 24, "key": ""', 13, "key does not apply"),
        ("acvp.json", '"2.0"', '"3.0"', 4, "revision must be"),
        ("acvp.json", '"tests"', '"test"', 9, "test is not a field"),
        ("acvp.json", "16000", "16" + "0" * 12, 28, "GiB"),
        ("wycheproof.json", '"numberOfTests": 2', '"numberOfTests": 3', 3, "the 2 found"),
        ("wycheproof.json", "MacTest", "AeadTest", 5, "AeadTest format is not read"),
    ],
)
def test_a_fault_is_reported_with_its_line(read, samples, name, old, new, line, problem):
    assert old in samples[name]
    with pytest.raises(VectorFileError, match=f"{name}:{line}:.*{re.escape(problem)}") as caught:
        read(name, samples[name].replace(old, new, 1))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.vec", "In = 00\nOut = 00", "not read: Botan"),
        ("a.txt", "[SHAKE-128]\nIn = 00\nOut = 00", "not read: Botan"),
        ("a.txt", "Digest = SHA3-256\nInput = 00\nOutput = 00", "not read: OpenSSL"),
        ("a.req", 'Algo_ID = LSH-256\nMessage = 1\n"a"', "not read: a count"),
        ("a.json", '[{"msg": "00"}]', "not read: JSON"),
        ("a.txt", "Msg = 00".encode("utf-16"), "UTF-16"),
        ("a.rsp", "# SHA3-256\n", "no test case"),
        ("a.txt", f"Msg = 00\n{DIGEST}", "gives the algorithm"),
        ("a.json.gz", gzip.compress(b"{}", mtime=0)[:-3], "gzip"),
        ("SHA3-256.req", "# SHA-256\nMsg = 00", "line 1 says sha-256"),
        ("SHA3-256.req", "# SHA3-256\n# LSH-256\nMsg = 00", "does not settle the algorithm"),
        ("KMACXOF128.req", f"Alg = KMAC128\n{KEY}Msg =\nOutLen = 8", "name names another"),
        ("ShortMsgKAT_256.req", "Msg = 00", "give -a"),
        ("SHA3-256.req", "Len = 3\nMsg = A0", "give --bit-order"),
        ("SHA3-256.req", "# CAVS 19\nLen = 3\nMsg = A0", "give --bit-order"),
        ("SHA3-256.req", "# won the SHA-3 competition\nLen = 7\nMsg = 02", "give --bit-order"),
        ("SHAKE128.req", "Msg = 00\nOutputlen = 9", "give --bit-order"),
        ("SHA3-256.req", f"Seed = {'00' * 32}", "give --monte"),
        ("HIGHT-CMAC.req", f"{KEY}Msg =\nTlen = 8", "looks like bytes"),
        ("HIGHT-ECB-MCT.req", f"{BLOCK}\n{BLOCK}", "only its first"),
        ("HIGHT-ECB.req", f"[DECRYPT]\n{BLOCK}", "no text to decrypt"),
    ],
)
def test_nothing_is_guessed(read, name, text, problem):
    with pytest.raises(VectorFileError, match=problem):
        read(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("LSH-256.rsp", f"Msg = ptn:3000\n{DIGEST}" * 9),
        ("SHAKE128.req", "Msg =\nOutputlen = 24000\n" * 9),
        ("a.txt", f"Name: LSH-256\nMessage: r3000 00\nDigest: {'00' * 32}" + "\nTest: Verify" * 9),
    ],
)
def test_values_are_bounded_in_total(read, monkeypatch, name, text):
    assert len(read(name, text)) == 9
    monkeypatch.setattr(_reading, "MAX_GROWTH_BYTES", 20_000)
    with pytest.raises(VectorFileError, match="come to over"):
        read(name, text)


def test_long_runs_of_spaces(read, samples):
    """With a pattern that backtracks, this would not finish."""
    spaces = " " * 300_000
    for name in ("modes.txt", "cryptopp.txt"):
        text = samples[name].replace("7766", f"77{spaces}66")
        padded = f"A{spaces}title\n{spaces}\n# a{spaces}remark\n{text}"
        assert read(name, padded) == read(name, samples[name])
