"""The hash objects, against known answers, hashlib and PyCryptodome."""

import array
import copy
import ctypes
import hashlib
import hmac
import io
import mmap
import pickle
import random
import sys
import threading
import tracemalloc
from functools import partial

import numpy
import pytest
from Crypto.Hash import (
    KMAC128,
    KMAC256,
    KangarooTwelve,
    TurboSHAKE128,
    TurboSHAKE256,
    cSHAKE128,
    cSHAKE256,
    keccak,
)

import gemel

MESSAGE = hashlib.shake_128(b"message").digest(700)
LENGTHS = (0, 1, 71, 72, 103, 104, 127, 128, 135, 136, 137, 143, 144, 167, 168, 169, 256, 700)

# The empty message, from KCMVP's ShortMsg files and Crypto++'s lsh512_256.txt.
LSH_OF_NOTHING = {
    "lsh-256-224": "48a0d55b2b3d91f26e06f7110fe9ce8ea0e2656bbe344cb1c5930653",
    "lsh-256-256": "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1",
    "lsh-512-256": "706df4ebf100f06d5cc9f6c79be5297c3f6f515801dd10fbc1b665a2d7bdb653",
}


@pytest.mark.parametrize("name", LSH_OF_NOTHING)
def test_lsh_known_answers(backend, name):
    assert gemel.new(name, backend=backend).hexdigest() == LSH_OF_NOTHING[name]


@pytest.mark.parametrize(
    ("name", "data", "nbits", "digest"),
    [  # From the self-test of the LSH reference package, and NIST's SHA3_256ShortMsg.rsp.
        ("lsh-256", b"\x7f", 1, "fd5be899ff15743e75c1defbdcd8bd8f103975d81d64d7e35fe9e23d986e6662"),
        (
            "sha3-256",
            b"\xfd",
            2,
            "3589c95ba0b3cfc5de7c8688413fda5a2d5a55bbb106900469f6c5e4170ec959",
        ),
    ],
)
def test_a_partial_byte_ignores_its_spare_bits_and_ends_the_message(
    backend, name, data, nbits, digest
):
    hasher = gemel.new(name, backend=backend)
    hasher.update_bits(data, nbits)
    with pytest.raises(ValueError):
        hasher.update(b"more")
    assert hasher.hexdigest() == digest


@pytest.mark.parametrize("length", LENGTHS)
def test_keccak_functions_equal_their_peers(backend, length):
    data = MESSAGE[:length]
    new = partial(gemel.new, data=data, backend=backend)
    for name in ("sha3_224", "sha3_256", "sha3_384", "sha3_512"):
        assert new(name).digest() == hashlib.new(name, data).digest()
    assert new("keccak-256").digest() == keccak.new(digest_bits=256, data=data).digest()

    peers = ((128, TurboSHAKE128, cSHAKE128, KMAC128), (256, TurboSHAKE256, cSHAKE256, KMAC256))
    for bits, turboshake, cshake, kmac in peers:
        assert new(f"shake{bits}").digest(400) == hashlib.new(f"shake_{bits}", data).digest(400)
        assert new(f"turboshake{bits}").read(400) == turboshake.new(data=data).read(400)
        ours = gemel.turboshake(bits, data, domain=7, backend=backend)
        assert ours.read(40) == turboshake.new(data=data, domain=7).read(40)
        ours = gemel.cshake(bits, data, customization=b"S", backend=backend)
        assert ours.read(400) == cshake.new(data, b"S").read(400)
        key = MESSAGE[: 32 + length // 3]
        ours = gemel.kmac(bits, key, data, digest_size=41, customization=b"S", backend=backend)
        assert ours.digest() == kmac.new(key=key, data=data, mac_len=41, custom=b"S").digest()


def test_a_sponge_with_the_parameters_of_sha3_is_sha3(backend):
    sponge = gemel.sponge(136, MESSAGE, suffix=6, digest_size=32, backend=backend)
    assert (sponge.name, sponge.digest()) == ("sha3-256", hashlib.sha3_256(MESSAGE).digest())


@pytest.mark.parametrize("width", (200, 400, 800, 1600))
def test_a_sponge_is_its_definition_on_keccak_p(backend, width):
    block = b"abc\x01\x00\x00\x80".ljust(width // 8, b"\0")
    first = gemel.keccak_p(block, 5, backend=backend)
    expected = first[:7] + gemel.golden.keccak_p(first, 5)[:7]
    assert gemel.sponge(7, b"abc", width_bits=width, rounds=5, backend=backend).read(14) == expected


@pytest.mark.parametrize("name", sorted(gemel.algorithms_available))
def test_every_listed_name_in_one_call(name):
    hasher = gemel.new(name, MESSAGE, usedforsecurity=False)
    length = None if hasher.digest_size else 200
    assert gemel.digest(name, bytearray(MESSAGE), length=length) == hasher.digest(length)


@pytest.mark.parametrize("length", [0, 8189, 8190, 8191, 16383, 100_000])
@pytest.mark.parametrize("customization", [b"", b"C"])
def test_kt128_equals_its_peer(backend, length, customization):
    message = (MESSAGE * 143)[:length]
    expected = KangarooTwelve.new(message, customization).read(400)
    xof = gemel.kt(128, message, customization=bytearray(customization), backend=backend)
    assert xof.digest(400) == expected
    assert xof.read(7) + xof.copy().read(393) == expected


@pytest.mark.parametrize("name", ["lsh-256", "shake128", "kt256"])
@pytest.mark.parametrize("shape", [(1, 1), (3, 200), (1100, 3)])
def test_the_rows_of_a_table_are_messages(name, shape):
    rows, size = shape
    data = (MESSAGE * 5)[: rows * size]
    expected = [
        gemel.digest(name, data[i : i + size], length=32) for i in range(0, len(data), size)
    ]
    assert gemel.hash_many(name, memoryview(data).cast("B", shape), length=32) == expected


def test_a_table_may_have_wide_items_or_empty_rows():
    words = ((ctypes.c_uint32 * 2) * 2)((1, 2), (3, 4))
    assert gemel.hash_many("lsh-256", words) == gemel.hash_many("lsh-256", map(bytes, words))
    empty = gemel.digest("lsh-256", b"")
    assert gemel.hash_many("lsh-256", ((ctypes.c_char * 0) * 3)()) == [empty] * 3


def test_hashes_of_one_name_share_nothing():
    first, second = gemel.new("sha3-256", b"a"), gemel.new("sha3-256")
    first.wipe()
    assert second.digest() == gemel.new("sha3-256").digest() == hashlib.sha3_256().digest()


def test_a_generator_may_refill_its_buffer():
    messages = [MESSAGE[: n % 90] for n in range(600)] + [b"x" * 70_000, b"y" * 70_000, b"z"]

    def refilled():
        buffer = bytearray()
        for message in messages:
            buffer[:] = message
            yield buffer

    expected = [hashlib.sha3_256(message).digest() for message in messages]
    assert gemel.hash_many("sha3-256", refilled()) == expected


def test_hashlib_protocol():
    hasher = gemel.new("LSH_512_224")
    assert (hasher.name, hasher.digest_size, hasher.block_size) == ("lsh-512-224", 28, 256)
    assert gemel.new("lsh-256-9").digest_size == 2
    assert gemel.new("shake_128").block_size == hashlib.shake_128().block_size
    ours = hmac.new(b"key", MESSAGE, partial(gemel.new, "sha3-256"))
    assert ours.digest() == hmac.digest(b"key", MESSAGE, "sha3_256")
    if sys.version_info >= (3, 11):
        ours = hashlib.file_digest(io.BytesIO(MESSAGE), lambda: gemel.new("sha3-256"))
        assert ours.digest() == hashlib.sha3_256(MESSAGE).digest()


@pytest.mark.parametrize("name", ("lsh-256-224", "lsh-512-512", "sha3-224", "sha3-512"))
def test_hmac_keys_around_the_block_size(backend, name):
    block = gemel.new(name).block_size
    for key in (MESSAGE[:size] for size in (0, 1, block - 1, block, block + 1)):
        expected = hmac.new(key, MESSAGE, partial(gemel.new, name, backend="ref")).digest()
        assert gemel.hmac(name, key, MESSAGE, backend=backend).digest() == expected


def test_squeezing_in_pieces_and_no_absorbing_afterwards(backend):
    xof = gemel.new("shake128", b"abc", backend=backend)
    expected = hashlib.shake_128(b"abc").digest(200)
    assert xof.read(1) + xof.read(167) + xof.read(1) == expected[:169]
    with pytest.raises(ValueError):
        xof.update(b"late")
    assert xof.digest(10) == expected[:10]
    assert xof.copy().read(31) == xof.read(31) == expected[169:]


@pytest.mark.parametrize("name", ("lsh-256", "lsh-512", "sha3-256"))
@pytest.mark.parametrize("duplicate", (gemel.Hash.copy, copy.copy, copy.deepcopy))
def test_copies_diverge(backend, name, duplicate):
    original = gemel.new(name, MESSAGE, backend=backend)
    twin = duplicate(original)
    original.digest()
    original.update(b"left")
    twin.update(b"right")
    assert original.digest() == gemel.new(name, MESSAGE + b"left").digest()
    assert twin.digest() == gemel.new(name, MESSAGE + b"right").digest()


@pytest.mark.parametrize("name", ("lsh-256", "sha3-256"))
def test_two_threads_update_one_object(backend, name):
    chunk = MESSAGE * 50 + b"odd"
    shared = gemel.new(name, backend=backend)
    feeders = [
        threading.Thread(target=lambda: [shared.update(chunk) for _ in range(40)]) for _ in range(2)
    ]
    for feeder in feeders:
        feeder.start()
    for feeder in feeders:
        feeder.join()
    assert shared.digest() == gemel.new(name, chunk * 80).digest()


@pytest.mark.parametrize("name", ("lsh-256", "lsh-512", "sha3-256"))
def test_any_contiguous_buffer_at_any_address(backend, name, tmp_path):
    (tmp_path / "file").write_bytes(MESSAGE)
    with (tmp_path / "file").open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    shifted = [memoryview(bytes(offset) + MESSAGE)[offset:] for offset in (1, 3, 7)]
    buffers = [bytearray(MESSAGE), array.array("I", MESSAGE), mapped, *shifted]
    expected = gemel.new(name, MESSAGE, backend="ref").digest()
    assert {gemel.new(name, each, backend=backend).digest() for each in buffers} == {expected}
    assert set(gemel.hash_many(name, buffers, backend=backend)) == {expected}
    mapped.close()  # which fails if a buffer is still borrowed


def test_a_read_only_buffer_is_not_copied():
    data = memoryview(bytes(1 << 22))[1:]
    tracemalloc.start()
    gemel.new("lsh-256", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20


@pytest.mark.long
@pytest.mark.parametrize("name", ("lsh-256", "sha3-224"))
def test_one_byte_and_then_four_gibibytes_less_one(name):
    """The length must survive ctypes. The C tests repeat this on every back end."""
    zeros = mmap.mmap(-1, 2**32, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)
    split = gemel.new(name, b"\0")
    split.update(memoryview(zeros)[1:])
    pieces = gemel.new(name)
    for start in range(0, 2**32, 2**24):
        pieces.update(memoryview(zeros)[start : start + 2**24])
    assert split.digest() == pieces.digest()


@pytest.mark.parametrize(
    "start",
    [
        partial(gemel.new, "lsh-256-100"),
        partial(gemel.new, "lsh-512"),
        partial(gemel.new, "sha3-384"),
        partial(gemel.new, "shake256"),
        partial(gemel.turboshake, 128, domain=9),
        partial(gemel.cshake, 128, customization=b"S"),
        partial(gemel.kmac, 256, b"key"),
        partial(gemel.kmac, 128, b"key", digest_size=0),
        partial(gemel.sponge, 5, width_bits=200),
    ],
)
def test_a_saved_state_resumes_on_any_back_end(backend, start):
    original = start(backend="ref")
    original.update(MESSAGE[: 2 * original.block_size])
    resumed = gemel.import_state(original.export_state(), backend=backend)
    assert (resumed.name, resumed.export_state()) == (original.name, original.export_state())
    for hasher in (original, resumed):
        hasher.update(b"tail")
    length = None if original.digest_size else 50
    assert resumed.digest(length) == original.digest(length)
    with pytest.raises(ValueError, match="block"):
        resumed.export_state()


def test_the_saved_layout_is_fixed():
    header = bytes.fromhex("47454d4c 01 02 08 06 88000000 18000000 0001000000000000")
    assert gemel.new("sha3-256").export_state() == header + bytes(200)
    for damaged in (b"", header, b"X" + header[1:] + bytes(200), header + bytes(201)):
        with pytest.raises(ValueError):
            gemel.import_state(damaged)


def test_wiping():
    key = bytearray(b"secret")
    mac = gemel.kmac(128, key)
    gemel.wipe(key)
    mac.wipe()
    assert key == bytes(6)
    with pytest.raises(ValueError, match="wiped"):
        mac.digest()


@pytest.mark.parametrize(
    ("call", "error", "mentions"),
    [
        (lambda: gemel.new("md5"), ValueError, "sha3-224"),
        (lambda: gemel.new("lsh-256-257"), ValueError, "1..256"),
        (lambda: gemel.new(None), TypeError, "name"),
        (lambda: gemel.new("lsh-256", "text"), TypeError, "data"),
        (lambda: gemel.new("lsh-256", 5), TypeError, "data"),
        (lambda: gemel.new("lsh-256", memoryview(MESSAGE)[::2]), TypeError, "contiguous"),
        (lambda: gemel.new("lsh-256", backend="ref\0"), ValueError, "portable"),
        (lambda: gemel.new("lsh-256").update_bits(b"a", 9), ValueError, "nbits"),
        (lambda: gemel.new("lsh-256").digest(16), TypeError, "length"),
        (lambda: gemel.new("sha3-256").read(1), TypeError, "digest"),
        (lambda: gemel.new("shake128").digest(), TypeError, "length"),
        (lambda: gemel.new("shake128").read(-1), ValueError, "n must"),
        (lambda: gemel.cshake(2**32 + 128), ValueError, "security_bits"),
        (lambda: gemel.turboshake(128, domain=0x80), ValueError, "domain"),
        (lambda: gemel.kt(192), ValueError, "security_bits"),
        (lambda: gemel.kt(128, customization="text"), TypeError, "customization"),
        (lambda: gemel.new("kt128").update_bits(b"a", 3), TypeError, "whole bytes"),
        (lambda: gemel.new("kt128").export_state(), TypeError, "saved form"),
        (lambda: gemel.sponge(200), ValueError, "rate"),
        (lambda: gemel.keccak_p(bytes(24)), ValueError, "state"),
        (lambda: gemel.keccak_p(bytes(25), 1.0), TypeError, "rounds"),
        (lambda: gemel.hash_many("lsh-256", [b"a", 7]), TypeError, "message"),
        (lambda: gemel.hash_many("lsh-256", b"abc"), TypeError, "messages"),
        (lambda: gemel.hash_many("shake128", [b"a"]), TypeError, "length"),
        (lambda: gemel.hmac("shake128", b"key"), ValueError, "LSH or SHA-3"),
        (lambda: gemel.digest("shake128", b"a"), TypeError, "length"),
        (lambda: gemel.digest("lsh-256", "text"), TypeError, "data"),
        (lambda: pickle.dumps(gemel.new("lsh-256")), TypeError, "export_state"),
        (lambda: gemel.wipe(b"immutable"), TypeError, "writable"),
    ],
)
def test_a_bad_argument_is_named(call, error, mentions):
    with pytest.raises(error, match=mentions):
        call()


def test_buffers_of_references_are_refused():
    """Their bytes are addresses, which differ from run to run."""
    objects = numpy.array([[b"one", b"two"], [b"three", b"four"]], dtype=object)
    cipher = gemel.hight.new(bytes(16), gemel.hight.MODE_ECB)
    calls = [
        lambda data: gemel.hash_many("sha3-256", data),
        lambda data: gemel.hash_many("sha3-256", [data]),
        lambda data: gemel.digest("lsh-256", data),
        lambda data: gemel.new("kt128", data),
        lambda data: gemel.hmac("lsh-256", data),
        lambda data: cipher.encrypt(data),
        lambda data: cipher.encrypt(bytes(32), data),
        gemel.wipe,
    ]
    for data in (
        objects,
        numpy.zeros((2, 2), dtype=[("number", "i4"), ("name", "O")]),
        numpy.array([["one", "two"]], dtype=numpy.dtypes.StringDType()),
        (ctypes.py_object * 2 * 2)(),
        (ctypes.c_char_p * 2 * 2)(),
    ):
        for call in calls:
            with pytest.raises(TypeError, match="must hold data, not references"):
                call(data)
    assert gemel.hash_many("sha3-256", objects[0]) == gemel.hash_many("sha3-256", [b"one", b"two"])
    for dtype in ("datetime64[s]", "complex64", "U3", [("Oz", "i4")]):
        data = numpy.ones(3, dtype)
        assert gemel.digest("lsh-256", data) == gemel.digest("lsh-256", data.tobytes())


def test_offsets_and_an_output():
    pieces, output = [b"ne", b"", b"two"], bytearray(96)
    assert gemel.hash_many("sha3-256", b"onetwo!", offsets=[1, 3, 3, 6], output=output) is None
    assert output == b"".join(hashlib.sha3_256(piece).digest() for piece in pieces)
    with pytest.raises(ValueError, match="output must be 64 bytes, not 96"):
        gemel.hash_many("sha3-256", pieces[:2], output=output)


def test_a_device_array_in_a_build_without_cuda():
    array = type("Array", (), {"__cuda_array_interface__": {}})()
    with pytest.raises(ValueError, match="GEMEL_CUDA=ON"):
        gemel.hash_many("sha3-256", array)


@pytest.mark.parametrize("step", [1500, 4096, 65535, 70000])
@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_kt_gathers_short_updates_unseen(step, kind):
    message, xof = random.Random(step).randbytes(400_000), gemel.new("kt128")
    for done in range(0, len(message), step):
        xof.update(kind(message[done : done + step]))
        if done // step == 3:
            twin, so_far = copy.copy(xof), message[: done + step]
    twin.update(b"more")
    assert twin.digest(32) == gemel.digest("kt128", so_far + b"more", length=32)
    assert xof.read(32) == xof.digest(32) == gemel.digest("kt128", message, length=32)
    twin.update(b"waiting")
    twin.wipe()
    for ended in (xof, xof.copy(), twin):
        with pytest.raises(ValueError, match=r"ended|wiped"):
            ended.update(b"late")
