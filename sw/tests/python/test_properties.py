"""Seeded properties: chunking does not matter, back ends equal `ref`, decryption inverts."""

import hashlib
from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import gemel
from gemel import hight

NAMES = st.one_of(
    st.integers(1, 256).map("lsh-256-{}".format),
    st.integers(1, 512).map("lsh-512-{}".format),
    st.sampled_from(["sha3-224", "sha3-512", "keccak-256", "shake128", "turboshake256"]),
)
MODES = st.sampled_from(
    [(mode, 64) for mode in (hight.MODE_ECB, hight.MODE_CBC, hight.MODE_OFB, hight.MODE_CTR)]
    + [(hight.MODE_CFB, segment) for segment in (1, 8, 32, 64)]
)
CUTS = st.lists(st.integers(0, 3000), max_size=6)
# st.binary stays far too short to fill several blocks, let alone every lane.
MESSAGES = st.integers(0, 3000).map(lambda length: Random(length).randbytes(length))


def pieces(data, cuts, unit=1):
    edges = [0, *sorted(cut - cut % unit for cut in cuts), max([len(data), *cuts])]
    return [data[start:end] for start, end in pairwise(edges)]


def output(hasher):
    return hasher.digest(None if hasher.digest_size else 200)


@given(NAMES, MESSAGES, CUTS, st.integers(0, 7))
def test_any_chunking_equals_ref(backend, name, message, cuts, last_bits):
    chunked, whole = gemel.new(name, backend=backend), gemel.new(name, backend="ref")
    for piece in pieces(message, cuts):
        chunked.update(piece)
    chunked.update_bits(b"\xa7", last_bits)
    whole.update_bits(message + b"\xa7", 8 * len(message) + last_bits)
    assert output(chunked) == output(whole)


@given(NAMES, st.lists(MESSAGES, max_size=40))
def test_hash_many_equals_one_at_a_time(backend, name, messages):
    length = None if gemel.new(name).digest_size else 200
    expected = [output(gemel.new(name, message, backend="ref")) for message in messages]
    assert gemel.hash_many(name, iter(messages), length=length, backend=backend) == expected


@given(st.sampled_from([25, 50, 100, 200]), st.integers(0, 40), st.integers())
def test_keccak_p_equals_the_golden_model(backend, size, rounds, seed):
    state = Random(seed).randbytes(size)
    assert gemel.keccak_p(state, rounds, backend=backend) == gemel.golden.keccak_p(state, rounds)


@given(MODES, st.binary(min_size=24, max_size=24), MESSAGES, CUTS)
def test_chunked_encryption_equals_ref_and_inverts(hight_backend, mode, secret, message, cuts):
    mode, segment = mode
    unit = 8 if mode in (hight.MODE_ECB, hight.MODE_CBC) else 1
    message = message[: len(message) // unit * unit][: 200 if segment == 1 else None]

    def new(backend):
        iv = None if mode == hight.MODE_ECB else secret[16:]
        return hight.new(secret[:16], mode, iv, segment_size=segment, backend=backend)

    ciphertext = b"".join(map(new(hight_backend).encrypt, pieces(message, cuts, unit)))
    assert ciphertext == new("ref").encrypt(message)
    assert b"".join(map(new(hight_backend).decrypt, pieces(ciphertext, cuts[::2], unit))) == message


def test_hash_many_across_its_batches():
    for count in (511, 512, 1025):
        messages = [b"%d" % number for number in range(count)]
        expected = [hashlib.sha3_256(message).digest() for message in messages]
        assert gemel.hash_many("sha3-256", messages) == expected
