"""Loads libgemel and declares its functions. ctypes releases the GIL around every call."""

import ctypes
import os
from collections.abc import Callable
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p
from functools import cached_property
from itertools import count, takewhile
from typing import Any

# One letter a C type: the result, then after the colon the arguments. `!` is a gemel_status.
_TYPES: dict[str, Any] = {
    "!": c_int,
    "i": c_int,
    "u": c_uint,
    "n": c_size_t,
    "p": c_void_p,
    "s": c_char_p,
}
_SIGNATURES = {
    "status_text": "s:i",
    "wipe": ":pn",
    "verify": "!:ppn",
    "primitive_name": "s:i",
    "cpu_features": "u:",
    "cpu_feature_name": "s:u",
    "backend_name": "s:n",
    "backend_check": "!:si",
    "kernel_count": "n:",
    "kernel_get_info": "!:np",
    "kernel_select": "!:insp",
    "kernel_run_lsh": "!:npp",
    "kernel_run_keccak": "!:npu",
    "kernel_run_hight": "!:nipp",
    "lsh_ctx_size": "n:",
    "lsh_init": "!:puus",
    "lsh_update": "!:ppn",
    "lsh_update_bits": "!:ppn",
    "lsh_final": "!:ppn",
    "lsh_many": "!:uuppnps",
    "lsh_export": "!:ppnp",
    "lsh_import": "!:ppns",
    "lsh_get_params": "!:ppp",
    "lsh_hmac_ctx_size": "n:",
    "lsh_hmac_init": "!:puupns",
    "lsh_hmac_update": "!:ppn",
    "lsh_hmac_update_bits": "!:ppn",
    "lsh_hmac_final": "!:ppn",
    "keccak_p": "!:pnus",
    "sha3_params": "!:pu",
    "keccak256_params": "!:p",
    "shake_params": "!:pu",
    "turboshake_params": "!:puu",
    "cshake_init": "!:pupnpns",
    "kmac_init_bits": "!:pupnpnns",
    "sponge_ctx_size": "n:",
    "sponge_init": "!:pps",
    "sponge_update": "!:ppn",
    "sponge_update_bits": "!:ppn",
    "sponge_squeeze": "!:ppn",
    "sponge_final": "!:ppn",
    "sponge_many": "!:pppnpns",
    "sponge_export": "!:ppnp",
    "sponge_import": "!:ppns",
    "sponge_get_params": "!:pp",
    "hight_ctx_size": "n:",
    "hight_init": "!:piipnpns",
    "hight_update": "!:pppn",
    "hight_update_bits": "!:pppn",
    "hight_cmac": "!:pnpnpns",
    "golden_lsh_iv": "!:uup",
    "golden_lsh_constants": "!:uup",
    "golden_lsh_expand": "!:uppp",
    "golden_lsh_step": "!:uuppp",
    "golden_lsh_compress": "!:uppp",
    "golden_lsh_trace": "!:upppp",
    "golden_hight_subkeys": "!:ppp",
    "golden_hight_round": "!:iuppp",
    "golden_hight_block": "!:ippp",
    "golden_hight_trace": "!:ippp",
    "golden_keccak_round": "!:uipp",
    "golden_keccak_p": "!:uupp",
    "golden_keccak_trace": "!:uupp",
}

_BACKEND_UNKNOWN, _BACKEND_CPU, _BACKEND_ALGORITHM = 11, 12, 13
_PRIMITIVE_HIGHT = 2  # which every back end offers
_GPU_STATUSES = range(14, 18)


class UnsupportedError(ValueError):
    """This back end or board lacks the algorithm, or cannot take this input. Another may."""


class SpongeParams(ctypes.Structure):
    _fields_ = (
        ("width_bits", c_uint32),
        ("rate", c_uint32),
        ("rounds", c_uint32),
        ("suffix", c_uint32),
        ("digest_bits", c_uint64),
    )


class KernelInfo(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("backend", c_char_p),
        ("primitive", c_uint32),
        ("features", c_uint32),
        ("lanes", c_uint32),
        ("min_inputs", c_uint32),
        ("constant_time", c_uint32),
        ("runnable", c_uint32),
        ("reserved", c_uint32 * 8),
    )


class _Library:
    """`lib.NAME` is the C function `gemel_NAME`. Nothing is loaded until one is asked for."""

    @cached_property
    def _shared_object(self) -> ctypes.CDLL:
        # os.path, because importing pathlib is a good part of the command's start-up time.
        bundled = os.path.join(os.path.dirname(__file__), "libgemel.so")  # noqa: PTH118, PTH120
        try:
            return ctypes.CDLL(os.environ.get("GEMEL_LIBRARY") or bundled)
        except OSError as error:
            advice = "in a checkout, `make library` builds it"
            raise OSError(f"cannot load the C library ({error}); {advice}") from None

    def __getattr__(self, name: str) -> Any:
        if name not in _SIGNATURES:
            raise AttributeError(name)
        result, _, arguments = _SIGNATURES[name].partition(":")
        function = self._shared_object[f"gemel_{name}"]
        function.restype = _TYPES.get(result)
        function.argtypes = [_TYPES[letter] for letter in arguments]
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
    if status == _BACKEND_ALGORITHM:
        raise UnsupportedError(f"{asked}: {text}")
    if status in (_BACKEND_UNKNOWN, _BACKEND_CPU):
        runnable = ", ".join(runnable_backends(_PRIMITIVE_HIGHT))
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
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = value.__index__()
    if number not in allowed:
        if isinstance(allowed, range):
            raise ValueError(f"{name} must be from {allowed[0]} to {allowed[-1]}, not {number}")
        raise ValueError(f"{name} must be one of {', '.join(map(str, allowed))}, not {number}")
    return number
