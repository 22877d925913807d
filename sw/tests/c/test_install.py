"""A user's program against an installed copy, which is moved to show that no path is baked in."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parent / "installed"
DIGEST = "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"


@pytest.fixture
def prefix(default_build, run, tmp_path):
    run("cmake", "--install", default_build, "--prefix", tmp_path / "first")
    return (tmp_path / "first").rename(tmp_path / "moved")


@pytest.fixture
def libraries(prefix):
    return next(prefix.rglob("libgemel.a")).parent


def test_cmake_package(prefix, run, cc, tmp_path):
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_COMPILER={cc}", "-GNinja"]
    run("cmake", "-S", EXAMPLE, "-B", tmp_path / "build", *options)
    run("cmake", "--build", tmp_path / "build")
    assert run(tmp_path / "build/shared") == DIGEST
    shutil.rmtree(prefix)
    assert run(tmp_path / "build/static") == DIGEST


def test_pkg_config(libraries, run, need, cc, tmp_path):
    search = {**os.environ, "PKG_CONFIG_PATH": str(libraries / "pkgconfig")}
    pkg_config = need("pkg-config", "run make without TOOLS=system")
    flags = run(pkg_config, "--cflags", "--libs", "gemel", env=search).split()
    program = tmp_path / "example"
    run(cc, "-std=c11", "-pedantic-errors", EXAMPLE / "example.c", *flags, "-o", program)
    environment = {"LD_LIBRARY_PATH": str(libraries)}
    for backend in ("", "ref", "Portable", "table"):
        assert run(program, env={**environment, "GEMEL_BACKEND": backend}) == DIGEST
    environment["GEMEL_BACKEND"] = "z80"
    refused = subprocess.run(program, env=environment, capture_output=True, text=True)
    assert refused.returncode == 1 and "no such back end" in refused.stderr


def test_exports_are_the_headers_calls(libraries, run, public_calls):
    def defined(*arguments):
        return set(re.findall(r" [A-Z] (\S+)", run("nm", "--defined-only", *arguments)))

    assert defined("--dynamic", libraries / "libgemel.so") == public_calls
    assert all(name.startswith("gemel_") for name in defined("-g", libraries / "libgemel.a"))
