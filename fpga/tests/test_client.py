"""The unchanged `gemel` command against the simulated boards."""

import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import gemel
from gemel_formal.planted import Bug, with_bug
from gemel_fpga.boards import board, simulator
from gemel_verif.executable import verilated

TEXT = Random(1).randbytes(4200)
SECRETS = ("--key", "000102030405060708090a0b0c0d0e0f", "--iv", "ffffffffffffff00")


def test_selftest(gemel_command, ulx3s):
    report = gemel_command("selftest", "--device", ulx3s, "--seed", 1).decode()
    assert report.count("cases OK") == 12


def test_selftest_of_the_tiny_cores(gemel_command, icebreaker):
    report = gemel_command("selftest", "--device", icebreaker, "--seed", 1).decode()
    assert report.count("cases OK") == 4


@pytest.mark.long
def test_a_board_of_ones_own_with_lsh_512(gemel_command, workspace):
    own = replace(board("icebreaker"), name="test-lsh-512", parameters={"LSH256": 0, "LSH512": 1})
    with simulator.built(workspace, own) as program, simulator.running(program) as (port, _):
        assert gemel_command("selftest", "--device", port, "--seed", 1).count(b"lsh-512") == 4


def test_short_message_files(gemel_command, ulx3s):
    if not os.environ.get("GEMEL_VECTORS"):
        pytest.skip("set GEMEL_VECTORS to a folder of published vector files")
    names = (
        "lsh/gen_bits_LSH-256-256.rsp",
        "hight/kcmvp_ECB_KAT.rsp",
        "sha3/bytes/SHA3_512ShortMsg.rsp",
    )
    files = [Path(os.environ["GEMEL_VECTORS"], name) for name in names]
    report = gemel_command("kat", "--device", ulx3s, *files)
    assert report.endswith(b"total: 245 passed, 0 failed, 0 skipped\n")


def test_sum(gemel_command, icebreaker):
    listing = gemel_command("sum", "--device", icebreaker, stdin=TEXT)
    assert listing == f"{gemel.new('lsh-256', TEXT).hexdigest()}  -\n".encode()


def test_encrypt_and_decrypt(gemel_command, ulx3s):
    for name, text in (("hight-cbc", TEXT[:1001]), ("hight-ctr", TEXT)):
        ciphertext = gemel_command("encrypt", "-a", name, *SECRETS, "--device", ulx3s, stdin=text)
        assert ciphertext == gemel_command("encrypt", "-a", name, *SECRETS, stdin=text)
    ciphertext = gemel_command("encrypt", "-a", "hight-cbc", *SECRETS, stdin=TEXT[:1001])
    decrypt = ("decrypt", "-a", "hight-cbc", *SECRETS, "--device", ulx3s)
    assert gemel_command(*decrypt, stdin=ciphertext) == TEXT[:1001]


def test_an_algorithm_that_the_board_lacks(gemel_command, icebreaker):
    complaint = gemel_command("sum", "-a", "sha3-512", "--device", icebreaker, status=1)
    assert "lacks sha3-512; it has lsh-256-224, lsh-256-256, sha3-256, hight-ecb" in complaint


def test_no_port_and_a_silent_port(gemel_command, tmp_path):
    assert "No such file" in gemel_command("sum", "--device", tmp_path / "absent", status=1)
    ends = os.openpty()
    assert "no Gemel board answers" in gemel_command(
        "sum", "--device", os.ttyname(ends[1]), status=1
    )
    for end in ends:
        os.close(end)


def test_a_faulty_core_lights_the_fail_led_and_is_not_used(gemel_command, tmp_path, capfd):
    bug = Bug("a wrong constant", "gemel_lsh_pkg.sv", "917caf90", "917caf91")
    module = with_bug(replace(board("icebreaker"), parameters={}).design(4), bug).module
    flags = ["-CFLAGS", "-DCYCLES_PER_BIT=4 -DLEDS_ACTIVE_LOW=0"]
    with (
        verilated(module, [simulator.HARNESS], tmp_path / "faulty", flags) as program,
        simulator.running(program) as (port, _),
    ):
        assert "failed its power-on self-test" in gemel_command("sum", "--device", port, status=1)
    assert "FAIL LED" in capfd.readouterr().err
