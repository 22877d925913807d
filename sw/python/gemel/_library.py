"""Loads libgemel and calls its functions. ctypes releases the GIL around every call."""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from . import _abi as abi

_LIBRARY_NAMES = {"darwin": ("libgemel.dylib",), "win32": ("gemel.dll", "libgemel.dll")}
_GPU_STATUSES = range(abi.ERROR_GPU_DRIVER, abi.ERROR_GPU_FORK + 1)


class UnsupportedError(ValueError):
    """This back end or board lacks the algorithm, or cannot take this input. Another may."""


def library_path() -> str:
    if chosen := os.environ.get("GEMEL_LIBRARY"):
        return chosen
    # os.path, because importing pathlib is a good part of the command's start-up time.
    folder = os.path.dirname(__file__)  # noqa: PTH120
    candidates = _LIBRARY_NAMES.get(sys.platform, ("libgemel.so",))
    paths = [f"{folder}{os.sep}{name}" for name in candidates]
    return next(filter(os.path.exists, paths), paths[0])


class _Library:
    """`lib.NAME` is the C function `gemel_NAME`. Nothing is loaded until one is asked for."""

    @cached_property
    def _shared_object(self) -> ctypes.CDLL:
        try:
            return ctypes.CDLL(library_path())
        except OSError as error:
            advice = "in a checkout, `make library` builds it"
            raise OSError(f"cannot load the C library ({error}); {advice}") from None

    def __getattr__(self, name: str) -> Any:
        if name not in abi.PROTOTYPES:
            raise AttributeError(name)
        function = self._shared_object[f"gemel_{name}"]
        function.restype, function.argtypes = abi.PROTOTYPES[name]
        setattr(self, name, function)
        return function


lib = _Library()


def names(name_at: Callable[[int], bytes]) -> list[str]:
    """The list behind a C function that gives one name for each index, and then NULL."""
    return [name.decode() for name in takewhile(bool, map(name_at, count()))]


def runnable_backends(primitive: int) -> list[str]:
    every = names(lib.backend_name)
    return [name for name in every if not lib.backend_check(name.encode(), primitive)]


def check(status: int, backend: str | None = None) -> None:
    """Turns a gemel_status into an exception."""
    if not status:
        return
    text = lib.status_text(status).decode()
    if status in _GPU_STATUSES:
        raise RuntimeError(text)
    asked = f"backend {backend!r}" if backend else f"GEMEL_BACKEND={os.getenv('GEMEL_BACKEND')}"
    if status == abi.ERROR_BACKEND_ALGORITHM:
        raise UnsupportedError(f"{asked}: {text}")
    if status in (abi.ERROR_BACKEND_UNKNOWN, abi.ERROR_BACKEND_CPU):
        runnable = ", ".join(runnable_backends(abi.PRIMITIVE_HIGHT))  # all offer HIGHT
        raise ValueError(f"{asked}: {text}; this machine runs {runnable}")
    raise ValueError(text)


def backend_argument(backend: str | None) -> bytes | None:
    if backend is None:
        return None
    if not isinstance(backend, str):
        raise TypeError(f"backend must be a string or None, not {type(backend).__name__}")
    return backend.encode("unicode_escape")  # so that a NUL cannot cut the name short


def integer(name: str, value: int, allowed: range | tuple[int, ...]) -> int:
    """Checks a number here, because ctypes would silently cut it to the size of the C type."""
    if type(value) is int and value in allowed:
        return value
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = value.__index__()
    if number not in allowed:
        if isinstance(allowed, range):
            raise ValueError(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {number}")
        raise ValueError(f"{name} must be one of {', '.join(map(str, allowed))}, not {number}")
    return number
