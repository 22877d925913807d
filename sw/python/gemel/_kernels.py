"""The library's table of kernels, and running one row of it with no fallback."""

import ctypes
import os
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ._abi import KernelInfo
from ._buffers import Buffer, sized
from ._library import backend_argument, check, integer, lib, names, runnable_backends
from ._permutation import FULL_ROUNDS

if TYPE_CHECKING:
    from random import Random

_BULK = ctypes.c_size_t(-1).value


def _feature_names(mask: int) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(names(lib.cpu_feature_name)) if mask >> bit & 1)


def cpu_features() -> tuple[str, ...]:
    """The features that a kernel may need, and that this CPU and OS support."""
    return _feature_names(lib.cpu_features())


def cpu_model() -> str:
    """The kind of CPU that kernels are chosen for."""
    return str(lib.cpu_model().decode())


def primitives() -> list[str]:
    """ "lsh256", "lsh512", "hight", and "keccak200" to "keccak1600"."""
    return names(lib.primitive_name)


def _primitive_number(primitive: str) -> int:
    if primitive not in (known := primitives()):
        raise ValueError(f"primitive must be one of {', '.join(known)}, not {primitive!r}")
    return known.index(primitive)


def backends(primitive: str = "hight") -> list[str]:
    """The back ends that this machine can run. All offer HIGHT; name a primitive to narrow them."""
    return runnable_backends(_primitive_number(primitive))


class Kernel(NamedTuple):
    """One row of the kernel table.

    `compress`, `permute` and `cipher` run this kernel and never another. The input goes in `lane`
    (modulo `lanes`, so a counter rotates it); the other lanes get bytes from `rng`, or from the OS.
    """

    number: int
    name: str
    backend: str
    primitive: str
    features: tuple[str, ...]
    lanes: int
    min_inputs: int
    constant_time: bool
    runnable: bool

    def compress(
        self, cv: Buffer, block: Buffer, *, lane: int = 0, rng: "Random | None" = None
    ) -> bytes:
        """LSH's compression function."""
        size = self._size("lsh") // 4
        cvs = self._spread(sized("cv", cv, size), lane, rng)
        blocks = self._spread(sized("block", block, 2 * size), lane, rng)
        check(lib.kernel_run_lsh(self.number, cvs, blocks), self.backend)
        return self._lane(cvs, lane)

    def compress_lanes(self, cvs: Sequence[Buffer], blocks: Sequence[Buffer]) -> list[bytes]:
        """LSH's compression function in the first lanes, all in one call of the kernel."""
        size = self._size("lsh") // 4
        if len(cvs) != len(blocks) or len(cvs) > self.lanes:
            raise ValueError(f"cvs and blocks must be equally many, and at most {self.lanes}")
        states = self._gather("cv", cvs, size)
        status = lib.kernel_run_lsh(self.number, states, self._gather("block", blocks, 2 * size))
        check(status, self.backend)
        return [self._lane(states, lane) for lane in range(len(cvs))]

    def permute(
        self,
        state: Buffer,
        rounds: int | None = None,
        *,
        lane: int = 0,
        rng: "Random | None" = None,
    ) -> bytes:
        """Keccak-p, with at most the rounds of Keccak-f."""
        width = self._size("keccak")
        full = FULL_ROUNDS[width]
        rounds = full if rounds is None else integer("rounds", rounds, range(1, full + 1))
        states = self._spread(sized("state", state, width // 8), lane, rng)
        check(lib.kernel_run_keccak(self.number, states, rounds), self.backend)
        return self._lane(states, lane)

    def cipher(
        self,
        key: Buffer,
        block: Buffer,
        *,
        decrypt: bool = False,
        lane: int = 0,
        rng: "Random | None" = None,
    ) -> bytes:
        """HIGHT's block function."""
        self._size("hight")
        blocks = self._spread(sized("block", block, 8), lane, rng)
        status = lib.kernel_run_hight(self.number, bool(decrypt), sized("key", key, 16), blocks)
        check(status, self.backend)
        return self._lane(blocks, lane)

    def _size(self, algorithm: str) -> int:
        """The number in the primitive's name, once it is known to be of that algorithm."""
        if not self.primitive.startswith(algorithm):
            raise TypeError(f"{self.name} is a kernel of {self.primitive}, not of {algorithm}")
        return int(self.primitive.removeprefix(algorithm) or 0)

    def _spread(
        self, value: bytes, lane: int, rng: "Random | None"
    ) -> "ctypes.Array[ctypes.c_char]":
        noise = (rng.randbytes if rng else os.urandom)(len(value) * (self.lanes - 1))
        start = lane % self.lanes * len(value)
        lanes = noise[:start] + value + noise[start:]
        return ctypes.create_string_buffer(lanes, len(lanes))

    def _gather(
        self, name: str, values: Sequence[Buffer], size: int
    ) -> "ctypes.Array[ctypes.c_char]":
        lanes = b"".join(sized(name, value, size) for value in values)
        return ctypes.create_string_buffer(lanes, self.lanes * size)

    def _lane(self, values: "ctypes.Array[ctypes.c_char]", lane: int) -> bytes:
        size = len(values) // self.lanes
        return values.raw[lane % self.lanes * size :][:size]


@cache
def _row(number: int) -> Kernel:
    info = KernelInfo()
    check(lib.kernel_get_info(number, ctypes.byref(info)))
    return Kernel(
        number,
        info.name.decode(),
        info.backend.decode(),
        lib.primitive_name(info.primitive).decode(),
        _feature_names(info.features),
        info.lanes,
        info.min_inputs,
        bool(info.constant_time),
        bool(info.runnable),
    )


def kernels() -> list[Kernel]:
    """Every kernel in this build, whether or not this machine can run it."""
    return [_row(number) for number in range(lib.kernel_count())]


def kernel(name: str) -> Kernel:
    """The kernel of that name."""
    for row in kernels():
        if row.name == name:
            return row
    raise ValueError(f"unknown kernel {name!r}; choose from {', '.join(k.name for k in kernels())}")


def chosen_kernel(primitive: str, *, bulk: bool = False, backend: str | None = None) -> Kernel:
    """The kernel that the library uses for one stream or, with `bulk`, for many inputs at once."""
    number = ctypes.c_size_t()
    status = lib.kernel_select(
        _primitive_number(primitive),
        _BULK if bulk else 1,
        backend_argument(backend),
        ctypes.byref(number),
    )
    check(status, backend)
    return _row(number.value)


def simd_kernel(primitive: str, *, backend: str | None = None) -> Kernel:
    """The bulk kernel of `primitive` among those that are real SIMD. There is no fallback."""
    row = chosen_kernel(primitive, bulk=True, backend=backend)
    if row.backend == "portable" and not (backend or os.getenv("GEMEL_BACKEND")):
        # Some CPUs have SIMD, but are faster without.
        runnable = (k for k in kernels() if k.primitive == primitive and k.runnable)
        row = next((k for k in runnable if k.features), row)
    if row.backend in ("ref", "portable"):
        raise ValueError(f"no SIMD kernel of {primitive} is in use here; the best is {row.name}")
    return row
