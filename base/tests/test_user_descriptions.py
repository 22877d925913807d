"""A bad description gets one line, with the key and what is allowed."""

import shutil

import pytest

from gemel_base.designs.description import read_description
from gemel_base.designs.loading import load
from gemel_base.designs.orders import arranged
from gemel_base.designs.protocols.message import lengths_of
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT


@pytest.fixture
def edited(tmp_path):
    def design(name, right, wrong):
        path = shutil.copytree(ROOT / "examples/designs", tmp_path / "a folder") / f"{name}.toml"
        assert right in path.read_text()
        path.write_text(path.read_text().replace(right, wrong, 1), "utf-8-sig", newline="\r\n")
        return load(name, read_description(path))

    return design


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        ("cipher", "hight-encrypt", "hight-encript", "did you mean hight-encrypt"),
        ("cipher", "hight-encrypt", "hight-primitive", "unknown value of computes"),
        ("cipher", "sources", "source", "unknown key 'source'; did you mean sources"),
        ("cipher", '["cipher.v"]', '"cipher.v"', "sources must be a list"),
        ("cipher", "cipher.v", "*.vv", "no file matches"),
        ("cipher", '"inc"', '"incs"', "not a folder"),
        ("cipher", "bytes-reversed", "reversed", "unknown order 'reversed'"),
        ("cipher", '"bytes-reversed"', '{ text = "standard" }', "it may have key, block, result"),
        ("cipher", "order =", "lengths = [1]\norder =", "lengths does not apply to a permutation"),
        ("cipher", "order =", "latency = 33\norder =", "either a port for done, or a latency"),
        ("cipher", "order =", "operations = 0\norder =", "operations must be from 1 to 16"),
        ("cipher", "done =", "dnoe =", "unknown role 'dnoe'; did you mean done"),
        ("cipher", '"k"', '"k[63:0]"', "so its 128 need a port for key_load"),
        ("cipher", '"k"', '"k[126:0]"', "k has 127 bits, but key needs 128"),
        ("cipher", 'clock = "clk"', "", "needs a port for clock"),
        ("cipher", "test_mode = 0", "test_mode = 2", "2 does not fit the 1 bits of test_mode"),
        ("cipher", "test_mode = 0", "go = 0", "go has two roles, start and tie"),
        ("keccak_round", 'index = "number"', "", "exactly one of constant, packed_constant, index"),
        ("permutation", 'load = "write"', 'load = "address"', "two roles"),
        (
            "counter_mode",
            "order",
            "output_bytes = 8\norder",
            "output_bytes is needed for SHAKE and keccak, and",
        ),
        (
            "counter_mode",
            '"hight-ctr"',
            '"hight-cbc-encrypt"\nlengths = [1]',
            "lengths has 1, which it cannot be sent",
        ),
        ("block", "call =", 'flags = ["-o", "x"]\ncall =', "but not -o"),
        ("block", "call =", "hold = true\ncall =", "hold does not apply to software"),
        ("block", 'result = "data"', "", "needs a variable for result"),
    ],
)
def test_a_bad_description_is_refused(edited, name, right, wrong, message):
    with pytest.raises(UsageError, match=message) as error:
        lengths_of(edited(name, right, wrong))
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("bytes-reversed", "04030201"),
        ("words-reversed", "03040102"),
        ("big-endian-words", "02010403"),
        ("bits-reversed", "20c04080"),
    ],
)
def test_each_order(order, expected):
    def bits(text):
        return tuple(byte >> i & 1 for byte in bytes.fromhex(text) for i in range(8))

    assert arranged(bits("01020304"), order, 16) == bits(expected)
