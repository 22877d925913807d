"""The package installs, and works away from the checkout with nothing else on its paths."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import gemel

ROOT = Path(__file__).resolve().parents[3]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_installs_and_works(requirement, folder):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation")
    run(*pip, "--target", folder / "site", requirement, env=env)
    installed = (sys.executable, "-S", folder / "site/bin/gemel")
    bare = {"env": {"PYTHONPATH": folder / "site"}, "cwd": folder}
    assert (
        run(*installed, "sum", input="abc", **bare)[:64] == gemel.new("lsh-256", b"abc").hexdigest()
    )
    assert (folder / f"site/gemel-{gemel.__version__}.dist-info").is_dir()


def test_a_wheel_built_from_the_sdist(tmp_path):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("gemel-*-py3-none-*.whl")
    contents = zipfile.ZipFile(wheel).namelist()
    assert {"gemel/libgemel.so", "gemel/py.typed"} <= set(contents)
    assert all(name.startswith("gemel") for name in contents)
    assert_installs_and_works(wheel, tmp_path)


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
