import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
BUILD = ROOT / "build"


@pytest.fixture
def run():
    def run(*command, **options):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run


@pytest.fixture
def need():
    def need(name, how):
        if found := shutil.which(name, os.R_OK):
            return found
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {name}: {how}")

    return need


@pytest.fixture
def cc():
    return os.environ.get("CC") or shutil.which("cc")


@pytest.fixture
def default_build(run):
    """The folder of `make library`, with everything else in it built too."""
    run("cmake", "--build", BUILD / "sw", "--target", "all", "gemel_test")
    return BUILD / "sw"


@pytest.fixture
def build_tests(run):
    """Build the C tests another way, with warnings as errors, and give the program."""

    def build(name, compiler, flags, *options):
        folder = BUILD / "sw-variants" / name
        run(
            ROOT / "sw/cmake/build.sh",
            folder,
            "gemel_test",
            f"-DCMAKE_C_COMPILER={compiler}",
            f"-DCMAKE_C_FLAGS={flags}",
            "-DCMAKE_BUILD_TYPE=None",
            "-DGEMEL_DEVELOPER=ON",
            "-DGEMEL_WERROR=ON",
            *options,
        )
        return folder / "tests/c/gemel_test"

    return build
