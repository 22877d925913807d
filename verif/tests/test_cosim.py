"""`make cosim`, as a user runs it."""

import hashlib
import re
from random import Random

import pytest

import gemel

KEY, IV = "00112233445566778899aabbccddeeff", "00000000fffffffe"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "it's $(a) file.bin"
    path.write_bytes(Random(1).randbytes(301))
    return path


@pytest.mark.parametrize("size", [0, 301])
@pytest.mark.parametrize(("name", "peer"), [("SHA3_256", "sha3_256"), ("shake128", "shake_128")])
def test_digest_matches_hashlib(make, file, name, peer, size):
    file.write_bytes(file.read_bytes()[:size])
    hasher = hashlib.new(peer, file.read_bytes())
    digest = hasher.hexdigest() if hasher.digest_size else hasher.hexdigest(32)
    output = make("cosim", ALG=name, FILE=file)
    assert f"RTL     {digest}\nmodel   {digest}\n" in output
    assert re.search(r"cycles  [1-9]", output)


def test_kmac_gives_nists_fourth_sample(make, file):
    file.write_bytes(bytes(range(4)))
    key, custom = bytes(range(0x40, 0x60)).hex(), "My Tagged Application"
    output = make("cosim", ALG="KMAC-256", FILE=file, KEY=key, CUSTOM=custom, SIM="icarus")
    assert "RTL     20c570c31346f703c9ac36c61c03cb64" in output and "result  match" in output


def test_cipher_output_is_kept(make, workspace, file):
    make("cosim", ALG="hight-ctr", FILE=file, KEY="0x" + KEY.upper(), IV=IV)
    cipher = gemel.hight.new(bytes.fromhex(KEY), gemel.hight.MODE_CTR, bytes.fromhex(IV))
    assert (workspace.build / "cosim-output.bin").read_bytes() == cipher.encrypt(file.read_bytes())


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"ALG": "lsh-256", "FILE": "no-such-file"}, "no-such-file: No such file"),
        ({"ALG": "lsh-256", "FILE": "."}, "Is a directory"),
        ({"ALG": "lsh-256", "FILE": "/dev/zero"}, "over 16 MiB"),
        ({"ALG": "md5"}, "no algorithm 'md5'"),
        ({}, "or else one ALG"),
        ({"ALG": "hight-ctr", "KEY": KEY[:30], "IV": IV}, "KEY of 32 hex digits, not 30"),
        ({"ALG": "hight-ctr", "KEY": KEY}, "IV of 16 hex digits, not 0"),
        ({"ALG": "kmac128"}, "kmac128 needs KEY"),
        ({"ALG": "kmac128", "KEY": 5 * KEY}, "too long for a core with KEY_BYTES=64"),
        ({"ALG": "hight-ecb", "KEY": KEY}, "whole 8-byte blocks"),
        ({"ALG": "sha3-256", "KEY": KEY}, "KEY does not apply to a file under sha3-256"),
        ({"ALG": "hight-ctr", "KEY": KEY, "IV": IV, "LENGTH": 8}, "LENGTH does not apply"),
        ({"ALG": "sha3-256", "FILTER": "noise"}, "FILTER does not apply"),
        ({"ALG": "sha3-256", "PARAMS": "MODE=2"}, "parameter 'MODE'; did you mean MODES?"),
        ({"ALG": "sha3-256", "PARAMS": "MODES=0b1"}, "does not compute sha3-256; it has sha3-224"),
        ({"ALG": "sha3-512", "CONFIG": "sha3-256"}, "does not compute sha3-512"),
        ({"ALG": "sha3-256", "SIM": "questa"}, "SIM must be"),
        ({"ALG": "sha3-256", "SEED": "x"}, "SEED must be"),
        ({"ALG": "sha3-256", "GEMEL_BACKEND": "ref"}, "no SIMD kernel"),
        ({"ALG": "sha3-256", "RTL": "rtl/lsh/gemel_lsh.sv"}, "unknown variable 'RTL'"),
    ],
)
def test_bad_input_gets_one_line(refusal, file, variables, cause):
    assert cause in refusal("cosim", **{"FILE": file, **variables})


def test_parameters_reach_the_core(make, file):
    def cycles(**variables):
        settings = {"ALG": "hight-ctr", "KEY": KEY, "IV": IV, "SIM": "icarus", **variables}
        return int(re.search(r"cycles  (\d+)", make("cosim", FILE=file, **settings))[1])

    file.write_bytes(bytes(64))
    assert cycles(PARAMS="PIPELINED=1") < 50 and cycles() > 8 * 32
