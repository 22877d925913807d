"""The examples of a whole hash and of assembly, their planted bugs, and their descriptions."""

import re

import pytest


@pytest.mark.long
def test_the_hash_is_right_until_its_length_overflows(project):
    output = project.dv("prove sha3.toml -D BUG", passes=False)
    assert "proved for any number of updates, each of 0 to 145 bytes" in output
    huge = r"huge lengths \S+ s\): REFUTED .*update\(42949672\d\d bytes\): an access out of bounds"
    assert re.search(huge + r" at `\S+/sha3.c:\d+`", output)
    assert "out of bounds" in project.replay_code(output)


def test_the_assembly_overwrites_a_register_of_its_caller(project):
    output = project.dv("prove keccak_x2.toml -D BUG", passes=False)
    assert re.search(r"REFUTED .* restore the caller's rbx at `keccak_x2\+0x\w+: ret`", output)


@pytest.mark.long
def test_a_first_description_of_the_assembly_lacks_only_its_layout(project):
    project.dv("init keccak_x2.S -o first.toml")
    output = project.dv("prove first.toml", passes=False)
    assert "It is proved with interleaved = true." in output
    assert project.replay_code(output) == "the result is wrong\n"


def test_a_first_description_of_the_hash_has_its_calls(project):
    project.dv("init sha3.c --computes sha3-512 -o first.toml")
    first, own = ((project.path / name).read_text() for name in ("first.toml", "sha3.toml"))
    assert set(own.splitlines()) <= set(first.replace("context", "hash").splitlines())


@pytest.mark.parametrize(
    ("name", "right", "wrong", "message"),
    [
        ("sha3", "final =", "squeeze =", "sha3-512 has no squeeze"),
        ("sha3", "init =", "call =", "needs either call, or init, update and final"),
        ("sha3", "hash = ", "data = ", "data is given, so choose another name"),
        ("sha3", "init =", "states = 2\ninit =", "states does not apply to a whole hash"),
        ("sha3", "init =", "constant_data = true\ninit =", "applies only to machine code"),
        ("sha3", '"permute"', '"permutation"', "unknown primitive 'permutation'; did you mean"),
        ("sha3", "sha3.c", "absent.c", "absent.c does not exist"),
        ("keccak_x2", "states = 2", "states = 1", "interleaved needs several states"),
        ("keccak_x2", "states =", "words.state = [1]\nstates =", "each of 0 to 24 once"),
        ("keccak_x2", "states =", 'target = "arm"\nstates =', "unknown target 'arm'"),
        ("keccak_x2", '"keccak_x2"', '"keccak_x4"', "unknown function keccak_x4"),
    ],
)
def test_a_wrong_description_is_refused(project, name, right, wrong, message):
    project.edit(f"{name}.toml", right, wrong)
    assert message in project.dv(f"prove {name}.toml", passes=False)
