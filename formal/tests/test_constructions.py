"""The specification's hashes, on numbers, against other implementations."""

import hashlib
import hmac
import random

import pytest
from Crypto.Hash import KangarooTwelve, TurboSHAKE128

from gemel_formal.engine.logic.bits import Logic, split, to_int
from gemel_formal.engine.logic.equivalence import Claim, prove
from gemel_formal.engine.logic.functions import Uninterpreted
from gemel_formal.engine.verdicts import Refuted
from gemel_formal.spec import hashes, keccak
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.strings import text
from gemel_formal.spec.word import from_bytes, to_bytes

NUMBERS = Logic()


def data(length):
    return random.Random(length).randbytes(length)


def as_bytes(string):
    return bytes(map(to_int, split(string, 8)))


def words(string, width):
    return from_bytes(as_bytes(string), width)


def sponge(rate, suffix):
    def permute(state):
        return text(to_bytes(keccak.trace(words(state, 64))[-1]))

    return hashes.Sponge(NUMBERS, permute, 1600, 8 * rate, suffix)


@pytest.mark.parametrize("length", [0, 135, 136, 300])
def test_sha3_shake_and_hmac(length):
    message, sha3 = data(length), sponge(136, 0x06)
    assert as_bytes(sha3.digest(text(message), 256)) == hashlib.sha3_256(message).digest()
    shake = sponge(136, 0x1F).digest(text(message), 8 * 140)
    assert as_bytes(shake) == hashlib.shake_256(message).digest(140)
    mac = hashes.hmac(NUMBERS, lambda bits, _: sha3.digest(bits, 256), 8 * 136, text(message))
    assert as_bytes(mac(text(b"abc"), 24)) == hmac.digest(message, b"abc", "sha3_256")


def test_sha3_of_five_bits():
    """NIST's example values for SHA3-256."""
    assert as_bytes(sponge(136, 0x06).digest((1, 1, 0, 0, 1), 256)).hex().startswith("7b0047cf5a45")


def test_cshake_and_kmac():
    """NIST's first samples for SP 800-185."""
    message = text(bytes(range(4)))
    suffix, prefix = hashes.cshake_start(8 * 168, (), text(b"Email Signature"))
    assert as_bytes(sponge(168, suffix).digest(prefix + message, 64)).hex() == "c1c36925b6409a04"
    suffix, prefix = hashes.kmac_start(8 * 168, text(bytes(range(0x40, 0x60))), ())
    tag = sponge(168, suffix).digest(prefix + message + hashes.right_encode(256), 256)
    assert as_bytes(tag).hex().startswith("e5780b0d3ea6f7d3")


@pytest.mark.parametrize(("length", "custom"), [(0, 0), (8191, 0), (8192, 0), (16000, 300)])
def test_kt128(length, custom):
    def turboshake(string, domain, bits):
        return text(TurboSHAKE128.new(data=as_bytes(string), domain=domain).read(bits // 8))

    output = hashes.kangaroo_twelve(turboshake, 128, text(data(length)), text(data(custom)), 256)
    assert as_bytes(output) == KangarooTwelve.new(data(length), data(custom)).read(32)


def test_lsh():
    """The empty message, from the KCMVP short-message file."""

    def compress(chain, block):
        return text(to_bytes(LSH[32].trace(words(chain, 32), words(block, 32))[-1]))

    digest = hashes.LshHash(NUMBERS, compress, 32, 224).digest(())
    assert as_bytes(digest).hex() == "48a0d55b2b3d91f26e06f7110fe9ce8ea0e2656bbe344cb1c5930653"


def test_equal_arguments_share_a_result_only_at_the_price_of_a_proof(tmp_path):
    logic = Logic()
    functions, x = Uninterpreted(logic, by_value=True), logic.inputs(32)
    almost = (logic.xor(x[0], logic.any(x) ^ 1), *x[1:])
    assert functions.apply("f", x, 8) == functions.apply("f", almost, 8)
    assert functions.apply("f", x, 8) not in (
        functions.apply("g", x, 8),
        functions.apply("f", x[::-1], 8),
    )
    ((got, expected),) = functions.debts
    with pytest.raises(Refuted):
        prove(Claim(logic, {"x": x}, expected, 32, [got]), tmp_path)
