"""`hash_many` for messages that are on a GPU."""

import ctypes
from array import array
from collections.abc import Sequence
from typing import Any

from . import _abi
from ._buffers import context_type, is_on_device, output_buffer, require_length
from ._constructors import sponge_params
from ._gpu import DeviceCall, host_backend
from ._library import check, lib
from ._names import HashName

BAD_OFFSETS = "offsets must be one or more integers that rise from 0 or more, and stay in the data"
_CAUSES = {
    _abi.ERROR_LENGTH: BAD_OFFSETS,
    _abi.ERROR_OVERLAP: "output must not overlap the messages",
}
_MAX_HOST_OUTPUT = 16 << 20  # as gemel/device.h has it


def host_offsets(offsets: Any) -> "array[int]":
    if is_on_device(offsets):
        raise TypeError("offsets is on a GPU, but this call takes host memory only")
    try:
        # `array` would read bytes as packed words, and takes long over NumPy's scalars.
        numbers = array("Q", offsets.tolist() if hasattr(offsets, "tolist") else list(offsets))
    except (OverflowError, TypeError):
        raise ValueError(BAD_OFFSETS) from None
    if not numbers:
        raise ValueError(BAD_OFFSETS)
    return numbers


def _address(call: DeviceCall, numbers: "array[int]") -> int:
    address: int = call.extent("offsets", numbers)[0]
    return address


def _rows(call: DeviceCall, table: Any) -> _abi.DeviceMessages:
    layout = call.layout("messages", table)
    if len(layout.shape) != 2:
        raise TypeError(
            "messages must have two dimensions and a row for each, or come with offsets"
        )
    return _abi.DeviceMessages(layout.address, layout.length, layout.shape[0])


def _pieces(call: DeviceCall, data: Any, offsets: Any) -> _abi.DeviceMessages:
    if is_on_device(offsets):
        listed = call.layout("offsets", offsets)
        if listed.kind not in ("i", "u") or listed.item_bytes != 8 or len(listed.shape) != 1:
            raise TypeError("offsets on a GPU must be 64-bit integers, in one dimension")
        starts, count = listed.address, listed.shape[0] - 1
    else:
        numbers = host_offsets(offsets)
        starts, count = _address(call, numbers), len(numbers) - 1
    if count < 0:
        raise ValueError(BAD_OFFSETS)
    return _abi.DeviceMessages(*call.extent("messages", data), count, starts, starts + 8)


def _extents(call: DeviceCall, arrays: Sequence[Any]) -> list[tuple[int, int]]:
    if not all(map(is_on_device, arrays)):
        raise TypeError("messages must all be on the GPU, or all on the host")
    return [call.extent("each message", each) for each in arrays]


def _spanning(call: DeviceCall, extents: Sequence[tuple[int, int]]) -> _abi.DeviceMessages:
    """Separate arrays, as pieces of the addresses from the lowest to the highest."""
    base = min((address for address, length in extents if length), default=0)
    starts = array("Q", [address - base if length else 0 for address, length in extents])
    ends = array("Q", [start + length for start, (_, length) in zip(starts, extents)])
    lists = _address(call, starts), _address(call, ends)
    return _abi.DeviceMessages(base, max(ends), len(extents), *lists)


def _kt_digests(
    call: DeviceCall, strength: int, size: int, extents: Sequence[tuple[int, int]], target: int
) -> None:
    """Each message fills the GPU by itself."""
    context = context_type("kt", False)()
    for i, extent in enumerate(extents):
        check(lib.kt_init(context, strength, None))
        call.run(lib.kt_update_device, context, *extent)
        check(lib.kt_final(context, target + i * size, size))


def _hash_batch(
    call: DeviceCall, algorithm: HashName, size: int, batch: _abi.DeviceMessages, target: int
) -> None:
    messages = ctypes.byref(batch)
    if algorithm.family == "lsh":
        variant = (algorithm.size // 8, algorithm.digest_bits)
        call.run(lib.lsh_many_device, *variant, messages, target, causes=_CAUSES)
    else:
        params = ctypes.byref(sponge_params(algorithm))
        call.run(lib.sponge_many_device, params, messages, target, size, causes=_CAUSES)


def hash_on_device(
    algorithm: HashName,
    size: int,
    messages: Any,
    backend: str | None,
    offsets: Any,
    output: Any,
    stream: object,
) -> list[bytes] | None:
    listed, is_kt = not is_on_device(messages), algorithm.family == "kt"
    host_backend(messages[0] if listed else messages, backend)
    if listed and offsets is not None:
        raise TypeError("offsets goes with one array, not with a list of them")
    if is_kt and (offsets is not None or is_on_device(output)):
        raise TypeError(
            f"{algorithm.name} ends on the host: it takes no offsets or output on a GPU"
        )
    if size > _MAX_HOST_OUTPUT and not is_kt and not is_on_device(output):
        raise ValueError(f"a length above {_MAX_HOST_OUTPUT} needs an output on the GPU")

    with DeviceCall(stream) as call:
        if listed:
            batch = _spanning(call, extents := _extents(call, messages))
        else:
            batch = _rows(call, messages) if offsets is None else _pieces(call, messages, offsets)
        digests = output_buffer(batch.count * size) if output is None else output
        target, room = call.extent("output", digests, writable=True)
        require_length("output", room, batch.count * size)
        if is_kt:
            if not listed:
                row = batch.length // (batch.count or 1)
                extents = [((batch.data or 0) + i * row, row) for i in range(batch.count)]
            _kt_digests(call, algorithm.size, size, extents, target or 0)
        else:
            _hash_batch(call, algorithm, size, batch, target)
    if output is not None:
        return None
    joined = digests.raw
    return [joined[i * size : (i + 1) * size] for i in range(batch.count)]
