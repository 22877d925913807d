"""`gemel encrypt` and `gemel decrypt`. The output is the bare ciphertext: no header, IV or tag."""

import hmac
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator

from .._engine import Crypter
from .._names import parse_cipher
from ..hight import block_size, key_size
from .common import open_engine
from .keys import from_hex, read_key
from .outfile import open_output, refuse_to_overwrite
from .output import Progress
from .streams import open_input, size_of


def _iv(options: Namespace, mode: str) -> bytes | None:
    if mode == "ecb":
        if options.iv is not None:
            raise ValueError("hight-ecb takes no --iv")
        return None
    iv = from_hex(options.iv or "")
    if iv is None or len(iv) != block_size:
        raise ValueError(
            f"hight-{mode} needs --iv with 16 hex digits (8 bytes), new for each message"
        )
    return iv


def _whole_blocks(chunks: Iterable[bytes], advice: str) -> Iterator[bytes]:
    for chunk in chunks:
        if len(chunk) % block_size:
            raise ValueError(f"the input is not a whole number of 8-byte blocks; {advice}")
        yield chunk


def _padded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    tail = b""
    for chunk in chunks:
        whole = len(chunk) - len(chunk) % block_size
        tail = chunk[whole:]
        yield chunk[:whole]
    missing = block_size - len(tail)
    yield tail + bytes([missing]) * missing


def _unpadded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for chunk in chunks:
        yield held
        held = chunk
    count = held[-1] if held else 0
    if not (
        1 <= count <= block_size and hmac.compare_digest(held[-count:], bytes([count]) * count)
    ):
        raise ValueError("bad padding: a wrong key or IV, a damaged file, or use --padding none")
    yield held[:-count]


def _transform(
    chunks: Iterable[bytes], crypter: Crypter, mode: str, options: Namespace
) -> Iterable[bytes]:
    """Every chunk but the last is whole blocks."""
    if mode not in ("ecb", "cbc"):
        return map(crypter, chunks)
    pkcs7 = options.padding != "none"
    if options.command == "encrypt":
        return map(crypter, _padded(chunks) if pkcs7 else _whole_blocks(chunks, "it needs padding"))
    plaintext = map(crypter, _whole_blocks(chunks, "it is cut short, or in another mode"))
    return _unpadded(plaintext) if pkcs7 else plaintext


def run(options: Namespace) -> int:
    algorithm, mode, _ = parse_cipher(options.algorithm)
    key, iv = read_key(options, [options.file], key_size), _iv(options, mode)
    if options.padding == "pkcs7" and mode not in ("ecb", "cbc"):
        raise ValueError(f"{algorithm} takes any length, and has no padding")
    if options.command == "encrypt" and options.output == "-" and os.isatty(1):
        raise ValueError("not writing ciphertext to a terminal; give -o PATH, or redirect it")
    if options.key_file is not None:
        refuse_to_overwrite(options.output, options.key_file, "the key")

    with (
        open_input(options.file) as source,
        open_engine(options) as engine,
        open_output(options.output, source=options.file) as write,
        Progress(size_of(options.file)) as progress,
    ):
        crypter = engine.crypter(algorithm, key, iv, options.command == "decrypt")
        chunks = iter(lambda: source.read(engine.read_bytes), b"")
        for chunk in _transform(chunks, crypter, mode, options):
            write(chunk)
            progress.advance(len(chunk))
        source.close()  # Windows cannot replace a file that is open
    return 0
