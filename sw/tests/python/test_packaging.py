"""The package installs, and works away from the checkout with nothing else on its paths."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

import gemel
from gemel import _library

ROOT = Path(__file__).resolve().parents[3]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_installs_and_works(requirement, folder):
    # The build tools come from this Python, so that the test needs no network.
    venv.create(folder / "venv", system_site_packages=True, with_pip=True)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pip = (folder / "venv/bin/pip", "install", "--no-index", "--no-deps", "--no-build-isolation")
    run(*pip, requirement, env=env)
    bare = {"env": {}, "cwd": folder}
    digest = run(folder / "venv/bin/gemel", "sum", input="abc", **bare).split()[0]
    assert digest == gemel.new("lsh-256", b"abc").hexdigest()
    assert f"Version: {gemel.__version__}\n" in run(pip[0], "show", "gemel", **bare)


def test_a_wheel_built_from_the_sdist(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("gemel-*-py3-none-*.whl")
    contents = zipfile.ZipFile(wheel).namelist()
    assert {"gemel/libgemel.so", "gemel/py.typed"} <= set(contents)
    assert all(name.startswith("gemel") for name in contents)
    assert_installs_and_works(wheel, tmp_path)

    # The kit finds its RTL inside the package.
    listed = run(tmp_path / "venv/bin/gemel-dv", "files", "hight-round", env={}, cwd=tmp_path)
    assert Path(listed.strip()).is_relative_to(tmp_path) and Path(listed.strip()).exists()
    assert {"gemel_data/tools/bootstrap.py", "gemel_verif/testbench.py"} <= set(contents)
    assert "gemel_data/sw/driver/gemel_accel_litex.c" in contents

    # It refuses to print a path that is missing.
    for what in ("sources", "include", "library"):
        listed = run(tmp_path / "venv/bin/gemel", "dpi", what, env={}, cwd=tmp_path)
        assert all(Path(line).is_relative_to(tmp_path) for line in listed.splitlines())
    assert {"gemel_data/sw/dpi/gemel_dpi.h", "gemel_data/sw/include/gemel/golden.h"} <= set(
        contents
    )


def test_the_sdist_has_every_source_and_no_test_or_stray_file(tmp_path):
    tracked = run("git", "ls-files", cwd=ROOT).split()
    strays = ("sw/key.bin", "sw/src/lsh.c.orig", "rtl/dump.fst", "cli/gemel_cli/__pycache__/a.pyc")
    for name in (*tracked, *strays):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / ("LICENSE" if name in strays else name), tmp_path / name)
    run(sys.executable, "-m", "build", "--no-isolation", "--sdist", tmp_path)
    with tarfile.open(next(tmp_path.glob("dist/*"))) as sdist:
        shipped = {name.partition("/")[2] for name in sdist.getnames()}

    folders = (
        "sw/",
        "rtl/",
        "tools/",
        "base/gemel",
        "cli/gemel",
        "formal/gemel",
        "fpga/gemel",
        "fpga/boards/",
        "bench/gemel",
        "verif/gemel",
    )
    for_make = (".mk", "/build.sh", "tools/run", "/installers.pip")
    sources = {name for name in tracked if name.startswith(folders) and "/tests/" not in name}
    about = {"LICENSE", "PKG-INFO", "CHANGELOG.md", "pyproject.toml", "docs/python.md"}
    assert shipped == about | {name for name in sources if not name.endswith(for_make)}


@pytest.mark.long
def test_a_git_url(tmp_path):
    assert_installs_and_works(f"git+{ROOT.as_uri()}", tmp_path)


def test_the_package_needs_no_test_or_eda_library():
    everything = (
        "import gemel, importlib, pkgutil, sys\n"
        "for module in pkgutil.walk_packages(gemel.__path__, 'gemel.'):\n"
        "    if module.name != 'gemel.__main__': importlib.import_module(module.name)\n"
        "print(*sys.modules)"
    )
    loaded = set(run(sys.executable, "-c", everything).split())
    assert "gemel._cli.kat" in loaded and not loaded & {"cocotb", "pytest", "bitwuzla", "tools"}


@pytest.mark.parametrize(
    ("platform", "name"),
    [
        ("linux", "libgemel.so"),
        ("darwin", "libgemel.dylib"),
        ("win32", "gemel.dll"),
        ("win32", "libgemel.dll"),
    ],
)
def test_the_bundled_library_is_found_by_its_platforms_name(tmp_path, monkeypatch, platform, name):
    (tmp_path / name).symlink_to(_library.lib._shared_object._name)
    monkeypatch.delenv("GEMEL_LIBRARY", raising=False)
    monkeypatch.setattr(_library, "__file__", str(tmp_path / "_library.py"))
    monkeypatch.setattr(sys, "platform", platform)
    assert _library._Library().kernel_count() == _library.lib.kernel_count()
