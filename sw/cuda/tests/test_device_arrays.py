"""Python's calls on device arrays. GEMEL_LIBRARY names a build with CUDA, real or emulated."""

import ctypes
import hashlib
import multiprocessing
import os
import sys
from contextlib import contextmanager
from itertools import pairwise

import numpy
import pytest

import gemel
from gemel import hight

LIBRARY = ctypes.CDLL(os.environ["GEMEL_LIBRARY"])
EMULATED = hasattr(LIBRARY, "cudaMalloc")
KEY, IV = bytes(range(16)), b"\xff" * 7 + b"\xf0"


class Emulated:
    """A NumPy array in the emulation's device memory."""

    def __init__(self, array):
        self.array = array

    def __getitem__(self, index):
        return type(self)(self.array[index])


class ByDLPack(Emulated):
    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, *, stream):
        assert stream > 0
        self.stream = stream
        return self.array.__dlpack__()


class ByInterface(Emulated):
    @property
    def __cuda_array_interface__(self):
        return {**self.array.__array_interface__, "version": 3, "stream": 1}


class Emulation:
    def __init__(self, kind):
        self.kind = kind

    def put(self, host):
        memory = ctypes.c_void_p()
        assert not LIBRARY.cudaMalloc(ctypes.byref(memory), ctypes.c_size_t(host.nbytes + 1))
        storage = (ctypes.c_char * host.nbytes).from_address(memory.value)
        array = numpy.frombuffer(storage, host.dtype).reshape(host.shape)
        array[...] = host
        return self.kind(array)

    def get(self, array):
        return array.array.tobytes()


class CuPy:
    def __init__(self):
        self.cupy = pytest.importorskip("cupy")

    def put(self, host):
        return self.cupy.asarray(host)

    def get(self, array):
        return array.get().tobytes()

    @contextmanager
    def busy_stream(self):
        spin = "long long t = clock64(); while (clock64() - t < 400000000);"
        kernel = self.cupy.RawKernel(f'extern "C" __global__ void spin() {{ {spin} }}', "spin")
        with self.cupy.cuda.Stream(non_blocking=True) as stream:
            kernel((1,), (1,), ())
            yield stream, lambda: stream.done


class Torch:
    def __init__(self):
        self.torch = pytest.importorskip("torch")

    def put(self, host):
        return self.torch.tensor(host).cuda()

    def get(self, array):
        return array.cpu().numpy().tobytes()

    @contextmanager
    def busy_stream(self):
        with self.torch.cuda.stream(stream := self.torch.cuda.Stream()):
            self.torch.cuda._sleep(400000000)
            yield stream, stream.query


class OnlyInterface:
    """Hides all else of an array."""

    def __init__(self, array):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__


REAL = {"cupy": CuPy, "torch": Torch}
LIBRARIES = {"dlpack": lambda: Emulation(ByDLPack), "interface": lambda: Emulation(ByInterface)}


@pytest.fixture(params=LIBRARIES if EMULATED else REAL)
def arrays(request):
    return (LIBRARIES | REAL)[request.param]()


def random(*shape, dtype=numpy.uint8):
    return numpy.random.default_rng(sum(shape)).integers(0, 256, shape).astype(dtype)


def ctr(backend=None):
    return hight.new(KEY, hight.MODE_CTR, IV, backend=backend)


@pytest.mark.parametrize("name", sorted({*gemel.algorithms_available, "lsh-256-93"}))
def test_rows_pieces_and_lists(arrays, name):
    length = {"length": 200} if "shake" in name or "kt" in name else {}
    for table in (random(130, 301), random(2, 4500, dtype="f4"), random(3, 0), random(0, 5)):
        expected = gemel.hash_many(name, [row.tobytes() for row in table], **length)
        assert gemel.hash_many(name, arrays.put(table), **length) == expected

    data, offsets = random(3000), [1, 1, 8, 137, 1000, 3000]
    expected = gemel.hash_many(name, [data[a:b].tobytes() for a, b in pairwise(offsets)], **length)
    assert gemel.hash_many(name, data, offsets=offsets, **length) == expected
    separate = [arrays.put(data[a:b]) for a, b in pairwise(offsets)]
    assert gemel.hash_many(name, separate, backend="cuda", **length) == expected
    if "kt" in name:
        return
    for listed in (offsets, numpy.array(offsets, "i4"), arrays.put(numpy.array(offsets))):
        output = arrays.put(random(5, len(expected[0])))
        assert not gemel.hash_many(name, arrays.put(data), offsets=listed, output=output, **length)
        assert arrays.get(output) == b"".join(expected)


def test_an_output_on_the_host(arrays):
    table, output = random(7, 50), bytearray(7 * 32)
    gemel.hash_many("sha3-256", arrays.put(table), output=output)
    assert output == b"".join(hashlib.sha3_256(row).digest() for row in table)


@pytest.mark.parametrize("bits", [128, 256])
def test_kt(arrays, bits):
    data, name = random(100_001), f"kt{bits}"
    array, expected = arrays.put(data), gemel.digest(name, data, length=40)
    for backend in (None, "cuda"):
        assert gemel.digest(name, array, length=40, backend=backend) == expected
        assert gemel.new(name, array, backend=backend).digest(40) == expected
        assert gemel.kt(bits, array, backend=backend).digest(40) == expected
    xof = gemel.kt(bits, data[:5].tobytes(), customization=b"x")
    xof.update(array[5:70_000])
    xof.update(data[70_000:70_009].tobytes())
    xof.update(array[70_009:])
    assert xof.digest(40) == gemel.kt(bits, data, customization=b"x").digest(40)


def test_hight(arrays):
    data = random(10_003)
    array, output, expected = arrays.put(data), arrays.put(data), ctr().encrypt(data)
    assert ctr("cuda").encrypt(array) == expected
    cipher = ctr("cuda")
    for a, b in pairwise([0, 13, 13, 15, 8000, 10_003]):
        assert cipher.encrypt(array[a:b], array[a:b]) is None
    assert arrays.get(array) == expected
    ctr("cuda").encrypt(data, output)
    assert arrays.get(output) == expected

    ecb = hight.new(KEY, hight.MODE_ECB, backend="cuda")
    ecb.decrypt(output[1:801], array[:800])
    assert arrays.get(array[:800]) == hight.new(KEY, hight.MODE_ECB).decrypt(expected[1:801])


def test_refusals(arrays):
    host = random(4, 32)
    table, flat, many = arrays.put(host), arrays.put(host.ravel()), gemel.hash_many
    counted = hight.new(KEY, hight.MODE_CTR, counter=lambda: IV, backend="cuda")
    for cause, call in [
        ("contiguous", lambda: many("lsh-256", table[:, :8])),
        ("contiguous", lambda: ctr("cuda").encrypt(flat[::2])),
        ("two dimensions", lambda: many("lsh-256", flat)),
        (
            "'portable' cannot hash data on a GPU",
            lambda: many("lsh-256", table, backend="portable"),
        ),
        ("'ref' cannot hash data on a GPU", lambda: gemel.kt(128, flat, backend="ref")),
        ("host memory only", lambda: gemel.kt(128, backend="portable").update(flat)),
        ("host memory only", lambda: gemel.digest("sha3-256", flat)),
        ("host memory only", lambda: hight.new(flat[:16], hight.MODE_ECB)),
        ("host memory only", lambda: many("lsh-256", host, output=table)),
        ("backend='cuda'", lambda: ctr().encrypt(flat, flat)),
        ("backend='cuda'", lambda: ctr("portable").encrypt(host, flat)),
        ("needs an iv", lambda: counted.encrypt(flat)),
        ("all be on the GPU", lambda: many("lsh-256", [flat, b"x"])),
        ("output must be 128 bytes", lambda: many("lsh-256", table, output=flat[:127])),
        ("overlap", lambda: many("lsh-256", table, output=table)),
        ("overlap", lambda: ctr("cuda").encrypt(flat[:16], flat[8:24])),
        ("64-bit integers", lambda: many("lsh-256", flat, offsets=flat)),
        ("ends on the host", lambda: many("kt128", table, length=32, output=flat)),
        ("needs an output on the GPU", lambda: many("shake128", table, length=1 << 25)),
        ("stream must be", lambda: many("lsh-256", table, stream="default")),
        ("stream goes only", lambda: many("lsh-256", host, stream=0)),
    ]:
        with pytest.raises((TypeError, ValueError), match=cause):
            call()
    for bad in ([], [0, 129], [5, 4], [-1, 4], [0, 9, 8, 128]):
        on_device = arrays.put(numpy.array(bad, "i8"))
        for data, offsets in ((host, bad), (flat, bad), (flat, on_device)):
            with pytest.raises(ValueError, match="offsets must be"):
                many("lsh-256", data, offsets=offsets)
    assert arrays.get(table) == arrays.get(flat) == host.tobytes()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_call_after_a_fork(arrays):
    cipher = ctr("cuda")

    def child():
        with pytest.raises(RuntimeError, match="fork"):
            cipher.encrypt(bytes(64))
        sys.exit(7)

    arrays.put(random(8))
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(30)
    assert process.exitcode == 7
    assert cipher.encrypt(bytes(64)) == ctr().encrypt(bytes(64))


if EMULATED:

    def test_another_device(arrays):
        LIBRARY.cudaSetDevice(1)
        elsewhere = arrays.put(random(2, 8))
        LIBRARY.cudaSetDevice(0)
        with pytest.raises(ValueError, match="each message is not on the current CUDA device"):
            gemel.hash_many("lsh-256", [arrays.put(random(8)), elsewhere])
        with pytest.raises(ValueError, match="data is not on the current CUDA device"):
            ctr("cuda").encrypt(elsewhere)

    @pytest.mark.parametrize(("given", "passed"), [(0, 1), (0x1230, 0x1230)])
    def test_the_arrays_library_learns_the_stream(given, passed):
        table = Emulation(ByDLPack).put(random(2, 8))
        gemel.hash_many("lsh-256", table, stream=given)
        assert table.stream == passed

    def test_read_only_and_object_arrays():
        array = Emulation(ByInterface).put(random(8, dtype="i8"))
        array.array.flags.writeable = False
        with pytest.raises(TypeError, match="must be writable"):
            ctr("cuda").encrypt(array, array)
        with pytest.raises(TypeError, match="plain data"):
            ctr("cuda").encrypt(ByInterface(numpy.array([None])))

else:

    @pytest.mark.parametrize("route", ["hash_many", "kt", "hight", "interface"])
    def test_data_that_is_still_being_written(arrays, route):
        """The stream is busy for a fifth of a second before the data gets its values."""
        host = random(64, 1024)
        source, table = arrays.put(host), arrays.put(numpy.zeros_like(host))
        if route == "interface" and isinstance(arrays, Torch):
            route = "hash_many"  # its interface names no stream
        call = {
            "hash_many": lambda data: gemel.hash_many("lsh-256", data),
            "interface": lambda data: gemel.hash_many("lsh-256", data),
            "kt": lambda data: gemel.digest("kt128", data, length=32),
            "hight": lambda data: ctr("cuda").encrypt(data),
        }[route]
        call(source)  # a kernel's first launch waits for the device
        table += source - source
        with arrays.busy_stream() as (_, is_done):
            table += source
            assert not is_done()
            assert call(OnlyInterface(table) if route == "interface" else table) == call(host)

    def test_a_given_stream_only_queues(arrays):
        host = random(64, 1024)
        table, digests = arrays.put(host), arrays.put(random(64, 32))
        gemel.hash_many("sha3-256", table, output=digests)
        ctr("cuda").encrypt(digests, digests)
        with arrays.busy_stream() as (stream, is_done):
            ctr("cuda").encrypt(table, table, stream=stream)
            gemel.hash_many("sha3-256", table, output=digests, stream=stream)
            assert not is_done()
            got = arrays.get(digests)
        rows = numpy.frombuffer(ctr().encrypt(host), "u1").reshape(host.shape)
        assert got == b"".join(gemel.hash_many("sha3-256", rows))

    def test_jax():
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        jnp, host = pytest.importorskip("jax.numpy"), random(9, 100)
        assert gemel.hash_many("lsh-512", jnp.asarray(host) + 1) == gemel.hash_many(
            "lsh-512", host + 1
        )
        for dtype in (jnp.uint8, jnp.bfloat16):
            array = jnp.ones(64, dtype)
            assert ctr("cuda").encrypt(array) == ctr().encrypt(numpy.asarray(array).tobytes())
            with pytest.raises(TypeError, match="must be writable"):
                ctr("cuda").encrypt(array, array)
