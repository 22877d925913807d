"""HIGHT's modes, against known answers and their definitions."""

import copy
import hashlib
import pickle

import pytest

from gemel import golden, hight

# The second example of TTAK.KO-12.0040/R1, in KISA's byte order.
KEY = bytes.fromhex("00112233445566778899aabbccddeeff")
PLAINTEXT, CIPHERTEXT = bytes.fromhex("7766554433221100"), bytes.fromhex("d8e643e5729fce23")
IV = bytes(range(8))
TEXT = hashlib.shake_128(b"text").digest(8 * 300)


def xor(left, right):
    return bytes(a ^ b for a, b in zip(left, right))


def test_a_refused_call_leaves_the_direction_open():
    cipher, fresh = (hight.new(bytes(16), hight.MODE_CBC, bytes(8)) for _ in range(2))
    with pytest.raises(ValueError, match="whole 8-byte blocks"):
        cipher.decrypt(bytes(7))
    assert cipher.encrypt(bytes(8)) == fresh.encrypt(bytearray(8))


def test_the_iv_of_ctr_ignores_the_keystream_that_was_made_ahead():
    cipher = hight.new(bytes(16), hight.MODE_CTR, bytes(8))
    for blocks in range(1, 40):
        cipher.encrypt(bytes(8))
        assert int.from_bytes(cipher.IV, "big") == blocks


def test_known_answer(hight_backend):
    cipher = hight.new(KEY, hight.MODE_ECB, backend=hight_backend)
    assert cipher.encrypt(PLAINTEXT * 300) == CIPHERTEXT * 300
    assert cipher.decrypt(CIPHERTEXT * 300) == PLAINTEXT * 300


def test_cmac_known_answer(hight_backend):
    # From KCMVP's CMACGenHIGHT.txt.
    key, tag = bytes.fromhex("caee9e66f060d74bda1c7636f765ffb5"), bytes.fromhex("dd8b2a052ba3e843")
    assert hight.cmac(key, b"", backend=hight_backend) == tag
    assert hight.cmac_verify(key, b"", tag, backend=hight_backend)
    assert hight.cmac_verify(key, b"", tag[:4], length=4)
    for forgery in (b"", tag[:4], tag + b"\0", xor(tag, bytes(7) + b"\1")):
        assert not hight.cmac_verify(key, b"", forgery, backend=hight_backend)


@pytest.mark.parametrize("carry_bytes", range(1, 9))
def test_the_counter_carries_through_every_byte_and_wraps(hight_backend, carry_bytes):
    first = 256**carry_bytes - 100
    counters = (((first + n) % 2**64).to_bytes(8, "big") for n in range(300))
    stream = b"".join(golden.hight_block(KEY, counter) for counter in counters)
    cipher = hight.new(KEY, hight.MODE_CTR, first.to_bytes(8, "big"), backend=hight_backend)
    assert cipher.encrypt(TEXT) == xor(TEXT, stream)


def test_chained_modes_follow_their_definitions(hight_backend):
    def encrypt(mode, **options):
        return hight.new(KEY, mode, IV, backend=hight_backend, **options).encrypt(TEXT[:16])

    first = golden.hight_block(KEY, xor(IV, TEXT))
    assert encrypt(hight.MODE_CBC) == first + golden.hight_block(KEY, xor(first, TEXT[8:]))
    pad = golden.hight_block(KEY, IV)
    assert encrypt(hight.MODE_OFB) == xor(TEXT, pad + golden.hight_block(KEY, pad))
    for segment in (1, 8, 32, 64):
        register, bits = int.from_bytes(IV, "big"), int.from_bytes(TEXT[:16], "big")
        for shift in range(128 - segment, -1, -segment):
            pad = golden.hight_block(KEY, register.to_bytes(8, "big"))
            bits ^= int.from_bytes(pad, "big") >> 64 - segment << shift
            register = (register << segment | bits >> shift & (1 << segment) - 1) % 2**64
        assert encrypt(hight.MODE_CFB, segment_size=segment) == bits.to_bytes(16, "big")


@pytest.mark.parametrize("mode", (hight.MODE_CBC, hight.MODE_CFB, hight.MODE_OFB, hight.MODE_CTR))
def test_in_place_at_an_odd_address(hight_backend, mode):
    buffer = memoryview(bytearray(b"." + TEXT))[1:]
    hight.new(KEY, mode, IV, backend=hight_backend).encrypt(buffer, output=buffer)
    assert buffer == hight.new(KEY, mode, IV, backend="ref").encrypt(TEXT)
    hight.new(KEY, mode, IV, backend=hight_backend).decrypt(buffer, output=buffer)
    assert buffer == TEXT


def test_cfb1_takes_single_bits():
    whole = hight.new(KEY, hight.MODE_CFB, IV, segment_size=1).encrypt(b"\xa5")
    cipher = hight.new(KEY, hight.MODE_CFB, IV, segment_size=1)
    assert cipher.encrypt_bits(b"\xa5", 3)[0] | cipher.encrypt_bits(b"\x28", 5)[0] >> 3 == whole[0]


def test_misuse_is_refused_and_changes_nothing():
    cipher = hight.new(KEY, hight.MODE_CBC, IV)
    with pytest.raises(ValueError, match="8-byte blocks"):
        cipher.decrypt(b"short")
    with pytest.raises(ValueError, match="output"):
        cipher.encrypt(TEXT, bytearray(8))
    assert cipher.encrypt(TEXT) == hight.new(KEY, hight.MODE_CBC, IV).encrypt(TEXT)
    with pytest.raises(TypeError, match="both"):
        cipher.decrypt(TEXT)
    cipher.wipe()
    with pytest.raises(ValueError, match="wiped"):
        cipher.encrypt(TEXT)


@pytest.mark.parametrize(
    ("arguments", "options", "mentions"),
    [
        ((KEY[:15], hight.MODE_ECB), {}, "key must be 16"),
        ((KEY, hight.MODE_CBC), {"counter": bytes}, "MODE_CTR"),
        ((KEY, 4, IV), {}, "mode"),
        ((KEY, hight.MODE_ECB, IV), {}, "iv"),
        ((KEY, hight.MODE_CTR), {}, "iv"),
        ((KEY, hight.MODE_CBC, IV * 2), {}, "iv"),
        ((KEY, hight.MODE_CFB, IV), {"segment_size": 16}, "segment_size"),
        ((KEY, hight.MODE_OFB, IV), {"segment_size": 8}, "segment_size"),
    ],
)
def test_a_bad_argument_is_named(arguments, options, mentions):
    with pytest.raises(ValueError, match=mentions):
        hight.new(*arguments, **options)


@pytest.mark.parametrize("duplicate", (copy.copy, copy.deepcopy, hight.Cipher.copy))
def test_a_copy_has_its_own_state(duplicate):
    whole = hight.new(KEY, hight.MODE_CTR, IV).encrypt(TEXT)
    cipher = hight.new(KEY, hight.MODE_CTR, IV)
    cipher.encrypt(TEXT[:5])
    twin = duplicate(cipher)
    assert cipher.encrypt(TEXT[5:]) == whole[5:]
    cipher.wipe()
    assert twin.encrypt(TEXT[5:]) == whole[5:]


@pytest.mark.parametrize("direction", ("encrypt", "decrypt"))
@pytest.mark.parametrize(
    ("mode", "segment"),
    [
        *((mode, 64) for mode in (hight.MODE_CBC, hight.MODE_OFB, hight.MODE_CTR)),
        *((hight.MODE_CFB, segment) for segment in (1, 8, 32, 64)),
    ],
)
def test_the_updated_iv_continues_the_message(mode, segment, direction):
    first = hight.new(KEY, mode, IV=IV, segment_size=segment)
    assert first.IV == IV
    getattr(first, direction)(TEXT[:24])
    second = hight.new(KEY, mode, IV=first.IV, segment_size=segment)
    assert getattr(second, direction)(TEXT[24:48]) == getattr(first, direction)(TEXT[24:48])


def test_a_counter_function_is_called_once_a_block():
    blocks = (number.to_bytes(8, "little") for number in range(4))
    stream = b"".join(golden.hight_block(KEY, n.to_bytes(8, "little")) for n in range(4))
    cipher = hight.new(KEY, hight.MODE_CTR, counter=blocks.__next__)
    pieces = [cipher.decrypt(piece) for piece in (TEXT[:3], b"", TEXT[3:8], TEXT[8:32])]
    assert b"".join(pieces) == xor(TEXT, stream)
    with pytest.raises(TypeError, match="counter"):
        copy.copy(cipher)
    with pytest.raises(ValueError, match="each counter must be 8"):
        hight.new(KEY, hight.MODE_CTR, counter=lambda: bytes(16)).encrypt(TEXT)
    with pytest.raises(TypeError, match="only one"):
        hight.new(KEY, hight.MODE_CTR, IV, counter=blocks.__next__)


def test_pickling_is_refused_in_plain_words():
    with pytest.raises(TypeError, match="holds a key"):
        pickle.dumps(hight.new(KEY, hight.MODE_ECB))
