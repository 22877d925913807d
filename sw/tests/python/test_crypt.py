"""`gemel encrypt` and `gemel decrypt`."""

from random import Random

import pytest
from Crypto.Util.Padding import pad

from gemel import hight

KEY, IV = bytes(range(16)), bytes(range(8))
SECRETS = ("--key", KEY.hex(), "--iv", IV.hex())


@pytest.mark.parametrize(
    ("name", "mode", "segment", "length"),
    [
        ("hight-cbc", hight.MODE_CBC, 64, 0),
        ("hight-cbc", hight.MODE_CBC, 64, 2**20),
        ("hight-cbc", hight.MODE_CBC, 64, 2**20 + 3),
        ("hight-ctr", hight.MODE_CTR, 64, 2**21 + 5),
        ("hight-ofb", hight.MODE_OFB, 64, 0),
        ("HIGHT_CFB", hight.MODE_CFB, 64, 13),
        ("hight-cfb1", hight.MODE_CFB, 1, 13),
    ],
)
def test_round_trip_equals_the_library(command, name, mode, segment, length):
    text = Random(length).randbytes(length)
    ciphertext = command("encrypt", "-a", name, *SECRETS, stdin=text).stdout
    padded = pad(text, 8) if mode == hight.MODE_CBC else text
    assert ciphertext == hight.new(KEY, mode, IV, segment_size=segment).encrypt(padded)
    assert command("decrypt", "-a", name, *SECRETS, stdin=ciphertext).stdout == text


@pytest.mark.parametrize("saved", (KEY, b"\xef\xbb\xbf" + KEY.hex(" ").upper().encode() + b"\r\n"))
def test_a_key_file_and_output_over_the_input(command, tmp_path, saved):
    (tmp_path / "key").write_bytes(saved)
    file = tmp_path / "file"
    file.write_bytes(bytes(8))
    file.chmod(0o600)
    command("encrypt", "-a", "hight-ecb", "--key-file", "key", "--padding=none", file, "-o", file)
    assert file.read_bytes() == hight.new(KEY, hight.MODE_ECB).encrypt(bytes(8))
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        (("decrypt", "-a", "hight-cbc", *SECRETS, "whole"), "bad padding"),
        (("decrypt", "-a", "hight-cbc", *SECRETS, "ragged"), "8-byte blocks"),
        (("encrypt", "-a", "hight-cbc", *SECRETS, "--padding=none", "ragged"), "8-byte blocks"),
        (("encrypt", "-a", "hight-ctr", *SECRETS, "absent"), "No such file"),
        (("encrypt", "-a", "hight-gcm", *SECRETS), "unknown cipher"),
        (("encrypt", "-a", "hight-ecb", *SECRETS), "no --iv"),
        (("encrypt", "-a", "hight-ctr", *SECRETS[:2]), "needs --iv"),
        (("encrypt", "-a", "hight-ecb", "--key", "0011"), "32 hex digits"),
        (("encrypt", "-a", "hight-ecb", "--key-file", "ragged"), "16 bytes"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(command, tmp_path, arguments, mentions):
    before = {"whole": bytes(24), "ragged": bytes(21), "output": b"precious"}
    for name, content in before.items():
        (tmp_path / name).write_bytes(content)
    assert mentions in command.refuses(*arguments, "-o", "output")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "saved", (b"0123456789abcde\n", b"0123456789abcd\r\n", b"0x0123456789abcd", b"0123456789abcdef")
)
def test_short_hex_is_no_raw_key_but_what_it_encrypted_still_opens(inline, tmp_path, saved):
    (tmp_path / "key").write_bytes(saved)
    (tmp_path / "text").write_bytes(b"twin")
    flags = ("-a", "hight-ctr", "--iv", IV.hex(), "--key-file", "key", "text")
    expected = hight.new(saved, hight.MODE_CTR, IV).encrypt(b"twin")
    for direction in ("encrypt", "decrypt"):
        assert "too few digits; --key-format raw" in inline.refuses(direction, *flags)
        assert inline(direction, *flags, "--key-format", "raw").stdout == expected
    assert "too few digits" in inline.refuses("mac", "-a", "hight-cmac", *flags[4:])
