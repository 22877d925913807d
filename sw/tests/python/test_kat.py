"""`gemel kat`: its report, folders, hints, and the responses that it writes."""

import hashlib
import hmac
import os
import re

import pytest
from Crypto.Hash import keccak

from gemel import _kat

ABC = hashlib.sha3_256(b"abc").hexdigest()
SEED = bytes(range(32))
# The second example of TTAK.KO-12.0040/R1, as it is printed.
PRINTED = "KEY = ffeeddccbbaa99887766554433221100\nPT = 0011223344556677\nCT = 23ce9f72e543e6d8\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return name

    return write


@pytest.fixture
def short_chains(monkeypatch):
    monkeypatch.setattr(_kat, "CHECKPOINTS", 2)


@pytest.mark.parametrize("name", ["KangarooTwelve", "TurboSHAKE", "SHA-3", "KMAC"])
@pytest.mark.parametrize("heading", ["# Algorithm name: {}", "Alg = {}"])
def test_a_wrong_answer_of_a_known_family_is_never_skipped(inline, write, samples, name, heading):
    write("a.rsp", samples["nist.rsp"])
    write("b.txt", f"{heading.format(name)}\n\nLen = 24\nMsg = 616263\nOutput = {ABC}\n")
    assert " 0 skipped" in inline("kat", ".", status=1).out.splitlines()[-1]


def test_kangarootwelve_is_kt128(inline, write):
    write("KangarooTwelve.txt", "Msg = 616263\nOutput = ab174f328c55a5510b0b209791bf8b60\n")
    for flags in ((), ("-a", "KangarooTwelve")):
        assert "1 passed" in inline("kat", *flags, "KangarooTwelve.txt").out


def test_counts_failures_and_reasons(inline, write, samples):
    write("a.rsp", samples["nist.rsp"].replace("616263", "616264"))
    write("b.txt", samples["cryptopp.txt"] + "Name: MD5\nTest: Verify\n")
    write("c.json", samples["acvp.json"])
    write("d.req", "Left alone.\n")
    write("notes.txt", "Nothing to run.\n")
    report = inline("kat", ".", status=1).out
    assert f"a.rsp:12: FAILED: output should be {ABC}" in report
    assert "skipped 1: Gemel does not have MD5" in report
    assert "notes.txt: 0 passed, 0 failed, 1 skipped" in report
    assert report.endswith("total: 8 passed, 1 failed, 3 skipped\n")
    assert "no usable case" in inline.refuses("kat", "notes.txt")
    assert "No such file" in inline.refuses("kat", "absent.rsp")
    assert "unknown algorithm" in inline.refuses("kat", "-a", "sha256", "a.rsp")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_text("Msg = 00", encoding="utf-16"),
        lambda path: path.write_text(f"Msg: 00\nMD: {ABC}"),
        lambda path: path.symlink_to("absent"),
        os.mkfifo,
    ],
)
def test_a_file_that_cannot_be_read_fails_the_folder(inline, write, samples, tmp_path, spoil):
    write("a.rsp", samples["nist.rsp"])
    spoil(tmp_path / "SHA3-256.txt")
    done = inline("kat", ".", status=1)
    assert "3 passed" in done.out and "SHA3-256.txt" in done.err


def test_a_subfolder_that_cannot_be_read_fails_the_folder(inline, write, samples, locked_folder):
    write("a.rsp", samples["nist.rsp"])
    assert "locked: Permission denied" in inline("kat", ".", status=1).err


def test_a_small_file_needs_little_memory(command, write, samples):
    write("a.rsp", samples["nist.rsp"])
    write("LSH-256.rsp", f"Msg = ptn:{64 << 20}\nMD = {ABC}\n" * 40)
    done = command.shell("ulimit -v 250000; gemel kat .", status=1)
    assert "3 passed" in done.out and "128 MiB" in done.err


def test_the_flag_overrides_the_header(inline, write, samples):
    write("a.rsp", samples["nist.rsp"].replace("SHA3-256", "LSH-256"))
    inline("kat", "a.rsp", status=1)
    assert "3 passed" in inline("kat", "a.rsp", "-a", "SHA3_256").out


def test_a_failure_names_the_byte_order_that_cures_it(inline, write):
    write("HIGHT(ECB)KAT.txt", PRINTED)
    assert "passes with --byte-order printed" in inline("kat", ".", status=1).out
    assert "1 passed" in inline("kat", "--byte-order", "printed", ".").out
    write("HIGHT(ECB)KAT.txt", PRINTED.replace("23ce", "23cf"))
    assert "passes with" not in inline("kat", ".", status=1).out


def test_the_bit_order_is_told_and_can_be_chosen(inline, write, samples):
    high = samples["nist.rsp"].replace("[L = 256]", "").replace("Msg = 01", "Msg = 40")
    report = inline("kat", write("a.rsp", high), status=1).out
    assert "low bits used" in report and "passes with --bit-order high" in report
    inline("kat", "a.rsp", "--bit-order", "high")
    # In the Keccak team's own files, the unused bits tell.
    bare = samples["ShortMsgKAT_256.txt"].split("\n\n")[1]
    assert "high bits" in inline("kat", write("keccak-256.txt", bare)).out


def test_a_partial_byte_of_output_is_written_in_the_chosen_order(inline, write):
    write("SHAKE128.req", "Msg = 61\nOutputlen = 5\n")
    bits = hashlib.shake_128(b"a").digest(1)[0] & 31
    for order, byte in (("low", bits), ("high", bits << 3)):
        inline("kat", "SHAKE128.req", "--bit-order", order, "-o", "SHAKE128.rsp")
        assert (inline.folder / "SHAKE128.rsp").read_text().endswith(f"Output = {byte:02x}\n")
        inline("kat", "SHAKE128.rsp", "--bit-order", order)
    write("SHAKE128.rsp", f"Msg = 61\nOutputlen = 5\nOutput = {bits << 3 | 1:02x}\n")
    inline("kat", "SHAKE128.rsp", "--bit-order", "high", status=1)


@pytest.mark.parametrize("counts", ("", "\nCOUNT = 0\n\nCOUNT = 1\n"))
@pytest.mark.parametrize(("header", "window"), (("L = 32", 5), ("[L = 256]", 1)))
def test_sha3_monte_carlo_follows_the_dialect(inline, write, short_chains, header, window, counts):
    expected, seed = f"{header}\n\nSeed = {SEED.hex().upper()}\n", SEED
    request = write("SHA3-256.req", expected + counts)
    for count in range(2):
        digests = [seed] * window
        for _ in range(1000):
            digests.append(seed := hashlib.sha3_256(b"".join(digests[-window:])).digest())
        expected += f"\nCOUNT = {count}\nMD = {seed.hex().upper()}\n"
    done = inline("kat", request, "-o", "-")
    assert done.out == expected and "Monte Carlo procedure" in done.err

    assert "2 passed" in inline("kat", write("SHA3-256.rsp", expected)).out
    own, other = ("nist", "kcmvp") if window == 1 else ("kcmvp", "nist")
    assert f"with --monte {own}" in inline("kat", "SHA3-256.rsp", "--monte", other, status=1).out


def test_a_procedure_that_lsh_lacks_is_not_ignored(inline, write):
    write("LSH-256.req", f"Seed = {SEED.hex()}")
    assert "does not apply" in inline.refuses("kat", "LSH-256.req", "--monte", "nist")


def test_the_competitions_monte_carlo_file(inline, write):
    message = SEED * 4
    text = f"# Algorithm Name: Keccak\n\nSeed = {message.hex()}\n"
    for count in range(2):
        for _ in range(1000):
            message = (keccak.new(digest_bits=224, data=message).digest() + message)[:128]
        text += f"\nj = {count}\nMD = {message[:28].hex()}\n"
    assert "2 passed" in inline("kat", write("MonteCarlo_224.txt", text)).out
    request = write("MonteCarlo_224.req", re.sub("MD = .*", "MD = ??", text))
    assert inline("kat", request, "-o", "-").out == text
    write("MonteCarlo_224.txt", text.replace(message[:28].hex(), "00" * 28))
    assert ".txt:8: FAILED" in inline("kat", "MonteCarlo_224.txt", status=1).out


def test_a_monte_carlo_response_for_hight_counts_from_zero(inline, write, short_chains):
    first = PRINTED.rpartition("CT")[0]
    inline("kat", write("HIGHT_(ECB)_MCT.req", first))
    response = (inline.folder / "HIGHT_(ECB)_MCT.rsp").read_text()
    assert re.fullmatch(f"COUNT = 0\n{first}CT = .*\n\nCOUNT = 1\nKEY.*\nPT.*\nCT.*\n", response)
    assert "2 passed" in inline("kat", "HIGHT_(ECB)_MCT.rsp").out


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("nist.rsp", "MD"),
        ("CMACVerHIGHT.txt", "VALID|INVALID"),
        ("modes.txt", "CT "),
        ("ShortMsgKAT_256.txt", "MD"),
    ],
)
@pytest.mark.parametrize("newline", ("\n", "\r\n"))
def test_a_response_is_its_request_with_the_answers(inline, write, samples, name, answers, newline):
    request = re.sub(f"^({answers}).*\n", "", samples[name], flags=re.MULTILINE)
    done = inline("kat", write(f"{name[:-4]}.req", request.replace("\n", newline)), "-o", "-")
    assert done.out == samples[name].replace(" (2)", "").replace("\n", newline)


def test_answering_overwrites_nothing(inline, write, samples, tmp_path):
    write("a.req", samples["nist.rsp"].replace(ABC, "?"))
    assert "with sha3-256" in inline("kat", "a.req").out
    assert (tmp_path / "a.rsp").read_text() == samples["nist.rsp"]
    assert "already exists" in inline.refuses("kat", "a.req")
    assert "over the request" in inline.refuses("kat", "a.req", "-o", "a.req")
    assert "goes with a .req" in inline.refuses("kat", "a.rsp", "-o", "-")


def test_a_wrong_answer_in_a_request_is_not_passed_on(inline, write, samples, tmp_path):
    write("a.req", samples["nist.rsp"].replace(ABC, ABC[::-1]))
    assert "a.req:12: the request holds a wrong answer" in inline.refuses("kat", "a.req")
    assert [path.name for path in tmp_path.iterdir()] == ["a.req"]


def test_a_request_in_printed_order(inline, write):
    write("hight_ecb.req", PRINTED.replace("PT = 0011223344556677\n", ""))
    answer = inline("kat", "hight_ecb.req", "--byte-order=printed", "-o", "-").out
    assert answer.endswith("PT = 0011223344556677\n")


def test_nists_layout_for_macs(inline, write):
    tag = hmac.digest(b"k", b"m", "sha3_224")[:14].hex()
    text = f"# CAVS 21\n[L=28]\nKlen = 1\nTlen = 14\nKey = 6b\nMsg = 6d\nMac = {tag}\n"
    assert inline("kat", write("HMAC_SHA3-224.req", text), "-o", "-").out == f"{text}Result = P\n"


def test_a_back_end_with_only_hight_skips_the_hashes(inline, write, samples):
    write("a.rsp", samples["nist.rsp"])
    write("hight_ecb.rsp", PRINTED)
    report = inline("kat", ".", "--backend", "bitslice32", "--byte-order", "printed").out
    assert report.endswith("total: 1 passed, 0 failed, 3 skipped\n")
