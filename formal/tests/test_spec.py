"""The specification against published answers and traces."""

import hashlib
import os
import re
from pathlib import Path

import pytest

from gemel_formal.spec import hight, keccak
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import from_bytes, to_bytes


def vector_file(name):
    if not os.environ.get("GEMEL_VECTORS"):
        pytest.skip("set GEMEL_VECTORS to a folder of published vector files")
    return (Path(os.environ["GEMEL_VECTORS"]) / name).read_text()


def fields(text):
    return dict(re.findall(r"^(\w+) = (.*)$", text, re.MULTILINE))


def lsh_trace(lsh, bits, message):
    block = (message + b"\x80").ljust(4 * lsh.width, b"\0")
    return lsh.trace(lsh.initial_value(bits), from_bytes(block, lsh.width))


def lsh_digest(lsh, bits, message):
    chain = lsh_trace(lsh, bits, message)[-1]
    return to_bytes(a ^ b for a, b in zip(chain[:8], chain[8:]))[: bits // 8].hex()


# The empty message, from the KCMVP short-message files.
@pytest.mark.parametrize(
    ("width", "bits", "start"),
    [
        (32, 256, "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"),
        (32, 224, "48a0d55b2b3d91f26e06f7110fe9ce8ea0e2656bbe344cb1c5930653"),
        (64, 512, "118a2ff2a99e3b2134125e2baf20ebe3bdd034d5a69b29c22fc4995063340b46"),
    ],
)
def test_lsh_known_answer(width, bits, start):
    assert lsh_digest(LSH[width], bits, b"").startswith(start)


@pytest.mark.parametrize("width", LSH)
def test_lsh_published_messages_and_step_trace(width):
    lsh, name = LSH[width], f"LSH-{8 * width}-{8 * width}"
    cases = re.findall(
        r"Len = (\d+)\nMsg = (\w+)\nMD = (\w+)", vector_file(f"lsh/kcmvp_{name}.rsp")
    )
    for bits, message, digest in cases[1:60:12]:
        assert (
            lsh_digest(lsh, 8 * width, bytes.fromhex(message)[: int(bits) // 8]) == digest.lower()
        )
    steps = fields(vector_file(f"lsh/gen_steps_{name}.rsp"))
    got = [" ".join(map(str, state)) for state in lsh_trace(lsh, 8 * width, b"abc")[:-1]]
    assert got == [steps[f"T{j}"] for j in range(lsh.steps)]


def hight_trace(key, block, decrypt=False):
    key, block = (from_bytes(bytes.fromhex(text), 8) for text in (key, block))
    return [to_bytes(x).hex() for x in hight.trace(block, *hight.key_schedule(key), decrypt)]


def test_hight_known_answer():
    """The second example of TTAK.KO-12.0040/R1, with each value reversed into KISA's order."""
    key = "00112233445566778899aabbccddeeff"
    assert hight_trace(key, "7766554433221100")[-1] == "d8e643e5729fce23"
    assert hight_trace(key, "d8e643e5729fce23", decrypt=True)[-1] == "7766554433221100"


def test_hight_round_traces():
    cases = [
        fields(f"KEY{text}".upper())
        for text in vector_file("hight/gen_rounds.rsp").split("\nKEY")[1:]
    ]
    assert len(cases) == 4
    for case in cases:
        states = [case[f"X{i}"] for i in range(33)] + [case["CT"]]
        assert hight_trace(case["KEY"], case["PT"]) == [state.lower() for state in states]


def test_keccak_against_hashlib():
    block = b"abc\x1f".ljust(167, b"\0") + b"\x80"
    state = keccak.trace(from_bytes(block.ljust(200, b"\0"), 64))[-1]
    assert to_bytes(state)[:168] == hashlib.shake_128(b"abc").digest(168)


@pytest.mark.parametrize("width", [8, 16, 32, 64])
def test_keccak_round_traces(width):
    text = vector_file(f"keccak-p/KeccakF-{25 * width}-IntermediateValues.txt")
    published = [state.lower().split() for state in re.findall(r"After iota:\n((?:.+\n){5})", text)]
    first = keccak.trace(from_bytes(bytes(25 * width // 8), width))
    got = [list(map(str, state)) for state in first + keccak.trace(first[-1])]
    assert got == published
