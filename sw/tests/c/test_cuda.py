"""The GPU back ends without a GPU: `make cuda` runs these."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gemel_bench import cuda_times

BUILD = Path(__file__).parents[3] / "build"

pytestmark = pytest.mark.long
BACKENDS = ["cuda", "cuda-byteslice", "cuda-table", "cuda-table-uncoalesced"]


@pytest.fixture
def emulated(build_tests, run, cc):
    """A build whose CUDA back ends run their per-thread code on the host."""
    options = ["-DGEMEL_CUDA=EMULATED", "-DGEMEL_PORTABLE=ON"]
    folder = build_tests("cuda-emulated", cc, "-O1", *options).parents[2]
    run("cmake", "--build", folder, "--target", "gemel", "gemel_cuda_check", "gemel_cuda_time")
    return folder


def test_the_tests_of_every_back_end(emulated, run):
    run(emulated / "tests/c/gemel_test")


def test_odd_sizes_carries_transfers_and_failures(emulated, run):
    agreed = re.findall("(.*) agrees with the CPU", run(emulated / "gemel_cuda_check"))
    assert {*BACKENDS, "LSH-256", "LSH-512", "SHA3-256", "SHAKE128", "KT128", "KT256"} <= {*agreed}


def test_device_arrays_from_python(emulated, run):
    environment = {**os.environ, "GEMEL_LIBRARY": str(emulated / "libgemel.so")}
    output = run(sys.executable, "-m", "pytest", BUILD.parent / "sw/cuda/tests", env=environment)
    assert "skipped" not in output


def test_the_timer_fills_its_tables(emulated, run):
    name, *lines = run(emulated / "gemel_cuda_time", "65536").splitlines()
    assert "emulated" in name
    figures = cuda_times.read_figures(name, lines)
    for table, shape in {"hight": (16, 4), "calls": (1, 5), "hashes": (5, 6), "kt": (2, 6)}.items():
        header, rows = cuda_times.table(table, figures)
        assert (len(rows), len(header)) == shape


@pytest.mark.parametrize("backend", BACKENDS)
def test_vector_files_from_python(emulated, run, backend):
    if not (vectors := os.environ.get("GEMEL_VECTORS")):
        pytest.skip("GEMEL_VECTORS does not name a folder of vector files")
    names = ["kcmvp_ECB_KAT.rsp", "gen_ECB_MMT.rsp", "gen_CTR_MMT.rsp"]
    if backend == "cuda-table":  # 100,000 launches of one block each: once is enough
        names += ["gen_ECB_MCT.rsp", "gen_CTR_MCT.rsp"]
    files = [Path(vectors) / "hight" / name for name in names]
    environment = {**os.environ, "GEMEL_LIBRARY": str(emulated / "libgemel.so")}
    output = run(
        sys.executable, "-m", "gemel", "kat", "--backend", backend, *files, env=environment
    )
    assert " 0 failed, 0 skipped" in output.splitlines()[-1]


def architectures(folder):
    return set(re.findall(r"\bsm_(\d+)", (folder / "compile_commands.json").read_text()))


def test_architectures(run, cc, tmp_path):
    cache = BUILD / "cuda/CMakeCache.txt"
    if not cache.exists() or "CUDAARCHS" in os.environ:
        pytest.skip("needs `make cuda`, with its own architectures")
    assert architectures(BUILD / "cuda") == {"75", "80", "90"}
    nvcc = re.findall(r"^CMAKE_CUDA_(?:COMPILER|FLAGS):.*", cache.read_text(), re.MULTILINE)
    options = [f"-D{setting}" for setting in (*nvcc, "GEMEL_CUDA=ON", f"CMAKE_C_COMPILER={cc}")]
    environment = {**os.environ, "CUDAARCHS": "86;89"}
    run("cmake", "-S", BUILD.parent / "sw", "-B", tmp_path, *options, env=environment)
    assert architectures(tmp_path) == {"86", "89"}


def test_the_real_build_without_a_driver(run):
    library = BUILD / "cuda/libgemel.so"
    if not library.exists() or shutil.which("nvidia-smi"):
        pytest.skip("needs `make cuda`, on a machine with no GPU")
    done = subprocess.run(BUILD / "cuda/gemel_cuda_check", capture_output=True, text=True)
    assert done.returncode == 1 and "no CUDA driver" in done.stderr
    program = (
        "import gemel; print(gemel.hight.new(bytes(16), gemel.hight.MODE_ECB).encrypt(bytes(8)))"
    )
    environment = {**os.environ, "GEMEL_LIBRARY": str(library)}
    assert run(sys.executable, "-c", program, env=environment) == run(sys.executable, "-c", program)
    symbols = run("nm", "--dynamic", "--defined-only", library).split()[2::3]
    assert all(symbol.startswith("gemel_") for symbol in symbols)
