import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
BUILD = ROOT / "build"


@pytest.fixture(scope="session")
def run():
    def run(*command, **options):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run


@pytest.fixture(scope="session")
def need():
    def need(name, how):
        if found := shutil.which(name, os.R_OK):
            return found
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {name}: {how}")

    return need


@pytest.fixture(scope="session")
def cc():
    return os.environ.get("CC") or shutil.which("cc")


@pytest.fixture
def default_build(run):
    """The folder of `make library`, with everything else in it built too."""
    run("cmake", "--build", BUILD / "sw", "--target", "all", "gemel_test")
    return BUILD / "sw"


@pytest.fixture(scope="session")
def build_variant(run):
    """Build a target with other options, and with warnings as errors, and give the folder."""

    def build(name, target, *options):
        folder = BUILD / "sw-variants" / name
        developer = ["-DGEMEL_DEVELOPER=ON", "-DGEMEL_WERROR=ON"]
        run(ROOT / "sw/cmake/build.sh", folder, target, *developer, *options)
        return folder

    return build


@pytest.fixture
def build_tests(build_variant):
    """Build the C tests with just these flags, and give the program."""

    def build(name, compiler, flags, *options):
        tools = [f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}"]
        folder = build_variant(name, "gemel_test", *tools, "-DCMAKE_BUILD_TYPE=None", *options)
        return folder / "tests/c/gemel_test"

    return build


@pytest.fixture
def checkout(tmp_path):
    """A fresh copy of what the manual's recipes read."""
    folder = tmp_path / "gemel"
    shutil.copytree(ROOT / "sw", folder / "sw", ignore=shutil.ignore_patterns("python", "tests"))
    for name in ("CMakeLists.txt", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def recipe():
    """The first fenced block under a heading of the manual."""

    def recipe(page, heading):
        section = re.split(rf"^#+ {heading}\n", (ROOT / "docs" / page).read_text(), flags=re.M)[1]
        return re.search(r"^```\w+\n(.*?)^```", section, re.DOTALL | re.MULTILINE)[1]

    return recipe


@pytest.fixture
def shell(run, cc):
    """Run a script as a user would, but with warnings as errors and the slow unrolling left out."""

    def shell(script, folder, flags="", **variables):
        flags = f"-Werror -DGEMEL_ROLLED {flags}"
        environment = {**os.environ, "CC": cc, "CFLAGS": flags, **variables}
        return run("sh", "-ec", script, cwd=folder, env=environment)

    return shell


@pytest.fixture
def public_calls():
    text = "".join(path.read_text() for path in (ROOT / "sw/include").rglob("*.h"))
    calls = set(re.findall(r"^GEMEL_API[^(;]*\b(gemel_\w+)\(", text, re.MULTILINE))
    assert "gemel_lsh" in calls
    return calls
