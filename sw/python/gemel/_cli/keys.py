"""Keys from flags and files. No message quotes one."""

import re
from argparse import Namespace

from .streams import open_input, same_file

_MAX_KEY_FILE_BYTES = 1 << 12
_SAY_WHICH = "--key-format raw takes its bytes as they are"


def from_hex(text: str) -> bytes | None:
    try:
        return bytes.fromhex(text.strip().lower().removeprefix("0x"))
    except ValueError:
        return None


def read_key(options: Namespace, inputs: list[str], size: int | None) -> bytes:
    """`size` is the algorithm's, or None if it takes a key of any length."""
    digits = f"{2 * size} hex digits ({size} bytes)" if size else "hex digits, two for each byte"
    if options.key is not None:
        if options.key_format:
            raise ValueError("--key-format goes with --key-file")
        key, complaint = from_hex(options.key), f"--key must be {digits}"
    else:
        key = _from_file(options, inputs, size)
        raw = f"exactly {size} bytes" if size else "the key's bytes"
        complaint = f"{options.key_file}: a key file holds {raw}, or {digits}"
    if not key or size not in (None, len(key)):
        raise ValueError(complaint)
    return key


def _from_file(options: Namespace, inputs: list[str], size: int | None) -> bytes | None:
    name = options.key_file
    if "-" in inputs and same_file(name, "-"):
        raise ValueError(f"{name}: the key and the data cannot both come from standard input")
    with open_input(name) as stream:
        content = stream.read(_MAX_KEY_FILE_BYTES + 1)
    if len(content) > _MAX_KEY_FILE_BYTES:
        raise ValueError(f"{name}: a key file holds at most {_MAX_KEY_FILE_BYTES} bytes")

    text = content.decode("utf-8-sig", "replace")
    if options.key_format:
        return content if options.key_format == "raw" else from_hex(text)
    if size is None:
        return _key_of_any_size(name, content, text)
    if len(content) != size:
        return from_hex(text)
    if _looks_like_hex(text):
        raise ValueError(f"{name}: the file looks like hex, but with too few digits; {_SAY_WHICH}")
    return content


def _looks_like_hex(text: str) -> bool:
    return re.fullmatch(r"(0x)?[0-9a-f\s]*", text.strip().lower()) is not None


def _key_of_any_size(name: str, content: bytes, text: str) -> bytes | None:
    """No length tells hex from bytes here, so whatever could be meant either way is refused."""
    if _looks_like_hex(text):
        if len(content) == 16:
            advice = "which may be meant as 16 bytes; give --key-format raw or hex"
            raise ValueError(f"{name}: the file is 16 characters of hex, {advice}")
        return from_hex(text)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")) and content.count(0) >= len(content) // 3:
        raise ValueError(f"{name}: the file looks like UTF-16; save it as UTF-8, or {_SAY_WHICH}")
    if text.endswith("\n") and "\ufffd" not in text:
        problem = "the file is text, not hex, and its line ending may not be meant as key"
        raise ValueError(f"{name}: {problem}; remove that, or {_SAY_WHICH}")
    return content
