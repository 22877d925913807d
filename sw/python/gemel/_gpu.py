"""Passes arrays on a CUDA device to C without copying them, in the order of their streams.

An array comes through DLPack if it can, since PyTorch tells of its stream in no other way, and
otherwise through `__cuda_array_interface__`.
"""

import ctypes
import math
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, nullcontext
from ctypes import c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p, py_object
from typing import Any, NamedTuple, Protocol

from . import _abi
from ._buffers import Borrowed, is_on_device
from ._library import UnsupportedError, check, integer, lib

# Both protocols use CUDA's own handle for the default stream, where libraries say 0.
_DEFAULT_STREAM = 1
_DLPACK_KINDS = {0: "i", 1: "u"}


class _SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> Any: ...


class _SupportsCudaArrayInterface(Protocol):
    @property
    def __cuda_array_interface__(self) -> Any: ...


DeviceArray = _SupportsDLPack | _SupportsCudaArrayInterface


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device", c_int32 * 2),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", ctypes.POINTER(c_int64)),
        ("strides", ctypes.POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(_DLTensor), py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Layout(NamedTuple):
    address: int
    shape: Sequence[int]
    strides: Sequence[int] | None  # in bytes
    kind: str  # as NumPy has it, for integers
    item_bytes: int

    @property
    def length(self) -> int:
        return math.prod(self.shape) * self.item_bytes

    @property
    def is_contiguous(self) -> bool:
        step = self.item_bytes
        for size, stride in zip(reversed(self.shape), reversed(self.strides or ())):
            if size > 1 and stride != step:
                return not self.length
            step *= size
        return True


def _check(status: int) -> None:
    if status == _abi.ERROR_BACKEND_UNKNOWN:
        raise UnsupportedError(
            "this build of Gemel cannot use a GPU; "
            "install it with `pip install . -C cmake.define.GEMEL_CUDA=ON`"
        )
    check(status)


def host_backend(data: object, backend: str | None) -> str | None:
    """The back end for the host's share of hashing `data`. An array on a GPU asks for that GPU."""
    if backend is None or not is_on_device(data):
        return backend
    if not isinstance(backend, str) or backend.lower() != "cuda":
        raise UnsupportedError(f"backend {backend!r} cannot hash data on a GPU; use 'cuda' or None")
    return None


def _stream_handle(stream: Any) -> int:
    if hasattr(stream, "__cuda_stream__"):
        stream = stream.__cuda_stream__()[1]
    if not isinstance(stream, int) or isinstance(stream, bool):
        found = type(stream).__name__
        raise TypeError(f"stream must be a CUDA stream or its handle, not this {found}")
    return integer("stream", stream, range(2**63 - 1)) or _DEFAULT_STREAM


def _is_read_only(array: Any) -> bool:
    """JAX's arrays are, but say so only in the other protocol, and only for NumPy's own types."""
    interface = "__cuda_array_interface__"
    if hasattr(array, interface):
        return bool(getattr(array, interface)["data"][1])
    return hasattr(type(array), interface)


class DeviceCall(ExitStack):
    """The arrays and the stream of one call, as a context.

    Without the caller's stream it makes its own, and waits for that at the end, because nothing
    tells it on which stream the result will be read.
    """

    def __init__(self, stream: object = None) -> None:
        super().__init__()
        self._capsules: list[object] = []
        self._owns_stream = stream is None
        if self._owns_stream:
            handle = c_void_p()
            _check(lib.device_stream_create(ctypes.byref(handle)))
            self.callback(lib.device_stream_destroy, handle)
            stream = handle.value
        self.stream = _stream_handle(stream)

    def run(
        self, function: Any, *arguments: object, causes: Mapping[int, str] | None = None
    ) -> None:
        """Calls one of C's `_device` functions. `causes` says what a status means in this call."""
        status = function(*arguments, self.stream)
        if causes and status in causes:
            error = UnsupportedError if status == _abi.ERROR_BACKEND_ALGORITHM else ValueError
            raise error(causes[status])
        _check(status)
        if self._owns_stream:
            _check(lib.device_stream_wait(self.stream))

    def extent(self, name: str, data: Any, *, writable: bool = False) -> tuple[Any, int]:
        """The pointer and length of an array on the device, or of a buffer on the host."""
        if not is_on_device(data):
            return self.enter_context(Borrowed(name, data, writable=writable))
        if writable and _is_read_only(data):
            raise TypeError(f"{name} must be writable, but this {type(data).__name__} is not")
        layout = self.layout(name, data)
        return layout.address, layout.length

    def borrow(self, name: str, data: Any, *, writable: bool = False) -> "nullcontext[Any]":
        """`extent`, in the form of `Borrowed`."""
        return nullcontext(self.extent(name, data, writable=writable))

    def layout(self, name: str, array: Any) -> Layout:
        read = self._from_dlpack if hasattr(array, "__dlpack__") else self._from_interface
        layout = read(name, array)
        if not layout.is_contiguous:
            raise TypeError(f"{name} must be contiguous, but this array has gaps or is transposed")
        status = lib.device_check_pointer(layout.address) if layout.length else 0
        if status == _abi.ERROR_GPU_POINTER:
            raise ValueError(f"{name} is not on the current CUDA device; make its device current")
        _check(status)
        return layout

    def _from_dlpack(self, name: str, array: Any) -> Layout:
        """The array's library makes our stream wait for its own. The capsule stays that library's,
        and frees itself."""
        self._capsules.append(capsule := array.__dlpack__(stream=self.stream))
        tensor = _open_capsule(capsule, b"dltensor").contents
        size, spare_bits = divmod(tensor.bits * tensor.lanes, 8)
        if spare_bits:
            raise TypeError(f"{name} must have items of whole bytes")
        strides = (
            [size * step for step in tensor.strides[: tensor.ndim]] if tensor.strides else None
        )
        address, kind = (tensor.data or 0) + tensor.byte_offset, _DLPACK_KINDS.get(tensor.code, "")
        return Layout(address, tensor.shape[: tensor.ndim], strides, kind, size)

    def _from_interface(self, name: str, array: Any) -> Layout:
        described = array.__cuda_array_interface__
        _, kind, *size = described["typestr"].partition("[")[0]
        if described.get("mask") is not None or kind not in "biufcmMSV":
            raise TypeError(f"{name} must hold plain data, with no mask")
        # An array that names no stream may still be on its way in the default one.
        theirs = described.get("stream", _DEFAULT_STREAM)
        if theirs not in (None, self.stream):
            _check(lib.device_stream_wait(theirs))
        address, strides = described["data"][0] or 0, described.get("strides")
        return Layout(address, described["shape"], strides, kind, int("".join(size)))
