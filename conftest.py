"""Fixtures for the tests of every flow."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent


@pytest.fixture(scope="session")
def workspace():
    """The checkout's own, so that tests share their builds with the make targets."""
    from gemel_base.workspace import Workspace

    return Workspace(ROOT / "build")


@pytest.fixture(scope="session")
def make():
    """Runs make as a user would, with no variable left over from the make that runs the tests."""
    from gemel_cli.table import COMMANDS
    from gemel_cli.targets import taken_by

    taken = taken_by(COMMANDS)
    clean = {name: value for name, value in os.environ.items() if name not in taken}

    def run(*words, passes=True, root=ROOT, env=None, **variables):
        """Gives all that it printed. The library is taken to be built."""
        command = ["make", "--assume-old=library", *words]
        command += [f"{name}={value}" for name, value in variables.items()]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(command, cwd=root, env=clean | (env or {}), **options)
        assert (done.returncode == 0) == passes and "Traceback" not in done.stdout, done.stdout
        return done.stdout

    return run


@pytest.fixture(scope="session")
def refusal(make):
    """The one line with which make refuses."""

    def run(*words, **variables):
        lines = make(*words, passes=False, **variables).splitlines()
        (line,) = (line for line in lines if not line.startswith("make: *** ["))
        return line

    return run
