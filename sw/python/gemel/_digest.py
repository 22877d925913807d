"""One whole message in one call. For a short one, nearly all of the time is Python's."""

import ctypes
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from ._buffers import LENGTHS, Borrowed, Buffer, OnDeviceError
from ._constructors import new, sponge_params
from ._gpu import DeviceArray
from ._library import backend_argument, check, integer, lib
from ._names import HashName, parse_hash

# Takes the message, its length, the output, its length and the back end. Gives a status.
_OneShot = Callable[[Any, int, Any, int, bytes | None], int]


def digest_size(algorithm: HashName, length: int | None) -> int:
    size = (algorithm.digest_bits + 7) // 8
    if length is not None:
        return integer("length", length, (size,) if size else LENGTHS)
    if not size:
        raise TypeError(f"{algorithm.name} needs a length")
    return size


@lru_cache(maxsize=64)
def _one_shot(name: str) -> tuple[_OneShot, int]:
    """The C call with its leading arguments bound, and the digest's size, which is 0 in an XOF."""
    algorithm = parse_hash(name)
    size = (algorithm.digest_bits + 7) // 8
    if algorithm.family == "lsh":
        lsh, word_bits, digest_bits = lib.lsh, algorithm.size // 8, algorithm.digest_bits
        return lambda data, n, out, _, by: lsh(word_bits, digest_bits, data, n, out, by), size
    if algorithm.family == "kt":
        return partial(lib.kt, algorithm.size, None, 0), size
    return partial(lib.sponge, ctypes.byref(sponge_params(algorithm))), size


def digest(
    name: str, data: Buffer | DeviceArray, *, length: int | None = None, backend: str | None = None
) -> bytes:
    """The digest of one message, without the cost of a `Hash`. An XOF needs `length`."""
    call, size = _one_shot(name)
    if length is not None or not size:
        size = digest_size(parse_hash(name), length)
    output = (ctypes.c_char * size)()
    chosen = None if backend is None else backend_argument(backend)
    if type(data) is bytes:
        status = call(data, len(data), output, size, chosen)
    else:
        try:
            with Borrowed("data", data) as message:
                status = call(*message, output, size, chosen)
        except OnDeviceError:
            return new(name, data, backend=backend).digest(size)
    if status:
        check(status, backend)
    return output.raw
