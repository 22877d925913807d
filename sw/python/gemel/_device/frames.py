"""The serial link's frames: a payload and its CRC-32, between SLIP delimiters (RFC 1055)."""

import zlib

DELIMITER = b"\xc0"
CRC_BYTES = 4

_ESCAPE = b"\xdb"
_ESCAPED_DELIMITER, _ESCAPED_ESCAPE = b"\xdb\xdc", b"\xdb\xdd"


def _crc(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(CRC_BYTES, "little")


def encode(payload: bytes) -> bytes:
    body = payload + _crc(payload)
    escaped = body.replace(_ESCAPE, _ESCAPED_ESCAPE).replace(DELIMITER, _ESCAPED_DELIMITER)
    return DELIMITER + escaped + DELIMITER


def decode(escaped: bytes) -> bytes | None:
    """The payload of what came between two delimiters, or None if it is damaged."""
    body = escaped.replace(_ESCAPED_DELIMITER, DELIMITER).replace(_ESCAPED_ESCAPE, _ESCAPE)
    payload = body[:-CRC_BYTES]
    return payload if payload + _crc(payload) == body else None
