"""The example's hardware key, and the contents of flash that examples/litex/rom.c accepts."""

import gemel
from gemel import hight

FUSES = gemel.new("shake128", b"an example, and no secret").digest(48)
TAG_BYTES, HEADER_BYTES, LEAST_BYTES = 32, 12, 16384


def sealed(firmware: bytes, with_hmac: bool, key: bytes = FUSES) -> bytes:
    """The counter follows from the firmware, so that no two images share one."""
    mac_key, cipher_key = key[:32], key[32:]
    firmware = firmware.ljust(LEAST_BYTES, b"\0")
    counter = gemel.hmac("sha3-256", mac_key, firmware).digest()[:8]
    body = len(firmware).to_bytes(4, "little") + counter
    body += hight.new(cipher_key, hight.MODE_CTR, counter).encrypt(firmware)
    if with_hmac:
        return gemel.hmac("lsh-256-256", mac_key, body).digest() + body
    return gemel.kmac(256, mac_key, body, digest_size=TAG_BYTES).digest() + body
