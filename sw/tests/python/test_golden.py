"""The golden models against published traces, and every kernel against the golden models."""

import hashlib
import re
from random import Random

import pytest

import gemel
from gemel import golden


def words(text, size):
    return b"".join(int(word, 16).to_bytes(size, "little") for word in text.split())


def fields(text):
    return dict(re.findall(r"^(\w+) = (.*)$", text, re.MULTILINE))


@pytest.mark.parametrize("word_bits", (32, 64))
def test_lsh_steps_make_the_hash(word_bits):
    cv, block = golden.lsh_iv(word_bits, 8 * word_bits), b"abc\x80".ljust(4 * word_bits, b"\0")
    trace = golden.lsh_trace(cv, block)
    assert b"".join(trace.messages[:2]) == block
    for step, (before, after) in enumerate(zip([cv, *trace.states], trace.states)):
        assert golden.lsh_step(step, before, trace.messages[step]) == after
    assert list(map(golden.lsh_expand, trace.messages, trace.messages[1:-1])) == trace.messages[2:]
    assert trace.result == golden.lsh_compress(cv, block)
    digest = bytes(a ^ b for a, b in zip(trace.result, trace.result[word_bits:]))
    assert digest == gemel.new(f"lsh-{8 * word_bits}", b"abc").digest()


def test_lsh_constants():
    assert golden.lsh_constants(32, 1)[:4] == words("0e2c4021", 4)  # KS X 3262
    assert golden.lsh_iv(32, 224)[:8] == words("068608d3 62d8f7a7", 4)


@pytest.mark.parametrize("decrypt", (False, True))
def test_hight_rounds_make_the_cipher(decrypt):
    key, block = bytes(range(16)), bytes(range(8))
    trace, subkeys = golden.hight_trace(key, block, decrypt=decrypt), golden.hight_subkeys(key)
    order = reversed(range(32)) if decrypt else range(32)
    for index, before, after in zip(order, [trace.whitened, *trace.states], trace.states):
        four = subkeys.rounds[4 * index :][:4]
        assert golden.hight_round(index, before, four, decrypt=decrypt) == after
    assert golden.hight_block(key, trace.result, decrypt=not decrypt) == block


def test_keccak_rounds_make_sha3():
    state = b"\x06".ljust(135, b"\0") + b"\x80" + bytes(64)
    for index, steps in enumerate(golden.keccak_trace(state)):
        state = golden.keccak_round(index, state)
        assert state == steps.iota
    assert state[:32] == hashlib.sha3_256().digest()


@pytest.mark.parametrize("word_bits", (32, 64))
def test_lsh_trace_file(vectors, word_bits):
    size = 8 * word_bits
    known = fields((vectors / f"lsh/gen_steps_LSH-{size}-{size}.rsp").read_text())
    cv = golden.lsh_iv(word_bits, size)
    states = golden.lsh_trace(cv, b"abc\x80".ljust(size // 2, b"\0")).states
    expected = [words(known[n], word_bits // 8) for n in known if re.fullmatch(r"IV|T\d+", n)]
    assert [cv, *states] == expected


def test_hight_trace_file(vectors):
    records = (vectors / "hight/gen_rounds.rsp").read_text().split("\n\n")
    examples = [known for known in map(fields, records) if known]
    assert len(examples) == 4
    for example in examples:
        known = {name: bytes.fromhex(value) for name, value in example.items()}
        trace = golden.hight_trace(known["KEY"], known["PT"])
        assert golden.hight_subkeys(known["KEY"]) == (known["WK"], known["SK"])
        assert [trace.whitened, *trace.states] == [known[f"X{n}"] for n in range(33)]
        assert trace.result == known["CT"]


@pytest.mark.parametrize("width", (200, 400, 800, 1600))
def test_keccak_trace_file(vectors, width):
    text = (vectors / f"keccak-p/KeccakF-{width}-IntermediateValues.txt").read_text()
    expected = re.findall(r"After \w+:\n((?:.*\n){5})", text)
    first = golden.keccak_trace(bytes(width // 8))
    second = golden.keccak_trace(first[-1].iota)
    found = [state for steps in first + second for state in steps]
    assert found == [words(lanes, width // 200) for lanes in expected]


@pytest.mark.parametrize("kernel", golden.kernels(), ids=lambda kernel: kernel.name)
def test_every_lane_of_every_kernel(kernel):
    if not kernel.runnable:
        pytest.skip(f"this machine lacks one of: {' '.join(kernel.features)}")
    rng, size = Random(1), int(re.sub(r"\D", "", kernel.primitive) or 0)
    for lane in range(kernel.lanes + 1):
        place = {"lane": lane, "rng": rng}
        if kernel.primitive == "hight":
            inputs, decrypt = (rng.randbytes(16), rng.randbytes(8)), lane % 2 == 1
            expected = golden.hight_block(*inputs, decrypt=decrypt)
            assert kernel.cipher(*inputs, decrypt=decrypt, **place) == expected
        elif kernel.primitive.startswith("lsh"):
            inputs = rng.randbytes(size // 4), rng.randbytes(size // 2)
            assert kernel.compress(*inputs, **place) == golden.lsh_compress(*inputs)
        else:
            inputs = rng.randbytes(size // 8), (None, 12, 1)[lane % 3]
            assert kernel.permute(*inputs, **place) == golden.keccak_p(*inputs)


def test_a_kernel_takes_several_lanes_at_once():
    kernel, rng = golden.chosen_kernel("lsh256", bulk=True), Random(1)
    cvs, blocks = ([rng.randbytes(size) for _ in range(kernel.lanes)] for size in (64, 128))
    assert kernel.compress_lanes(cvs, blocks) == list(map(golden.lsh_compress, cvs, blocks))
    assert kernel.compress_lanes(cvs[:1], blocks[:1]) == [golden.lsh_compress(cvs[0], blocks[0])]
    for bad in ((cvs * 2, blocks * 2), (cvs, blocks[1:]), (blocks, blocks)):
        with pytest.raises(ValueError, match="must"):
            kernel.compress_lanes(*bad)


def test_a_scalar_kernel_is_never_passed_off_as_simd():
    with pytest.raises(ValueError, match="no SIMD kernel"):
        golden.simd_kernel("lsh256", backend="portable")
    with pytest.raises(TypeError, match="not of keccak"):
        golden.chosen_kernel("hight").permute(bytes(200))
