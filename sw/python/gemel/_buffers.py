"""Passes Python's buffers to C without copying them, and owns the memory of C contexts."""

import ctypes
import re
import sys
from ctypes import c_char_p, c_int, c_ssize_t, c_void_p, py_object
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from ._library import lib

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    Buffer = bytes | bytearray | memoryview

Context: TypeAlias = "ctypes.Array[ctypes.c_uint64]"

_CHEAP_TO_ZERO = 4096  # bytes, which take less time than a call through ctypes
LENGTHS = range(sys.maxsize // 8)


class _PyBuffer(ctypes.Structure):
    """CPython's Py_buffer. ctypes' own from_buffer refuses read-only memory, such as a mmap."""

    _fields_ = (
        ("buf", c_void_p),
        ("obj", c_void_p),
        ("len", c_ssize_t),
        ("itemsize", c_ssize_t),
        ("readonly", c_int),
        ("ndim", c_int),
        ("format", c_char_p),
        ("layout", c_void_p * 4),
    )


_get_buffer = ctypes.PYFUNCTYPE(c_int, py_object, c_void_p, c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi)
)
_release_buffer = ctypes.PYFUNCTYPE(None, c_void_p)(("PyBuffer_Release", ctypes.pythonapi))
_new_bytes = ctypes.PYFUNCTYPE(py_object, c_void_p, c_ssize_t)(
    ("PyBytes_FromStringAndSize", ctypes.pythonapi)
)

_WITH_FORMAT = 0x0C  # PyBUF_ND | PyBUF_FORMAT, which still asks for contiguous memory
_DLPACK_CUDA, _DLPACK_CUDA_MANAGED = 2, 13


class OnDeviceError(TypeError):
    """An array is on a GPU. The calls that can take it there catch this."""


def is_on_device(data: Any) -> bool:
    if hasattr(data, "__dlpack_device__"):
        return data.__dlpack_device__()[0] in (_DLPACK_CUDA, _DLPACK_CUDA_MANAGED)
    return hasattr(data, "__cuda_array_interface__")


@cache
def _has_references(item_format: bytes) -> bool:
    """Objects, strings and pointers, in the syntax of PEP 3118 and ctypes. `Zf` is complex."""
    return bool(re.search(rb"[Oz&X]|Z(?![efdg])", re.sub(rb":[^:]*:", b"", item_format)))


def _view_of_data(data: Any, writable: bool) -> _PyBuffer | None:
    """None if the buffer holds references, whose bytes are addresses that mean nothing."""
    view = _PyBuffer()
    try:
        _get_buffer(py_object(data), ctypes.byref(view), writable | _WITH_FORMAT)
    except ValueError:  # NumPy has no format for its dates, nor for its strings of any length
        if getattr(getattr(data, "dtype", None), "hasobject", False):
            return None
        _get_buffer(py_object(data), ctypes.byref(view), writable)
    if (item_format := view.format) and _has_references(item_format):
        _release_buffer(ctypes.byref(view))
        return None
    return view


class Borrowed:
    """`with Borrowed(name, data) as (pointer, length)`: the memory stays put inside the block."""

    __slots__ = ("_extent", "_view")
    _extent: tuple[Any, int]

    def __init__(self, name: str, data: object, *, writable: bool = False) -> None:
        self._view = None
        if type(data) is bytes and not writable:
            self._extent = (data, len(data))
            return
        try:
            view = _view_of_data(data, writable)
        except (TypeError, BufferError, ValueError):
            if is_on_device(data):
                raise OnDeviceError(
                    f"{name} is on a GPU, but this call or back end takes host memory only"
                ) from None
            kind = "writable, contiguous" if writable else "contiguous"
            found = type(data).__name__
            raise TypeError(
                f"{name} must be a {kind} bytes-like object, not this {found}"
            ) from None
        if view is None:
            raise TypeError(f"{name} must hold data, not references to objects or strings")
        self._view = view
        self._extent = (view.buf, view.len)

    def __enter__(self) -> tuple[Any, int]:
        return self._extent

    def __exit__(self, *exception: object) -> None:
        if self._view is not None:
            _release_buffer(ctypes.byref(self._view))


def require_length(name: str, length: int, *allowed: int) -> None:
    if length not in allowed:
        raise ValueError(f"{name} must be {' or '.join(map(str, allowed))} bytes, not {length}")


def sized(name: str, data: Buffer, *allowed: int) -> bytes:
    """A copy of a short value that has one of the allowed lengths."""
    if type(data) is bytes and len(data) in allowed:
        return data
    with Borrowed(name, data) as (pointer, length):
        require_length(name, length, *allowed)
        return ctypes.string_at(pointer, length)


def output_buffer(length: int) -> "ctypes.Array[ctypes.c_char]":
    return (ctypes.c_char * length)()


def unwritten_bytes(length: int) -> bytes:
    """For C to fill completely before anything else sees it, which saves copying a long result."""
    if length <= _CHEAP_TO_ZERO:
        return bytes(length)
    result: bytes = _new_bytes(None, length)
    return result


@cache
def context_type(family: str, secret: bool) -> "type[Context]":
    """The storage of a `gemel_FAMILY_ctx`. A secret one wipes itself when it is collected."""
    size = getattr(lib, f"{family}_ctx_size")()
    storage: type[Context] = ctypes.c_uint64 * ((size + 7) // 8)
    if not secret:
        return storage
    wipe_memory = lib.wipe
    return type("SecretContext", (storage,), {"__del__": lambda self: wipe_memory(self, size)})


def copy_context(context: Context) -> Context:
    return type(context).from_buffer_copy(context)


def wipe(secret: Buffer) -> None:
    """Zeroes a writable buffer, such as a bytearray that held a key."""
    with Borrowed("secret", secret, writable=True) as (pointer, length):
        lib.wipe(pointer, length)
