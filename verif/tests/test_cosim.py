"""`make cosim`, as a user runs it."""

import hashlib
import re
from random import Random

import pytest

import gemel
from tools import BUILD

KEY, IV = "00112233445566778899aabbccddeeff", "00000000fffffffe"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "it's $(a) file.bin"
    path.write_bytes(Random(1).randbytes(301))
    return path


@pytest.mark.parametrize("size", [0, 301])
@pytest.mark.parametrize(("name", "peer"), [("SHA3_256", "sha3_256"), ("shake128", "shake_128")])
def test_digest_matches_hashlib(target, file, name, peer, size):
    file.write_bytes(file.read_bytes()[:size])
    hasher = hashlib.new(peer, file.read_bytes())
    digest = hasher.hexdigest() if hasher.digest_size else hasher.hexdigest(32)
    result = target("verif.cosim", ALG=name, FILE=file)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"RTL     {digest}\nmodel   {digest}\n" in result.stdout
    assert re.search(r"cycles  [1-9]", result.stdout)


def test_cipher_output_is_kept(target, file):
    result = target("verif.cosim", ALG="hight-ctr", FILE=file, KEY="0x" + KEY.upper(), IV=IV)
    assert result.returncode == 0, result.stdout + result.stderr
    cipher = gemel.hight.new(bytes.fromhex(KEY), gemel.hight.MODE_CTR, bytes.fromhex(IV))
    assert (BUILD / "cosim-output.bin").read_bytes() == cipher.encrypt(file.read_bytes())


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"ALG": "lsh-256", "FILE": "no-such-file"}, "no-such-file: No such file"),
        ({"ALG": "lsh-256", "FILE": "."}, "Is a directory"),
        ({"ALG": "lsh-256", "FILE": "/dev/zero"}, "over 16 MiB"),
        ({"ALG": "md5"}, "no algorithm 'md5'"),
        ({}, "use ALG="),
        ({"ALG": "hight-ctr", "KEY": KEY[:30], "IV": IV}, "KEY of 32 hex digits, not 30"),
        ({"ALG": "hight-ctr", "KEY": KEY}, "IV of 16 hex digits, not 0"),
        ({"ALG": "hight-ecb", "KEY": KEY}, "whole 8-byte blocks"),
        ({"ALG": "sha3-256", "KEY": KEY}, "takes no KEY"),
        ({"ALG": "sha3-512", "CONFIG": "sha3-256"}, "does not compute sha3-512"),
        ({"ALG": "sha3-256", "SIM": "questa"}, "SIM must be"),
        ({"ALG": "sha3-256", "SEED": "x"}, "SEED must be"),
        ({"ALG": "sha3-256", "GEMEL_BACKEND": "ref"}, "no SIMD kernel"),
        ({"ALG": "sha3-256", "RTL": "rtl/lsh/gemel_lsh.sv", "TOP": "mine"}, "no module mine"),
    ],
)
def test_bad_input_gets_one_line(target, file, variables, cause):
    result = target("verif.cosim", **{"FILE": file, **variables})
    assert result.returncode == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("module", "variables", "cause"),
    [
        ("verif.regress regress", {"CONFIG": "lsh-1024"}, "unknown configuration 'lsh-1024'"),
        ("verif.regress regress", {"FILTER": "nothing"}, "FILTER matches no"),
        ("verif.regress regress", {"FILTER": "("}, "not a regular expression"),
        ("verif.mutate", {"CONFIG": "keccak-200"}, "not a stream core"),
        ("verif.export", {}, "choose from lsh-256"),
        ("fpga.synth", {"FAMILY": "stratix"}, "FAMILY must be"),
    ],
)
def test_other_targets_refuse_bad_input(target, module, variables, cause):
    result = target(*module.split(), **variables)
    assert result.returncode == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
