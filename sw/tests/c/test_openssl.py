"""The OpenSSL provider, against the Python package and models written from the standards."""

import hmac as standard_hmac
import os
import re
import subprocess
from itertools import product
from pathlib import Path

import pytest

import gemel
from gemel import hight

pytestmark = pytest.mark.long  # they need OpenSSL's headers
LSH_256 = ["LSH-256-224", "LSH-256-256"]
LSH_512 = ["LSH-512-224", "LSH-512-256", "LSH-512-384", "LSH-512-512"]
MODES = ["ECB", "CBC", "CFB1", "CFB8", "CFB32", "CFB64", "OFB", "CTR"]
KEY, IV, MESSAGE = bytes(range(16)), bytes(range(248, 256)), bytes(range(256)) * 41
every_hmac = pytest.mark.parametrize("digest", LSH_256)


@pytest.fixture(scope="module")
def build(build_variant, need, cc):
    need("/usr/include/openssl/evp.h", "on Debian, install libssl-dev")
    options = [f"-DCMAKE_C_COMPILER={cc}", "-DCMAKE_C_FLAGS=-DGEMEL_ROLLED", "-DGEMEL_PORTABLE=ON"]
    return build_variant("provider", "gemel_evp", "-DGEMEL_OPENSSL=ON", *options)


@pytest.fixture
def environment(build, recipe, tmp_path):
    """The provider is loaded by the manual's configuration, into the system's own OpenSSL."""
    (tmp_path / "openssl.cnf").write_text(recipe("openssl.md", "For every program"))
    return {
        "PATH": os.defpath,
        "OPENSSL_CONF": tmp_path / "openssl.cnf",
        "OPENSSL_MODULES": build / "openssl",
    }


@pytest.fixture
def openssl(environment):
    def openssl(*arguments, data=b""):
        return subprocess.check_output(["openssl", *arguments], input=data, env=environment)

    return openssl


@pytest.fixture
def derive(openssl):
    def derive(kdf, length, **settings):
        options = [part for item in settings.items() for part in ("-kdfopt", "{}:{}".format(*item))]
        return openssl("kdf", "-binary", "-keylen", str(length), *options, kdf)

    return derive


def hashed(digest, data):
    return gemel.new(digest, data).digest()


def hmac(digest, key, data):
    return standard_hmac.digest(key, data, lambda data=b"": gemel.new(digest, data))


def test_the_manuals_commands(checkout, recipe, shell, need):
    need("/usr/include/openssl/evp.h", "on Debian, install libssl-dev")
    shell(recipe("openssl.md", "Build"), checkout, "-DGEMEL_PORTABLE")
    output = shell(recipe("openssl.md", "Use"), checkout, PATH=os.defpath)
    readme = (checkout / "README.md").read_bytes()
    assert hashed("LSH-256-256", readme).hex() in output and readme.decode() in output
    shell("cmake --install build/provider --prefix prefix", checkout)
    exports = shell("nm --dynamic --defined-only prefix/lib*/ossl-modules/gemel.so", checkout)
    assert exports.split()[2::3] == ["OSSL_provider_init"]


@pytest.mark.parametrize("digest", [*LSH_256, *LSH_512, "LSH-256", "LSH-512"])
def test_digest(openssl, digest):
    assert openssl("dgst", f"-{digest}", "-binary", data=MESSAGE) == hashed(digest, MESSAGE)


@pytest.mark.parametrize("mode", MODES)
def test_cipher(openssl, mode):
    iv = None if mode == "ECB" else IV
    command = [
        "enc",
        f"-hight-{mode}",
        "-nopad",
        "-K",
        KEY.hex(),
        *(["-iv", iv.hex()] if iv else []),
    ]
    segment = {"segment_size": int(mode[3:])} if mode.startswith("CFB") else {}
    expected = hight.new(KEY, getattr(hight, f"MODE_{mode[:3]}"), iv, **segment).encrypt(MESSAGE)
    assert openssl(*command, data=MESSAGE) == expected
    assert openssl(*command, "-d", data=expected) == MESSAGE


def test_streaming_padding_and_refusals_through_evp(build, run, environment):
    run(build / "tests/c/gemel_evp", env=environment)


def test_the_manuals_lines_also_work_at_the_end_of_the_stock_file(environment, openssl, need):
    stock, own = need("/etc/ssl/openssl.cnf", "install openssl"), environment["OPENSSL_CONF"]
    own.write_text(Path(stock).read_text() + own.read_text())
    assert openssl("dgst", "-lsh-256", "-binary") == hashed("LSH-256", b"")
    assert len(openssl("dgst", "-sha256", "-binary")) == 32


@pytest.mark.parametrize("mode", MODES[1:])
def test_a_traditional_key_reads_back(openssl, mode):
    key = openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout")
    sealed = openssl("ec", f"-hight-{mode}", "-passout", "pass:secret", data=key)
    assert f"DEK-Info: HIGHT-{mode},".encode() in sealed
    assert openssl("ec", "-passin", "pass:secret", data=sealed) == key


@pytest.mark.parametrize(
    "command", ["ec -hight-ecb", "pkey -hight-cbc", "pkcs8 -topk8 -v2 hight-cbc"]
)
def test_a_key_that_could_not_be_read_back_is_not_written(openssl, command):
    key = openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        openssl(*command.split(), "-passout", "pass:secret", data=key)
    assert not refusal.value.output


def test_an_unknown_back_end_is_named(environment):
    environment["GEMEL_BACKEND"] = "z80"
    command = ["openssl", "dgst", "-lsh-256", os.devnull]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode and "no such back end" in done.stderr


@every_hmac
@pytest.mark.parametrize("key", [KEY, MESSAGE[:128], MESSAGE[:129]], ids=len)
def test_hmac(openssl, digest, key):
    command = ["mac", "-binary", "-digest", digest, "-macopt", f"hexkey:{key.hex()}", "HMAC"]
    assert openssl(*command, data=MESSAGE) == hmac(digest, key, MESSAGE)


def test_openssl_refuses_hmac_over_blocks_of_256_bytes(openssl):
    with pytest.raises(subprocess.CalledProcessError):
        openssl("mac", "-digest", "LSH-512", "-macopt", f"hexkey:{KEY.hex()}", "HMAC")


@pytest.mark.parametrize("length", [0, 5, 8, 9, 10000])
def test_cmac(openssl, length):
    command = ["mac", "-binary", "-cipher", "HIGHT-CBC", "-macopt", f"hexkey:{KEY.hex()}", "CMAC"]
    assert openssl(*command, data=MESSAGE[:length]) == hight.cmac(KEY, MESSAGE[:length])


def pbkdf2_cases(text):
    head = dict(re.findall(r"^(Algo_ID|IterationCount) = (\S+)", text, re.MULTILINE))
    digest = head["Algo_ID"].removeprefix("PBKDF_").replace("_", "-")
    cases = re.findall(r"Password = (.*)\nSalt = (\w+)\nKLen = \d+\nMK = (\w+)", text)
    assert len(cases) == text.count("MK = ") > 0
    for password, salt, key in cases:
        settings = {"hexpass": password.encode().hex(), "hexsalt": salt}
        yield {"digest": digest, "iter": head["IterationCount"], **settings}, bytes.fromhex(key)


# The third case of PBKDF_LSH-256_256_rsp.txt, from korLethean/LSH.
PBKDF2_ANSWER = """Algo_ID = PBKDF_LSH-256_256
IterationCount = 2048
Password = ;!:mNf%UW#
Salt = 42a9d034accb8502bf5db316edd77b5b
KLen = 512
MK = 9d741e703cde28e14e694060ff428062e81a58780bc907520fd933bedee57fdf\
754d9ec361a7a21508e5b04adfcfc670b53b01a6f207d946282a39200a9d9b82
"""


def test_pbkdf2(derive):
    ((settings, key),) = pbkdf2_cases(PBKDF2_ANSWER)
    assert derive("PBKDF2", len(key), **settings) == key


def test_pbkdf2_vector_files(derive):
    folder = os.environ.get("GEMEL_VECTORS")
    if not folder or not (files := list(Path(folder).rglob("PBKDF_LSH-*_rsp.txt"))):
        pytest.skip("GEMEL_VECTORS does not name a folder with a PBKDF_LSH-*_rsp.txt")
    for path in files:
        for settings, key in pbkdf2_cases(path.read_text()):
            assert derive("PBKDF2", len(key), **settings) == key


@every_hmac
def test_hkdf(derive, digest):
    """RFC 5869."""
    secret = hmac(digest, b"salt", KEY)
    first = hmac(digest, secret, b"info\x01")
    expected = first + hmac(digest, secret, first + b"info\x02")
    assert (
        derive("HKDF", len(expected), digest=digest, hexkey=KEY.hex(), salt="salt", info="info")
        == expected
    )


@pytest.mark.parametrize("name", [*LSH_256, "HIGHT-CBC"])
def test_kbkdf(derive, name):
    """SP 800-108 in counter mode. OpenSSL calls the label a salt, and the context info."""
    inputs = [
        bytes([0, 0, 0, i]) + b"label\0context" + (8 * 70).to_bytes(4, "big") for i in range(1, 10)
    ]
    if name in LSH_256:
        blocks, settings = (
            [hmac(name, KEY, data) for data in inputs],
            {"mac": "HMAC", "digest": name},
        )
    else:
        blocks, settings = (
            [hight.cmac(KEY, data) for data in inputs],
            {"mac": "CMAC", "cipher": name},
        )
    assert (
        derive("KBKDF", 70, **settings, hexkey=KEY.hex(), salt="label", info="context")
        == b"".join(blocks)[:70]
    )


def hash_drbg(digest, seed):
    """SP 800-90A, 10.1.1, up to the first output."""
    bits = 440 if len(hashed(digest, b"")) <= 32 else 888
    parts = (hashed(digest, bytes([i]) + bits.to_bytes(4, "big") + seed) for i in range(1, 5))
    v = int.from_bytes(b"".join(parts)[: bits // 8], "big")
    return b"".join(hashed(digest, (v + i).to_bytes(bits // 8, "big")) for i in range(4))


def hmac_drbg(digest, seed):
    """SP 800-90A, 10.1.2, up to the first output."""
    size = len(hashed(digest, b""))
    k, v, output = bytes(size), b"\x01" * size, b""
    for separator in (b"\x00", b"\x01"):
        k = hmac(digest, k, v + separator + seed)
        v = hmac(digest, k, v)
    for _ in range(4):
        v = hmac(digest, k, v)
        output += v
    return output


@pytest.mark.parametrize(
    ("name", "digest"),
    [*product(["HASH-DRBG"], LSH_256 + LSH_512), *product(["HMAC-DRBG"], LSH_256)],
)
def test_drbg(build, run, environment, name, digest):
    model = {"HASH-DRBG": hash_drbg, "HMAC-DRBG": hmac_drbg}[name]
    expected = model(digest, b"e" * 32 + b"n" * 16 + b"personal")[:100]
    assert run(build / "tests/c/gemel_evp", name, digest, env=environment) == expected.hex()
