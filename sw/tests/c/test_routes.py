"""The manual's ways to build the library into a program, run as it prints them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.long
EXAMPLE = Path(__file__).parent / "installed/example.c"
DIGEST = "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"
NO_SIMD = "-DGEMEL_PORTABLE"  # it takes most of the compiler's time


@pytest.fixture
def project(checkout):
    """A user's folder, with their program and the repository in it."""
    shutil.copy(EXAMPLE, checkout.parent / "app.c")
    return checkout.parent


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def optimisation(build, source):
    commands = json.loads((build / "compile_commands.json").read_text())
    (command,) = (entry["command"] for entry in commands if entry["file"].endswith(source))
    return [flag for flag in command.split() if flag.startswith("-O")]


def test_install(project, recipe, shell):
    shell(recipe("building.md", "Install"), project / "gemel", NO_SIMD, HOME=str(project))
    link = "$CC app.c -I.local/include .local/lib*/libgemel.a -o app && ./app"
    assert shell(link, project) == DIGEST


def test_makefile(project, recipe, shell):
    (project / "Makefile").write_text(recipe("building.md", "With a Makefile, .*"))
    assert shell("make -s -j2 && ./app", project, CPPFLAGS="-DGEMEL_ROLLED") == DIGEST


@pytest.mark.parametrize("build_type", ["", "Debug"])
@pytest.mark.parametrize("route", ["FetchContent", "add_subdirectory"])
def test_parent_project(project, recipe, shell, route, build_type):
    (project / "CMakeLists.txt").write_text(recipe("building.md", route))
    options = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
    if build_type:
        options += f" -DCMAKE_BUILD_TYPE={build_type}"
    if route == "FetchContent":
        commit = "git -c user.name=test -c user.email=test commit -qm test"
        shell(f"git init -qb main && git add . && {commit}", project / "gemel")
        options += f" -GNinja -DGEMEL_REPOSITORY={project}/gemel"
    shell(f"cmake -B build {options} && cmake --build build -j2", project, NO_SIMD)
    shell("cmake --install build --prefix prefix", project)

    assert files_under(project / "prefix") == {"bin/app"}
    assert shell("prefix/bin/app", project) == DIGEST
    assert (
        f"CMAKE_BUILD_TYPE:STRING={build_type}\n" in (project / "build/CMakeCache.txt").read_text()
    )
    assert optimisation(project / "build", "app.c") == []
    assert optimisation(project / "build", "sponge.c") == ([] if build_type else ["-O2"])

    shell("cmake -B build -DGEMEL_INSTALL=ON && cmake --build build -j2", project)
    shell("cmake --install build --prefix prefix", project)
    assert "include/gemel.h" in files_under(project / "prefix")


def test_cmake_does_not_overwrite_the_makefile(checkout):
    (checkout / "Makefile").write_text("mine")
    done = subprocess.run(["cmake", "."], cwd=checkout, capture_output=True, text=True)
    assert done.returncode and "would overwrite the Makefile" in done.stderr
    assert (checkout / "Makefile").read_text() == "mine"
